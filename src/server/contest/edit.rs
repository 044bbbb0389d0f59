//! The host changes a contest, or removes it.

use super::{Contests, code, fields};
use crate::server::access::{Caller, Host};
use crate::server::store::{Contest, ContestEdit, Grant};
use crate::util::clock::Millis;
use crate::wire::{
    self, Code, ContestChanges, ContestName, ContestState, Kind, Problem, line_of_text,
};

impl Contests {
    pub async fn edit(
        &self,
        host: Host,
        name: &ContestName,
        changes: &ContestChanges,
    ) -> Result<wire::Contest, Problem> {
        loop {
            let contest = self.named(name).await?;
            let edit = match plan(contest.clone(), changes, self.sessions.now()) {
                Err(problem)
                    if matches!(problem.kind, Some(Kind::StillOpen | Kind::ExtensionsRunning)) =>
                {
                    return Err(self.name_who_can_play(&contest, problem).await?);
                }
                planned => planned?,
            };
            if self.store.edit_contest(edit).await? {
                return self.describe(&Caller::Host(host), name).await;
            }
        }
    }

    /// Removes the contest with its games. It is closed first, so that no game starts meanwhile.
    pub async fn remove(&self, host: Host, name: &ContestName) -> Result<(), Problem> {
        self.edit(host, name, &ContestChanges::close()).await?;
        Ok(self.store.remove_contest(self.named(name).await?.id).await?)
    }
}

fn plan(
    mut contest: Contest,
    changes: &ContestChanges,
    now: Millis,
) -> Result<ContestEdit, Problem> {
    if changes.title.is_some() {
        let title = line_of_text("title", changes.title.clone())?;
        contest.title = title.unwrap_or_else(|| contest.name.clone());
    }
    if let Some(attempts) = changes.attempts {
        contest.attempts = fields::count("attempts", attempts)?;
    }
    if let Some(text) = &changes.bot_time {
        let terms = contest.code.as_mut().ok_or_else(|| code::only_for_code("bot_time"))?;
        terms.bot_time = code::bot_time(Some(text), code::MAX_BOT_TIME)?;
    }
    if let Some(groups) = changes.groups.clone() {
        contest.groups = fields::groups(groups)?;
    }
    contest.is_private = changes.private.unwrap_or(contest.is_private);
    if let Some(text) = &changes.opens_at {
        contest.opens_at = fields::instant("opens_at", text, now)?;
    }
    let ends_grants = match &changes.closes_at {
        Some(text) => contest.move_close(text.as_deref(), now)?,
        None => false,
    };
    contest.check_times(now)?;
    match changes.revealed {
        Some(true) => contest.reveal(now)?,
        Some(false) => contest.check_not_revealed("they cannot be hidden again")?,
        None => {}
    }
    Ok(ContestEdit { contest, grant: None, ends_grants, now })
}

impl Contest {
    /// Returns whether the new close ends the contest for everybody, and so ends the extensions.
    fn move_close(&mut self, to: Option<&str>, now: Millis) -> Result<bool, Problem> {
        if to == Some("now") {
            // A contest that has closed before keeps its time.
            self.closes_at = Some(self.closes_at.map_or(now, |close| close.min(now)));
        } else {
            let close = to.map(|text| fields::instant("closes_at", text, now)).transpose()?;
            // Replies give whole seconds, and a client may send back the close that it read.
            if close == self.closes_at || close == self.closes_at.map(|it| it - it % 1000) {
                return Ok(false);
            }
            self.closes_at = close;
        }
        if self.closes_at.is_none_or(|close| close > now) {
            return self.check_not_revealed("it cannot open again").map(|()| false);
        }
        self.granted_until = None;
        Ok(true)
    }

    fn reveal(&mut self, now: Millis) -> Result<(), Problem> {
        if self.state_with(Grant::default(), now) != ContestState::Closed {
            let cause = "the contest has not closed; close the contest first";
            return Err(Code::ContestOpen.because(cause).of_kind(Kind::StillOpen));
        }
        if !self.is_over_for_all(now) {
            let cause = "an extension is still running; close the contest first";
            return Err(Code::ContestOpen.because(cause).of_kind(Kind::ExtensionsRunning));
        }
        if self.has_waiting_submissions && !self.is_revealed {
            let cause = "some submissions still wait for a judge; reveal it once they are judged";
            return Err(Code::ContestOpen.because(cause).of_kind(Kind::SubmissionsWaiting));
        }
        self.is_revealed = true;
        Ok(())
    }

    pub(super) fn check_not_revealed(&self, consequence: &str) -> Result<(), Problem> {
        let detail = || format!("the contest's mazes are revealed, so {consequence}");
        if self.is_revealed { Err(Code::ContestRevealed.because(detail())) } else { Ok(()) }
    }
}
