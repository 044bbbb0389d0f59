//! The embedded store. One thread owns the connection that writes, and commits all waiting writes at once.

mod backup;
mod database;
mod erasure;
mod file;
mod guard;
mod journal;
mod readers;
#[cfg(test)]
mod tests;
mod transfer;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Context;
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, TrySendError};
use futures_util::FutureExt;
use rusqlite::Connection;
use tokio::sync::oneshot;

pub(crate) use self::backup::backup;
use self::database::Database;
use self::readers::{Readers, in_snapshot};
pub(super) use self::transfer::Transfer;
use super::sql::{Param, Read, Row, Sql};
use super::{Change, Creation, NewSession, Result, Role, StoreError};

const MAX_BATCH: usize = 1024;
/// With no write for this long, the thread empties the journal.
const IDLE_TIME: Duration = Duration::from_secs(2);

type Reply<T> = oneshot::Sender<Result<T>>;

enum Job {
    Create(Box<NewSession>, Reply<Creation>),
    Append(Change, Reply<bool>),
    Call(Box<dyn FnOnce(&mut Database) + Send>),
    Close(Reply<()>),
}

pub(crate) struct Sqlite {
    /// An operator needs none, and a database in memory cannot have a second connection.
    readers: Option<Readers>,
    jobs: Sender<Job>,
}

impl Sqlite {
    pub(super) fn open(path: &Path, role: Role) -> anyhow::Result<Self> {
        let open = || {
            let (connection, guard) = file::open(path, role)?;
            let readers = (role == Role::Server).then(|| Readers::open(path)).transpose()?;
            Self::start(Database::new(connection, guard, role)?, readers)
        };
        open().with_context(|| format!("cannot use the database {path:?}"))
    }

    pub(super) fn in_memory(role: Role) -> anyhow::Result<Self> {
        anyhow::ensure!(role == Role::Server, "only its own server can reach a :memory: database");
        let connection = Connection::open_in_memory()?;
        file::prepare(&connection, role)?;
        Self::start(Database::new(connection, None, role)?, None)
    }

    fn start(database: Database, readers: Option<Readers>) -> anyhow::Result<Self> {
        let (jobs, queue) = crossbeam_channel::bounded(super::QUEUE_LENGTH);
        std::thread::Builder::new().name("sqlite".into()).spawn(move || work(database, &queue))?;
        Ok(Self { readers, jobs })
    }

    pub(super) async fn create(&self, session: Box<NewSession>) -> Result<Creation> {
        self.ask(|reply| Job::Create(session, reply)).await
    }

    pub(super) async fn append(&self, change: Change) -> Result<bool> {
        self.ask(|reply| Job::Append(change, reply)).await
    }

    /// Runs between two commits, so it sees nothing that is not durable.
    pub(super) async fn call<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Database) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let run = |database: &mut Database| task(database.checked()?);
        self.ask(|reply| Job::Call(Box::new(|database| drop(reply.send(run(database)))))).await
    }

    /// Runs a `task` that only reads, in a snapshot.
    pub(super) async fn read<T: Send + 'static>(
        &self,
        task: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Some(readers) = &self.readers else {
            return self.call(|database| in_snapshot(database.connection(), task)).await;
        };
        // SQLite reuses its log only when nobody reads from it, so reads that always overlap would
        // let it fill the disk. Like every call, this one also fails if the file has been replaced.
        if self.call(|database| Ok(database.log_bytes())).await? > file::MAX_LOG_BYTES {
            let _paused = readers.pause().await?;
            self.call(|database| Ok(file::empty_log(database.connection())?)).await?;
        }
        readers.read(task).await
    }

    pub(super) async fn close(&self) {
        // The connection that closes last removes the side files, so the readers go first.
        if let Some(readers) = &self.readers {
            readers.close().await;
        }
        if let Err(error) = self.ask(Job::Close).await {
            tracing::warn!(%error, "the journal stays as it is until the next start");
        }
    }

    async fn ask<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.jobs.try_send(job(reply)).map_err(|error| match error {
            TrySendError::Full(_) => StoreError::Busy,
            TrySendError::Disconnected(_) => closed(),
        })?;
        answer.await.map_err(|_| closed())?
    }
}

