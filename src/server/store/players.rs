//! The store's calls about players.

use super::queries::players;
use super::sql::Sql;
use super::{
    Edit, KeyHash, NewPlayer, Page, Player, Removal, Result, RosterChanges, RowId, Store, read,
    run, transact,
};
use crate::util::clock::Millis;

impl Store {
    /// Returns whether the name was free.
    pub async fn add_player(&self, player: NewPlayer, now: Millis) -> Result<bool> {
        Ok(run!(self, |sql| players::add(sql, &[player], now))? > 0)
    }

    /// Shows `decide` every player, and unless it refuses, stores the changes that it asks for.
    /// Nobody else changes a player in between.
    pub async fn change_roster<T: Send + 'static, E: Send + 'static>(
        &self,
        now: Millis,
        decide: impl FnOnce(&[Player], &mut RosterChanges) -> Result<T, E> + Send + 'static,
    ) -> Result<Result<T, E>> {
        async fn change<T, E>(
            sql: &impl Sql,
            now: Millis,
            decide: impl FnOnce(&[Player], &mut RosterChanges) -> Result<T, E>,
        ) -> Result<Result<T, E>> {
            players::lock_roster(sql).await?;
            let mut changes = RosterChanges::default();
            let outcome = decide(&players::all(sql).await?, &mut changes);
            if outcome.is_ok() {
                players::set_details(sql, &changes.details).await?;
                players::set_keys(sql, &changes.keys).await?;
                if players::add(sql, &changes.added, now).await? < changes.added.len() as u64 {
                    // Somebody signed up with one of the new names just before the lock.
                    return Err(super::StoreError::Busy);
                }
            }
            Ok(outcome)
        }
        transact!(self, |sql| change(sql, now, decide))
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

    /// Oldest first.
    pub async fn all_players(&self) -> Result<Vec<Player>> {
        read!(self, |sql| players::all(sql))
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

    /// Removes the player with all their games and results.
    pub async fn remove_player(&self, name: String, force: bool) -> Result<Removal> {
        self.remove_old_ranked_games(&name, force).await?;
        transact!(self, |sql| players::remove(sql, &name, force))
    }

    /// Returns whether the player was there.
    pub async fn replace_key(&self, name: String, key: KeyHash) -> Result<bool> {
        run!(self, |sql| players::replace_key(sql, &name, key))
    }
}
