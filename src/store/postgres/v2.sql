-- docs/storage.md explains the columns. Once released, a migration never changes.

ALTER TABLE sessions ADD COLUMN fingerprint BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN walls       TEXT   NOT NULL DEFAULT 'lose';

CREATE TABLE notes (
    session BIGINT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    turn    BIGINT NOT NULL,
    text    BYTEA  NOT NULL,
    PRIMARY KEY (session, turn)
);

ALTER TABLE players ADD COLUMN made_by_host BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN disabled     BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN full_name    TEXT;
ALTER TABLE players ADD COLUMN email        TEXT;
ALTER TABLE players ADD COLUMN group_name   TEXT;

CREATE TABLE player_counts (players BIGINT NOT NULL);
INSERT INTO player_counts SELECT count(*) FROM players;

CREATE FUNCTION count_players() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE player_counts SET players = players + TG_ARGV[0]::BIGINT * counted.total
    FROM (SELECT count(*) AS total FROM touched) AS counted WHERE counted.total > 0;
    RETURN NULL;
END $$;
CREATE TRIGGER count_players_added AFTER INSERT ON players REFERENCING NEW TABLE AS touched
    FOR EACH STATEMENT EXECUTE FUNCTION count_players('1');
CREATE TRIGGER count_players_removed AFTER DELETE ON players REFERENCING OLD TABLE AS touched
    FOR EACH STATEMENT EXECUTE FUNCTION count_players('-1');
