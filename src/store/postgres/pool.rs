//! Connections to PostgreSQL, with a deadline on everything.

use std::time::Duration;

use deadpool_postgres::{Manager, Object, PoolError};
use tokio::time::{Instant, timeout_at};
use tokio_postgres::types::ToSql;

use super::tls;
use crate::store::sql::{Param, Read, Row, Sql};
use crate::store::{Result, StoreError};

const CONNECTIONS: usize = 16;
const DEADLINE: Duration = Duration::from_secs(3);
const FIRST_DEADLINE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(super) struct Pool(deadpool_postgres::Pool);

/// A connection on loan. Unless it is known to be idle, it is closed instead of returned.
pub(in crate::store) struct Client {
    connection: Option<Object>,
    is_reusable: bool,
}

impl Pool {
    pub fn new(url: &str) -> anyhow::Result<Self> {
        let (mut config, tls) = tls::configure(url)?;
        if config.get_application_name().is_none() {
            config.application_name("labyrinth");
        }
        Ok(Self(
            deadpool_postgres::Pool::builder(Manager::new(config, tls))
                .max_size(CONNECTIONS)
                .build()?,
        ))
    }

    /// A connection for one use, with no deadline on its statements.
    pub async fn connect(&self) -> Result<Client> {
        self.borrow(Instant::now() + FIRST_DEADLINE).await
    }

    pub async fn run<T>(&self, task: impl AsyncFnOnce(&Client) -> Result<T>) -> Result<T> {
        let deadline = Instant::now() + DEADLINE;
        let mut client = self.borrow(deadline).await?;
        let outcome = timeout_at(deadline, task(&client)).await.map_err(|_| too_slow())?;
        client.is_reusable = outcome.is_ok();
        outcome
    }

    /// A transaction that fails or is dropped ends with its connection.
    pub async fn transact<T>(&self, task: impl AsyncFnOnce(&Client) -> Result<T>) -> Result<T> {
        self.run(async |client| {
            // The timeout frees the locks of a replica that froze in the middle.
            client.script("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5s'").await?;
            let outcome = task(client).await?;
            client.script("COMMIT").await?;
            Ok(outcome)
        })
        .await
    }

    async fn borrow(&self, deadline: Instant) -> Result<Client> {
        match timeout_at(deadline, self.0.get()).await.map_err(|_| too_slow())? {
            Ok(connection) => Ok(Client { connection: Some(connection), is_reusable: false }),
            Err(PoolError::Backend(error)) => Err(error.into()),
            Err(error) => Err(StoreError::Failed(error.to_string())),
        }
    }
}

fn too_slow() -> StoreError {
    StoreError::Failed("it did not answer in time".into())
}

impl Client {
    pub fn connection(&self) -> &Object {
        self.connection.as_ref().expect("it is taken only when dropped")
    }

    pub async fn script(&self, statements: &str) -> Result<()> {
        Ok(self.connection().batch_execute(statements).await?)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Some(connection) = self.connection.take_if(|_| !self.is_reusable) {
            drop(Object::take(connection));
        }
    }
}

impl Sql for Client {
    const SKIP_LOCKED: &str = "FOR UPDATE SKIP LOCKED";

    async fn execute(&self, statement: &str, params: &[&dyn Param]) -> Result<u64> {
        let statement = self.connection().prepare_cached(statement).await?;
        Ok(self.connection().execute(&statement, &bind(params)).await?)
    }

    async fn query<T>(
        &self,
        statement: &str,
        params: &[&dyn Param],
        read: Read<T>,
    ) -> Result<Vec<T>> {
        let statement = self.connection().prepare_cached(statement).await?;
        let rows = self.connection().query(&statement, &bind(params)).await?;
        rows.iter().map(|row| read(Row::Postgres(row))).collect()
    }
}

fn bind<'a>(params: &[&'a dyn Param]) -> Vec<&'a (dyn ToSql + Sync)> {
    params.iter().map(|&param| param as _).collect()
}
