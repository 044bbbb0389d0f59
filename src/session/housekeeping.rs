//! What happens with no request: expiry, and the end of abandoned ranked games.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::{Host, Refusal, Session, WatchId, now};
use crate::store::Millis;

const TICK: Duration = Duration::from_millis(500);
/// A tick this much later than planned means that the process or its machine was suspended.
const SUSPENDED: Millis = 1000;

impl Host {
    /// Runs until it is dropped. A failed round is simply tried again.
    pub async fn keep_house(&self) {
        let referee = async {
            loop {
                let planned = now() + TICK.as_millis() as Millis;
                sleep(TICK).await;
                let is_reachable = self.count_sessions().await.is_ok();
                if now() - planned > SUSPENDED || !is_reachable {
                    self.health.start_over();
                }
                let _ = self.resign_idle_games().await;
            }
        };
        let sweeper = async {
            loop {
                sleep(TICK).await;
                let _ = self.sweep().await;
            }
        };
        tokio::join!(referee, sweeper);
    }

    /// Asks the store, which makes this the test of readiness too.
    pub async fn count_sessions(&self) -> Result<u64, Refusal> {
        let count = self.patiently(self.store.count_sessions()).await?;
        self.stored.store(count, Relaxed);
        Ok(count)
    }

    async fn sweep(&self) -> Result<(), Refusal> {
        let Some(retention) = self.policy.retention else { return Ok(()) };
        loop {
            let started = Instant::now();
            if !self.patiently(self.store.sweep(now() - retention.as_millis() as Millis)).await? {
                return Ok(());
            }
            // Moves keep at least three quarters of the store's time.
            sleep(3 * started.elapsed()).await;
        }
    }

    async fn resign_idle_games(&self) -> Result<(), Refusal> {
        let idle = self.policy.ranked_idle;
        // An outage must not count against a player.
        if self.health.unbroken_for() < idle {
            return Ok(());
        }
        let cutoff = now() - idle.as_millis() as Millis;
        let resign_if_idle = |session: &mut Session| {
            if session.meta.changed_at < cutoff {
                session.game.resign();
            }
            Ok(())
        };
        for watch_id in self.patiently(self.store.idle_games(cutoff)).await? {
            self.change(WatchId(watch_id), resign_if_idle).await?;
        }
        Ok(())
    }
}
