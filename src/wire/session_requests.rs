//! The request for a new session, and its checking.

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::fields::{named, named_or_default, whole_number};
use super::{ContestName, Problem};
use crate::game::Options;
use crate::maze::{Limits, Recipe, Size};
use crate::util::random::secret_seed;

/// At most one source: `map`; `layout`; any of `generator`, `rows`, `cols` and `seed`; `ranked`; or `contest`.
/// With none, the default generator runs. Null means absent.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SessionRequest {
    /// A name from `GET /v1/maps`.
    pub map: Option<String>,
    /// Map text.
    pub layout: Option<String>,
    /// `corridors` (the default), `backtracker`, `rooms` or `caves`. More may be added.
    pub generator: Option<String>,
    /// The height of a generated maze; 15 if absent.
    #[schema(minimum = 7, maximum = 256)]
    #[serde(default, deserialize_with = "whole_number")]
    pub rows: Option<u32>,
    /// The width of a generated maze; 30 if absent.
    #[schema(minimum = 7, maximum = 256)]
    #[serde(default, deserialize_with = "whole_number")]
    pub cols: Option<u32>,
    /// Any text of 1 to 128 bytes; an integer means its digits. If absent, the server draws a secret one.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 128)]
    pub seed: Option<Box<RawValue>>,
    /// Starts a ranked game. It needs a player's key, and allows no other field.
    pub ranked: Option<bool>,
    /// Starts the player's next game in this contest, or takes up their live one. It needs a player's
    /// key, and allows no other field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contest: Option<String>,
    /// `escape` (the default) or `coverage`.
    pub mode: Option<String>,
    /// Replaces the map's or the mode's own fuel.
    #[schema(minimum = 1, maximum = 200_000)]
    #[serde(default, deserialize_with = "whole_number")]
    pub fuel: Option<u32>,
    /// How far the scan reaches; 2 if absent.
    #[schema(minimum = 1, maximum = 10)]
    #[serde(default, deserialize_with = "whole_number")]
    pub scan_radius: Option<u32>,
    /// Escape only: makes the alarm the shortest way back plus this.
    #[schema(maximum = 200_000)]
    #[serde(default, deserialize_with = "whole_number")]
    pub alarm_slack: Option<u32>,
    /// What a move into a wall does: `lose` (the default), or `block`, which only costs the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walls: Option<String>,
}

/// A checked [`SessionRequest`].
pub(crate) enum NewGame {
    Ranked,
    Contest(ContestName),
    Casual(Source, Options),
}

/// Where a new session's maze comes from.
pub(crate) enum Source {
    Map(String),
    Layout(Bytes),
    Generated(Recipe),
}

impl SessionRequest {
    pub fn check(self) -> Result<NewGame, Problem> {
        let Self { fuel, scan_radius, alarm_slack, .. } = self;
        let is_ranked = self.ranked == Some(true);
        let is_generated =
            self.generator.is_some() || self.rows.or(self.cols).is_some() || self.seed.is_some();
        let has_options = self.mode.is_some()
            || self.walls.is_some()
            || fuel.or(scan_radius).or(alarm_slack).is_some();
        let sources = [self.map.is_some(), self.layout.is_some(), is_generated];
        if let Some(name) = self.contest {
            return match is_ranked || has_options || sources.contains(&true) {
                true => Err(Problem::invalid("the contest decides everything; send only contest")),
                false => Ok(NewGame::Contest(named(&name)?)),
            };
        }
        if is_ranked && (has_options || sources.contains(&true)) {
            return Err(Problem::invalid(
                "the server chooses everything in a ranked game; send only ranked",
            ));
        }
        if is_ranked {
            return Ok(NewGame::Ranked);
        }
        if sources.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err(Problem::invalid(
                "give only one source: map; layout; or generator, rows, cols and seed",
            ));
        }
        let source = match (self.map, self.layout) {
            (Some(name), _) => Source::Map(name),
            (_, Some(text)) => Source::Layout(text.into()),
            _ => {
                let seed =
                    self.seed.map_or_else(|| Ok(secret_seed()), |seed| seed_text(seed.get()))?;
                let generator = named_or_default(self.generator)?;
                let size = generated_size(self.rows, self.cols)?;
                let recipe = Recipe::new(generator, size.rows(), size.cols(), seed);
                Source::Generated(recipe.map_err(Problem::invalid)?)
            }
        };
        Ok(NewGame::Casual(
            source,
            Options {
                mode: named_or_default(self.mode)?,
                fuel,
                scan_radius,
                alarm_slack,
                walls: named_or_default(self.walls)?,
            },
        ))
    }
}

pub(crate) fn generated_size(rows: Option<u32>, cols: Option<u32>) -> Result<Size, Problem> {
    let rows = rows.map_or(Recipe::DEFAULT_ROWS, |rows| rows as usize);
    let cols = cols.map_or(Recipe::DEFAULT_COLS, |cols| cols as usize);
    Recipe::check_size(Limits::Server, rows, cols).map_err(Problem::invalid)
}

/// Reads a seed from its JSON. An integer is kept as its digits, so it can never be too large.
fn seed_text(json: &str) -> Result<String, Problem> {
    if json.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(json.to_owned());
    }
    serde_json::from_str(json).map_err(|_| Problem::invalid("seed must be text or an integer"))
}
