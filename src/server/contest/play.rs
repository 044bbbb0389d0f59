//! A player starts its next game, or takes up its live one.

use super::Contests;
use crate::game::Rules;
use crate::scoring::optimum;
use crate::server::access::{ClientAddress, not_a_player};
use crate::server::session::{LockedSession, Place, SessionId, StartedGame};
use crate::server::store::{
    Competition, Contest, ContestGame, ContestTerms, Grant, Participant, Player, Round, Setup,
};
use crate::wire::{Code, ContestName, Kind, Problem};

impl Contests {
    /// `admit` is asked before a new game is made, and not for a live one.
    pub async fn start_game(
        &self,
        client: ClientAddress,
        mut player: Player,
        name: &ContestName,
        admit: impl Fn() -> Result<(), Problem>,
    ) -> Result<StartedGame, Problem> {
        loop {
            let contest = self.named(name).await?;
            if !contest.is_for(&player) {
                let detail = "this contest is not for this player; its host can put it in a group that may enter";
                return Err(Code::Forbidden.because(detail).of_kind(Kind::NotAnEntrant));
            }
            let latest = self.store.latest_game(contest.id, player.id).await?;
            if let Some((id, session)) = self.live_session(latest.as_ref()).await? {
                return Ok(StartedGame { id, session: session.clone(), is_new: false });
            }
            let grant = self.store.grant(contest.id, player.id).await?;
            let round =
                contest.next_round(latest.map(|it| it.round), grant, self.sessions.now())?;
            admit()?;
            if let Some(started) = self.create_game(client, &contest, &player, grant, round).await?
            {
                return Ok(started);
            }
            // Another request came first, the host changed something, or the player was removed.
            player = self.store.player_with_id(player.id).await?.ok_or_else(not_a_player)?;
        }
    }

    /// Reading the session ends the game if its time is up.
    pub(super) async fn live_session(
        &self,
        game: Option<&ContestGame>,
    ) -> Result<Option<(SessionId, LockedSession)>, Problem> {
        let Some(id) = game.and_then(|game| game.live_id).map(SessionId) else { return Ok(None) };
        let session = self.sessions.read(id.watch_id()).await?;
        Ok(session.game().reason().is_none().then_some((id, session)))
    }

    async fn create_game(
        &self,
        client: ClientAddress,
        contest: &Contest,
        player: &Player,
        grant: Grant,
        round: Round,
    ) -> Result<Option<StartedGame>, Problem> {
        let source = self.maze(contest, player.id, round).await?;
        let (contest, player, name) = (contest.clone(), player.id, player.name.as_str().into());
        let prepare = move |now| {
            let (map, origin) = source.make()?;
            let rules = Rules::settle(&map, contest.options)?;
            let competition = Competition::Contest(ContestTerms {
                contest: contest.id,
                revision: contest.revision,
                name: contest.name.as_str().into(),
                games: contest.games,
                round,
                optimum: optimum(map.maze(), rules.mode).expect("the rules found it winnable"),
                deadline: contest.deadline(grant, now),
            });
            let participant = Some(Box::new(Participant { player, name, competition }));
            Ok(Setup { maze: map.maze().clone(), rules, origin, participant })
        };
        self.sessions.create(Place::Worker(client), prepare).await
    }
}
