//! Who may play a contest, when, and how often.

use crate::server::store::{Contest, Grant, Player, Round};
use crate::util::clock::Millis;
use crate::wire::{Code, ContestState, Problem, Time};

impl Contest {
    /// Anybody can make a player, and a second name would be a second attempt.
    pub(super) fn is_for(&self, player: &Player) -> bool {
        match &self.groups {
            Some(groups) => groups.iter().any(|group| player.details.is_admitted_by(group)),
            None => !player.details.groups.is_empty() || player.is_made_by_host,
        }
    }

    pub(super) fn check_times(&self, now: Millis) -> Result<(), Problem> {
        match self.closes_at {
            Some(close) if now < close && close <= self.opens_at => {
                Err(Problem::invalid("closes_at must be later than opens_at"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn close_with(&self, grant: Grant) -> Option<Millis> {
        self.closes_at.map(|close| close.max(grant.closes_at.unwrap_or(close)))
    }

    pub(super) fn attempts_with(&self, grant: Grant) -> u32 {
        self.attempts.saturating_add(grant.extra_attempts)
    }

    pub(super) fn state_with(&self, grant: Grant, now: Millis) -> ContestState {
        if self.close_with(grant).is_some_and(|close| close <= now) {
            ContestState::Closed
        } else if now < self.opens_at {
            ContestState::Upcoming
        } else {
            ContestState::Open
        }
    }

    pub(super) fn is_over_for_all(&self, now: Millis) -> bool {
        let latest = Grant { closes_at: self.granted_until, ..Grant::default() };
        self.state_with(latest, now) == ContestState::Closed
    }

    /// Of a game that starts now. When the host moves a close, the store works it out anew.
    pub(super) fn deadline(&self, grant: Grant, now: Millis) -> Millis {
        (now + self.game_time).min(self.close_with(grant).unwrap_or(Millis::MAX))
    }

    /// The game that follows `latest`, if the player may start it now.
    pub(super) fn next_round(
        &self,
        latest: Option<Round>,
        grant: Grant,
        now: Millis,
    ) -> Result<Round, Problem> {
        let not_open =
            |verb, at| Code::ContestClosed.because(format!("the contest {verb} at {}", Time(at)));
        match self.state_with(grant, now) {
            ContestState::Upcoming => return Err(not_open("opens", self.opens_at)),
            ContestState::Closed => {
                return Err(not_open("closed", self.close_with(grant).unwrap_or(now)));
            }
            ContestState::Open => {}
        }
        let next = match latest {
            Some(Round { attempt, number }) if number < self.games => {
                Round { attempt, number: number + 1 }
            }
            _ => Round { attempt: latest.map_or(0, |it| it.attempt) + 1, number: 1 },
        };
        if next.attempt > self.attempts_with(grant) {
            let detail = "this player has played all its games";
            return Err(Code::ContestDone.because(detail));
        }
        Ok(next)
    }
}
