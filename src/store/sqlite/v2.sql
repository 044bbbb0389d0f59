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

ALTER TABLE players ADD COLUMN made_by_host INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN disabled     INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN full_name    TEXT;
ALTER TABLE players ADD COLUMN email        TEXT;
ALTER TABLE players ADD COLUMN group_name   TEXT;

CREATE TABLE player_counts (players INTEGER NOT NULL) STRICT;
INSERT INTO player_counts SELECT count(*) FROM players;
CREATE TRIGGER count_players_added AFTER INSERT ON players
    BEGIN UPDATE player_counts SET players = players + 1; END;
CREATE TRIGGER count_players_removed AFTER DELETE ON players
    BEGIN UPDATE player_counts SET players = players - 1; END;
