//! Request bodies, and their checking.

use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::autopilot::Strategy;
use crate::game::{MovesError, Options, parse_moves};
use crate::http::body::Body;
use crate::http::params::named;
use crate::http::problem::{Code, Problem};
use crate::maze::{Direction, Recipe};
use crate::session::{MAX_MOVES, PlayerName, Source, secret_seed};

/// At most one source: `map`; `layout`; any of `generator`, `rows`, `cols` and `seed`; or `ranked`.
/// With none, the default generator runs. Null means absent.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::http) struct SessionRequest {
    /// A name from `GET /v1/maps`.
    #[schema(nullable = false)]
    map: Option<String>,
    /// Map text.
    #[schema(nullable = false)]
    layout: Option<String>,
    /// `corridors` (the default), `backtracker`, `rooms` or `caves`. More may be added.
    #[schema(nullable = false)]
    generator: Option<String>,
    /// The height of a generated maze; 15 if absent.
    #[schema(nullable = false, minimum = 7, maximum = 256)]
    rows: Option<u32>,
    /// The width of a generated maze; 30 if absent.
    #[schema(nullable = false, minimum = 7, maximum = 256)]
    cols: Option<u32>,
    /// Any text of 1 to 128 bytes; an integer means its digits. If absent, the server draws a secret one.
    #[schema(nullable = false, value_type = Option<String>, min_length = 1, max_length = 128)]
    seed: Option<Box<RawValue>>,
    /// Starts a ranked game. It needs a player's key, and allows no other field.
    #[schema(nullable = false)]
    ranked: Option<bool>,
    /// `escape` (the default) or `coverage`.
    #[schema(nullable = false)]
    mode: Option<String>,
    /// Replaces the map's or the mode's own fuel.
    #[schema(nullable = false, minimum = 1, maximum = 200_000)]
    fuel: Option<u32>,
    /// How far the scan reaches; 2 if absent.
    #[schema(nullable = false, minimum = 1, maximum = 10)]
    scan_radius: Option<u32>,
    /// Escape only: makes the alarm the shortest way back plus this.
    #[schema(nullable = false, maximum = 200_000)]
    alarm_slack: Option<u32>,
}

/// A checked [`SessionRequest`].
pub(in crate::http) enum Order {
    Ranked,
    Casual(Source, Options),
}

impl SessionRequest {
    pub fn read(body: Body) -> Result<Order, Problem> {
        match body.json_or_text::<Self>()? {
            Some(request) => request.check(),
            None => Ok(Order::Casual(Source::Layout(body.0), Options::default())),
        }
    }

    fn check(self) -> Result<Order, Problem> {
        let Self { fuel, scan_radius, alarm_slack, .. } = self;
        let is_ranked = self.ranked == Some(true);
        let is_generated =
            self.generator.is_some() || self.rows.or(self.cols).is_some() || self.seed.is_some();
        let has_options = self.mode.is_some() || fuel.or(scan_radius).or(alarm_slack).is_some();
        let sources = [self.map.is_some(), self.layout.is_some(), is_generated];
        if is_ranked && (has_options || sources.contains(&true)) {
            return Err(invalid(
                "the server chooses everything in a ranked game; send only ranked",
            ));
        }
        if is_ranked {
            return Ok(Order::Ranked);
        }
        if sources.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err(invalid(
                "give only one source: map; layout; or generator, rows, cols and seed",
            ));
        }
        let source = match (self.map, self.layout) {
            (Some(name), _) => Source::Map(name),
            (_, Some(text)) => Source::Layout(text.into()),
            _ => {
                let rows = self.rows.map_or(Recipe::DEFAULT_ROWS, |rows| rows as usize);
                let cols = self.cols.map_or(Recipe::DEFAULT_COLS, |cols| cols as usize);
                let seed =
                    self.seed.map_or_else(|| Ok(secret_seed()), |seed| seed_text(seed.get()))?;
                let recipe = Recipe::new(named_or_default(self.generator)?, rows, cols, seed);
                Source::Generated(recipe.map_err(invalid)?)
            }
        };
        Ok(Order::Casual(
            source,
            Options {
                mode: named_or_default(self.mode)?,
                fuel,
                scan_radius,
                alarm_slack,
                ..Options::default()
            },
        ))
    }
}

