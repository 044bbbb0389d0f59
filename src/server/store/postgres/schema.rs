//! The schema's version, and the migrations up to this release's.

use anyhow::Context;

use super::pool::{Pool, PooledConnection};
use crate::server::store::sql::Sql;
use crate::server::store::{Role, migrations_due};

const MIGRATIONS: &[&str] =
    &[include_str!("v1.sql"), include_str!("v2.sql"), include_str!("v3.sql")];
const MIGRATION_LOCK: i64 = i64::from_be_bytes(*b"Labyrint");

/// Begins a transaction that has no deadline.
pub(super) async fn begin(pool: &Pool, mode: &str) -> anyhow::Result<PooledConnection> {
    pool.begin_long(mode).await.context("check that it runs, and the host, user and password")
}

/// Begins a transaction in which the schema is this release's.
/// Replicas that start together take turns; all but the first find nothing to do.
pub(super) async fn begin_migrated(pool: &Pool, role: Role) -> anyhow::Result<PooledConnection> {
    let pooled = begin(pool, "ISOLATION LEVEL READ COMMITTED").await?;
    pooled.execute("SELECT pg_advisory_xact_lock($1)", &[&MIGRATION_LOCK]).await?;
    let due = due_migrations(&pooled, role).await?;
    if !due.is_empty() {
        let version = MIGRATIONS.len();
        let note_version = format!(
            "CREATE TABLE IF NOT EXISTS schema_version (version BIGINT NOT NULL);
             DELETE FROM schema_version; INSERT INTO schema_version VALUES ({version})"
        );
        for script in due.iter().copied().chain([note_version.as_str()]) {
            let outcome = pooled.script(script).await;
            outcome.context("give Labyrinth a database of its own, that its user owns")?;
        }
    }
    Ok(pooled)
}

pub(super) async fn due_migrations(
    pooled: &PooledConnection,
    role: Role,
) -> anyhow::Result<&'static [&'static str]> {
    // A plain query, not `to_regclass`, whose cache may predate the wait for the lock.
    let has_version =
        "SELECT FROM pg_class WHERE relname = 'schema_version' AND pg_table_is_visible(oid)";
    let mut found = None;
    if pooled.execute(has_version, &[]).await? > 0 {
        let statement = "SELECT version FROM schema_version";
        found = pooled.query_one(statement, &[], |row| row.get("version")).await?;
    }
    migrations_due(MIGRATIONS, found.unwrap_or(0), role)
}
