//! The deadline on every call to the database, and the account of its failures.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Result, StoreError};

const LOG_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Health {
    deadline: Duration,
    failures: AtomicU64,
    logged_at: Mutex<Option<Instant>>,
}

impl Health {
    pub fn new(deadline: Duration) -> Self {
        Self { deadline, failures: AtomicU64::new(0), logged_at: Mutex::default() }
    }

    pub fn failures(&self) -> u64 {
        self.failures.load(Relaxed)
    }

    /// Runs one call under the deadline, and notes if it fails.
    pub async fn monitor<T>(&self, call: impl Future<Output = Result<T>>) -> Result<T> {
        let too_slow = |_| Err(StoreError::Failed("it did not answer in time".into()));
        let outcome = tokio::time::timeout(self.deadline, call).await.unwrap_or_else(too_slow);
        if let Err(StoreError::Failed(cause)) = &outcome {
            self.failures.fetch_add(1, Relaxed);
            let mut logged_at = self.logged_at.lock().unwrap_or_else(PoisonError::into_inner);
            if logged_at.is_none_or(|at| at.elapsed() > LOG_INTERVAL) {
                *logged_at = Some(Instant::now());
                tracing::error!(cause, "the database is unavailable");
            }
        }
        outcome
    }
}
