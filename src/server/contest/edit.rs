//! The host changes a contest, grants a player more, or removes it.

use super::{Contests, fields};
use crate::server::access::{Caller, Host};
use crate::server::players::no_player;
use crate::server::store::{Contest, ContestEdit, Grant};
use crate::util::clock::Millis;
use crate::wire::{
    self, Allowance, Code, ContestChanges, ContestName, GrantRequest, Name, Problem, Time,
    line_of_text,
};

impl Contests {
    pub async fn edit(
        &self,
        host: Host,
        name: &ContestName,
        changes: &ContestChanges,
    ) -> Result<wire::Contest, Problem> {
        loop {
            let edit = plan(self.named(name).await?, changes, self.sessions.now())?;
            if self.store.edit_contest(edit).await? {
                return self.describe(&Caller::Host(host), name).await;
            }
        }
    }

    pub async fn grant(
        &self,
        _: Host,
        name: &ContestName,
        request: &GrantRequest,
    ) -> Result<Allowance, Problem> {
        if request.attempts.is_none() && request.closes_at.is_none() {
            return Err(Problem::invalid("give attempts to add, a later closes_at, or both"));
        }
        let added = request.attempts.map_or(Ok(0), |count| fields::count("attempts", count))?;
        let Name(player) = request.player.parse().map_err(|_| no_player())?;
        loop {
            let (contest, now) = (self.named(name).await?, self.sessions.now());
            contest.check_not_revealed("no more can be granted")?;
            let close = request.closes_at.as_ref();
            let close = close.map(|text| fields::future_instant("closes_at", text, now));
            let player = self.store.player_named(player.clone()).await?.ok_or_else(no_player)?;
            let earlier = self.store.grant(contest.id, player.id).await?;
            let grant = Grant {
                extra_attempts: earlier.extra_attempts.saturating_add(added),
                closes_at: close.transpose()?.or(earlier.closes_at),
            };
            let (attempts, close) = (contest.attempts_with(grant), contest.close_with(grant));
            let edit =
                ContestEdit { contest, grant: Some((player.id, grant)), ends_grants: false, now };
            if self.store.edit_contest(edit).await? {
                return Ok(Allowance { player: player.name, attempts, closes_at: close.map(Time) });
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
        if !self.is_over_for_all(now) {
            let detail = "somebody can still play, perhaps by a grant; close the contest first";
            return Err(Code::ContestOpen.because(detail));
        }
        self.is_revealed = true;
        Ok(())
    }

    fn check_not_revealed(&self, consequence: &str) -> Result<(), Problem> {
        let detail = || format!("the contest's mazes are revealed, so {consequence}");
        if self.is_revealed { Err(Code::ContestRevealed.because(detail())) } else { Ok(()) }
    }
}
