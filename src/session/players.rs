//! Players and their standings.

use std::str::FromStr;

use super::{Host, PlayerKey, Refusal, now};
use crate::store::{Page, Player, RankedResult};

#[derive(Clone)]
pub(crate) struct PlayerName(pub String);

#[derive(Debug, thiserror::Error)]
#[error("a name is 1 to 32 of the letters A to Z, digits, '_' and '-'")]
pub(crate) struct InvalidName;

impl FromStr for PlayerName {
    type Err = InvalidName;

    fn from_str(name: &str) -> Result<Self, InvalidName> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        let is_valid = (1..=32).contains(&name.len()) && name.chars().all(is_allowed);
        is_valid.then(|| Self(name.to_owned())).ok_or(InvalidName)
    }
}

impl Host {
    pub async fn add_player(&self, name: PlayerName) -> Result<PlayerKey, Refusal> {
        let key = PlayerKey::random();
        let is_added = self.patiently(self.store.add_player(name.0, key.hash(), now())).await?;
        is_added.then_some(key).ok_or(Refusal::NameTaken)
    }

    pub async fn player_with_key(&self, key: &PlayerKey) -> Result<Option<Player>, Refusal> {
        self.patiently(self.store.player_with_key(key.hash())).await
    }

    /// A player with a page of its finished games, newest first.
    pub async fn player(
        &self,
        name: PlayerName,
        page: Page,
    ) -> Result<(Player, Vec<RankedResult>), Refusal> {
        let player =
            self.patiently(self.store.player_named(name.0)).await?.ok_or(Refusal::NoPlayer)?;
        let results = self.patiently(self.store.results(player.id, page)).await?;
        Ok((player, results))
    }

    pub async fn leaderboard(&self, page: Page) -> Result<Vec<Player>, Refusal> {
        self.patiently(self.store.leaderboard(page)).await
    }
}
