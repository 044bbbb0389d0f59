//! The store's calls about ranked games.

use uuid::Uuid;

use super::queries::ladder;
use super::{Page, Player, RankedResult, Result, RowId, Store, call, read};
use crate::util::clock::Millis;

impl Store {
    /// One page of the player's finished ranked games, newest first.
    pub async fn results(&self, player: RowId, page: Page) -> Result<Vec<RankedResult>> {
        read!(self, |sql| ladder::results(sql, player, page))
    }

    /// One page of the players, best first, and how many players there are.
    pub async fn leaderboard(&self, page: Page) -> Result<(Vec<Player>, u64)> {
        read!(self, |sql| ladder::leaderboard(sql, page))
    }

    /// The watch ids of some live ranked games that may have had no move since `cutoff`.
    pub async fn idle_games(&self, cutoff: Millis) -> Result<Vec<Uuid>> {
        let games = call!(
            self,
            |db| db.call(move |db| db.idle_games(cutoff)),
            db.run(async |sql| ladder::idle_games(sql, cutoff).await)
        );
        Ok(games?.into_iter().map(|(_, watch_id)| watch_id).collect())
    }
}
