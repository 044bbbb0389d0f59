-- docs/storage.md explains the columns. Once released, a migration never changes.

ALTER TABLE sessions ADD COLUMN fingerprint BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN walls       TEXT   NOT NULL DEFAULT 'lose';

CREATE TABLE notes (
    session BIGINT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    turn    BIGINT NOT NULL,
    text    BYTEA  NOT NULL,
    PRIMARY KEY (session, turn)
);