/// An integer is taken as written, so none is too large.
fn seed_text(json: &str) -> Result<String, Problem> {
    if json.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(json.to_owned());
    }
    serde_json::from_str(json).map_err(|_| invalid("seed must be text or an integer"))
}

/// One of `direction` and `directions`. Letter case is free.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::http) struct MoveRequest {
    /// `UP`, `DOWN`, `LEFT` or `RIGHT`.
    #[schema(nullable = false)]
    direction: Option<String>,
    /// Several, stored whole or not at all. They stop where the game ends.
    #[schema(nullable = false, min_items = 1, max_items = 10_000)]
    directions: Option<Vec<String>>,
    /// The turn last seen. With it, a request that is sent twice is played once.
    #[schema(nullable = false)]
    turn: Option<u64>,
}

impl MoveRequest {
    pub fn read(
        body: &Body,
        query_turn: Option<u64>,
    ) -> Result<(Vec<Direction>, Option<u64>), Problem> {
        let direction =
            |word: &str| word.parse().map_err(|error| Code::InvalidDirection.because(error));
        let (moves, turn) = match body.json_or_text::<Self>()? {
            None => (parse_moves(&body.words()?, MAX_MOVES)?, None),
            Some(Self { direction: Some(_), directions: Some(_), .. }) => {
                return Err(invalid("give direction or directions, not both"));
            }
            Some(Self { direction: one, directions: several, turn }) => {
                let words = one.iter().chain(several.iter().flatten());
                (words.map(|word| direction(word)).collect::<Result<_, _>>()?, turn)
            }
        };
        match moves.len() {
            0 => Err(invalid(r#"no direction was given; send UP, or {"direction": "UP"}"#)),
            1..=MAX_MOVES => Ok((moves, one_turn(turn, query_turn)?)),
            count => Err(invalid(format!(
                "a request may have {MAX_MOVES} moves, not {count}; send several"
            ))),
        }
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::http) struct AutopilotRequest {
    /// `scout` (the default), `bfs` or `junctions`. More may be added.
    #[schema(nullable = false)]
    strategy: Option<String>,
    /// The most moves to play; 10,000 if absent.
    #[schema(nullable = false, minimum = 1, maximum = 10_000)]
    steps: Option<u32>,
    /// The turn last seen. Any but the current one is refused.
    #[schema(nullable = false)]
    turn: Option<u64>,
}

impl AutopilotRequest {
    pub fn read(
        body: &Body,
        query_turn: Option<u64>,
    ) -> Result<(Strategy, usize, Option<u64>), Problem> {
        let Self { strategy, steps, turn } = body.json()?;
        match steps.map_or(MAX_MOVES, |steps| steps as usize) {
            steps @ 1..=MAX_MOVES => {
                Ok((named_or_default(strategy)?, steps, one_turn(turn, query_turn)?))
            }
            steps => Err(invalid(format!("steps must be from 1 to {MAX_MOVES}, not {steps}"))),
        }
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::http) struct HintRequest {
    /// `scout` (the default), `bfs` or `junctions`. More may be added.
    #[schema(nullable = false)]
    strategy: Option<String>,
}

impl HintRequest {
    pub fn read(body: &Body) -> Result<Strategy, Problem> {
        named_or_default(body.json::<Self>()?.strategy)
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::http) struct PlayerRequest {
    /// Unique whatever its letter case.
    #[schema(pattern = "^[A-Za-z0-9_-]{1,32}$")]
    name: String,
}

impl PlayerRequest {
    pub fn read(body: &Body) -> Result<PlayerName, Problem> {
        named(&body.json::<Self>()?.name)
    }
}

impl From<MovesError> for Problem {
    fn from(error: MovesError) -> Self {
        match error {
            MovesError::TooMany { .. } => invalid(error),
            _ => Code::InvalidDirection.because(error),
        }
    }
}

fn one_turn(in_body: Option<u64>, in_query: Option<u64>) -> Result<Option<u64>, Problem> {
    match (in_body, in_query) {
        (Some(a), Some(b)) if a != b => {
            Err(invalid("the body and the query give different turns; give one"))
        }
        _ => Ok(in_body.or(in_query)),
    }
}

fn named_or_default<T: Default + std::str::FromStr<Err: ToString>>(
    word: Option<String>,
) -> Result<T, Problem> {
    word.map_or_else(|| Ok(T::default()), |word| named(&word))
}

fn invalid(detail: impl ToString) -> Problem {
    Code::InvalidRequest.because(detail)
}
