//! A contest, as each caller may see it.

use std::time::Duration;

use super::schedule::Step;
use super::{Contests, secrets};
use crate::game::Rules;
use crate::server::access::Caller;
use crate::server::store::{Contest, Grant, Page, Participation, Player};
use crate::util::clock::Millis;
use crate::wire::{
    self, ContestList, ContestName, Entrant, Entry, NextStep, Problem, Refusal, Time,
};

impl Contests {
    pub async fn list(&self, caller: &Caller, page: Page) -> Result<ContestList, Problem> {
        let (contests, total) = self.store.contests(page).await?;
        let now = self.sessions.now();
        Ok(ContestList {
            contests: contests.iter().map(|it| summary(caller, it, now)).collect(),
            total,
        })
    }

    pub async fn describe(
        &self,
        caller: &Caller,
        name: &ContestName,
    ) -> Result<wire::Contest, Problem> {
        let contest = self.named(name).await?;
        let now = self.sessions.now();
        let mut shown = summary(caller, &contest, now);
        if secrets::may_see_mazes(caller, &contest) {
            shown.mazes = Some(self.maze_names(&contest).await?);
        }
        if let Caller::Player(player) = caller {
            let (participation, _) = self.participation(&contest, player).await?;
            shown.entrant = Some(entrant(&contest, player, &participation, now));
        }
        Ok(shown)
    }
}

pub(super) fn entrant(
    contest: &Contest,
    player: &Player,
    participation: &Participation,
    now: Millis,
) -> Entrant {
    let (next, refusal) = match contest.next_step(player, participation, now) {
        Ok(Step::Start(_)) => (Some(NextStep::StartGame), None),
        Ok(Step::Resume) => (Some(NextStep::ResumeGame), None),
        Ok(Step::HandIn) => (Some(NextStep::HandIn), None),
        Err(problem) => (None, Some(Refusal::from(problem))),
    };
    let (grant, latest) = (participation.grant, participation.latest);
    Entrant {
        name: player.name.clone(),
        may_enter: contest.is_for(player),
        state: contest.state_with(grant, now),
        attempt: latest.map_or(1, |round| round.attempt),
        played: latest.map_or(0, |round| round.number),
        live: participation.is_live,
        attempts: contest.attempts_with(grant),
        attempts_left: contest.attempts_left(participation),
        closes_at: contest.close_with(grant).map(Time),
        next,
        refusal,
    }
}

fn summary(caller: &Caller, contest: &Contest, now: Millis) -> wire::Contest {
    let span = |it: Millis| {
        humantime::format_duration(Duration::from_millis(it.unsigned_abs())).to_string()
    };
    let code = contest.code.as_ref();
    wire::Contest {
        name: contest.name.clone(),
        title: contest.title.clone(),
        state: contest.state_with(Grant::default(), now),
        games: contest.games,
        attempts: contest.attempts,
        created_at: Time(contest.created_at),
        opens_at: Time(contest.opens_at),
        closes_at: contest.closes_at.map(Time),
        entry: if code.is_some() { Entry::Code } else { Entry::Play },
        game_time: span(contest.game_time),
        bot_time: code.map(|terms| span(terms.bot_time)),
        languages: code.and_then(|terms| terms.languages.clone()),
        mode: contest.options.mode,
        fuel: contest.options.fuel,
        scan_radius: contest.options.scan_radius.unwrap_or(Rules::DEFAULT_SCAN_RADIUS),
        alarm_slack: contest.options.alarm_slack,
        walls: contest.options.walls,
        own_mazes: contest.has_own_mazes(),
        private: contest.is_private,
        revealed: contest.is_revealed,
        public_games: secrets::has_public_games(contest),
        own_replays: secrets::has_own_replays(contest),
        groups: contest.groups.clone().filter(|_| secrets::may_see_groups(caller)),
        mazes: None,
        entrant: None,
    }
}
