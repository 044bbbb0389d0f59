//! Sessions in memory. The cache only saves work: the store decides every write and confirms every
//! read, so an entry can be stale, or be evicted while in use, without harm.

use std::ops::Deref;
use std::sync::Arc;

use tokio::sync::{Mutex, OwnedMutexGuard};

use super::workers::Lane;
use super::{Host, Refusal, Session, WatchId, now};

const CAPACITY_BYTES: u64 = 64 << 20;
/// The slot, its entry in the cache, a seed, and the allocator's rounding.
const OVERHEAD_BYTES: usize = size_of::<Mutex<Slot>>() + 256;
/// Up to this many cells and moves, a session is rebuilt faster than a worker could be woken.
const REBUILT_IN_PLACE: usize = 4096;

struct Slot {
    /// Taken out while it holds anything that is not stored. So if the write fails, or the request
    /// is dropped, the next request finds nothing and loads what really was stored.
    session: Option<Session>,
    /// Whether another replica writes to this session too.
    is_contended: bool,
    /// What the cache was told that the slot weighs.
    bytes: u32,
}

#[derive(Clone)]
struct Entry {
    slot: Arc<Mutex<Slot>>,
    bytes: u32,
}

#[derive(Clone)]
struct ByBytes;

impl quick_cache::Weighter<WatchId, Entry> for ByBytes {
    fn weight(&self, _: &WatchId, entry: &Entry) -> u64 {
        entry.bytes.into()
    }
}

pub(super) struct Cache(quick_cache::sync::Cache<WatchId, Entry, ByBytes>);

impl Cache {
    pub fn new() -> Self {
        let usual_count = CAPACITY_BYTES as usize / 2048;
        Self(quick_cache::sync::Cache::with_weighter(usual_count, CAPACITY_BYTES, ByBytes))
    }

    pub fn bytes(&self) -> u64 {
        self.0.weight()
    }

    pub fn remove(&self, watch_id: WatchId) {
        self.0.remove(&watch_id);
    }

    /// Fills the slot, and enters it anew if its weight has changed. A path doubles, so that is rare.
    fn put(&self, slot: &mut OwnedMutexGuard<Slot>, session: Session) {
        let bytes = (OVERHEAD_BYTES + session.game.heap_bytes()) as u32;
        if std::mem::replace(&mut slot.bytes, bytes) != bytes {
            self.0.insert(
                session.watch_id,
                Entry { slot: OwnedMutexGuard::mutex(slot).clone(), bytes },
            );
        }
        slot.session = Some(session);
    }
}

/// A session as it is stored, locked until this is dropped.
pub(crate) struct Held(OwnedMutexGuard<Slot>);

impl Deref for Held {
    type Target = Session;

    fn deref(&self) -> &Session {
        self.0.session.as_ref().expect("only a filled slot is handed out")
    }
}

impl Host {
    /// The session as it is stored now.
    pub async fn read(&self, watch_id: WatchId) -> Result<Held, Refusal> {
        self.change(watch_id, |_| Ok(())).await
    }

    /// Applies `act` to the latest state and stores the outcome. `act` may run more than once.
    pub(super) async fn change(
        &self,
        watch_id: WatchId,
        act: impl Fn(&mut Session) -> Result<(), Refusal>,
    ) -> Result<Held, Refusal> {
        self.patiently(async {
            let (mut slot, mut is_fresh) = self.lock(watch_id).await?;
            let mut may_trust_cache = !slot.is_contended;
            loop {
                let mut session = match slot.session.take() {
                    Some(session) if is_fresh || may_trust_cache => session,
                    stale => {
                        is_fresh = true;
                        Box::pin(self.renew(watch_id, stale)).await?
                    }
                };
                let now = now();
                let outcome = match self.expiry(&session) {
                    Some(expiry) if expiry < now => Err(Refusal::NoSession),
                    _ => session.record(now, &act),
                };
                let Ok(Some(change)) = outcome else {
                    self.cache.put(&mut slot, session);
                    if is_fresh {
                        return outcome.map(|_| Held(slot));
                    }
                    // With no write to check it, an answer from the cache could be out of date.
                    may_trust_cache = false;
                    continue;
                };
                let moves = change.directions.len();
                if self.store.append(change).await? {
                    self.metrics.count_change(moves, session.game.reason());
                    self.feeds.wake(watch_id);
                    self.cache.put(&mut slot, session);
                    return Ok(Held(slot));
                }
                slot.is_contended = true;
            }
        })
        .await
    }

    /// Also returns whether the session was loaded just now.
    async fn lock(&self, watch_id: WatchId) -> Result<(OwnedMutexGuard<Slot>, bool), Refusal> {
        if let Some(entry) = self.cache.0.get(&watch_id) {
            return Ok((entry.slot.lock_owned().await, false));
        }
        let session = Box::pin(self.load(watch_id)).await?;
        let slot = Slot { session: None, is_contended: false, bytes: 0 };
        let mut slot = Arc::new(Mutex::new(slot)).lock_owned().await;
        self.cache.put(&mut slot, session);
        Ok((slot, true))
    }

    async fn renew(&self, watch_id: WatchId, stale: Option<Session>) -> Result<Session, Refusal> {
        let Some(mut session) = stale else { return self.load(watch_id).await };
        self.refresh(&mut session).await?;
        Ok(session)
    }

    pub(super) async fn refresh(&self, session: &mut Session) -> Result<(), Refusal> {
        let progress = self.store.progress(session.row, session.turn()).await?;
        session.catch_up(progress.ok_or(Refusal::NoSession)?);
        Ok(())
    }

    async fn load(&self, watch_id: WatchId) -> Result<Session, Refusal> {
        let (row, setup) = self.store.setup(watch_id.0).await?.ok_or(Refusal::NoSession)?;
        let progress = self.store.progress(row, 0).await?.ok_or(Refusal::NoSession)?;
        let work = setup.rules.size.cells() + progress.directions.len();
        let rebuild = move || {
            let mut session = Session::new(row, watch_id, setup, progress.meta.changed_at);
            session.catch_up(progress);
            session
        };
        if work <= REBUILT_IN_PLACE {
            Ok(rebuild())
        } else {
            self.workers.run(Lane::Quick, rebuild).await
        }
    }
}
