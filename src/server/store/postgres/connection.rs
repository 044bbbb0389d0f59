//! One connection: how it runs a statement, directly or through a pooler, and how it ends.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use bytes::BytesMut;
use tokio::time::{sleep, timeout};
use tokio_postgres::types::{ToSql, Type, WrongType};
use tokio_postgres::{Client, Config, Row, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::task::AbortOnDropHandle;

use super::cancel::CancelRequest;
use crate::server::store::{Result, StoreError};

const CANCEL_INTERVAL: Duration = Duration::from_millis(100);
/// How long a server may take to stop a statement before it counts as gone.
const CANCEL_DEADLINE: Duration = Duration::from_secs(3);
/// The time for a backend to exit, before another may take its place.
const EXIT_TIME: Duration = Duration::from_millis(100);

/// The types that a parameter may have.
const PARAM_TYPES: &[Type] = &[
    Type::INT8,
    Type::TEXT,
    Type::BYTEA,
    Type::UUID,
    Type::BOOL,
    Type::FLOAT8,
    Type::INT8_ARRAY,
    Type::TEXT_ARRAY,
    Type::BYTEA_ARRAY,
    Type::UUID_ARRAY,
    Type::BOOL_ARRAY,
    Type::FLOAT8_ARRAY,
];

pub(super) type Params<'a> = [&'a (dyn ToSql + Sync)];

pub(super) struct Connection {
    client: Client,
    cancel: CancelRequest,
    /// `None` behind a pooler, where the next statement may run on another backend, on which a
    /// prepared statement's name means nothing, or something else.
    prepared: Option<Mutex<HashMap<String, Statement>>>,
    _socket_task: AbortOnDropHandle<Result<(), tokio_postgres::Error>>,
}

impl Connection {
    pub async fn open(
        config: &Config,
        tls: MakeRustlsConnect,
        statement_timeout: Duration,
    ) -> Result<Self> {
        let (client, socket) = config.connect(tls).await?;
        let socket_task = AbortOnDropHandle::new(tokio::spawn(socket));
        let cancel = CancelRequest::new(client.cancel_token(), config).await?;
        let mut connection = Self { client, cancel, prepared: None, _socket_task: socket_task };
        // A pooler makes up the process id that it announces, as it has no one backend to name.
        let backend = connection.check_writable().await?;
        if connection.cancel.names_process(backend) {
            connection.prepared = Some(Mutex::default());
            // This stops a statement whose cancellation never arrives. Behind a pooler it is left
            // out, as it would affect other clients.
            let millis = statement_timeout.as_millis();
            connection.script(&format!("SET statement_timeout = {millis}")).await?;
        }
        Ok(connection)
    }

    /// Fails on a standby. Returns the process id of the backend that answered.
    pub async fn check_writable(&self) -> Result<i32> {
        let statement =
            "SELECT pg_backend_pid() WHERE current_setting('transaction_read_only') = 'off'";
        match self.rows(statement, &[]).await?.first() {
            Some(row) => Ok(row.try_get(0)?),
            None => Err(StoreError::Failed("it is read-only, as a standby is".into())),
        }
    }

    pub fn is_closed(&self) -> bool {
        self.client.is_closed()
    }

    pub async fn script(&self, statements: &str) -> Result<()> {
        Ok(self.client.batch_execute(statements).await?)
    }

    pub async fn rows(&self, statement: &str, params: &Params<'_>) -> Result<Vec<Row>> {
        Ok(match self.prepare(statement, params).await? {
            Some(prepared) => self.client.query(&prepared, params).await?,
            None => self.client.query_typed(statement, &with_types(params)?).await?,
        })
    }

    /// Returns the number of rows changed.
    pub async fn execute(&self, statement: &str, params: &Params<'_>) -> Result<u64> {
        Ok(match self.prepare(statement, params).await? {
            Some(prepared) => self.client.execute(&prepared, params).await?,
            None => self.client.execute_typed(statement, &with_types(params)?).await?,
        })
    }

    /// The types are stated here too, so that a statement means the same with and without a pooler.
    async fn prepare(&self, statement: &str, params: &Params<'_>) -> Result<Option<Statement>> {
        let Some(cache) = &self.prepared else { return Ok(None) };
        let cache = || cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(prepared) = cache().get(statement) {
            return Ok(Some(prepared.clone()));
        }
        let types: Vec<Type> = with_types(params)?.into_iter().map(|(_, it)| it).collect();
        let prepared = self.client.prepare_typed(statement, &types).await?;
        cache().insert(statement.into(), prepared.clone());
        Ok(Some(prepared))
    }

    /// Stops what the backend is doing and closes the connection. Returns whether the server answered.
    ///
    /// Closing alone would not do: a backend that waits for a lock does not notice it.
    pub async fn cancel_and_close(self) -> bool {
        let has_answered = timeout(CANCEL_DEADLINE, self.cancel()).await.is_ok();
        // The socket's task outlives the client for a moment, to say goodbye.
        drop(self.client);
        sleep(EXIT_TIME).await;
        has_answered
    }

    async fn cancel(&self) {
        // An empty statement is answered once all before it have ended.
        let mut is_idle = pin!(self.client.batch_execute(""));
        while timeout(CANCEL_INTERVAL, &mut is_idle).await.is_err() {
            // A failure is ignored, because the next round tries again, and the caller has a
            // deadline.
            let _ = timeout(CANCEL_DEADLINE / 3, self.cancel.send()).await;
        }
    }
}

/// The driver tells a value's type only by refusing to encode it as any other.
fn with_types<'a>(params: &Params<'a>) -> Result<Vec<(&'a (dyn ToSql + Sync), Type)>> {
    let mut scratch = BytesMut::new();
    let with_type = |&param: &&'a (dyn ToSql + Sync)| {
        let fits = |it: &&Type| {
            !param.to_sql_checked(it, &mut scratch).is_err_and(|error| error.is::<WrongType>())
        };
        let unknown = || StoreError::Failed("a parameter has a type that no column has".into());
        Ok((param, PARAM_TYPES.iter().find(fits).ok_or_else(unknown)?.clone()))
    };
    params.iter().map(with_type).collect()
}
