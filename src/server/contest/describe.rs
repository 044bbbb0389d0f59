//! A contest, as each caller may see it.

use std::time::Duration;

use super::{Contests, secrets};
use crate::game::Rules;
use crate::server::access::Caller;
use crate::server::store::{Contest, Grant, Page, Player};
use crate::util::clock::Millis;
use crate::wire::{self, ContestList, ContestName, Entrant, Problem, Time};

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
        let mut shown = summary(caller, &contest, self.sessions.now());
        if secrets::may_see_mazes(caller, &contest) {
            shown.mazes = Some(self.maze_names(&contest).await?);
        }
        if let Caller::Player(player) = caller {
            shown.entrant = Some(self.entrant(&contest, player).await?);
        }
        Ok(shown)
    }

    /// Whether the record of a finished game may hold its maze.
    pub async fn shows_mazes(&self, caller: &Caller, name: &ContestName) -> Result<bool, Problem> {
        Ok(secrets::may_see_mazes(caller, &self.named(name).await?))
    }

    async fn entrant(&self, contest: &Contest, player: &Player) -> Result<Entrant, Problem> {
        let grant = self.store.grant(contest.id, player.id).await?;
        let latest = self.store.latest_game(contest.id, player.id).await?;
        Ok(Entrant {
            name: player.name.clone(),
            may_enter: contest.is_for(player),
            attempt: latest.as_ref().map_or(1, |game| game.round.attempt),
            played: latest.as_ref().map_or(0, |game| game.round.number),
            live: self.live_session(latest.as_ref()).await?.is_some(),
            attempts: contest.attempts_with(grant),
            closes_at: contest.close_with(grant).map(Time),
        })
    }
}

fn summary(caller: &Caller, contest: &Contest, now: Millis) -> wire::Contest {
    let game_time = Duration::from_millis(contest.game_time.unsigned_abs());
    wire::Contest {
        name: contest.name.clone(),
        title: contest.title.clone(),
        state: contest.state_with(Grant::default(), now),
        games: contest.games,
        attempts: contest.attempts,
        created_at: Time(contest.created_at),
        opens_at: Time(contest.opens_at),
        closes_at: contest.closes_at.map(Time),
        game_time: humantime::format_duration(game_time).to_string(),
        mode: contest.options.mode,
        fuel: contest.options.fuel,
        scan_radius: contest.options.scan_radius.unwrap_or(Rules::DEFAULT_SCAN_RADIUS),
        alarm_slack: contest.options.alarm_slack,
        walls: contest.options.walls,
        own_mazes: contest.has_own_mazes(),
        private: contest.is_private,
        revealed: contest.is_revealed,
        groups: contest.groups.clone().filter(|_| secrets::may_see_groups(caller)),
        mazes: None,
        entrant: None,
    }
}
