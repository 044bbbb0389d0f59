//! The store that replicas share.

mod batch;
mod cancel;
mod connection;
mod connector;
mod parameters;
mod password_file;
mod pool;
mod schema;
mod tls;
mod transfer;
mod usage;

use std::time::Duration;

use anyhow::Context;
use tokio::sync::{Semaphore, mpsc, oneshot};

pub(super) use self::parameters::is_connection_string;
use self::pool::{MAX_CONNECTIONS, Pool, PooledConnection};
pub(super) use self::transfer::Transfer;
use super::queries::setups;
use super::{
    Change, Creation, NewSession, OPERATOR_DEADLINE, READ_CONNECTIONS, Result, Role, StoreError,
};

/// The time allowed for getting a connection and running its statements. It is shorter than the
/// store's deadline, so that a write also has time to wait for its batch.
const STATEMENT_DEADLINE: Duration = Duration::from_secs(3);

pub(crate) struct Postgres {
    pool: Pool,
    changes: mpsc::Sender<batch::Job>,
    /// All work but moves takes one of these permits first, which keeps connections free for moves.
    other_work: Semaphore,
    /// Reads in a snapshot take one of these as well, which keeps connections free for the rest.
    reads: Semaphore,
}

impl Postgres {
    pub(super) async fn connect(connection_string: &str, role: Role) -> anyhow::Result<Self> {
        let deadline = if role == Role::Server { STATEMENT_DEADLINE } else { OPERATOR_DEADLINE };
        let pool = Pool::new(connection_string, deadline)
            .context("cannot use the PostgreSQL connection string")?;
        let migrate = async {
            let pooled = schema::begin_migrated(&pool, role).await?;
            anyhow::Ok(pooled.script("COMMIT").await?)
        };
        migrate.await.context("cannot use the PostgreSQL database")?;
        let (changes, queue) = mpsc::channel(super::QUEUE_LENGTH);
        tokio::spawn(batch::write(pool.clone(), queue));
        Ok(Self {
            pool,
            changes,
            other_work: Semaphore::new(MAX_CONNECTIONS - batch::BATCHES_IN_FLIGHT),
            reads: Semaphore::new(READ_CONNECTIONS),
        })
    }

    pub(super) async fn run<T>(
        &self,
        task: impl AsyncFnOnce(&PooledConnection) -> Result<T>,
    ) -> Result<T> {
        let _permit = self.other_work.acquire().await;
        self.pool.run(task).await
    }

    pub(super) async fn transact<T>(
        &self,
        task: impl AsyncFnOnce(&PooledConnection) -> Result<T>,
    ) -> Result<T> {
        let _permit = self.other_work.acquire().await;
        self.pool.transact(task).await
    }

    /// Runs a `task` that only reads, in a snapshot.
    pub(super) async fn read<T>(
        &self,
        task: impl AsyncFnOnce(&PooledConnection) -> Result<T>,
    ) -> Result<T> {
        let _permits = (self.reads.acquire().await, self.other_work.acquire().await);
        self.pool.transact_as("ISOLATION LEVEL REPEATABLE READ, READ ONLY", task).await
    }

    /// A connection that was made to a primary may since lead to a standby, through a pooler.
    pub(super) async fn check_writable(&self) -> Result<()> {
        self.run(async |pooled| pooled.connection().check_writable().await.map(drop)).await
    }

    pub(super) async fn create(&self, new: NewSession) -> Result<Creation> {
        match new.setup.participant {
            Some(_) => self.transact(async |sql| setups::create(sql, &new).await).await,
            None => self.run(async |sql| setups::create(sql, &new).await).await,
        }
    }

    pub(super) async fn append(&self, change: Change) -> Result<bool> {
        let (reply, answer) = oneshot::channel();
        self.changes.try_send((change, reply)).map_err(|_| StoreError::Busy)?;
        answer.await.map_err(|_| StoreError::Failed("it is closed".into()))?
    }
}
