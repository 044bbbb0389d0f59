//! A player hands in a program.

use super::{Submissions, check_source, no_submission};
use crate::server::access::not_a_player;
use crate::server::contest::check_language;
use crate::server::store::{Contest, NewSubmission, Player, RowId};
use crate::wire::{Code, ContestName, Kind, Problem, Program, Submission};

const MAX_WAITING: u32 = 3;

pub(crate) struct HandedIn {
    pub submission: Submission,
    /// It is false if the player's latest submission was this same program.
    pub is_new: bool,
}

impl Submissions {
    /// `admit` is asked before a new submission is stored, and not for a repeated one.
    pub async fn hand_in(
        &self,
        mut player: Player,
        name: &ContestName,
        program: Program,
        admit: impl Fn() -> Result<(), Problem>,
    ) -> Result<HandedIn, Problem> {
        check_source(&program)?;
        loop {
            let contest = self.contests.named(name).await?;
            let Some(terms) = &contest.code else {
                let cause =
                    "this contest takes no programs, since its players play the games themselves";
                return Err(Code::Forbidden.because(cause).of_kind(Kind::NotCodeContest));
            };
            let (participation, _) = self.contests.participation(&contest, &player).await?;
            let (held, now) = (participation.held, self.sessions.now());
            if let Some(latest) = held.latest
                && self.store.submitted_program(latest).await?.as_ref() == Some(&program)
            {
                return self.handed_in(&contest, latest, false).await;
            }
            contest.next_step(&player, &participation, now)?;
            match &terms.languages {
                Some(allowed) => check_language(&program.language, allowed, "this contest takes")?,
                None => self.contests.check_offered(&program.language).await?,
            }
            if held.waiting >= MAX_WAITING {
                let cause = format!(
                    "{MAX_WAITING} of this player's submissions are waiting already; \
                     hand this one in once one of them has been judged"
                );
                return Err(Code::RateLimited
                    .because(cause)
                    .of_kind(Kind::TooManyWaiting)
                    .retry_after(5));
            }
            admit()?;
            let new = NewSubmission {
                contest: contest.id,
                revision: contest.revision,
                player: player.id,
                held,
                program: program.clone(),
                now,
            };
            if let Some(id) = self.store.add_submission(new).await? {
                self.new_work.notify_waiters();
                return self.handed_in(&contest, id, true).await;
            }
            // Another request came first, or the host changed the contest or removed the player.
            player = self.store.player_with_id(player.id).await?.ok_or_else(not_a_player)?;
        }
    }

    async fn handed_in(
        &self,
        contest: &Contest,
        id: RowId,
        is_new: bool,
    ) -> Result<HandedIn, Problem> {
        let stored = self.store.submission(contest.id, id).await?.ok_or_else(no_submission)?;
        Ok(HandedIn { submission: super::show::shown(contest, stored), is_new })
    }
}
