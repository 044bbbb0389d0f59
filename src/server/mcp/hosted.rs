//! A server's own games, for the caller of one request.

use std::sync::Arc;

use uuid::Uuid;

use super::{Games, Scorecard, Snapshot};
use crate::record::Note;
use crate::server::access::Credentials;
use crate::server::contest::no_contest;
use crate::server::service::Service;
use crate::server::session::{Session, SessionId, StartedGame};
use crate::server::store::Page;
use crate::wire::{ContestName, Moves, NewGame, Problem, SessionRequest};

#[derive(Clone)]
pub(crate) struct Hosted {
    pub service: Arc<Service>,
    pub credentials: Credentials,
    /// The server's address as the caller knows it, for links.
    pub origin: String,
    pub contest: Option<ContestName>,
}

impl Hosted {
    fn snapshot(&self, game: Uuid, session: &Session) -> Snapshot {
        let watch_url = Some(format!("{}/watch/{}", self.origin, SessionId(game).watch_id().0));
        Snapshot { watch_url, ..Snapshot::of(game, session) }
    }
}

impl Games for Hosted {
    async fn start(&self, request: SessionRequest) -> Result<Snapshot, Problem> {
        let new_game = || match &self.contest {
            Some(name) => Ok(NewGame::Contest(name.clone())),
            None => request.check(),
        };
        let StartedGame { id, session, .. } =
            self.service.start_game(&self.credentials, new_game).await?;
        Ok(self.snapshot(id.0, &session))
    }

    async fn play(&self, game: Uuid, moves: Moves) -> Result<(Snapshot, usize), Problem> {
        let (session, played) = self.service.sessions.play(SessionId(game), &moves).await?;
        Ok((self.snapshot(game, &session), played))
    }

    async fn look(&self, game: Uuid) -> Result<(Snapshot, Option<Note>), Problem> {
        let session = self.service.sessions.read(SessionId(game).watch_id()).await?;
        Ok((self.snapshot(game, &session), session.notes_since(0).next_back()))
    }

    async fn resign(&self, game: Uuid) -> Result<Snapshot, Problem> {
        let session = self.service.sessions.resign(SessionId(game)).await?;
        Ok(self.snapshot(game, &session))
    }

    async fn scorecard(&self) -> Result<Scorecard, Problem> {
        let (contests, name) =
            (&self.service.contests, self.contest.as_ref().ok_or_else(no_contest)?);
        let caller = self.service.access.identify(&self.credentials).await?;
        let contest = contests.describe(&caller, name).await?;
        let (player, page) = Scorecard::games_to_list(&contest)?;
        let games = contests.games(&caller, name, Some(player.clone()), false, page).await?;
        let standings =
            contests.standings(&caller, name, Some(player), Page { limit: 1, offset: 0 });
        Ok(Scorecard::of_contest(contest, standings.await?, games))
    }
}
