//! `--max-storage` and `--max-sessions`: what is refused so that contests always have room.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::timeout;

use super::{Session, Sessions};
use crate::wire::{Code, Kind, Problem};

const MEASURE_INTERVAL: Duration = Duration::from_millis(500);
/// Writes that are not measured yet count only beyond this many bytes, as their size is a guess.
const MIN_BURST: u64 = 1 << 20;

/// How full the database is. Each level also refuses what those before it refuse.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Level {
    #[default]
    Roomy,
    /// Past four fifths of the limit. Nothing is refused yet.
    NearlyFull,
    /// Past the limit. New games, runs and notes are refused.
    Full,
    /// Past the limit by a twentieth. Moves are refused too.
    Overfull,
}

#[derive(Default)]
pub(super) struct Storage {
    pub used: AtomicU64,
    /// 0 stands for no limit.
    pub limit: AtomicU64,
    /// About how many bytes were sent to the database since it was last measured.
    unmeasured: AtomicU64,
    measure_soon: Notify,
    logged: Mutex<Level>,
}

impl Storage {
    /// Notes a write, so that a fast writer cannot get far past the limit between two measurements.
    pub fn expect(&self, bytes: usize) {
        let unmeasured = self.unmeasured.fetch_add(bytes as u64, Relaxed) + bytes as u64;
        let limit = self.limit.load(Relaxed);
        if limit > 0 && unmeasured > limit / 200 {
            self.measure_soon.notify_one();
        }
    }

    fn level(&self) -> Level {
        let limit = self.limit.load(Relaxed);
        let burst = self.unmeasured.load(Relaxed).saturating_sub(MIN_BURST.max(limit / 50));
        match self.used.load(Relaxed) + burst {
            _ if limit == 0 => Level::Roomy,
            used if used > limit.saturating_add(limit / 20) => Level::Overfull,
            used if used > limit => Level::Full,
            used if used > limit - limit / 5 => Level::NearlyFull,
            _ => Level::Roomy,
        }
    }

    fn log_change(&self) {
        let level = self.level();
        let mut logged = self.logged.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(&mut *logged, level) == level {
            return;
        }
        let (used_bytes, limit_bytes) = (self.used.load(Relaxed), self.limit.load(Relaxed));
        let warn = |message| tracing::warn!(used_bytes, limit_bytes, "{message}");
        match level {
            Level::Roomy => tracing::info!(used_bytes, limit_bytes, "the storage has room again"),
            Level::NearlyFull => warn("the database is close to --max-storage"),
            Level::Full => warn("--max-storage is reached; new games, runs and notes are refused"),
            Level::Overfull => warn("--max-storage is far exceeded; only contests go on"),
        }
    }
}

impl Sessions {
    /// Fails past `--max-storage`.
    pub fn check_storage(&self) -> Result<(), Problem> {
        if self.storage.level() >= Level::Full { Err(storage_full()) } else { Ok(()) }
    }

    /// Fails if there is no room for another casual or ranked game.
    pub async fn check_room_for_game(&self) -> Result<(), Problem> {
        self.check_storage()?;
        let limit = self.policy.max_sessions;
        if self.stored.load(Relaxed) >= limit && self.count().await? >= limit {
            return Err(Problem::busy(
                "the server is full until some sessions are deleted or expire",
            ));
        }
        Ok(())
    }

    /// Whether the moves of casual and ranked games are refused for lack of room.
    pub fn refuses_moves(&self) -> bool {
        self.storage.level() == Level::Overfull
    }

    pub(super) fn check_room_for_move(
        &self,
        session: &Session,
        has_note: bool,
    ) -> Result<(), Problem> {
        const NO_NOTES: &str =
            "the server's storage is too full for notes; send the move without its note";
        match self.storage.level() {
            _ if session.contest().is_some() => Ok(()),
            Level::Full | Level::Overfull if has_note => {
                Err(Code::Unavailable.because(NO_NOTES).of_kind(Kind::NoRoomForNote))
            }
            Level::Overfull => Err(storage_full()),
            _ => Ok(()),
        }
    }

    /// Runs until it is dropped. After a failure, the last measurement stands.
    pub async fn measure_storage_forever(&self) {
        loop {
            let _ = timeout(MEASURE_INTERVAL, self.storage.measure_soon.notified()).await;
            let _ = self.measure_storage().await;
        }
    }

    pub(super) async fn measure_storage(&self) -> Result<(), Problem> {
        let Storage { used, limit, unmeasured, .. } = &self.storage;
        let covered = unmeasured.load(Relaxed);
        let usage = self.store.usage().await?;
        let default = usage.free_disk.map(|free| usage.used.saturating_add(free) / 10 * 9);
        limit.store(self.policy.max_storage.or(default).unwrap_or(0), Relaxed);
        used.store(usage.used, Relaxed);
        let _ = unmeasured.fetch_update(Relaxed, Relaxed, |it| Some(it.saturating_sub(covered)));
        self.storage.log_change();
        Ok(())
    }
}

fn storage_full() -> Problem {
    Code::Unavailable
        .because("the server's storage is full until some games are deleted or expire")
        .of_kind(Kind::StorageFull)
}
