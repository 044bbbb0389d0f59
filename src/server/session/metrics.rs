//! The counts of play.

use std::sync::atomic::Ordering::Relaxed;

use prometheus::core::Collector;
use prometheus::{IntCounter, IntCounterVec, IntGauge, Opts, Registry, Result};

use super::Sessions;
use crate::game::Reason;

pub(super) struct Metrics {
    pub created: IntCounter,
    store_failures: IntCounter,
    moves: IntCounter,
    finished: IntCounterVec,
    stored: IntGauge,
    storage_bytes: IntGauge,
    storage_limit: IntGauge,
    cache_bytes: IntGauge,
    spectators: IntGauge,
}

pub(crate) fn register<M: Collector + Clone + 'static>(
    registry: &Registry,
    metric: M,
) -> Result<M> {
    registry.register(Box::new(metric.clone())).map(|()| metric)
}

impl Metrics {
    pub fn new(registry: &Registry) -> Result<Self> {
        let counter = |name: &str, help: &str| register(registry, IntCounter::new(name, help)?);
        let gauge = |name: &str, help: &str| register(registry, IntGauge::new(name, help)?);
        let finished = Opts::new("games_finished_total", "Games that ended on this server.");
        Ok(Self {
            created: counter("sessions_created_total", "Sessions created on this server.")?,
            store_failures: counter("store_failures_total", "Calls to the database that failed.")?,
            moves: counter("moves_total", "Moves stored by this server.")?,
            finished: register(registry, IntCounterVec::new(finished, &["reason"])?)?,
            stored: gauge("sessions_stored", "Sessions in the database.")?,
            storage_bytes: gauge("storage_bytes", "The bytes that the database uses.")?,
            storage_limit: gauge("storage_limit_bytes", "--max-storage, or 0 if there is none.")?,
            cache_bytes: gauge("cache_bytes", "The memory that the cached sessions take.")?,
            spectators: gauge("event_streams", "Open event streams.")?,
        })
    }

    pub fn count_change(&self, moves: usize, ending: Option<Reason>) {
        self.moves.inc_by(moves as u64);
        if let Some(reason) = ending {
            self.finished.with_label_values(&[reason.name()]).inc();
        }
    }
}

impl Sessions {
    pub fn update_metrics(&self) {
        let failures = &self.metrics.store_failures;
        failures.inc_by(self.store.failures().saturating_sub(failures.get()));
        self.metrics.stored.set(self.stored.load(Relaxed) as i64);
        self.metrics.storage_bytes.set(self.storage.used.load(Relaxed) as i64);
        self.metrics.storage_limit.set(self.storage.limit.load(Relaxed) as i64);
        self.metrics.cache_bytes.set(self.cache.bytes() as i64);
        self.metrics.spectators.set(self.feeds.spectators() as i64);
    }
}
