-- docs/storage.md explains the columns. Once released, a migration never changes.

ALTER TABLE sessions ADD COLUMN fingerprint BIGINT NOT NULL DEFAULT 0;
