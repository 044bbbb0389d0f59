//! What the tools need from the place where games are played.

use std::borrow::Cow;

use uuid::Uuid;

use super::Scorecard;
use crate::game::{Observation, Status};
use crate::record::Note;
use crate::server::session::Session;
use crate::wire::{ContestRound, Extent, Moves, Problem, SessionRequest, State, Time};

/// A server's own games, or those of `labyrinth mcp`.
pub(crate) trait Games: Send + Sync + 'static {
    fn start(&self, request: SessionRequest) -> impl Answer<Snapshot>;
    /// The game, and how many moves this call played.
    fn play(&self, game: Uuid, moves: Moves) -> impl Answer<(Snapshot, usize)>;
    /// The game, and its latest note.
    fn look(&self, game: Uuid) -> impl Answer<(Snapshot, Option<Note>)>;
    fn resign(&self, game: Uuid) -> impl Answer<Snapshot>;
    fn scorecard(&self) -> impl Answer<Scorecard>;
}

/// What an `async fn` of [`Games`] returns. Declared as `async`, it would not be `Send`.
pub(crate) trait Answer<T>: Future<Output = Result<T, Problem>> + Send {}

impl<T, F: Future<Output = Result<T, Problem>> + Send> Answer<T> for F {}

/// What a player knows of a game. It holds no maze, so no tool can give one away.
pub(crate) struct Snapshot {
    pub handle: Uuid,
    pub seen: Observation,
    pub status: Status,
    /// As text, since a later server may give one that this release does not know.
    pub reason: Option<Cow<'static, str>>,
    pub cells_left: Option<u32>,
    pub watch_url: Option<String>,
    pub contest: Option<ContestRound>,
    pub deadline: Option<Time>,
}

impl Snapshot {
    pub fn of(handle: Uuid, session: &Session) -> Self {
        let State { status, reason, cells_left, contest, deadline, .. } =
            session.to_state(None, Extent::Scan);
        let seen = session.game().observation().clone();
        Self { handle, seen, status, reason, cells_left, watch_url: None, contest, deadline }
    }
}
