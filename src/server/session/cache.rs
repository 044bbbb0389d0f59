//! Sessions in memory. The cache only saves work: the store decides every write and confirms every
//! read, so an entry can be stale, or be evicted while in use, without harm.

use std::convert::Infallible;
use std::sync::Arc;

use tokio::sync::{Mutex, OwnedMutexGuard};

use super::{Session, WatchId};

const CAPACITY_BYTES: u64 = 64 << 20;
/// What a session costs besides its game: the slot, its entry in the cache, a seed, and the
/// allocator's rounding.
const OVERHEAD_BYTES: usize = size_of::<Mutex<Slot>>() + 256;

/// The place of one session. Requests for it take turns by its lock.
#[derive(Default)]
pub(super) struct Slot {
    /// The session is taken out while it has changes that are not stored. So if the write fails or
    /// the request is dropped, the next request finds nothing here, and loads what really was
    /// stored.
    pub session: Option<Session>,
    /// Whether another replica writes to this session too.
    pub is_contended: bool,
    /// What the cache was told that the slot weighs.
    bytes: u32,
}

pub(super) type LockedSlot = OwnedMutexGuard<Slot>;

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
        let expected_count = CAPACITY_BYTES as usize / 2048;
        Self(quick_cache::sync::Cache::with_weighter(expected_count, CAPACITY_BYTES, ByBytes))
    }

    pub fn bytes(&self) -> u64 {
        self.0.weight()
    }

    /// A new slot is entered while still empty, so that many requests for one game load it once.
    pub fn slot(&self, watch_id: WatchId) -> Arc<Mutex<Slot>> {
        if let Some(entry) = self.0.get(&watch_id) {
            return entry.slot;
        }
        let empty =
            || Ok::<_, Infallible>(Entry { slot: Arc::default(), bytes: OVERHEAD_BYTES as u32 });
        let Ok(entry) = self.0.get_or_insert_with(&watch_id, empty);
        entry.slot
    }

    /// Fills the slot, and tells the cache if its weight has changed. That is rare, as the memory for
    /// a game's moves grows by doubling.
    pub fn put(&self, slot: &mut LockedSlot, session: Session) {
        let bytes = (OVERHEAD_BYTES + session.heap_bytes()) as u32;
        if std::mem::replace(&mut slot.bytes, bytes) != bytes {
            let entry = Entry { slot: OwnedMutexGuard::mutex(slot).clone(), bytes };
            self.0.insert(session.watch_id, entry);
        }
        slot.session = Some(session);
    }

    pub fn remove(&self, watch_id: WatchId) {
        self.0.remove(&watch_id);
    }
}
