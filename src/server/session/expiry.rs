//! Sessions that have outlived `--retention`.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::{Session, Sessions};
use crate::util::clock::{Millis, millis};
use crate::wire::Problem;

const SWEEP_INTERVAL: Duration = Duration::from_millis(500);

impl Sessions {
    /// When the session goes, if nothing changes it before.
    pub fn expiry(&self, session: &Session) -> Option<Millis> {
        let retention = self.policy.retention.filter(|_| !session.is_kept)?;
        Some(session.meta.changed_at + millis(retention))
    }

    pub(super) fn has_expired(&self, session: &Session, now: Millis) -> bool {
        self.expiry(session).is_some_and(|expiry| expiry < now)
    }

    /// Runs until it is dropped. A failed round is simply tried again.
    pub async fn sweep_forever(&self) {
        loop {
            sleep(SWEEP_INTERVAL).await;
            let _ = self.sweep().await;
        }
    }

    /// Whether the store answers, and takes writes.
    pub async fn check_ready(&self) -> Result<(), Problem> {
        self.store.check_writable().await?;
        self.count().await.map(drop)
    }

    pub async fn count(&self) -> Result<u64, Problem> {
        let count = self.store.count_sessions().await?;
        self.stored.store(count, Relaxed);
        Ok(count)
    }

    async fn sweep(&self) -> Result<(), Problem> {
        self.count().await?;
        let Some(retention) = self.policy.retention else { return Ok(()) };
        loop {
            let started = Instant::now();
            if !self.store.sweep(self.now() - millis(retention)).await? {
                return Ok(());
            }
            // Moves keep at least three quarters of the store's time.
            sleep(3 * started.elapsed()).await;
        }
    }
}
