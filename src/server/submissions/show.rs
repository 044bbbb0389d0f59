//! Submissions, as their authors and the host see them.

use super::Submissions;
use crate::server::access::Caller;
use crate::server::contest::{efficiency, submissions_scope};
use crate::server::store::{Contest, Page, RowId, Submission, SubmissionFilter};
use crate::wire::{self, Code, ContestName, Kind, Problem, ProgramState, SubmissionList, Time};

impl Submissions {
    pub async fn list(
        &self,
        caller: &Caller,
        name: &ContestName,
        player: Option<String>,
        state: Option<ProgramState>,
        page: Page,
    ) -> Result<SubmissionList, Problem> {
        let contest = self.contests.named(name).await?;
        let player = self.contests.only_player(submissions_scope(caller, player)?).await?;
        let filter = SubmissionFilter { player, state };
        let (stored, total) = self.store.submissions(contest.id, filter, page).await?;
        let submissions = stored.into_iter().map(|it| shown(&contest, it)).collect();
        Ok(SubmissionList { submissions, total })
    }

    pub async fn get(
        &self,
        caller: &Caller,
        name: &ContestName,
        id: RowId,
    ) -> Result<wire::Submission, Problem> {
        let contest = self.contests.named(name).await?;
        let author = self.contests.only_player(submissions_scope(caller, None)?).await?;
        let stored = self.store.submission(contest.id, id).await?;
        let stored = stored.filter(|it| author.is_none_or(|author| author == it.player));
        Ok(shown(&contest, stored.ok_or_else(no_submission)?))
    }
}

pub(crate) fn no_submission() -> Problem {
    Code::NotFound
        .because("there is no such submission in this contest")
        .of_kind(Kind::NoSubmission)
}

pub(super) fn shown(contest: &Contest, stored: Submission) -> wire::Submission {
    let attempt = stored.attempt.as_ref();
    wire::Submission {
        id: stored.id.unsigned_abs(),
        player: stored.player_name,
        language: stored.language,
        source: stored.source,
        submitted_at: Time(stored.submitted_at),
        state: stored.state,
        message: stored.message,
        attempt: attempt.map(|it| it.number),
        wins: attempt.map(|it| it.wins),
        efficiency: attempt.map(|it| efficiency(contest, it).percent()),
        record: stored.record,
        games: contest.games,
        games_judged: stored.games_done.or(attempt.map(|it| it.played)).unwrap_or(0),
        ahead: stored.ahead,
    }
}
