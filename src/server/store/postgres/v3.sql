-- docs/storage.md explains the columns. Once released, a migration never changes.

-- From this version on, group_name holds one group on each line. A released value is a single line,
-- so it stays that player's one group.
ALTER TABLE players ADD COLUMN student_id TEXT;
