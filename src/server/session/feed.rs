//! Spectators. Each watched game has one task that follows it in the store and publishes the latest
//! state. It shares no lock with the player, and a slow spectator merely skips states.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};

use super::{Session, Sessions, WatchId};
use crate::maze::Direction;
use crate::server::access::{ClientAddress, Reservation, Shares};
use crate::wire::Problem;

/// The most event streams that may be open. One address may hold 1,024 of them.
const MAX_STREAMS: usize = 1280;
/// The memory for all watched games. A game counts against the client that began to watch it.
const MAX_GAME_BYTES: usize = 128 << 20;
/// The memory for the moves and notes in events that are being sent.
const MAX_EVENT_BYTES: usize = 32 << 20;
/// An event whose moves and notes take no more than this is sent without waiting for memory.
const UNCOUNTED_EVENT_BYTES: usize = 8 << 10;
/// A change on this server wakes the feed at once; one on another replica is found by asking.
const POLL: Duration = Duration::from_millis(200);
/// A rest after each state, so that a crowd gets fewer and larger events instead of all the CPU.
const REST_PER_SPECTATOR: Duration = Duration::from_micros(500);

type Updates = watch::Receiver<Arc<Session>>;

pub(super) struct Feeds {
    by_game: Mutex<HashMap<WatchId, Arc<Feed>>>,
    streams: Shares,
    game_bytes: Shares,
    event_bytes: Shares,
}

struct Feed {
    latest: watch::Sender<Arc<Session>>,
    wake: Notify,
}

pub(crate) struct Spectator {
    /// The state at the time of connecting, until it has been sent.
    first: Option<Arc<Session>>,
    /// The source of later states. It is `None` once the end of the game has been sent.
    updates: Option<Updates>,
    shown_revision: i64,
    shown_turn: u32,
    /// The memory of the latest event, which is held until the next one is asked for.
    event_bytes: Reservation,
    _stream: Reservation,
}

impl Feeds {
    pub fn new() -> Self {
        Self {
            by_game: Mutex::default(),
            streams: Shares::new(MAX_STREAMS),
            game_bytes: Shares::new(MAX_GAME_BYTES),
            event_bytes: Shares::new(MAX_EVENT_BYTES),
        }
    }

    pub fn wake(&self, watch_id: WatchId) {
        if let Some(feed) = self.by_game().get(&watch_id) {
            feed.wake.notify_one();
        }
    }

    pub fn spectators(&self) -> usize {
        MAX_STREAMS - self.streams.free()
    }

    fn by_game(&self) -> MutexGuard<'_, HashMap<WatchId, Arc<Feed>>> {
        self.by_game.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sessions {
    pub async fn spectate(
        self: &Arc<Self>,
        client: ClientAddress,
        watch_id: WatchId,
    ) -> Result<Spectator, Problem> {
        let stream = self.feeds.streams.take(client, 1);
        let stream = stream.ok_or_else(|| Problem::busy("too many event streams are open"))?;
        let first = Arc::new(Session::clone(&*self.read(watch_id).await?));
        let is_live = first.game.reason().is_none();
        Ok(Spectator {
            updates: is_live.then(|| self.subscribe(client, &first)).transpose()?,
            shown_revision: first.meta.revision,
            shown_turn: first.turn(),
            first: Some(first),
            event_bytes: self.feeds.event_bytes.empty_reservation(client),
            _stream: stream,
        })
    }

    fn subscribe(
        self: &Arc<Self>,
        client: ClientAddress,
        session: &Arc<Session>,
    ) -> Result<Updates, Problem> {
        match self.feeds.by_game().entry(session.watch_id) {
            Entry::Occupied(feed) => Ok(feed.get().latest.subscribe()),
            Entry::Vacant(place) => {
                let memory = self.feeds.game_bytes.take(client, feed_bytes(session));
                let memory = memory
                    .ok_or_else(|| Problem::busy("too many large games are being watched"))?;
                let (latest, updates) = watch::channel(session.clone());
                let feed = place.insert(Arc::new(Feed { latest, wake: Notify::new() }));
                tokio::spawn(self.clone().follow(feed.clone(), Session::clone(session), memory));
                Ok(updates)
            }
        }
    }

    async fn follow(
        self: Arc<Self>,
        feed: Arc<Feed>,
        mut session: Session,
        mut memory: Reservation,
    ) {
        loop {
            if session.is_overdue(self.now()) {
                // Reading an overdue game stores its end. There may be no other request that would
                // do so.
                let _ = self.read(session.watch_id).await;
            }
            // Through an outage the feed keeps asking, and its streams stay open.
            let is_gone = (self.refresh(&mut session).await)
                .is_ok_and(|is_there| !is_there || self.has_expired(&session, self.now()));
            let mut has_room = true;
            if session.meta.revision > feed.latest.borrow().meta.revision {
                has_room = memory.resize(feed_bytes(&session));
                feed.latest.send_replace(Arc::new(session.clone()));
                sleep(REST_PER_SPECTATOR * feed.latest.receiver_count() as u32).await;
            }
            {
                // This is decided under the lock, so that nobody joins a feed that is about to end.
                let mut feeds = self.feeds.by_game();
                let is_over = is_gone || session.game.reason().is_some();
                if is_over || !has_room || feed.latest.is_closed() {
                    feeds.remove(&session.watch_id);
                    return;
                }
            }
            let _ = timeout(POLL, feed.wake.notified()).await;
        }
    }
}

/// A feed holds the state that it published, and the one that it keeps up to date.
fn feed_bytes(session: &Session) -> usize {
    2 * session.heap_bytes()
}

impl Spectator {
    /// The next state and the moves that led to it, or `None` when no more will come.
    /// Call it only once the event before is on its way.
    pub async fn next(&mut self) -> Option<(Arc<Session>, Vec<Direction>)> {
        if let Some(first) = self.first.take() {
            return Some((first, Vec::new()));
        }
        let latest = self.wait_for_change_and_room().await?;
        let played = latest.game.observation().path().since(self.shown_turn).collect();
        (self.shown_revision, self.shown_turn) = (latest.meta.revision, latest.turn());
        self.updates.take_if(|_| latest.game.reason().is_some());
        Some((latest, played))
    }

    async fn wait_for_change_and_room(&mut self) -> Option<Arc<Session>> {
        self.event_bytes.clear();
        loop {
            let is_newer = |latest: &Arc<Session>| latest.meta.revision > self.shown_revision;
            let latest = self.updates.as_mut()?.wait_for(is_newer).await.ok()?.clone();
            let bytes = latest.json_bytes_since(self.shown_turn);
            if bytes <= UNCOUNTED_EVENT_BYTES || self.event_bytes.resize(bytes) {
                return Some(latest);
            }
            drop(latest);
            sleep(POLL).await;
        }
    }
}
