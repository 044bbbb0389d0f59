//! A contest's players as its host sees them: who they are, how they did, and who can still play.

use std::cmp::Reverse;

use super::Contests;
use super::describe::entrant;
use super::grants::granted;
use super::standings::{efficiency, ranks};
use crate::server::access::Host;
use crate::server::players::no_player;
use crate::server::store::{Attempt, Contest, Entrant, Grant, Page, Player};
use crate::util::clock::Millis;
use crate::wire::{AttemptResult, ContestName, EntrantList, ListedEntrant, Name, Problem};

impl Contests {
    /// With `player`, the list has only that player. With `can_play`, it has only those for whom
    /// that is so.
    pub async fn list_entrants(
        &self,
        _: Host,
        name: &ContestName,
        player: Option<String>,
        can_play: Option<bool>,
        page: Page,
    ) -> Result<EntrantList, Problem> {
        let contest = self.named(name).await?;
        let only = match player {
            Some(text) => Some(self.find_player(&text).await?.id),
            None => None,
        };
        let (entrants, now) = (self.entrants(&contest).await?, self.sessions.now());
        let rows = ranked(&entrants)
            .filter(|(entrant, _)| only.is_none_or(|id| id == entrant.player.id))
            .map(|(entrant, rank)| listed(&contest, entrant, rank, now))
            .filter(|row| can_play.is_none_or(|wanted| wanted == row.can_play));
        let (entrants, total) = page.of(rows.collect());
        Ok(EntrantList { entrants, total })
    }

    pub(in crate::server) async fn find_player(&self, text: &str) -> Result<Player, Problem> {
        let Name(name) = text.parse().map_err(|_| no_player())?;
        self.store.player_named(name).await?.ok_or_else(no_player)
    }

    /// Everybody who may enter, has played or has a grant. Those in the standings come first, in
    /// that order, and then the others, oldest first.
    pub(super) async fn entrants(&self, contest: &Contest) -> Result<Vec<Entrant>, Problem> {
        self.end_overdue_games(contest.id).await?;
        let mut entrants = self.store.possible_entrants(contest.id).await?;
        entrants.retain(|it| {
            contest.is_for(&it.player) || !it.attempts.is_empty() || it.grant != Grant::default()
        });
        entrants.sort_by_key(|it| (Reverse(it.best().map(Attempt::score)), it.player.id));
        // Before the close no move is late, so the live games need not be read.
        if contest.closes_at.is_some_and(|close| close < self.sessions.now()) {
            for entrant in &mut entrants {
                self.add_last_live_move(entrant).await?;
            }
        }
        Ok(entrants)
    }

    /// The time of a game's last move is stored with its result, so a live game has to be asked.
    async fn add_last_live_move(&self, entrant: &mut Entrant) -> Result<(), Problem> {
        if let (Some(watch_id), Some(attempt)) = (entrant.live_game, entrant.attempts.last())
            && let Some(session) = self.session(watch_id).await?
            && session.game().observation().turn() > 0
        {
            entrant.last_moves.insert(attempt.number, session.changed_at());
        }
        Ok(())
    }
}

/// Pairs each of [`Contests::entrants`] with their rank, if they have begun.
pub(super) fn ranked(entrants: &[Entrant]) -> impl Iterator<Item = (&Entrant, Option<u64>)> {
    let mut ranks = ranks(entrants.iter().map_while(Entrant::best), 1, 0);
    entrants.iter().map(move |entrant| (entrant, entrant.best().and_then(|_| ranks.next())))
}

/// Whether the attempt's last move came after the contest's own close.
pub(super) fn is_late(contest: &Contest, entrant: &Entrant, attempt: &Attempt) -> bool {
    let last_move = entrant.last_moves.get(&attempt.number);
    contest.closes_at.zip(last_move).is_some_and(|(close, &moved_at)| moved_at > close)
}

fn listed(contest: &Contest, stored: &Entrant, rank: Option<u64>, now: Millis) -> ListedEntrant {
    let (player, participation) = (&stored.player, stored.participation());
    let result = |attempt: &Attempt| AttemptResult {
        attempt: attempt.number,
        played: attempt.played,
        wins: attempt.wins,
        efficiency: efficiency(contest, attempt).percent(),
        late: is_late(contest, stored, attempt),
        counts: attempt.is_best,
    };
    ListedEntrant {
        entrant: entrant(contest, player, &participation, now),
        details: player.details.clone(),
        disabled: player.is_disabled,
        can_play: contest.can_play(player, &participation, now),
        pending: stored.is_pending,
        rank,
        grant: (stored.grant != Grant::default()).then(|| granted(stored.grant)),
        results: stored.attempts.iter().map(result).collect(),
    }
}
