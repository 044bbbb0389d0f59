-- docs/storage.md explains the columns. Once released, a migration never changes.
-- No table is rebuilt: with foreign keys on, that would delete its children.

ALTER TABLE sessions ADD COLUMN fingerprint INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN walls       TEXT    NOT NULL DEFAULT 'lose';

CREATE TABLE notes (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    turn    INTEGER NOT NULL,
    text    BLOB    NOT NULL,
    PRIMARY KEY (session, turn)
) STRICT;