fn closed() -> StoreError {
    StoreError::Failed("it is closed".into())
}

fn work(mut database: Database, queue: &Receiver<Job>) {
    let mut idle_at = Instant::now() + IDLE_TIME;
    loop {
        let first = match database.has_journal() {
            true => queue.recv_deadline(idle_at),
            false => queue.recv().map_err(RecvTimeoutError::from),
        };
        let first = match first {
            Ok(job) => job,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                if database.checked().and_then(Database::fold_some).is_err() {
                    idle_at = Instant::now() + IDLE_TIME;
                }
                continue;
            }
        };
        let (mut creations, mut changes) = (Batch::default(), Batch::default());
        let mut closing = None;
        for job in [first].into_iter().chain(queue.try_iter()).take(MAX_BATCH) {
            match job {
                Job::Create(session, reply) => creations.push(*session, reply),
                Job::Append(change, reply) => changes.push(change, reply),
                Job::Call(task) => task(&mut database),
                Job::Close(reply) => closing = Some(reply),
            }
        }
        if !(creations.writes.is_empty() && changes.writes.is_empty()) {
            let commit =
                |database: &mut Database| database.commit(&creations.writes, changes.writes);
            let (created, swapped) = match database.checked().and_then(commit) {
                Ok((created, swapped)) => (Ok(created), Ok(swapped)),
                Err(error) => (Err(error.clone()), Err(error)),
            };
            answer(changes.replies, swapped);
            answer(creations.replies, created);
            idle_at = Instant::now() + IDLE_TIME;
        }
        if let Some(reply) = closing {
            return drop(reply.send(database.checked().map(drop).and_then(|()| database.close())));
        }
    }
}

struct Batch<W, T> {
    writes: Vec<W>,
    replies: Vec<Reply<T>>,
}

impl<W, T> Default for Batch<W, T> {
    fn default() -> Self {
        Self { writes: Vec::new(), replies: Vec::new() }
    }
}

impl<W, T> Batch<W, T> {
    fn push(&mut self, write: W, reply: Reply<T>) {
        self.writes.push(write);
        self.replies.push(reply);
    }
}

/// Sends each outcome to its caller. A caller that has stopped waiting is ignored.
fn answer<T>(replies: Vec<Reply<T>>, outcomes: Result<Vec<T>>) {
    match outcomes {
        Ok(outcomes) => {
            replies.into_iter().zip(outcomes).for_each(|(to, it)| drop(to.send(Ok(it))))
        }
        Err(error) => replies.into_iter().for_each(|to| drop(to.send(Err(error.clone())))),
    }
}

/// The shared statements are `async` for PostgreSQL's sake. Here they never have to wait.
pub(super) fn at_once<T>(statement: impl Future<Output = T>) -> T {
    statement.now_or_never().expect("SQLite answers at once")
}

impl Sql for Connection {
    const SKIP_LOCKED: &str = "";
    const FOR_UPDATE: &str = "";
    const FOR_SHARE: &str = "";

    async fn execute(&self, statement: &str, params: &[&dyn Param]) -> Result<u64> {
        Ok(self.prepare_cached(&statement.replace('$', "?"))?.execute(bind(params))? as u64)
    }

    async fn query<T>(
        &self,
        statement: &str,
        params: &[&dyn Param],
        read: Read<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.prepare_cached(&statement.replace('$', "?"))?;
        statement.query_and_then(bind(params), |row| read(Row::Sqlite(row)))?.collect()
    }
}

fn bind<'a>(params: &'a [&dyn Param]) -> impl rusqlite::Params + 'a {
    rusqlite::params_from_iter(params.iter().map(|&param| param as &dyn rusqlite::ToSql))
}
