//! The host's requests about contests.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::fields::{Patch, patch, whole_number};

/// The mazes are `layouts`, or else `games` generated ones. Null means absent.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ContestRequest {
    /// Unique whatever its letter case.
    #[schema(pattern = "^[A-Za-z0-9_-]{1,32}$")]
    pub name: String,
    /// The name if absent.
    #[schema(max_length = 200)]
    pub title: Option<String>,
    /// The mazes, in the order of play.
    #[schema(min_items = 1, max_items = 200)]
    pub layouts: Option<Vec<Layout>>,
    /// How many mazes to generate, from a secret seed.
    #[schema(minimum = 1, maximum = 1000)]
    #[serde(default, deserialize_with = "whole_number")]
    pub games: Option<u32>,
    /// If absent, each generator in turn.
    pub generator: Option<String>,
    /// 15 if absent.
    #[schema(minimum = 7, maximum = 256)]
    #[serde(default, deserialize_with = "whole_number")]
    pub rows: Option<u32>,
    /// 30 if absent.
    #[schema(minimum = 7, maximum = 256)]
    #[serde(default, deserialize_with = "whole_number")]
    pub cols: Option<u32>,
    /// Generates new mazes for each player and attempt.
    pub own_mazes: Option<bool>,
    /// As for a session.
    pub mode: Option<String>,
    /// As for a session.
    #[schema(minimum = 1, maximum = 200_000)]
    #[serde(default, deserialize_with = "whole_number")]
    pub fuel: Option<u32>,
    /// As for a session.
    #[schema(minimum = 1, maximum = 10)]
    #[serde(default, deserialize_with = "whole_number")]
    pub scan_radius: Option<u32>,
    /// As for a session.
    #[schema(maximum = 200_000)]
    #[serde(default, deserialize_with = "whole_number")]
    pub alarm_slack: Option<u32>,
    /// As for a session.
    pub walls: Option<String>,
    /// 1 if absent. A player's best attempt counts.
    #[schema(minimum = 1, maximum = 1000)]
    #[serde(default, deserialize_with = "whole_number")]
    pub attempts: Option<u32>,
    /// Now if absent.
    #[schema(format = DateTime)]
    pub opens_at: Option<String>,
    /// Never if absent.
    #[schema(format = DateTime)]
    pub closes_at: Option<String>,
    /// How long one game may take, such as `90s` or `2h`; `1h` if absent.
    pub game_time: Option<String>,
    /// `play` (the default) if its players play the games, or `code` if they hand in programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// In a code contest, the time that a bot has for each game, from `1s` to `10m`; `10s` if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot_time: Option<String>,
    /// The languages that a code contest takes; all if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub languages: Option<Vec<String>>,
    /// The groups that may enter. If absent, every player that the host made or put in a group.
    #[schema(max_items = 1000)]
    pub groups: Option<Vec<String>>,
    /// Shows each player only their own results.
    pub private: Option<bool>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Layout {
    /// Secret until the contest is revealed.
    #[schema(min_length = 1, max_length = 200)]
    pub name: String,
    /// Map text.
    pub text: String,
}

/// The fields to change.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ContestChanges {
    #[schema(max_length = 200)]
    pub title: Option<String>,
    /// A time in RFC 3339, or `now`.
    pub opens_at: Option<String>,
    /// A time in RFC 3339, `now`, or null for never. `now`, or a change to a time that has passed,
    /// also ends the later closes that were granted.
    #[serde(default, deserialize_with = "patch", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub closes_at: Patch<String>,
    #[schema(minimum = 1, maximum = 1000)]
    #[serde(default, deserialize_with = "whole_number")]
    pub attempts: Option<u32>,
    /// Only a code contest has this. Games that have been judged change only with a rejudge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot_time: Option<String>,
    /// Null or empty lets all groups enter.
    #[serde(default, deserialize_with = "patch", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>)]
    pub groups: Patch<Vec<String>>,
    pub private: Option<bool>,
    /// Makes the mazes public, for good. It is refused while anyone can still play, or a
    /// submission waits.
    pub revealed: Option<bool>,
}

impl ContestChanges {
    pub fn close() -> Self {
        Self { closes_at: Some(Some("now".into())), ..Self::default() }
    }
}

/// At least one of `attempts` and `closes_at`.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GrantRequest {
    /// The player's name.
    pub player: String,
    /// How many attempts to add.
    #[schema(minimum = 1, maximum = 1000)]
    #[serde(default, deserialize_with = "whole_number")]
    pub attempts: Option<u32>,
    /// This player's own close. It counts where it is later than the contest's.
    #[schema(format = DateTime)]
    pub closes_at: Option<String>,
}
