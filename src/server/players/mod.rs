//! The players of a server.

mod aliases;
mod finding;
mod groups;
mod identify;
mod import;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use self::finding::{PlayerFilter, is_called};
pub(crate) use self::identify::identify;
pub(crate) use self::import::ImportMode;
use crate::server::access::{Host, PlayerKey};
use crate::server::store::{Edit, NewPlayer, Player, Removal, Store};
use crate::util::clock::Clock;
use crate::wire::{Code, Details, Kind, ListedPlayer, Name, NewKey, PlayerChanges, Problem};

/// Once a server has this many players, only the host can add more.
const MAX_PLAYERS: u64 = 200_000;

pub(crate) struct Players {
    store: Arc<Store>,
    clock: Clock,
}

impl Players {
    pub fn new(store: Arc<Store>, clock: Clock) -> Self {
        Self { store, clock }
    }

    /// Makes the player of somebody who signs up by themselves.
    pub async fn sign_up(&self, name: Name) -> Result<PlayerKey, Problem> {
        if self.store.player_count().await? >= MAX_PLAYERS {
            return Err(Code::Unavailable.because(format!(
                "the server is full at {MAX_PLAYERS} players; ask its host to add you"
            )));
        }
        self.insert(name, Details::default(), false).await
    }

    pub async fn add(&self, _: Host, name: Name, details: Details) -> Result<PlayerKey, Problem> {
        self.insert(name, details, true).await
    }

    async fn insert(
        &self,
        Name(name): Name,
        details: Details,
        is_made_by_host: bool,
    ) -> Result<PlayerKey, Problem> {
        let key = PlayerKey::random();
        let player = NewPlayer { name, key: key.hash(), details, is_made_by_host };
        let is_added = self.store.add_player(player, self.clock.now()).await?;
        is_added.then_some(key).ok_or_else(Problem::name_taken)
    }

    pub async fn named(&self, name: Name) -> Result<Player, Problem> {
        self.store.player_named(name.0).await?.ok_or_else(no_player)
    }

    pub async fn edit(
        &self,
        host: Host,
        name: Name,
        changes: PlayerChanges,
    ) -> Result<ListedPlayer, Problem> {
        let edit = move |player: Player| {
            let ListedPlayer { name, details, disabled, .. } =
                changes.apply(listed(host, &player))?;
            Ok(Player { name, details, is_disabled: disabled, ..player })
        };
        match self.store.edit_player(name.0, edit).await? {
            Edit::Stored(player) => {
                if player.is_disabled {
                    self.store.reload_live_games(player.id).await?;
                }
                Ok(listed(host, &player))
            }
            Edit::Refused(problem) => Err(problem),
            Edit::NotFound => Err(no_player()),
            Edit::NameTaken => Err(Problem::name_taken()),
        }
    }

    pub async fn replace_key(&self, _: Host, name: Name) -> Result<NewKey, Problem> {
        let (name, key) = (self.named(name).await?.name, PlayerKey::random());
        let is_there = self.store.replace_key(name.clone(), key.hash()).await?;
        is_there.then_some(NewKey { name, key: key.0 }).ok_or_else(no_player)
    }

    pub async fn remove(&self, _: Host, name: Name, force: bool) -> Result<(), Problem> {
        match self.store.remove_player(name.0, force).await? {
            Removal::Removed => Ok(()),
            Removal::NotFound => Err(no_player()),
            Removal::HasContestGames => Err(Code::HasContestGames.because(
                "this player has contest games or a waiting submission, which would go too; disable the player, or remove them by force",
            )),
        }
    }
}

fn listed(_: Host, player: &Player) -> ListedPlayer {
    ListedPlayer::new(player.name.clone(), player.details.clone(), player.is_disabled)
}

pub(crate) fn no_player() -> Problem {
    Code::NotFound.because("there is no player of that name").of_kind(Kind::NoPlayer)
}
