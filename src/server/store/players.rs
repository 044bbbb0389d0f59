//! The store's calls about players.

use super::queries::players;
use super::sql::Sql;
use super::sqlite::at_once;
use super::{KeyHash, NewPlayer, Page, Player, Removal, Result, RowId, Store, call, run};
use crate::util::clock::Millis;

impl Store {
    /// Returns whether the name was free.
    pub async fn add_player(&self, player: NewPlayer, now: Millis) -> Result<bool> {
        Ok(run!(self, |sql| players::add(sql, &[player], now))? > 0)
    }

    /// Shows `choose` every player, and adds those that it returns, in one transaction.
    pub async fn add_players<T: Send + 'static>(
        &self,
        now: Millis,
        choose: impl FnOnce(Vec<Player>) -> (Vec<NewPlayer>, T) + Send + 'static,
    ) -> Result<T> {
        async fn add<T>(
            sql: &impl Sql,
            now: Millis,
            choose: impl FnOnce(Vec<Player>) -> (Vec<NewPlayer>, T),
        ) -> Result<T> {
            let (new, outcome) = choose(players::lock_all(sql).await?);
            match players::add(sql, &new, now).await? == new.len() as u64 {
                true => Ok(outcome),
                // A player was renamed in the meantime.
                false => Err(super::StoreError::Busy),
            }
        }
        call!(
            self,
            |db| db.call(move |db| db.with_folded(&[], |sql| at_once(add(sql, now, choose)))),
            db.transact(async |sql| add(sql, now, choose).await)
        )
    }

    pub async fn player_with_key(&self, key: KeyHash) -> Result<Option<Player>> {
        run!(self, |sql| players::with_key(sql, key))
    }

    pub async fn player_with_id(&self, id: RowId) -> Result<Option<Player>> {
        run!(self, |sql| players::with_id(sql, id))
    }

    pub async fn player_named(&self, name: String) -> Result<Option<Player>> {
        run!(self, |sql| players::named(sql, &name))
    }

    pub async fn player_count(&self) -> Result<u64> {
        run!(self, |sql| players::count(sql))
    }

    /// One page of them, oldest first, and how many there are.
    pub async fn players(&self, group: Option<String>, page: Page) -> Result<(Vec<Player>, u64)> {
        run!(self, |sql| players::list(sql, group.as_deref(), page))
    }

    /// Stores its name and profile, and returns whether the name was free.
    pub async fn update_player(&self, player: Player) -> Result<bool> {
        run!(self, |sql| players::update(sql, &player))
    }

    /// Those that the host made or put in a group, oldest first.
    pub async fn known_players(&self) -> Result<Vec<Player>> {
        run!(self, |sql| players::known(sql))
    }

    /// Removes the player with all its games and results.
    pub async fn remove_player(&self, name: String, force: bool) -> Result<Removal> {
        call!(
            self,
            |db| db
                .call(move |db| db.remove_many(|sql| at_once(players::remove(sql, &name, force)))),
            db.run(async |sql| players::remove(sql, &name, force).await)
        )
    }

    /// Returns whether the player was there.
    pub async fn replace_key(&self, name: String, key: KeyHash) -> Result<bool> {
        run!(self, |sql| players::replace_key(sql, &name, key))
    }
}
