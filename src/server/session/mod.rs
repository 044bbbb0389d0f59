//! Hosted games: creating, playing, watching and expiring them. Every change goes through [`update`].

mod assist;
mod cache;
mod create;
mod expiry;
mod feed;
mod ids;
mod metrics;
mod notes;
mod pilots;
mod play;
mod room;
mod show;
mod state;
mod update;
mod workers;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use self::cache::Cache;
pub(crate) use self::create::{Place, StartedGame, generate, read_layout};
use self::feed::Feeds;
pub(crate) use self::feed::Spectator;
use self::ids::UnusedIds;
pub(crate) use self::ids::{SessionId, WatchId};
use self::metrics::Metrics;
pub(crate) use self::metrics::register;
use self::pilots::Pilots;
use self::room::Storage;
pub(crate) use self::show::Disclosure;
pub(crate) use self::state::Session;
pub(crate) use self::update::LockedSession;
use self::workers::Workers;
use crate::maze::Catalogue;
use crate::server::store::Store;
use crate::util::clock::{Clock, Millis};
use crate::wire::{Code, Kind, Problem};

pub(crate) struct Policy {
    pub retention: Option<Duration>,
    pub max_sessions: u64,
    /// In bytes. `None` leaves it to the free disk.
    pub max_storage: Option<u64>,
}

/// All the games of one server.
pub(crate) struct Sessions {
    store: Arc<Store>,
    clock: Clock,
    catalogue: Catalogue,
    policy: Policy,
    cache: Cache,
    feeds: Feeds,
    pilots: Pilots,
    unused_ids: UnusedIds,
    workers: Workers,
    metrics: Metrics,
    /// About how many sessions are stored: other replicas' are added twice a second.
    stored: AtomicU64,
    storage: Storage,
}

impl Sessions {
    pub async fn new(
        store: Arc<Store>,
        clock: Clock,
        catalogue: Catalogue,
        policy: Policy,
        registry: &prometheus::Registry,
    ) -> anyhow::Result<Self> {
        let sessions = Self {
            storage: Storage::default(),
            stored: store.count_sessions().await?.into(),
            store,
            clock,
            catalogue,
            policy,
            cache: Cache::new(),
            feeds: Feeds::new(),
            pilots: Pilots::default(),
            unused_ids: UnusedIds::default(),
            workers: Workers::start()?,
            metrics: Metrics::new(registry)?,
        };
        if let Some(limit) = sessions.policy.max_storage.filter(|&limit| limit > 0) {
            sessions.store.fit_journal_to(limit).await?;
        }
        sessions.measure_storage().await?;
        Ok(sessions)
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    pub fn now(&self) -> Millis {
        self.clock.now()
    }
}

pub(crate) fn no_session() -> Problem {
    Code::NotFound
        .because("there is no such session; its id is wrong, or it was deleted or has expired")
        .of_kind(Kind::NoSession)
}
