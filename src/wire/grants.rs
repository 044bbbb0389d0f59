//! Replies about what the host has granted to single players.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{NextStep, Refusal, Time};
use crate::util::named::named_enum;

named_enum! {
    pub(crate) enum Lack as "lack" {
        Time = "time",
        Attempts = "attempts",
    }
}

/// The sum of what one player was granted in a contest.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Granted {
    pub extra_attempts: u32,
    /// Their own close; null if they were given none.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub closes_at: Option<Time>,
}

/// What a player is allowed with their grant, and what they can do with it.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Allowance {
    pub player: String,
    #[schema(required)]
    pub full_name: Option<String>,
    /// How many attempts they have in all.
    pub attempts: u32,
    /// How many of those they have not begun.
    pub attempts_left: u32,
    /// The close that holds for them; null if never.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub closes_at: Option<Time>,
    /// Whether that is later than the contest's own close.
    pub extended: bool,
    pub grant: Granted,
    /// Whether they can play now, or will be able to once the contest opens.
    pub can_play: bool,
    /// What they can do now, as in `Entrant`.
    #[schema(required, value_type = Option<String>)]
    pub next: Option<NextStep>,
    /// Why `next` is null, and otherwise null.
    #[schema(required)]
    pub refusal: Option<Refusal>,
    /// What another grant must add before they can play: `time`, `attempts`, both or neither.
    #[schema(value_type = Vec<String>)]
    pub lacks: Vec<Lack>,
}

impl Allowance {
    pub fn who(&self) -> String {
        who(&self.player, self.full_name.as_deref())
    }
}

/// A player as the host knows them, such as `Ada Lovelace (swift-otter-42)`.
pub(crate) fn who(name: &str, full_name: Option<&str>) -> String {
    full_name.map_or_else(|| name.to_owned(), |full_name| format!("{full_name} ({name})"))
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct GrantList {
    /// One for each player who has a grant, oldest player first.
    pub grants: Vec<Allowance>,
    /// On all pages.
    pub total: u64,
}
