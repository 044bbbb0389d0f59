//! The interface to a connection, which lets one statement run on either database.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Result, StoreError};

pub(super) trait Param: rusqlite::ToSql + tokio_postgres::types::ToSql + Sync {}
impl<T: rusqlite::ToSql + tokio_postgres::types::ToSql + Sync> Param for T {}

pub(super) trait Column:
    rusqlite::types::FromSql + tokio_postgres::types::FromSqlOwned
{
}
impl<T: rusqlite::types::FromSql + tokio_postgres::types::FromSqlOwned> Column for T {}

/// A connection. Statements number their parameters `$1`, `$2`…, and every integer is 64 bits wide.
pub(super) trait Sql {
    /// Ends a subquery whose rows are about to be changed, to pass over those that are locked.
    const SKIP_LOCKED: &str;
    /// These end a query that locks its rows. SQLite needs neither, as it has one writer at a time.
    const FOR_UPDATE: &str = "FOR NO KEY UPDATE";
    const FOR_SHARE: &str = "FOR SHARE";

    /// Returns the number of rows changed.
    async fn execute(&self, statement: &str, params: &[&dyn Param]) -> Result<u64>;

    async fn query<T>(
        &self,
        statement: &str,
        params: &[&dyn Param],
        read: Read<T>,
    ) -> Result<Vec<T>>;

    async fn query_one<T>(
        &self,
        statement: &str,
        params: &[&dyn Param],
        read: Read<T>,
    ) -> Result<Option<T>> {
        Ok(self.query(statement, params, read).await?.pop())
    }

    /// Runs a statement that gives one number, named `total`.
    async fn count(&self, statement: &str, params: &[&dyn Param]) -> Result<u64> {
        Ok(self.query_one(statement, params, |row| row.number("total")).await?.unwrap_or(0))
    }
}

pub(super) type Read<T> = fn(Row<'_, '_>) -> Result<T>;

#[derive(Clone, Copy)]
pub(super) enum Row<'a, 'statement> {
    Sqlite(&'a rusqlite::Row<'statement>),
    Postgres(&'a tokio_postgres::Row),
}

impl Row<'_, '_> {
    pub fn get<T: Column>(self, column: &str) -> Result<T> {
        match self {
            Self::Sqlite(row) => Ok(row.get(column)?),
            Self::Postgres(row) => Ok(row.try_get(column)?),
        }
    }

    pub fn number<T: TryFrom<i64>>(self, column: &str) -> Result<T> {
        self.maybe_number(column)?.ok_or_else(|| damaged(column))
    }

    pub fn maybe_number<T: TryFrom<i64>>(self, column: &str) -> Result<Option<T>> {
        let number: Option<i64> = self.get(column)?;
        number.map(|number| number.try_into().map_err(|_| damaged(column))).transpose()
    }

    /// Reads users' text, which is stored as bytes because PostgreSQL's text cannot hold a NUL.
    pub fn text(self, column: &str) -> Result<String> {
        self.maybe_text(column)?.ok_or_else(|| damaged(column))
    }

    pub fn maybe_text(self, column: &str) -> Result<Option<String>> {
        let bytes: Option<Vec<u8>> = self.get(column)?;
        bytes.map(|bytes| String::from_utf8(bytes).map_err(|_| damaged(column))).transpose()
    }

    pub fn json<T: DeserializeOwned>(self, column: &str) -> Result<T> {
        serde_json::from_slice(&self.get::<Vec<u8>>(column)?).map_err(|_| damaged(column))
    }

    pub fn maybe_name<T: std::str::FromStr>(self, column: &str) -> Result<Option<T>> {
        let name: Option<String> = self.get(column)?;
        name.map(|name| name.parse().map_err(|_| damaged(column))).transpose()
    }

    pub fn name<T: std::str::FromStr>(self, column: &str) -> Result<T> {
        self.get::<String>(column)?.parse().map_err(|_| damaged(column))
    }
}

pub(super) fn to_json(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    serde_json::to_vec(value).expect("what is stored is plain data")
}

pub(super) fn damaged(what: impl Display) -> StoreError {
    StoreError::Failed(format!("the stored {what} is damaged"))
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        // The server's detail is left out, as it may quote a row's values.
        Self::Failed(match error.as_db_error() {
            Some(refusal) => refusal.message().to_owned(),
            None => format!("{:#}", anyhow::Error::from(error)),
        })
    }
}
