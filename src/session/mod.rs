//! Hosting games: creating, playing, watching and expiring them, and ranking their players.

mod cache;
mod create;
mod feed;
mod health;
mod housekeeping;
mod ids;
mod metrics;
mod pilots;
mod play;
mod players;
mod refusal;
mod state;
mod workers;

use std::sync::atomic::AtomicU64;
use std::time::{Duration, SystemTime};

use self::cache::Cache;
pub(crate) use self::create::{Source, secret_seed};
use self::feed::Feeds;
pub(crate) use self::feed::Spectator;
use self::health::Health;
pub(crate) use self::ids::{PlayerKey, SessionId, WatchId};
use self::metrics::Metrics;
pub(crate) use self::metrics::register;
use self::pilots::Pilots;
pub(crate) use self::play::MAX_MOVES;
pub(crate) use self::players::PlayerName;
pub(crate) use self::refusal::Refusal;
pub(crate) use self::state::Session;
use self::workers::Workers;
use crate::maze::Catalogue;
use crate::store::{Millis, Store};

/// No request waits longer than this for the store, its turn on a session included.
const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct Policy {
    pub retention: Option<Duration>,
    pub max_sessions: u64,
    pub ranked_idle: Duration,
}

/// Everything that the HTTP layer can ask for.
pub(crate) struct Host {
    store: Store,
    catalogue: Catalogue,
    policy: Policy,
    cache: Cache,
    feeds: Feeds,
    pilots: Pilots,
    workers: Workers,
    health: Health,
    metrics: Metrics,
    /// About how many sessions are stored: other replicas' are added twice a second.
    stored: AtomicU64,
}

impl Host {
    pub async fn new(
        store: Store,
        catalogue: Catalogue,
        policy: Policy,
        registry: &prometheus::Registry,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            stored: store.count_sessions().await?.into(),
            store,
            catalogue,
            policy,
            cache: Cache::new(),
            feeds: Feeds::new(),
            pilots: Pilots::default(),
            workers: Workers::start()?,
            health: Health::new(),
            metrics: Metrics::new(registry)?,
        })
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    /// When the session goes, if nothing changes it before.
    pub fn expiry(&self, session: &Session) -> Option<Millis> {
        let retention = self.policy.retention.filter(|_| !session.is_kept)?;
        Some(session.meta.changed_at + retention.as_millis() as Millis)
    }

    /// Puts the deadline on work that waits for the store, and notes an outage.
    async fn patiently<T, E: Into<Refusal>>(
        &self,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T, Refusal> {
        let outcome = match tokio::time::timeout(PATIENCE, work).await {
            Ok(outcome) => outcome.map_err(Into::into),
            Err(_) => Err(Refusal::Outage("the database did not answer in time".into())),
        };
        if let Err(Refusal::Outage(cause)) = &outcome {
            self.metrics.store_failures.inc();
            self.health.note_outage(cause);
        }
        outcome
    }
}

fn now() -> Millis {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Millis
}
