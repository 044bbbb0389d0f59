//! Players, as they are made and as the host sees them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::fields::{Patch, patch};
use super::{Details, Name, Problem, named};

/// Only the host may give more than `name`.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayerRequest {
    /// Public, and unique whatever its letter case.
    #[schema(pattern = "^[A-Za-z0-9_-]{1,32}$")]
    pub name: String,
    /// The person's name, shown to the host alone.
    #[schema(max_length = 200)]
    pub full_name: Option<String>,
    /// Shown to the host alone.
    #[schema(max_length = 200)]
    pub email: Option<String>,
    /// What the school calls this person, shown to the host alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(max_length = 200)]
    pub student_id: Option<String>,
    /// Classes or teams, shown to the host alone. A contest can be limited to some groups.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(max_items = 100)]
    pub groups: Option<Vec<String>>,
    /// A single group, in place of `groups`.
    #[schema(max_length = 200)]
    pub group: Option<String>,
}

impl PlayerRequest {
    pub fn check(self) -> Result<(Name, Details), Problem> {
        let Self { name, full_name, email, student_id, groups, group } = self;
        let groups = changed_groups(&Details::default(), groups.map(Some), group.map(Some))?;
        Ok((named(&name)?, Details { full_name, email, student_id, groups }.check()?))
    }
}

/// A client may send back both fields as it read them, so only one that differs counts.
fn changed_groups(
    old: &Details,
    groups: Patch<Vec<String>>,
    group: Patch<String>,
) -> Result<Vec<String>, Problem> {
    let groups = groups.map(Option::unwrap_or_default).filter(|groups| *groups != old.groups);
    match (groups, group.filter(|group| *group != old.group())) {
        (Some(groups), Some(group))
            if groups.join(", ") != group.as_deref().unwrap_or_default() =>
        {
            Err(Problem::invalid("group and groups disagree; send only one of them"))
        }
        (Some(groups), _) => Ok(groups),
        (None, Some(group)) => Ok(group.into_iter().collect()),
        (None, None) => Ok(old.groups.clone()),
    }
}

/// The fields to change. Null clears any of them but `name` and `disabled`.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayerChanges {
    #[schema(pattern = "^[A-Za-z0-9_-]{1,32}$")]
    pub name: Option<String>,
    #[serde(default, deserialize_with = "patch", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, max_length = 200)]
    pub full_name: Patch<String>,
    #[serde(default, deserialize_with = "patch", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, max_length = 200)]
    pub email: Patch<String>,
    #[serde(default, deserialize_with = "patch", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, max_length = 200)]
    pub student_id: Patch<String>,
    /// All the groups that the player is to be in.
    #[serde(default, deserialize_with = "patch", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, max_items = 100)]
    pub groups: Patch<Vec<String>>,
    /// Any value but the present one becomes the player's only group.
    #[serde(default, deserialize_with = "patch", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, max_length = 200)]
    pub group: Patch<String>,
    /// A disabled player's key is refused. Their results stay.
    pub disabled: Option<bool>,
}

impl PlayerChanges {
    pub fn apply(self, player: ListedPlayer) -> Result<ListedPlayer, Problem> {
        let details = Details {
            groups: changed_groups(&player.details, self.groups, self.group)?,
            full_name: self.full_name.unwrap_or(player.details.full_name),
            email: self.email.unwrap_or(player.details.email),
            student_id: self.student_id.unwrap_or(player.details.student_id),
        };
        let Name(name) = named(&self.name.unwrap_or(player.name))?;
        Ok(ListedPlayer::new(name, details.check()?, self.disabled.unwrap_or(player.disabled)))
    }
}

/// A player as the host sees them.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ListedPlayer {
    pub name: String,
    #[serde(flatten)]
    pub details: Details,
    /// The groups, joined by `, `.
    #[schema(required)]
    group: Option<String>,
    /// Whether the player's key is refused.
    pub disabled: bool,
}

impl ListedPlayer {
    pub fn new(name: String, details: Details, disabled: bool) -> Self {
        Self { name, group: details.group(), details, disabled }
    }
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
