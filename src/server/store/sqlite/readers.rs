//! The connections that only read. In WAL mode they run beside the one that writes.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rusqlite::Connection;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

use super::{closed, file};
use crate::server::store::{READ_CONNECTIONS, Result};
use crate::util::threads::{Priority, Threads};

pub(super) struct Readers {
    threads: Threads,
    /// There is one permit for each connection.
    permits: Arc<Semaphore>,
    idle: Idle,
}

#[derive(Clone)]
struct Idle(Arc<Mutex<Vec<Connection>>>);

/// A connection in use. It goes back when this is dropped, even after a panic.
struct Borrowed {
    connection: Option<Connection>,
    idle: Idle,
    _permit: OwnedSemaphorePermit,
}

impl Readers {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let connections = (0..READ_CONNECTIONS).map(|_| file::open_to_read(path));
        Ok(Self {
            threads: Threads::start("sqlite reader", READ_CONNECTIONS, Priority::Low)?,
            permits: Arc::new(Semaphore::new(READ_CONNECTIONS)),
            idle: Idle(Arc::new(Mutex::new(connections.collect::<Result<_, _>>()?))),
        })
    }

    pub async fn read<T: Send + 'static>(
        &self,
        task: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let permit = self.permits.clone().acquire_owned().await.map_err(|_| closed())?;
        let connection = self.idle.lock().pop();
        let borrowed = Borrowed { connection, idle: self.idle.clone(), _permit: permit };
        self.threads.run(move || borrowed.read(task)).await.ok_or_else(closed)?
    }

    /// Waits for the reads that are running, and lets no other start until the result is dropped.
    pub async fn pause(&self) -> Result<SemaphorePermit<'_>> {
        self.permits.acquire_many(READ_CONNECTIONS as u32).await.map_err(|_| closed())
    }

    pub async fn close(&self) {
        let _paused = self.pause().await;
        self.permits.close();
        self.idle.lock().clear();
    }
}

impl Idle {
    fn lock(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Borrowed {
    fn read<T>(&self, task: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        in_snapshot(self.connection.as_ref().ok_or_else(closed)?, task)
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        self.idle.lock().extend(self.connection.take());
    }
}

/// Runs `task` so that all its statements see the same instant.
pub(super) fn in_snapshot<T>(
    connection: &Connection,
    task: impl FnOnce(&Connection) -> Result<T>,
) -> Result<T> {
    let snapshot = connection.unchecked_transaction()?;
    task(&snapshot)
}
