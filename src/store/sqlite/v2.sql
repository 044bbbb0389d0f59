-- docs/storage.md explains the columns. Once released, a migration never changes.
-- No table is rebuilt: with foreign keys on, that would delete its children.

ALTER TABLE sessions ADD COLUMN fingerprint INTEGER NOT NULL DEFAULT 0;
