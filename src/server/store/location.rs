//! What `--database` names.

use std::path::PathBuf;
use std::str::FromStr;

use super::postgres::is_connection_string;

/// It has no `Debug`, as a connection string may hold a password.
#[derive(Clone)]
pub(crate) enum Location {
    Memory,
    File(PathBuf),
    /// A URL, or `keyword=value` pairs.
    Postgres(String),
}

impl FromStr for Location {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        Ok(match text {
            ":memory:" => Self::Memory,
            _ if is_connection_string(text) => Self::Postgres(text.into()),
            _ if !text.is_empty() && !text.contains("://") => Self::File(text.into()),
            _ => anyhow::bail!("a database must be a path, :memory: or a postgres:// URL"),
        })
    }
}
