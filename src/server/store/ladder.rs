//! The store's calls about ranked games.

use uuid::Uuid;

use super::queries::ladder;
use super::{Page, Player, RankedResult, Result, RowId, Store, call, read, transact};
use crate::util::clock::Millis;

impl Store {
    /// One page of the player's finished ranked games, newest first.
    pub async fn results(&self, player: RowId, page: Page) -> Result<Vec<RankedResult>> {
        read!(self, |sql| ladder::results(sql, player, page))
    }

    /// One page of the players whose names contain `search`, best first, and how many there are.
    pub async fn leaderboard(&self, search: String, page: Page) -> Result<(Vec<Player>, u64)> {
        read!(self, |sql| ladder::leaderboard(sql, &search, page))
    }

    /// All the scores that are higher than `score`, highest first.
    pub async fn scores_above(&self, score: f64) -> Result<Vec<f64>> {
        read!(self, |sql| ladder::scores_above(sql, score))
    }

    /// The first part of removing a player. A bot may have a million old games, and removing them
    /// in one step would hold up every move.
    pub(super) async fn remove_old_ranked_games(&self, name: &str, force: bool) -> Result<()> {
        loop {
            let name = name.to_owned();
            if !transact!(self, |sql| ladder::remove_old_games(sql, &name, force))? {
                return Ok(());
            }
        }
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
