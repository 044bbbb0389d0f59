-- docs/storage.md explains the columns. Once released, a migration never changes.

-- From this version on, group_name holds one group on each line. A released value is a single line,
-- so it stays that player's one group.
ALTER TABLE players ADD COLUMN student_id TEXT;

ALTER TABLE contest_games ADD COLUMN moved_at BIGINT;
-- A game that ran out of time was last changed when that was noticed, so its start is the safer guess.
UPDATE contest_games SET moved_at = (
    SELECT CASE WHEN timed_out THEN created_at ELSE changed_at END
    FROM sessions WHERE sessions.watch_id = contest_games.watch_id)
WHERE moves > 0;

-- In version 2, two removals of a contest at once could leave sessions that belong to no game.
DELETE FROM sessions WHERE deadline IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM contest_games WHERE contest_games.watch_id = sessions.watch_id);
