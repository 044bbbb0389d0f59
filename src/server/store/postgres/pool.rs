//! A bounded number of connections, with a deadline on everything.
//!
//! A permit is held from before a connection is opened until its backend is idle or gone. Requests
//! that give up therefore never add to the number of backends.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use tokio_postgres::types::ToSql;

use super::connection::{Connection, Params};
use super::connector::Connector;
use crate::server::store::sql::{Param, Read, Row, Sql};
use crate::server::store::{Result, StoreError};

pub(super) const MAX_CONNECTIONS: usize = 16;
/// How much later than the pool the database itself gives up on a statement.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(super) struct Pool(Arc<Shared>);

struct Shared {
    connector: Connector,
    deadline: Duration,
    permits: Arc<Semaphore>,
    idle: Mutex<Vec<Connection>>,
}

/// A borrowed connection. Unless it is known to be idle, it is cancelled and closed, not returned.
pub(in crate::server::store) struct PooledConnection {
    pool: Pool,
    borrowed: Option<(Connection, OwnedSemaphorePermit)>,
    is_idle: bool,
}

impl Pool {
    pub fn new(connection_string: &str, deadline: Duration) -> anyhow::Result<Self> {
        Ok(Self(Arc::new(Shared {
            connector: Connector::new(connection_string, deadline + GRACE)?,
            deadline,
            permits: Arc::new(Semaphore::new(MAX_CONNECTIONS)),
            idle: Mutex::default(),
        })))
    }

    /// Begins a transaction with no deadline, on a connection that is closed afterwards.
    pub async fn begin_long(&self, mode: &str) -> Result<PooledConnection> {
        let mut pooled = self.borrow().await?;
        pooled.is_idle = false;
        pooled.script(&format!("BEGIN {mode}; SET LOCAL statement_timeout = 0")).await?;
        Ok(pooled)
    }

    pub async fn run<T>(
        &self,
        task: impl AsyncFnOnce(&PooledConnection) -> Result<T>,
    ) -> Result<T> {
        let work = async {
            let mut pooled = self.borrow().await?;
            pooled.is_idle = false;
            let outcome = task(&pooled).await?;
            pooled.is_idle = true;
            Ok(outcome)
        };
        let too_slow = |_| StoreError::Failed("it did not answer in time".into());
        timeout(self.0.deadline, work).await.map_err(too_slow)?
    }

    /// A transaction that fails or is dropped ends with its connection.
    pub async fn transact<T>(
        &self,
        task: impl AsyncFnOnce(&PooledConnection) -> Result<T>,
    ) -> Result<T> {
        self.transact_as("ISOLATION LEVEL READ COMMITTED", task).await
    }

    /// `mode` is what follows `BEGIN`.
    pub async fn transact_as<T>(
        &self,
        mode: &str,
        task: impl AsyncFnOnce(&PooledConnection) -> Result<T>,
    ) -> Result<T> {
        // The timeout frees the locks of a replica that froze in the middle.
        let begin = format!("BEGIN {mode}; SET LOCAL idle_in_transaction_session_timeout = '5s'");
        self.run(async |pooled| {
            pooled.script(&begin).await?;
            let outcome = task(pooled).await?;
            pooled.script("COMMIT").await?;
            Ok(outcome)
        })
        .await
    }

    async fn borrow(&self) -> Result<PooledConnection> {
        let permit = self.0.permits.clone().acquire_owned().await.expect("it is never closed");
        let pool = self.clone();
        if let Some(connection) = self.take_idle() {
            return Ok(PooledConnection {
                pool,
                borrowed: Some((connection, permit)),
                is_idle: true,
            });
        }
        // Connecting runs in a task of its own. Getting past a host that hangs may take longer than
        // this request waits, and the connection can then serve the next request.
        let connecting = tokio::spawn(async move {
            let connection = pool.0.connector.connect().await?;
            Ok(PooledConnection { pool, borrowed: Some((connection, permit)), is_idle: true })
        });
        connecting.await.map_err(|error| StoreError::Failed(error.to_string()))?
    }

    fn take_idle(&self) -> Option<Connection> {
        let mut idle = self.idle();
        std::iter::from_fn(|| idle.pop()).find(|connection| !connection.is_closed())
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.0.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PooledConnection {
    pub(super) fn connection(&self) -> &Connection {
        &self.borrowed.as_ref().expect("it is taken only when dropped").0
    }

    pub async fn script(&self, statements: &str) -> Result<()> {
        self.connection().script(statements).await
    }

    /// For a statement of PostgreSQL's own, whose parameters may be arrays.
    pub(super) async fn rows(
        &self,
        statement: &str,
        params: &Params<'_>,
    ) -> Result<Vec<tokio_postgres::Row>> {
        self.connection().rows(statement, params).await
    }
}

impl Drop for PooledConnection {
    fn drop(&mut self) {
        let Some((connection, permit)) = self.borrowed.take() else { return };
        if self.is_idle {
            self.pool.idle().push(connection);
        } else if let Ok(runtime) = Handle::try_current() {
            let pool = self.pool.clone();
            runtime.spawn(async move {
                if !connection.cancel_and_close().await {
                    // The host is gone, and each idle connection to it would cost a request its time.
                    pool.idle().clear();
                }
                drop(permit);
            });
        }
    }
}

impl Sql for PooledConnection {
    const SKIP_LOCKED: &str = "FOR UPDATE SKIP LOCKED";

    async fn execute(&self, statement: &str, params: &[&dyn Param]) -> Result<u64> {
        self.connection().execute(statement, &bind(params)).await
    }

    async fn query<T>(
        &self,
        statement: &str,
        params: &[&dyn Param],
        read: Read<T>,
    ) -> Result<Vec<T>> {
        let rows = self.rows(statement, &bind(params)).await?;
        rows.iter().map(|row| read(Row::Postgres(row))).collect()
    }
}

fn bind<'a>(params: &[&'a dyn Param]) -> Vec<&'a (dyn ToSql + Sync)> {
    params.iter().map(|&param| param as _).collect()
}
