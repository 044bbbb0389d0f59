//! Players, as they are made and as the host sees them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::fields::{Patch, line_of_text, patch};
use super::{Name, Problem, named};

/// Only the host may give more than `name`.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayerRequest {
    /// Public, and unique whatever its letter case.
    #[schema(pattern = "^[A-Za-z0-9_-]{1,32}$")]
    pub name: String,
    /// The person's name, shown to the host alone.
    #[schema(nullable = false, max_length = 200)]
    pub full_name: Option<String>,
    /// Shown to the host alone.
    #[schema(nullable = false, max_length = 200)]
    pub email: Option<String>,
    /// A class or a team, shown to the host alone. A contest can be limited to some groups.
    #[schema(nullable = false, max_length = 200)]
    pub group: Option<String>,
}

/// What only the host may know of a player.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Details {
    #[schema(required)]
    pub full_name: Option<String>,
    #[schema(required)]
    pub email: Option<String>,
    #[schema(required)]
    pub group: Option<String>,
}

impl PlayerRequest {
    pub fn check(self) -> Result<(Name, Details), Problem> {
        let Self { name, full_name, email, group } = self;
        Ok((named(&name)?, Details { full_name, email, group }.check()?))
    }
}

impl Details {
    fn check(self) -> Result<Self, Problem> {
        let email = line_of_text("email", self.email)?;
        if email.as_ref().is_some_and(|email| !email.contains('@')) {
            return Err(Problem::invalid("email has no @; mend it, or leave it out"));
        }
        let full_name = line_of_text("full_name", self.full_name)?;
        Ok(Self { full_name, email, group: line_of_text("group", self.group)? })
    }
}

/// The fields to change. Null clears `full_name`, `email` or `group`.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayerChanges {
    #[schema(nullable = false, pattern = "^[A-Za-z0-9_-]{1,32}$")]
    pub name: Option<String>,
    #[serde(default, deserialize_with = "patch", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, max_length = 200)]
    pub full_name: Patch<String>,
    #[serde(default, deserialize_with = "patch", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, max_length = 200)]
    pub email: Patch<String>,
    #[serde(default, deserialize_with = "patch", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, max_length = 200)]
    pub group: Patch<String>,
    /// A disabled player's key is refused. Its results stay.
    #[schema(nullable = false)]
    pub disabled: Option<bool>,
}

impl PlayerChanges {
    pub fn apply(self, player: ListedPlayer) -> Result<ListedPlayer, Problem> {
        let details = Details {
            full_name: self.full_name.unwrap_or(player.details.full_name),
            email: self.email.unwrap_or(player.details.email),
            group: self.group.unwrap_or(player.details.group),
        };
        Ok(ListedPlayer {
            name: named::<Name>(&self.name.unwrap_or(player.name))?.0,
            details: details.check()?,
            disabled: self.disabled.unwrap_or(player.disabled),
        })
    }
}

/// A player as the host sees it.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ListedPlayer {
    pub name: String,
    #[serde(flatten)]
    pub details: Details,
    /// Whether its key is refused.
    pub disabled: bool,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct PlayerList {
    /// Oldest first.
    pub players: Vec<ListedPlayer>,
    /// On all pages.
    pub total: u64,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct NewKey {
    pub name: String,
    /// It is shown only this once.
    pub key: String,
}
