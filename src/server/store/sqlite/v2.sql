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

ALTER TABLE sessions ADD COLUMN deadline  INTEGER;
ALTER TABLE sessions ADD COLUMN timed_out INTEGER NOT NULL DEFAULT 0;

CREATE TABLE contests (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT    NOT NULL,
    folded_name TEXT    NOT NULL UNIQUE,
    revision    INTEGER NOT NULL DEFAULT 0,
    title       TEXT    NOT NULL,
    created_at  INTEGER NOT NULL,
    opens_at    INTEGER NOT NULL,
    closes_at   INTEGER,
    game_time   INTEGER NOT NULL,
    games       INTEGER NOT NULL,
    attempts    INTEGER NOT NULL,
    group_names TEXT,
    private     INTEGER NOT NULL,
    revealed    INTEGER NOT NULL DEFAULT 0,
    mode        TEXT    NOT NULL,
    fuel        INTEGER,
    scan_radius INTEGER,
    alarm_slack INTEGER,
    walls       TEXT    NOT NULL,
    generators  TEXT,
    height      INTEGER,
    width       INTEGER,
    secret      TEXT,
    own_mazes   INTEGER NOT NULL
) STRICT;

CREATE TABLE layouts (
    contest INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    name    TEXT    NOT NULL,
    text    BLOB    NOT NULL,
    PRIMARY KEY (contest, number)
) STRICT;

CREATE TABLE grants (
    contest        INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player         INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    extra_attempts INTEGER NOT NULL,
    closes_at      INTEGER,
    PRIMARY KEY (contest, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX grants_by_player ON grants (player);

CREATE TABLE attempts (
    contest       INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player        INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    attempt       INTEGER NOT NULL,
    is_best       INTEGER NOT NULL,
    played        INTEGER NOT NULL,
    wins          INTEGER NOT NULL DEFAULT 0,
    points        INTEGER NOT NULL DEFAULT 0,
    worth_sum     REAL    NOT NULL DEFAULT 0,
    worth_squares REAL    NOT NULL DEFAULT 0,
    PRIMARY KEY (contest, player, attempt)
) STRICT, WITHOUT ROWID;
CREATE INDEX attempts_by_player ON attempts (player);
CREATE INDEX standings ON attempts (contest, wins DESC, points DESC, player) WHERE is_best;

CREATE TABLE contest_games (
    contest  INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    attempt  INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    watch_id BLOB    NOT NULL UNIQUE,
    live_id  BLOB,
    optimum  INTEGER NOT NULL,
    reason   TEXT,
    moves    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (contest, player, attempt, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX contest_games_by_player ON contest_games (player);
CREATE INDEX live_contest_games ON contest_games (contest, player, attempt, number)
    WHERE live_id IS NOT NULL;
