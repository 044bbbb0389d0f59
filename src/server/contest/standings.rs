//! The players of a contest, by their best attempts.

use super::Contests;
use super::secrets::{self, Scope};
use crate::scoring::{Efficiency, Sample};
use crate::server::access::Caller;
use crate::server::store::{Attempt, BestAttempt, Contest, Page, RowId, StandingsPage};
use crate::wire::{ContestName, ContestStanding, Name, Problem, Standings};

/// No row has this id.
const NOBODY: RowId = -1;

impl Contests {
    /// With `player`, the reply has only that player's row. In a private contest, a player gets
    /// only their own.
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
            let StandingsPage { attempts, first_rank, total } =
                self.store.standings(contest.id, page).await?;
            let ranks = ranks(attempts.iter().map(|best| &best.attempt), first_rank, page.offset);
            let standings = attempts
                .iter()
                .zip(ranks)
                .map(|(best, rank)| standing(&contest, best, rank))
                .collect();
            return Ok(Standings { standings, total });
        };
        let Some((best, rank)) = self.store.standing(contest.id, player).await? else {
            return Ok(Standings { standings: Vec::new(), total: 0 });
        };
        let row = standing(&contest, &best, rank);
        Ok(Standings {
            standings: (page.offset == 0).then_some(row).into_iter().collect(),
            total: 1,
        })
    }

    /// The one player whose rows the list shows, or `None` if it shows everybody's.
    pub(in crate::server) async fn only_player(
        &self,
        scope: Scope<'_>,
    ) -> Result<Option<RowId>, Problem> {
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

/// The ranks of a page of the standings that begins at `offset`. Ties share a rank.
pub(super) fn ranks<'a>(
    attempts: impl Iterator<Item = &'a Attempt>,
    first_rank: u64,
    offset: u32,
) -> impl Iterator<Item = u64> {
    let (mut rank, mut previous) = (first_rank, None);
    attempts.zip(u64::from(offset) + 1..).map(move |(attempt, place)| {
        if previous.replace(attempt.score()).is_some_and(|score| score != attempt.score()) {
            rank = place;
        }
        rank
    })
}

/// Every game of the contest counts, so one that was not played is worth 0.
pub(in crate::server) fn efficiency(contest: &Contest, attempt: &Attempt) -> Efficiency {
    Efficiency(Sample {
        count: contest.games.into(),
        sum: attempt.worth_sum,
        sum_of_squares: attempt.worth_squares,
    })
}

fn standing(contest: &Contest, best: &BestAttempt, rank: u64) -> ContestStanding {
    let efficiency = efficiency(contest, &best.attempt);
    ContestStanding {
        rank,
        name: best.player.name.clone(),
        attempt: best.attempt.number,
        played: best.attempt.played,
        wins: best.attempt.wins,
        efficiency: efficiency.percent(),
        margin: efficiency.margin(),
    }
}
