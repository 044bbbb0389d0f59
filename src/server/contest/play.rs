//! A player starts their next game, or takes up their live one.

use super::Contests;
use super::schedule::Step;
use crate::game::Rules;
use crate::scoring::optimum;
use crate::server::access::{ClientAddress, not_a_player};
use crate::server::session::{Place, SessionId, StartedGame};
use crate::server::store::{
    Competition, Contest, ContestTerms, Grant, HeldAttempts, Participant, Participation, Player,
    Round, Setup,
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
            if contest.code.is_some() {
                let cause =
                    "nobody plays the games of a code contest, since its players submit programs";
                return Err(Code::Forbidden.because(cause).of_kind(Kind::CodeContest));
            }
            let (participation, live) = self.participation(&contest, &player).await?;
            let started = match contest.next_step(&player, &participation, self.sessions.now())? {
                Step::Resume => live,
                Step::HandIn => unreachable!("a code contest was refused above"),
                Step::Start(round) => {
                    admit()?;
                    self.create_game(client, &contest, &player, participation.grant, round).await?
                }
            };
            if let Some(started) = started {
                return Ok(started);
            }
            // Another request came first, or the host changed the contest or the player.
            player = self.store.player_with_id(player.id).await?.ok_or_else(not_a_player)?;
        }
    }

    /// How far the player has got, and their live game if they have one.
    pub(in crate::server) async fn participation(
        &self,
        contest: &Contest,
        player: &Player,
    ) -> Result<(Participation, Option<StartedGame>), Problem> {
        let latest = self.store.latest_game(contest.id, player.id).await?;
        let mut live = None;
        if let Some(id) = latest.as_ref().and_then(|game| game.live_id).map(SessionId)
            && let Some(session) = self.session(id.watch_id().0).await?
        {
            let is_live = session.game().reason().is_none();
            live = is_live.then(|| StartedGame { id, session: session.clone(), is_new: false });
        }
        let held = match contest.code {
            Some(_) => self.store.held_attempts(contest.id, player.id).await?,
            None => HeldAttempts::default(),
        };
        let participation = Participation {
            grant: self.store.grant(contest.id, player.id).await?,
            latest: latest.map(|game| game.round),
            is_live: live.is_some(),
            held,
        };
        Ok((participation, live))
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
            let optimum = optimum(map.maze(), rules.mode).expect("the rules found it winnable");
            let terms = ContestTerms::new(&contest, round, optimum, contest.deadline(grant, now));
            let competition = Competition::Contest(terms);
            let participant = Some(Box::new(Participant { player, name, competition }));
            Ok(Setup { maze: map.maze().clone(), rules, origin, participant })
        };
        self.sessions.create(Place::Worker(client), prepare).await
    }
}
