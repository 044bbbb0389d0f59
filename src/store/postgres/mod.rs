//! The store that replicas share.

mod batch;
mod pool;
mod tls;

use anyhow::Context;
use tokio::sync::{mpsc, oneshot};

use self::pool::{Client, Pool};
use super::queries::sessions;
use super::sql::Sql;
use super::{Change, Creation, NewSession, Result, Role, StoreError, migrations_due};

const MIGRATIONS: &[&str] = &[include_str!("v1.sql"), include_str!("v2.sql")];
const MIGRATION_LOCK: i64 = i64::from_be_bytes(*b"Labyrint");
const QUEUE_LENGTH: usize = 4096;

pub(crate) struct Postgres {
    pool: Pool,
    changes: mpsc::Sender<batch::Job>,
}

impl Postgres {
    pub(super) async fn connect(url: &str, role: Role) -> anyhow::Result<Self> {
        let pool = Pool::new(url).context("cannot use the PostgreSQL URL")?;
        migrate(&pool, role).await.context("cannot use the PostgreSQL database")?;
        let (changes, queue) = mpsc::channel(QUEUE_LENGTH);
        tokio::spawn(batch::write(pool.clone(), queue));
        Ok(Self { pool, changes })
    }

    pub(super) async fn run<T>(&self, task: impl AsyncFnOnce(&Client) -> Result<T>) -> Result<T> {
        self.pool.run(task).await
    }

    pub(super) async fn transact<T>(
        &self,
        task: impl AsyncFnOnce(&Client) -> Result<T>,
    ) -> Result<T> {
        self.pool.transact(task).await
    }

    pub(super) async fn create(&self, new: NewSession) -> Result<Creation> {
        match new.setup.entry {
            Some(_) => self.pool.transact(async |sql| sessions::create(sql, &new).await).await,
            None => self.pool.run(async |sql| sessions::create(sql, &new).await).await,
        }
    }

    pub(super) async fn append(&self, change: Change) -> Result<bool> {
        let (reply, answer) = oneshot::channel();
        self.changes.try_send((change, reply)).map_err(|_| StoreError::Busy)?;
        answer.await.map_err(|_| StoreError::Failed("it is closed".into()))?
    }
}

/// Replicas that start together take turns; all but the first find nothing to do.
async fn migrate(pool: &Pool, role: Role) -> anyhow::Result<()> {
    let client = pool
        .connect()
        .await
        .context("check that it runs, and the URL's host, user and password")?;
    client.script("BEGIN ISOLATION LEVEL READ COMMITTED").await?;
    client.execute("SELECT pg_advisory_xact_lock($1)", &[&MIGRATION_LOCK]).await?;
    client
        .script(
            "SET LOCAL client_min_messages = warning;
                   CREATE TABLE IF NOT EXISTS schema_version (version BIGINT NOT NULL)",
        )
        .await?;
    let found =
        client.query_one("SELECT version FROM schema_version", &[], |row| row.get("version"));
    let due = migrations_due(MIGRATIONS, found.await?.unwrap_or(0), role)?;
    for migration in due {
        client
            .script(migration)
            .await
            .context("give Labyrinth a database of its own, that its user owns")?;
    }
    if !due.is_empty() {
        client.script("DELETE FROM schema_version").await?;
        client
            .execute("INSERT INTO schema_version VALUES ($1)", &[&(MIGRATIONS.len() as i64)])
            .await?;
    }
    Ok(client.script("COMMIT").await?)
}
