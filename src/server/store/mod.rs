//! Where games and players are kept. A write is answered only once it is durable.
//!
//! The statements are written once, in [`queries`], and each database runs them its own way.

mod calls;
mod contests;
mod copy;
mod health;
mod ladder;
mod location;
mod model;
mod players;
mod postgres;
mod queries;
mod queue;
mod sql;
mod sqlite;
mod submissions;
mod tables;
mod usage;

use std::time::Duration;

use uuid::Uuid;

use self::calls::{call, read, run, transact};
pub(crate) use self::copy::copy;
use self::health::Health;
pub(crate) use self::location::Location;
pub(crate) use self::model::*;
use self::postgres::Postgres;
use self::queries::{sessions, setups};
use self::sqlite::Sqlite;
pub(crate) use self::sqlite::backup;
use self::usage::Usage;
use crate::util::clock::Millis;
use crate::wire::{Code, Kind, Problem};

/// How long one call may wait for the database.
const SERVER_DEADLINE: Duration = Duration::from_secs(5);
const OPERATOR_DEADLINE: Duration = Duration::from_secs(600);
/// The most calls that may wait. A server has fewer connections and watched games than this, so no
/// one address can fill the queue.
const QUEUE_LENGTH: usize = 12_288;

/// How many connections serve `read!` at once.
pub(crate) const READ_CONNECTIONS: usize = 4;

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

impl From<StoreError> for Problem {
    /// The cause of a failure is for the log, not for the client.
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Busy => Self::busy(&error.to_string()),
            StoreError::Failed(_) => {
                Code::Unavailable.because("the database is unavailable").of_kind(Kind::DatabaseDown)
            }
        }
    }
}

pub(crate) type Result<T, E = StoreError> = std::result::Result<T, E>;

pub(crate) struct Store {
    backend: Backend,
    health: Health,
}

enum Backend {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

impl Store {
    pub async fn open(location: &Location, role: Role) -> anyhow::Result<Self> {
        let backend = match location {
            Location::Memory => Backend::Sqlite(Sqlite::in_memory(role)?),
            Location::File(path) => Backend::Sqlite(Sqlite::open(path, role)?),
            Location::Postgres(url) => Backend::Postgres(Postgres::connect(url, role).await?),
        };
        let deadline = if role == Role::Server { SERVER_DEADLINE } else { OPERATOR_DEADLINE };
        Ok(Self { backend, health: Health::new(deadline) })
    }

    /// How many calls have failed so far.
    pub fn failures(&self) -> u64 {
        self.health.failures()
    }

    /// Returns a function that says whether a call has failed since the function was last asked.
    pub fn watch_failures(&self) -> impl FnMut() -> bool {
        let mut seen = self.failures();
        move || std::mem::replace(&mut seen, self.failures()) != seen
    }

    /// Fails if the database only reads, as a standby does.
    pub async fn check_writable(&self) -> Result<()> {
        call!(self, |db| db.call(|_| Ok(())), db.check_writable())
    }

    /// Folds the journal, erases what was removed, and closes the database. No game depends on
    /// this, because every answered write is durable already.
    pub async fn close(&self) {
        if let Backend::Sqlite(db) = &self.backend {
            db.close().await;
        }
    }

    pub async fn create(&self, session: Box<NewSession>) -> Result<Creation> {
        call!(self, |db| db.create(session), db.create(*session))
    }

    pub async fn setup(&self, watch_id: Uuid) -> Result<Option<(RowId, Setup)>> {
        run!(self, |sql| setups::with_watch_id(sql, watch_id))
    }

    /// Where a session stands, with the moves made after `turn`.
    pub async fn progress(&self, session: RowId, turn: u32) -> Result<Option<Progress>> {
        call!(
            self,
            |db| db.call(move |db| db.progress(session, turn)),
            db.run(async |sql| sessions::progress(sql, session, turn).await)
        )
    }

    /// Stores the change if the session is still at its base revision, and returns whether it was.
    pub async fn append(&self, change: Change) -> Result<bool> {
        call!(self, |db| db.append(change), db.append(change))
    }

    /// Returns whether the session was there.
    pub async fn delete(&self, watch_id: Uuid) -> Result<bool> {
        Ok(transact!(self, |sql| sessions::delete(sql, watch_id))?.is_some())
    }

    /// Removes a few sessions last changed before `cutoff`, and returns whether more may be due.
    pub async fn sweep(&self, cutoff: Millis) -> Result<bool> {
        call!(
            self,
            |db| db.call(move |db| db.sweep(cutoff)),
            db.run(async |sql| sessions::sweep(sql, cutoff).await)
        )
    }

    pub async fn count_sessions(&self) -> Result<u64> {
        run!(self, |sql| sessions::count(sql))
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
