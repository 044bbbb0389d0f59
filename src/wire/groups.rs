//! Groups of players, and keys for many players at once.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::ListedPlayer;

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Group {
    pub name: String,
    /// How many players are in it.
    pub players: u64,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct GroupList {
    /// In the order of their names.
    pub groups: Vec<Group>,
    /// On all pages.
    pub total: u64,
}

/// The players of a group, as they were before its removal.
#[derive(Default, Serialize, Deserialize, ToSchema)]
pub(crate) struct GroupRemoval {
    /// Those who are in no other group. They go, with their games and results.
    pub removed: Vec<ListedPlayer>,
    /// Those who are also in another group, and so only leave this one.
    pub kept: Vec<ListedPlayer>,
}

/// Whose keys to replace. Give one of the two fields.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct KeysRequest {
    pub group: Option<String>,
    /// The players' names.
    pub players: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct NewKeys {
    /// Oldest first.
    pub players: Vec<PlayerWithKey>,
    /// The same as CSV, with `player` and `key` as its last columns.
    pub csv: String,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct PlayerWithKey {
    #[serde(flatten)]
    pub player: ListedPlayer,
    /// It is shown only this once.
    pub key: String,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct QrCodesRequest {
    /// What the codes are to say, such as sign-in links, in up to 512 bytes each.
    #[schema(max_items = 100)]
    pub texts: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct QrCodes {
    /// An SVG picture for each text.
    pub svgs: Vec<String>,
}
