-- docs/storage.md explains the columns. Once released, a migration never changes.

-- From this version on, group_name holds one group on each line. A released value is a single line,
-- so it stays that player's one group.
ALTER TABLE players ADD COLUMN student_id TEXT;

ALTER TABLE contest_games ADD COLUMN moved_at INTEGER;
-- A game that ran out of time was last changed when that was noticed, so its start is the safer guess.
UPDATE contest_games SET moved_at = (
    SELECT CASE WHEN timed_out THEN created_at ELSE changed_at END
    FROM sessions WHERE sessions.watch_id = contest_games.watch_id)
WHERE moves > 0;

-- A contest that has a bot_time is a code contest.
ALTER TABLE contests ADD COLUMN bot_time  INTEGER;
ALTER TABLE contests ADD COLUMN languages TEXT;
ALTER TABLE contest_games ADD COLUMN forfeit TEXT;

CREATE TABLE judges (
    id        BLOB    PRIMARY KEY,
    seen_at   INTEGER NOT NULL,
    languages TEXT    NOT NULL
) STRICT;

CREATE TABLE languages (
    name      TEXT PRIMARY KEY,
    version   TEXT NOT NULL,
    extension TEXT NOT NULL
) STRICT;

CREATE TABLE submissions (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    contest      INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player       INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    submitted_at INTEGER NOT NULL,
    language     TEXT    NOT NULL,
    outcome      TEXT,
    attempt      INTEGER,
    message      BLOB,
    record       BLOB,
    source       BLOB    NOT NULL
) STRICT;
CREATE INDEX submissions_by_contest ON submissions (contest, id);
CREATE INDEX submissions_by_player ON submissions (player, contest, attempt);

CREATE TABLE last_attempts (
    contest INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    attempt INTEGER NOT NULL,
    PRIMARY KEY (player, contest)
) STRICT;

CREATE TABLE judged_games (
    session    INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    is_counted INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    optimum    INTEGER NOT NULL,
    reason     TEXT    NOT NULL,
    forfeit    TEXT,
    moves      INTEGER NOT NULL,
    cause      BLOB,
    notes      BLOB    NOT NULL,
    UNIQUE (submission, is_counted, number)
) STRICT;

CREATE TABLE runs (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    public_id  BLOB    NOT NULL UNIQUE,
    player     INTEGER REFERENCES players ON DELETE CASCADE,
    slot       TEXT    UNIQUE,
    created_at INTEGER NOT NULL,
    language   TEXT    NOT NULL,
    bot_time   INTEGER NOT NULL,
    outcome    TEXT,
    message    BLOB,
    source     BLOB    NOT NULL
) STRICT;
CREATE INDEX runs_by_age ON runs (created_at);
CREATE INDEX runs_by_player ON runs (player);

CREATE TABLE run_games (
    run    INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    setup  BLOB    NOT NULL,
    played BLOB,
    PRIMARY KEY (run, number)
) STRICT;

CREATE TABLE queue (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    run          INTEGER UNIQUE REFERENCES runs ON DELETE CASCADE,
    submission   INTEGER UNIQUE REFERENCES submissions ON DELETE CASCADE,
    contest      INTEGER,
    player       INTEGER,
    language     TEXT    NOT NULL,
    queued_at    INTEGER NOT NULL,
    priority     INTEGER NOT NULL,
    turn         INTEGER NOT NULL,
    needs_check  INTEGER NOT NULL,
    games_done   INTEGER NOT NULL DEFAULT 0,
    failures     INTEGER NOT NULL DEFAULT 0,
    lease        BLOB    UNIQUE,
    judge        BLOB,
    leased_until INTEGER
) STRICT;
CREATE INDEX queue_in_order ON queue (priority, turn, id);
CREATE INDEX queue_by_player ON queue (contest, player);
CREATE INDEX queue_by_turn ON queue (turn);

-- Whether something personal was removed, so that the file must be rewritten at the next clean stop.
-- An earlier release kept no such note, so any player that it ever had counts.
CREATE TABLE erasure (is_due INTEGER NOT NULL) STRICT;
INSERT INTO erasure SELECT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'players');
CREATE TRIGGER erase_player AFTER DELETE ON players
    BEGIN UPDATE erasure SET is_due = TRUE; END;
CREATE TRIGGER erase_details AFTER UPDATE OF name, full_name, email, student_id ON players
    WHEN old.name <> new.name OR old.full_name <> coalesce(new.full_name, '')
        OR old.email <> coalesce(new.email, '') OR old.student_id <> coalesce(new.student_id, '')
    BEGIN UPDATE erasure SET is_due = TRUE; END;
CREATE TRIGGER erase_submission AFTER DELETE ON submissions
    BEGIN UPDATE erasure SET is_due = TRUE; END;
CREATE TRIGGER erase_run AFTER DELETE ON runs
    BEGIN UPDATE erasure SET is_due = TRUE; END;
