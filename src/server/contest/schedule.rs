//! Who may play a contest, when, and how often.

use crate::server::access::disabled_player;
use crate::server::store::{Contest, Grant, Participation, Player, Round};
use crate::util::clock::Millis;
use crate::wire::{Code, ContestState, Kind, Problem, Time};

/// What a player can do next.
pub(in crate::server) enum Step {
    Start(Round),
    Resume,
    HandIn,
}

impl Contest {
    /// Whether the player may enter. A contest with no groups is only for the players whom the host
    /// knows. This stops a student from signing up again to get more attempts.
    pub(super) fn is_for(&self, player: &Player) -> bool {
        match &self.groups {
            Some(groups) => groups.iter().any(|group| player.details.is_admitted_by(group)),
            None => player.is_known_to_host(),
        }
    }

    pub(super) fn check_times(&self, now: Millis) -> Result<(), Problem> {
        match self.closes_at {
            Some(close) if now < close && close <= self.opens_at => {
                Err(Problem::invalid("closes_at must be later than opens_at").in_field("closes_at"))
            }
            _ => Ok(()),
        }
    }

    /// When the contest closes for a player who has this grant. A granted close counts only if it
    /// is later than the contest's own.
    pub(super) fn close_with(&self, grant: Grant) -> Option<Millis> {
        self.closes_at.map(|close| close.max(grant.closes_at.unwrap_or(close)))
    }

    pub(in crate::server) fn attempts_with(&self, grant: Grant) -> u32 {
        self.attempts.saturating_add(grant.extra_attempts)
    }

    pub(super) fn state_with(&self, grant: Grant, now: Millis) -> ContestState {
        // A revealed contest stays closed even if the clock is set back.
        if self.is_revealed || self.close_with(grant).is_some_and(|close| close <= now) {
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

    /// The deadline of a game that starts now. When the host moves a close, the store moves it too.
    pub(super) fn deadline(&self, grant: Grant, now: Millis) -> Millis {
        (now + self.game_time).min(self.close_with(grant).unwrap_or(Millis::MAX))
    }

    /// What the player can do now, or why they can do nothing. Starting a game follows this, and so
    /// does every reply that says whether a player can play.
    pub(in crate::server) fn next_step(
        &self,
        player: &Player,
        participation: &Participation,
        now: Millis,
    ) -> Result<Step, Problem> {
        if player.is_disabled {
            return Err(disabled_player());
        }
        if !self.is_for(player) {
            let cause = "this contest is not for this player; its host can put them in a group that may enter";
            return Err(Code::Forbidden.because(cause).of_kind(Kind::NotAnEntrant));
        }
        if participation.is_live {
            return Ok(Step::Resume);
        }
        self.check_open(participation.grant, now)?;
        let (step, cause) = match self.code {
            None => (self.next_round(participation).map(Step::Start), "has played all their games"),
            Some(_) => (
                (self.attempts_left(participation) > 0).then_some(Step::HandIn),
                "has a judged or waiting submission for each of their attempts",
            ),
        };
        step.ok_or_else(|| {
            Code::ContestDone.because(format!("this player {cause}")).of_kind(Kind::NoAttemptLeft)
        })
    }

    /// Whether the player can play now, or will be able to once the contest opens.
    pub(super) fn can_play(
        &self,
        player: &Player,
        participation: &Participation,
        now: Millis,
    ) -> bool {
        self.next_step(player, participation, now.max(self.opens_at)).is_ok()
    }

    fn check_open(&self, grant: Grant, now: Millis) -> Result<(), Problem> {
        let (kind, verb, time) = match self.state_with(grant, now) {
            ContestState::Open => return Ok(()),
            ContestState::Upcoming => (Kind::NotYetOpen, "opens", self.opens_at),
            ContestState::Closed => (Kind::Closed, "closed", self.close_with(grant).unwrap_or(now)),
        };
        Err(Code::ContestClosed
            .because(format!("the contest {verb} at {}", Time(time)))
            .of_kind(kind))
    }

    /// The game that follows the player's latest, if their attempts reach that far.
    fn next_round(&self, participation: &Participation) -> Option<Round> {
        let next = match participation.latest {
            Some(Round { attempt, number }) if number < self.games => {
                Round { attempt, number: number + 1 }
            }
            latest => Round { attempt: latest.map_or(0, |it| it.attempt) + 1, number: 1 },
        };
        (next.attempt <= self.attempts_with(participation.grant)).then_some(next)
    }

    /// Whether the player's attempts allow another game or submission.
    pub(super) fn has_game_left(&self, participation: &Participation) -> bool {
        self.attempts_left(participation) > 0
            || (self.code.is_none() && self.next_round(participation).is_some())
    }

    /// The attempts that the player has not begun.
    pub(super) fn attempts_left(&self, participation: &Participation) -> u32 {
        // The attempt number of a removed submission is not used again. So in a code contest, the
        // latest number does not tell how many attempts were begun.
        let begun = match self.code {
            Some(_) => participation.held.count,
            None => participation.latest.map_or(0, |round| round.attempt),
        };
        self.attempts_with(participation.grant).saturating_sub(begun)
    }
}
