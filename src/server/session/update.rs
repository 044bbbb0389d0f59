//! The one way to read or change a session: load it, act on it, store the change, and only then show it.

use std::ops::Deref;
use std::time::Duration;

use super::cache::LockedSlot;
use super::{Session, Sessions, WatchId, no_session};
use crate::wire::Problem;

/// How long a request waits behind others for the same game.
const LOCK_TIMEOUT: Duration = Duration::from_secs(5);
/// Up to this many cells and moves, a session is rebuilt faster than a worker could be woken.
const MAX_INLINE_REBUILD: usize = 4096;

/// A session as it is stored, locked until this is dropped.
pub(crate) struct LockedSession(LockedSlot);

impl Deref for LockedSession {
    type Target = Session;

    fn deref(&self) -> &Session {
        self.0.session.as_ref().expect("only a filled slot is handed out")
    }
}

impl Sessions {
    /// The session as it is stored now.
    pub async fn read(&self, watch_id: WatchId) -> Result<LockedSession, Problem> {
        Ok(self.update(watch_id, |_| Ok(())).await?.0)
    }

    /// Applies `act` to the latest state, stores the outcome, and returns both. `act` may run more
    /// than once, and must change nothing if it refuses.
    pub async fn update<T>(
        &self,
        watch_id: WatchId,
        act: impl Fn(&mut Session) -> Result<T, Problem>,
    ) -> Result<(LockedSession, T), Problem> {
        let mut slot = self.lock(watch_id).await?;
        let mut may_trust_cache = !slot.is_contended;
        loop {
            let (mut session, is_fresh) = match slot.session.take() {
                Some(cached) if may_trust_cache => (cached, false),
                cached => (Box::pin(self.load_latest(watch_id, cached)).await?, true),
            };
            let (now, before) = (self.now(), session.version());
            let outcome = if self.has_expired(&session, now) {
                Some(Err(no_session()))
            } else if session.is_overdue(now) {
                // Its end is stored first, like any other change. `act` runs in the next round.
                session.time_out();
                None
            } else {
                Some(act(&mut session))
            };
            // With no write to check it, an answer from the cache could be out of date.
            let mut is_confirmed = is_fresh;
            if let Some(change) = session.change_since(before, now) {
                let moves = change.directions.len();
                self.storage.expect(change.bytes());
                if !self.store.append(change).await? {
                    slot.is_contended = true;
                    continue;
                }
                self.metrics.count_change(moves, session.game.reason());
                self.feeds.wake(watch_id);
                is_confirmed = true;
            }
            self.cache.put(&mut slot, session);
            match outcome {
                Some(outcome) if is_confirmed => return Ok((LockedSession(slot), outcome?)),
                _ => may_trust_cache = false,
            }
        }
    }

    async fn lock(&self, watch_id: WatchId) -> Result<LockedSlot, Problem> {
        let slot = self.cache.slot(watch_id);
        if let Ok(locked) = slot.clone().try_lock_owned() {
            return Ok(locked);
        }
        let waiting = Box::pin(tokio::time::timeout(LOCK_TIMEOUT, slot.lock_owned()));
        waiting.await.map_err(|_| Problem::busy("too many requests are waiting for this game"))
    }

    async fn load_latest(
        &self,
        watch_id: WatchId,
        cached: Option<Session>,
    ) -> Result<Session, Problem> {
        if let Some(mut session) = cached
            && self.refresh(&mut session).await?
        {
            return Ok(session);
        }
        let loaded = self.load(watch_id).await?;
        if loaded.is_none() {
            self.cache.remove(watch_id);
        }
        loaded.ok_or_else(no_session)
    }

    /// Plays the moves that were stored since. Returns false if the session is gone, or if the store
    /// has lost some of its moves.
    pub(super) async fn refresh(&self, session: &mut Session) -> Result<bool, Problem> {
        let progress = self.store.progress(session.row, session.turn()).await?;
        let progress = progress.filter(|progress| session.leads_to(progress));
        Ok(progress.map(|progress| session.catch_up(progress)).is_some())
    }

    async fn load(&self, watch_id: WatchId) -> Result<Option<Session>, Problem> {
        let Some((row, setup)) = self.store.setup(watch_id.0).await? else { return Ok(None) };
        // The moves are fetched only once a worker is free, so that waiting takes no memory.
        let may_be_long = setup.rules.size.cells() + setup.rules.fuel as usize > MAX_INLINE_REBUILD;
        let permit = if may_be_long { Some(self.workers.loading.wait(None).await?) } else { None };
        let Some(progress) = self.store.progress(row, 0).await? else { return Ok(None) };
        let work = setup.rules.size.cells() + progress.directions.len();
        let rebuild = move || {
            let mut session = Session::new(row, watch_id, setup, progress.meta.changed_at);
            session.catch_up(progress);
            Some(session)
        };
        match permit.filter(|_| work > MAX_INLINE_REBUILD) {
            Some(permit) => permit.run(rebuild).await,
            None => Ok(rebuild()),
        }
    }
}
