//! The pilots last used. A new pilot first goes over all that is known, so on a large maze keeping
//! one makes a hint late in a game as cheap as an early one. Losing one changes no advice.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::WatchId;
use crate::autopilot::{Pilot, Strategy};

/// The most pilots that are kept. Each takes up to a few megabytes.
const MAX_PILOTS: usize = 16;

type Key = (WatchId, Strategy);

#[derive(Default)]
pub(super) struct Pilots(Mutex<VecDeque<(Key, Pilot)>>);

impl Pilots {
    pub fn take(&self, key: Key) -> Option<Pilot> {
        let mut kept = self.latest_first();
        let place = kept.iter().position(|(it, _)| *it == key)?;
        kept.remove(place).map(|(_, pilot)| pilot)
    }

    /// Every move that `pilot` has followed must be stored.
    pub fn keep(&self, key: Key, pilot: Pilot) {
        let mut kept = self.latest_first();
        kept.truncate(MAX_PILOTS - 1);
        kept.push_front((key, pilot));
    }

    fn latest_first(&self) -> MutexGuard<'_, VecDeque<(Key, Pilot)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
