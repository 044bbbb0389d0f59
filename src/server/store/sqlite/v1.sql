-- docs/storage.md explains the columns. Once released, a migration never changes.

CREATE TABLE players (
    id                INTEGER PRIMARY KEY AUTOINCREMENT,
    name              TEXT    NOT NULL,
    folded_name       TEXT    NOT NULL UNIQUE,
    key_hash          BLOB    NOT NULL UNIQUE,
    created_at        INTEGER NOT NULL,
    live_id           BLOB,
    live_session      INTEGER,
    games             INTEGER NOT NULL DEFAULT 0,
    wins              INTEGER NOT NULL DEFAULT 0,
    standing          REAL    NOT NULL DEFAULT -1,
    par_sum           INTEGER NOT NULL DEFAULT 0,
    cost_sum          INTEGER NOT NULL DEFAULT 0,
    par_squares       INTEGER NOT NULL DEFAULT 0,
    cost_squares      INTEGER NOT NULL DEFAULT 0,
    par_cost_products INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX players_by_standing ON players (standing DESC, games DESC, id);
CREATE INDEX players_playing ON players (live_session) WHERE live_session IS NOT NULL;

CREATE TABLE sessions (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    watch_id     BLOB    NOT NULL UNIQUE,
    revision     INTEGER NOT NULL DEFAULT 0,
    created_at   INTEGER NOT NULL,
    changed_at   INTEGER NOT NULL,
    sweep_mark   INTEGER,
    resigned     INTEGER NOT NULL DEFAULT 0,
    assisted     INTEGER NOT NULL DEFAULT 0,
    player       INTEGER REFERENCES players ON DELETE CASCADE,
    par          INTEGER,
    mode         TEXT    NOT NULL,
    height       INTEGER NOT NULL,
    width        INTEGER NOT NULL,
    alarm        INTEGER,
    fuel         INTEGER NOT NULL,
    scan_radius  INTEGER NOT NULL,
    start        INTEGER NOT NULL,
    control_room INTEGER,
    map          TEXT,
    generator    TEXT,
    seed         BLOB,
    floor        BLOB    NOT NULL
) STRICT;
CREATE INDEX sessions_to_sweep ON sessions (sweep_mark) WHERE sweep_mark IS NOT NULL;
CREATE INDEX sessions_by_player ON sessions (player) WHERE player IS NOT NULL;

CREATE TABLE moves (
    session    INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    chunk      INTEGER NOT NULL,
    directions TEXT    NOT NULL,
    PRIMARY KEY (session, chunk)
) STRICT, WITHOUT ROWID;

CREATE TABLE results (
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    watch_id    BLOB    NOT NULL,
    reason      TEXT    NOT NULL,
    moves       INTEGER NOT NULL,
    cost        INTEGER NOT NULL,
    par         INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    PRIMARY KEY (player, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE journal (
    position INTEGER PRIMARY KEY,
    changes  BLOB    NOT NULL
) STRICT;

CREATE TABLE session_counts (sessions INTEGER NOT NULL) STRICT;
INSERT INTO session_counts VALUES (0);
CREATE TRIGGER count_created AFTER INSERT ON sessions
    BEGIN UPDATE session_counts SET sessions = sessions + 1; END;
CREATE TRIGGER count_removed AFTER DELETE ON sessions
    BEGIN UPDATE session_counts SET sessions = sessions - 1; END;
