//! The host gives one player more attempts or more time, or takes that back.

use super::describe::entrant;
use super::{Contests, fields};
use crate::server::access::Host;
use crate::server::store::{Contest, ContestEdit, Grant, Page, Participation, Player};
use crate::util::clock::Millis;
use crate::wire::{
    Allowance, Code, ContestName, ContestState, GrantList, GrantRequest, Granted, Kind, Lack,
    Problem, Time,
};

impl Contests {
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
        let add = |contest: &Contest, earlier: Grant, now| {
            contest.check_not_revealed("no more can be granted")?;
            let close = request.closes_at.as_ref();
            let close = close.map(|text| fields::future_instant("closes_at", text, now));
            Ok(Grant {
                extra_attempts: earlier.extra_attempts.saturating_add(added),
                closes_at: close.transpose()?.or(earlier.closes_at),
            })
        };
        let (contest, player) = self.change_grant(name, &request.player, add).await?;
        let (participation, _) = self.participation(&contest, &player).await?;
        Ok(allowance(&contest, &player, &participation, self.sessions.now()))
    }

    /// Takes the player's grant back. The games that it let them play stay. A live game ends if the
    /// contest has closed.
    pub async fn revoke(&self, _: Host, name: &ContestName, player: &str) -> Result<(), Problem> {
        let take_back = |_: &Contest, earlier: Grant, _| {
            if earlier == Grant::default() {
                let cause = "this player has no grant in this contest";
                return Err(Code::NotFound.because(cause).of_kind(Kind::NoGrant));
            }
            Ok(Grant::default())
        };
        self.change_grant(name, player, take_back).await.map(drop)
    }

    pub async fn grants(
        &self,
        _: Host,
        name: &ContestName,
        page: Page,
    ) -> Result<GrantList, Problem> {
        let (grants, total) = page.of(self.allowances(&self.named(name).await?).await?);
        Ok(GrantList { grants, total })
    }

    /// Stores what `change` makes of the player's grant. It runs again if another edit came first.
    async fn change_grant(
        &self,
        name: &ContestName,
        player: &str,
        change: impl Fn(&Contest, Grant, Millis) -> Result<Grant, Problem>,
    ) -> Result<(Contest, Player), Problem> {
        loop {
            let (contest, now) = (self.named(name).await?, self.sessions.now());
            let player = self.find_player(player).await?;
            let earlier = self.store.grant(contest.id, player.id).await?;
            let grant = Some((player.id, change(&contest, earlier, now)?));
            let edit = ContestEdit { contest: contest.clone(), grant, ends_grants: false, now };
            if self.store.edit_contest(edit).await? {
                return Ok((contest, player));
            }
        }
    }

    /// One for each player who has a grant, oldest player first.
    async fn allowances(&self, contest: &Contest) -> Result<Vec<Allowance>, Problem> {
        let mut entrants = self.entrants(contest).await?;
        entrants.retain(|entrant| entrant.grant != Grant::default());
        entrants.sort_by_key(|entrant| entrant.player.id);
        let now = self.sessions.now();
        Ok(entrants
            .iter()
            .map(|it| allowance(contest, &it.player, &it.participation(), now))
            .collect())
    }
}

fn allowance(
    contest: &Contest,
    player: &Player,
    participation: &Participation,
    now: Millis,
) -> Allowance {
    let grant = participation.grant;
    let shown = entrant(contest, player, participation, now);
    let has_time = contest.state_with(grant, now.max(contest.opens_at)) != ContestState::Closed;
    let has_game = participation.is_live || contest.has_game_left(participation);
    let lacks = [(!has_time).then_some(Lack::Time), (!has_game).then_some(Lack::Attempts)];
    Allowance {
        player: shown.name,
        full_name: player.details.full_name.clone(),
        attempts: shown.attempts,
        attempts_left: shown.attempts_left,
        closes_at: shown.closes_at,
        extended: contest.close_with(grant) != contest.closes_at,
        grant: granted(grant),
        can_play: contest.can_play(player, participation, now),
        next: shown.next,
        refusal: shown.refusal,
        lacks: lacks.into_iter().flatten().collect(),
    }
}

pub(super) fn granted(grant: Grant) -> Granted {
    Granted { extra_attempts: grant.extra_attempts, closes_at: grant.closes_at.map(Time) }
}
