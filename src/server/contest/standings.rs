//! The players of a contest, by their best attempts.

use super::Contests;
use super::secrets::{self, Scope};
use crate::scoring::{Efficiency, Sample};
use crate::server::access::Caller;
use crate::server::store::{BestAttempt, Contest, Page, RowId};
use crate::wire::{ContestName, ContestStanding, Name, Problem, Standings};

/// No row has this id.
const NOBODY: RowId = -1;

impl Contests {
    /// With `player`, or in a private contest, only that player's row.
    pub async fn standings(
        &self,
        caller: &Caller,
        name: &ContestName,
        player: Option<String>,
        page: Page,
    ) -> Result<Standings, Problem> {
        let contest = self.named(name).await?;
        let scope = secrets::standings_scope(caller, &contest, player)?;
        let Some(player) = self.only_player(scope).await? else {
            let attempts = self.store.best_attempts(contest.id, page).await?;
            let first_rank = match attempts.first() {
                Some(first) if page.offset > 0 => self.store.rank(contest.id, first).await?,
                _ => 1,
            };
            let standings = ranked(&contest, &attempts, first_rank, page.offset).collect();
            return Ok(Standings {
                standings,
                total: self.store.count_entrants(contest.id).await?,
            });
        };
        let Some(attempt) = self.store.best_attempt(contest.id, player).await? else {
            return Ok(Standings { standings: Vec::new(), total: 0 });
        };
        let row = standing(&contest, &attempt, self.store.rank(contest.id, &attempt).await?);
        Ok(Standings {
            standings: (page.offset == 0).then_some(row).into_iter().collect(),
            total: 1,
        })
    }

    /// The player that a list is cut down to, if it is.
    pub(super) async fn only_player(&self, scope: Scope<'_>) -> Result<Option<RowId>, Problem> {
        Ok(match scope {
            Scope::Everybody => None,
            Scope::Own(player) => Some(player.id),
            Scope::Named(name) => {
                let Name(name) = name.parse().map_err(Problem::invalid)?;
                Some(self.store.player_named(name).await?.map_or(NOBODY, |player| player.id))
            }
        })
    }
}

/// Numbers a page of attempts that begins at `offset`. Ties share a rank.
pub(super) fn ranked(
    contest: &Contest,
    attempts: &[BestAttempt],
    first_rank: u64,
    offset: u32,
) -> impl Iterator<Item = ContestStanding> {
    let score = |attempt: &BestAttempt| (attempt.wins, attempt.worth_billionths);
    let mut rank = first_rank;
    attempts.iter().enumerate().map(move |(index, attempt)| {
        if index > 0 && score(attempt) != score(&attempts[index - 1]) {
            rank = u64::from(offset) + index as u64 + 1;
        }
        standing(contest, attempt, rank)
    })
}

/// Every game of the contest counts, so one that was not played is worth 0.
fn standing(contest: &Contest, attempt: &BestAttempt, rank: u64) -> ContestStanding {
    let efficiency = Efficiency(Sample {
        count: contest.games.into(),
        sum: attempt.worth_sum,
        sum_of_squares: attempt.worth_squares,
    });
    ContestStanding {
        rank,
        name: attempt.player.name.clone(),
        played: attempt.played,
        wins: attempt.wins,
        efficiency: efficiency.percent(),
        margin: efficiency.margin(),
    }
}
