//! What a player can do with a session.

use std::sync::atomic::Ordering::Relaxed;

use super::update::LockedSession;
use super::workers::Permit;
use super::{Session, SessionId, Sessions, WatchId, no_session};
use crate::server::access::ClientAddress;
use crate::wire::{Moves, Problem};

impl Sessions {
    /// Plays the moves. Returns the session and the number of moves played, which is 0 for a retry.
    pub async fn play(
        &self,
        id: SessionId,
        moves: &Moves,
    ) -> Result<(LockedSession, usize), Problem> {
        let play = |session: &mut Session| {
            // A retry, or a move that the game refuses anyway, needs no room.
            if session.check_turn(moves.turn).is_ok() {
                self.check_room_for_move(session, moves.note.is_some())?;
            }
            session.play(moves)
        };
        self.update(id.watch_id(), play).await
    }

    pub async fn resign(&self, id: SessionId) -> Result<LockedSession, Problem> {
        let resign = |session: &mut Session| {
            session.check_player()?;
            session.resign();
            Ok(())
        };
        Ok(self.update(id.watch_id(), resign).await?.0)
    }

    pub async fn delete(&self, id: SessionId) -> Result<(), Problem> {
        let watch_id = id.watch_id();
        let session = self.read(watch_id).await?;
        session.check_casual("delete")?;
        let was_there = self.store.delete(watch_id.0).await?;
        self.cache.remove(watch_id);
        self.feeds.wake(watch_id);
        let _ = self.stored.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1));
        if self.check_storage().is_err() {
            // The caller may start a game next. If this fails, the next measurement comes soon.
            let _ = self.measure_storage().await;
        }
        was_there.then_some(()).ok_or_else(no_session)
    }

    /// Runs work that takes milliseconds, such as making a maze, away from the async threads.
    pub async fn on_worker<T: Send + 'static>(
        &self,
        client: ClientAddress,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        self.workers.creating.wait(client).await?.run(work).await
    }

    /// A copy of the session, and the right to work on it away from the async threads. That is for
    /// work that grows with a game, such as writing its record.
    pub async fn copy_for_worker(
        &self,
        client: ClientAddress,
        watch_id: WatchId,
    ) -> Result<(Session, Permit), Problem> {
        let permit = self.workers.reading.wait(client).await?;
        Ok((Session::clone(&*self.read(watch_id).await?), permit))
    }
}
