//! The secrets. None has a `Debug` or a `Display` that could spill it into a log.

use sha2::{Digest, Sha256};
use uuid::Uuid;

/// The right to play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SessionId(pub Uuid);

/// The right to look. It is a hash of the id, so one index finds a session by either. The database
/// holds the id itself only while a ranked or contest game is live.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct WatchId(pub Uuid);

impl SessionId {
    pub(super) fn random() -> Self {
        Self(Uuid::new_v4())
    }

    /// Stored sessions are found by this, so it must never change.
    pub fn watch_id(self) -> WatchId {
        let digest = Sha256::digest(self.0.as_bytes());
        let bytes = std::array::from_fn(|index| digest[index]);
        WatchId(uuid::Builder::from_random_bytes(bytes).into_uuid())
    }
}
