//! What the queue needs from time to time: taking back lost work, and telling the host how it stands.

use std::time::Duration;

use prometheus::{Gauge, IntGauge, Registry};
use tokio::time::sleep;

use super::Submissions;
use super::judges::LEASE_TIME;
use super::reports::failure;
use super::runs::RUN_LIFETIME;
use crate::server::session::register;
use crate::server::store::Backlog;
use crate::util::clock::Millis;
use crate::wire::Problem;

const INTERVAL: Duration = Duration::from_secs(1);
/// The time between two warnings, and between two removals of what is old.
const MINUTE: Millis = 60_000;

pub(super) struct Metrics {
    queue_length: IntGauge,
    oldest_wait: Gauge,
    judges: IntGauge,
}

impl Metrics {
    pub fn new(registry: &Registry) -> prometheus::Result<Self> {
        let length =
            IntGauge::new("queue_length", "Submissions and runs that wait or are being judged.");
        let wait =
            Gauge::new("queue_oldest_wait_seconds", "How long the oldest of them has waited.");
        Ok(Self {
            queue_length: register(registry, length?)?,
            oldest_wait: register(registry, wait?)?,
            judges: register(registry, IntGauge::new("judges", "Judges that are alive.")?)?,
        })
    }
}

impl Submissions {
    /// Runs until it is dropped. A failed round is simply tried again.
    pub async fn keep_up_forever(&self, started_at: Millis) {
        let (mut next_warning, mut next_removal) = (started_at, started_at);
        let (mut in_service_since, mut has_failed) = (started_at, self.store.watch_failures());
        loop {
            sleep(INTERVAL).await;
            let now = self.sessions.now();
            if has_failed() {
                in_service_since = now;
            }
            // Judges could not renew their leases during an outage, so they get time to do so.
            if now > in_service_since + LEASE_TIME {
                let _ = self.take_back_expired_work(now).await;
            }
            if now >= next_removal && self.remove_what_is_old(now).await.is_ok() {
                next_removal = now + MINUTE;
            }
            let unserved = self.update_metrics().await.unwrap_or_default();
            if !unserved.is_empty() && now >= next_warning {
                next_warning = now + MINUTE;
                for Backlog { language, length, .. } in unserved {
                    tracing::warn!(
                        "no judge for {language} is alive, and {length} of its programs wait; \
                         start one with `labyrinth judge`, or serve with --judge"
                    );
                }
            }
        }
    }

    /// Updates the queue's metrics, and returns the work in the languages that no live judge
    /// offers.
    async fn update_metrics(&self) -> Result<Vec<Backlog>, Problem> {
        let (mut backlog, judges) = (self.store.backlog().await?, self.live_judges().await?);
        let oldest = backlog.iter().map(|it| it.oldest).min();
        let wait = oldest.map_or(0, |oldest| (self.sessions.now() - oldest).max(0));
        self.metrics.queue_length.set(backlog.iter().map(|it| it.length as i64).sum());
        self.metrics.oldest_wait.set(wait as f64 / 1000.0);
        self.metrics.judges.set(judges.len() as i64);
        backlog.retain(|work| !judges.iter().any(|it| it.languages.contains(&work.language)));
        Ok(backlog)
    }

    async fn take_back_expired_work(&self, now: Millis) -> Result<(), Problem> {
        for work in self.store.expired_work(now).await? {
            self.take_step(work, failure(work, "its lease expired")).await?;
        }
        Ok(())
    }

    async fn remove_what_is_old(&self, now: Millis) -> Result<(), Problem> {
        self.store.remove_runs_before(now - RUN_LIFETIME).await?;
        Ok(self.store.forget_judges_unseen_since(now - MINUTE).await?)
    }
}
