//! Where games and players are kept. A write is answered only once it is durable.
//!
//! The statements are written once, in [`queries`], and each database runs them its own way.

mod model;
mod postgres;
mod queries;
mod sql;
mod sqlite;

use std::path::PathBuf;
use std::str::FromStr;

use uuid::Uuid;

pub(crate) use self::model::*;
use self::postgres::Postgres;
use self::queries::{players, sessions};
use self::sqlite::Sqlite;
pub(crate) use self::sqlite::backup;

/// What `--database` names. It has no `Debug`, as a URL may hold a password.
#[derive(Clone)]
pub(crate) enum Location {
    Memory,
    File(PathBuf),
    Postgres(String),
}

impl FromStr for Location {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        Ok(match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Self::Postgres(text.into()),
            None if text == ":memory:" => Self::Memory,
            None if !text.is_empty() => Self::File(text.into()),
            _ => anyhow::bail!("--database must be a path, :memory: or a postgres:// URL"),
        })
    }
}

/// Who opens the store. An operator works beside a server, on a database that it has set up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Server,
    Operator,
}

#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("too many requests are waiting for the database")]
    Busy,
    #[error("the database failed: {0}")]
    Failed(String),
}

pub(crate) type Result<T, E = StoreError> = std::result::Result<T, E>;

pub(crate) enum Store {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

/// Runs one statement of [`queries`] on either database.
macro_rules! run {
    ($store:expr, |$sql:ident| $query:expr) => {
        match $store {
            Store::Sqlite(db) => {
                db.call(move |db| {
                    let $sql = db.connection();
                    sqlite::finish($query)
                })
                .await
            }
            Store::Postgres(db) => db.run(async |$sql| $query.await).await,
        }
    };
}

impl Store {
    pub async fn open(location: &Location, role: Role) -> anyhow::Result<Self> {
        Ok(match location {
            Location::Memory => Self::Sqlite(Sqlite::in_memory(role)?),
            Location::File(path) => Self::Sqlite(Sqlite::open(path, role)?),
            Location::Postgres(url) => Self::Postgres(Postgres::connect(url, role).await?),
        })
    }

    /// Leaves the database tidy. Nothing depends on it: every answered write is durable already.
    pub async fn close(&self) {
        if let Self::Sqlite(db) = self {
            db.close().await;
        }
    }

    pub async fn create(&self, session: NewSession) -> Result<Creation> {
        match self {
            Self::Sqlite(db) => db.create(session).await,
            Self::Postgres(db) => db.create(session).await,
        }
    }

    pub async fn setup(&self, watch_id: Uuid) -> Result<Option<(RowId, Setup)>> {
        run!(self, |sql| sessions::setup(sql, watch_id))
    }

    /// Where a session stands, with the moves made after `turn`.
    pub async fn progress(&self, session: RowId, turn: u32) -> Result<Option<Progress>> {
        match self {
            Self::Sqlite(db) => db.call(move |db| db.progress(session, turn)).await,
            Self::Postgres(db) => {
                db.run(async |sql| sessions::progress(sql, session, turn).await).await
            }
        }
    }

    /// Stores the change if the session is still at its base revision, and returns whether it was.
    pub async fn append(&self, change: Change) -> Result<bool> {
        match self {
            Self::Sqlite(db) => db.append(change).await,
            Self::Postgres(db) => db.append(change).await,
        }
    }

    /// Returns whether the session was there.
    pub async fn delete(&self, session: RowId) -> Result<bool> {
        match self {
            Self::Sqlite(db) => db.call(move |db| db.delete(session)).await,
            Self::Postgres(db) => db.run(async |sql| sessions::delete(sql, session).await).await,
        }
    }

    /// Removes a few sessions last changed before `cutoff`, and returns whether more may be due.
    pub async fn sweep(&self, cutoff: Millis) -> Result<bool> {
        match self {
            Self::Sqlite(db) => db.call(move |db| db.sweep(cutoff)).await,
            Self::Postgres(db) => db.run(async |sql| sessions::sweep(sql, cutoff).await).await,
        }
    }

    pub async fn count_sessions(&self) -> Result<u64> {
        run!(self, |sql| sessions::count(sql))
    }

    /// Returns whether the name was free.
    pub async fn add_player(&self, name: String, key: KeyHash, now: Millis) -> Result<bool> {
        run!(self, |sql| players::add(sql, &name, key, now))
    }

    pub async fn player_with_key(&self, key: KeyHash) -> Result<Option<Player>> {
        run!(self, |sql| players::with_key(sql, key))
    }

    pub async fn player_named(&self, name: String) -> Result<Option<Player>> {
        run!(self, |sql| players::named(sql, &name))
    }

    /// Newest first.
    pub async fn results(&self, player: RowId, page: Page) -> Result<Vec<RankedResult>> {
        run!(self, |sql| players::results(sql, player, page))
    }

    pub async fn leaderboard(&self, page: Page) -> Result<Vec<Player>> {
        run!(self, |sql| players::leaderboard(sql, page))
    }

    /// The watch ids of some live ranked games with no move since `cutoff`.
    pub async fn idle_games(&self, cutoff: Millis) -> Result<Vec<Uuid>> {
        run!(self, |sql| players::idle_games(sql, cutoff))
    }

    /// Removes the player with all its games and results, and returns whether it was there.
    pub async fn remove_player(&self, name: String) -> Result<bool> {
        run!(self, |sql| players::remove(sql, &name))
    }

    /// Returns whether the player was there.
    pub async fn replace_key(&self, name: String, key: KeyHash) -> Result<bool> {
        run!(self, |sql| players::replace_key(sql, &name, key))
    }
}

/// The migrations that a database at version `found` still needs.
fn migrations_due<'a>(all: &'a [&'a str], found: i64, role: Role) -> anyhow::Result<&'a [&'a str]> {
    let Some(due) = usize::try_from(found).ok().and_then(|found| all.get(found..)) else {
        anyhow::bail!(
            "its schema (version {found}) is newer than this binary knows (version {}); \
             upgrade labyrinth, or restore a backup from before the upgrade",
            all.len()
        );
    };
    anyhow::ensure!(
        role == Role::Server || due.is_empty(),
        "it is not set up for this release; start `labyrinth serve` on it first"
    );
    Ok(due)
}
