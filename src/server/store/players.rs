//! The store's calls about players.

use super::queries::players;
use super::sql::Sql;
use super::{
    Edit, KeyHash, NewPlayer, Page, Player, Removal, Result, RowId, Store, read, run, transact,
};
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
            players::lock_roster(sql).await?;
            let (new, outcome) = choose(players::all(sql).await?);
            match players::add(sql, &new, now).await? == new.len() as u64 {
                true => Ok(outcome),
                // A player was renamed in the meantime.
                false => Err(super::StoreError::Busy),
            }
        }
        transact!(self, |sql| add(sql, now, choose))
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

    /// One page of them, oldest first.
    pub async fn players(&self, page: Page) -> Result<Vec<Player>> {
        read!(self, |sql| players::page(sql, page))
    }

    /// Stores what `edit` makes of the player. No other edit comes between the read and the write.
    pub async fn edit_player<E: Send + 'static>(
        &self,
        name: String,
        edit: impl FnOnce(Player) -> Result<Player, E> + Send + 'static,
    ) -> Result<Edit<E>> {
        async fn change<E>(
            sql: &impl Sql,
            name: &str,
            edit: impl FnOnce(Player) -> Result<Player, E>,
        ) -> Result<Edit<E>> {
            players::lock_roster(sql).await?;
            Ok(match players::named(sql, name).await?.map(edit) {
                None => Edit::NotFound,
                Some(Err(refusal)) => Edit::Refused(refusal),
                Some(Ok(player)) => match players::update(sql, &player).await? {
                    true => Edit::Stored(player.into()),
                    false => Edit::NameTaken,
                },
            })
        }
        transact!(self, |sql| change(sql, &name, edit))
    }

    /// Those that the host made or put in a group, oldest first.
    pub async fn known_players(&self) -> Result<Vec<Player>> {
        read!(self, |sql| players::known(sql))
    }

    /// Removes the player with all its games and results.
    pub async fn remove_player(&self, name: String, force: bool) -> Result<Removal> {
        transact!(self, |sql| players::remove(sql, &name, force))
    }

    /// Returns whether the player was there.
    pub async fn replace_key(&self, name: String, key: KeyHash) -> Result<bool> {
        run!(self, |sql| players::replace_key(sql, &name, key))
    }
}
