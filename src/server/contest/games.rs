//! The list of a contest's games.

use futures_util::{StreamExt, TryStreamExt, stream};
use uuid::Uuid;

use super::{Contests, secrets};
use crate::game::{Reason, Status};
use crate::record::Forfeit;
use crate::scoring::worth;
use crate::server::access::Caller;
use crate::server::session::{LockedSession, WatchId};
use crate::server::store::{ContestGame, GameFilter, Page, RowId};
use crate::wire::{self, ContestGames, ContestName, Kind, Problem};

/// Reading an overdue game stores its end, and ends that are stored at once share a commit.
const READS_AT_ONCE: usize = 8;

impl Contests {
    pub async fn games(
        &self,
        caller: &Caller,
        name: &ContestName,
        player: Option<String>,
        is_live: bool,
        page: Page,
    ) -> Result<ContestGames, Problem> {
        let contest = self.named(name).await?;
        let player = self.only_player(secrets::games_scope(caller, &contest, player)?).await?;
        if is_live {
            self.end_overdue_games(contest.id).await?;
        }
        let filter = GameFilter { player, is_live, after: None };
        let stored = self.store.contest_games(contest.id, filter, page).await?;
        let games = self.current_games(stored).await?;
        let maze_names = match secrets::may_see_mazes(caller, &contest) {
            true => Some(self.maze_names(&contest).await?),
            false => None,
        };
        Ok(ContestGames {
            games: games.iter().map(|game| shown(game, maze_names.as_deref())).collect(),
            total: self.store.count_contest_games(contest.id, filter).await?,
        })
    }

    /// A game with no stored result is read from its session. One that is removed meanwhile is left out.
    pub(super) async fn current_games(
        &self,
        stored: Vec<ContestGame>,
    ) -> Result<Vec<ContestGame>, Problem> {
        let reads = stream::iter(stored).map(|game| async move {
            if game.reason.is_some() {
                return Ok(Some(game));
            }
            Ok::<_, Problem>(self.session(game.watch_id).await?.map(|session| {
                let (reason, moves) =
                    (session.game().reason(), session.game().observation().turn());
                ContestGame { reason, moves, ..game }
            }))
        });
        let games: Vec<_> = reads.buffered(READS_AT_ONCE).try_collect().await?;
        Ok(games.into_iter().flatten().collect())
    }

    pub(super) async fn end_overdue_games(&self, contest: RowId) -> Result<(), Problem> {
        let overdue = self.store.overdue_games(contest, self.sessions.now()).await?;
        let end = |watch_id| async move { self.session(watch_id).await.map(drop) };
        stream::iter(overdue).map(Ok).try_for_each_concurrent(READS_AT_ONCE, end).await
    }

    /// Reads a game's session, which ends the game if its time is up. Returns `None` if the session
    /// has just been removed, with its player or its contest.
    pub(super) async fn session(&self, watch_id: Uuid) -> Result<Option<LockedSession>, Problem> {
        match self.sessions.read(WatchId(watch_id)).await {
            Err(problem) if problem.kind == Some(Kind::NoSession) => Ok(None),
            read => read.map(Some),
        }
    }
}

/// `maze_names` is given only for a caller who may know the mazes.
pub(super) fn shown(game: &ContestGame, maze_names: Option<&[String]>) -> wire::ContestGame {
    let status = game.reason.map_or(Status::Playing, Reason::status);
    let efficiency = 100.0 * worth(status, game.optimum, game.moves);
    wire::ContestGame {
        player: game.player_name.clone(),
        attempt: game.round.attempt,
        number: game.round.number,
        status,
        reason: game.forfeit.map(Forfeit::name).or(game.reason.map(Reason::name)).map(Into::into),
        moves: game.moves,
        watch_id: game.watch_id,
        maze: maze_names.and_then(|names| names.get(game.round.number as usize - 1).cloned()),
        efficiency: maze_names.and(game.reason).map(|_| efficiency),
    }
}
