//! The two ids of a session. They are secrets, so neither has a `Debug` or a `Display` that could
//! spill it into a log.

use std::sync::{Mutex, PoisonError};

use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::util::random::fill_randomly;

/// The most ids that are drawn at once. Each takes 32 bytes until it is used.
const MAX_BATCH: usize = 16_384;

/// Whoever knows this id may play the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SessionId(pub Uuid);

/// Whoever knows this id may watch the game. It is a hash of the session's id, so one index finds a
/// session by either. The database holds the session's id only while a ranked or contest game is
/// live.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct WatchId(pub Uuid);

impl SessionId {
    /// Stored sessions are found by this, so it must never change.
    pub fn watch_id(self) -> WatchId {
        let digest = Sha256::digest(self.0.as_bytes());
        let bytes = std::array::from_fn(|index| digest[index]);
        WatchId(uuid::Builder::from_random_bytes(bytes).into_uuid())
    }
}

/// Ids for new sessions. They are drawn in batches, and given out in the order of their watch ids.
/// Sessions of one commit then share the pages of that index, where each would write one of its own.
/// The order tells at most 14 of a watch id's 122 random bits.
#[derive(Default)]
pub(super) struct UnusedIds(Mutex<Vec<(WatchId, SessionId)>>);

impl UnusedIds {
    pub fn take(&self) -> (WatchId, SessionId) {
        let mut unused = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if unused.is_empty() {
            // Batches grow, so that a server with few games draws few ids.
            *unused = draw((2 * unused.capacity()).clamp(1, MAX_BATCH));
        }
        unused.pop().expect("a batch is not empty")
    }
}

/// The lowest watch id is last.
fn draw(count: usize) -> Vec<(WatchId, SessionId)> {
    let mut bytes = vec![[0; 16]; count];
    fill_randomly(bytes.as_flattened_mut());
    let ids = bytes.iter().map(|&it| SessionId(uuid::Builder::from_random_bytes(it).into_uuid()));
    let mut batch: Vec<_> = ids.map(|id| (id.watch_id(), id)).collect();
    batch.sort_unstable_by_key(|(watch_id, _)| !watch_id.0.as_u128());
    batch
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn ids_never_repeat_and_each_batch_is_in_the_order_of_the_index() {
        let unused = UnusedIds::default();
        let ids: Vec<_> = (0..1023).map(|_| unused.take()).collect();
        assert!(ids.iter().all(|(watch_id, id)| id.watch_id() == *watch_id));
        assert_eq!(ids.iter().map(|(_, id)| id.0).collect::<HashSet<_>>().len(), ids.len());
        assert!(ids[511..].is_sorted_by_key(|(watch_id, _)| watch_id.0.into_bytes()));
        assert!(!ids[511..].is_sorted_by_key(|(_, id)| id.0.into_bytes()));
    }
}
