//! Spectators. Each watched game has one task that follows it in the store and publishes the latest
//! state. It shares no lock with the player, and a slow spectator merely skips states.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::{Session, Sessions, WatchId};
use crate::maze::Direction;
use crate::wire::Problem;

const MAX_SPECTATORS: usize = 1024;
/// A change on this server wakes the feed at once; one on another replica is found by asking.
const POLL: Duration = Duration::from_millis(200);
/// A rest after each state, so that a crowd gets fewer and larger events instead of all the CPU.
const REST_PER_SPECTATOR: Duration = Duration::from_micros(500);

pub(super) struct Feeds {
    by_game: Mutex<HashMap<WatchId, Arc<Feed>>>,
    seats: Arc<Semaphore>,
}

struct Feed {
    latest: watch::Sender<Arc<Session>>,
    wake: Notify,
}

pub(crate) struct Spectator {
    shown: Option<Arc<Session>>,
    first: Arc<Session>,
    feed: Option<watch::Receiver<Arc<Session>>>,
    _seat: OwnedSemaphorePermit,
}

impl Feeds {
    pub fn new() -> Self {
        Self { by_game: Mutex::default(), seats: Arc::new(Semaphore::new(MAX_SPECTATORS)) }
    }

    pub fn wake(&self, watch_id: WatchId) {
        if let Some(feed) = self.by_game().get(&watch_id) {
            feed.wake.notify_one();
        }
    }

    pub fn spectators(&self) -> usize {
        MAX_SPECTATORS - self.seats.available_permits()
    }

    fn by_game(&self) -> MutexGuard<'_, HashMap<WatchId, Arc<Feed>>> {
        self.by_game.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sessions {
    pub async fn spectate(self: &Arc<Self>, watch_id: WatchId) -> Result<Spectator, Problem> {
        let seat = self.feeds.seats.clone().try_acquire_owned();
        let seat = seat.map_err(|_| Problem::busy("too many event streams are open"))?;
        let first = Arc::new(Session::clone(&*self.read(watch_id).await?));
        let feed = first.game.reason().is_none().then(|| self.subscribe(&first));
        Ok(Spectator { shown: None, first, feed, _seat: seat })
    }

    fn subscribe(self: &Arc<Self>, session: &Arc<Session>) -> watch::Receiver<Arc<Session>> {
        let start = || {
            let feed =
                Arc::new(Feed { latest: watch::Sender::new(session.clone()), wake: Notify::new() });
            tokio::spawn(self.clone().follow(feed.clone(), Session::clone(session)));
            feed
        };
        self.feeds.by_game().entry(session.watch_id).or_insert_with(start).latest.subscribe()
    }

    async fn follow(self: Arc<Self>, feed: Arc<Feed>, mut session: Session) {
        loop {
            if session.is_overdue(self.now()) {
                // Reading it stores its end, which no request may come to do.
                let _ = self.read(session.watch_id).await;
            }
            // Through an outage the feed keeps asking, and its streams stay open.
            let is_gone = (self.refresh(&mut session).await)
                .is_ok_and(|is_there| !is_there || self.has_expired(&session, self.now()));
            if session.meta.revision > feed.latest.borrow().meta.revision {
                feed.latest.send_replace(Arc::new(session.clone()));
                sleep(REST_PER_SPECTATOR * feed.latest.receiver_count() as u32).await;
            }
            {
                // Under the lock, so that nobody joins a feed that has decided to end.
                let mut feeds = self.feeds.by_game();
                if is_gone || session.game.reason().is_some() || feed.latest.is_closed() {
                    feeds.remove(&session.watch_id);
                    return;
                }
            }
            let _ = timeout(POLL, feed.wake.notified()).await;
        }
    }
}

impl Spectator {
    /// The next state and the moves that led to it, or `None` when no more will come.
    /// Dropping the future loses nothing.
    pub async fn next(&mut self) -> Option<(Arc<Session>, Vec<Direction>)> {
        let Some(shown) = &self.shown else {
            return Some((self.shown.insert(self.first.clone()).clone(), Vec::new()));
        };
        let feed = self.feed.as_mut().filter(|_| shown.game.reason().is_none())?;
        let is_newer = |latest: &Arc<Session>| latest.meta.revision > shown.meta.revision;
        let latest = feed.wait_for(is_newer).await.ok()?.clone();
        let played = latest.game.observation().path().since(shown.turn()).collect();
        Some((self.shown.insert(latest).clone(), played))
    }
}
