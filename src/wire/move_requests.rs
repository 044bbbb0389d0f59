//! The requests for moves, the autopilot and hints, and their checking.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::fields::{named_or_default, whole_number};
use super::{Code, Problem};
use crate::autopilot::Strategy;
use crate::game::{MovesError, parse_moves};
use crate::maze::Direction;
use crate::record::Note;

/// The most moves in one request.
pub(crate) const MAX_MOVES: usize = 10_000;

/// One of `direction` and `directions`. Letter case is free.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MoveRequest {
    /// `UP`, `DOWN`, `LEFT` or `RIGHT`.
    pub direction: Option<String>,
    /// Several, stored whole or not at all. They stop where the game ends, or one hits a wall.
    #[schema(min_items = 1, max_items = 10_000)]
    pub directions: Option<Vec<String>>,
    /// The turn last seen. With it, a request that is sent twice is played once.
    #[serde(default, deserialize_with = "whole_number")]
    pub turn: Option<u64>,
    /// Free text that is kept with the moves and shown in the replay. A game holds 256 KiB of it.
    #[schema(max_length = 4000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// A checked [`MoveRequest`]: from 1 to [`MAX_MOVES`] moves.
pub(crate) struct Moves {
    pub directions: Vec<Direction>,
    pub turn: Option<u64>,
    pub note: Option<String>,
}

impl MoveRequest {
    /// `turn_in_query` is the query's `turn`, which must agree with the body's.
    pub fn check(self, turn_in_query: Option<u64>) -> Result<Moves, Problem> {
        if self.direction.is_some() && self.directions.is_some() {
            return Err(Problem::invalid("give direction or directions, not both"));
        }
        let words = self.direction.iter().chain(self.directions.iter().flatten());
        let directions: Result<_, _> = words.map(|word| word.parse()).collect();
        let directions = directions.map_err(|error| Code::InvalidDirection.because(error))?;
        Moves::new(directions, one_turn(self.turn, turn_in_query)?)?.with_note(self.note)
    }
}

impl Moves {
    /// Reads a body that is not JSON, such as `up left` or `RRD`.
    pub fn from_words(words: &str, turn: Option<u64>) -> Result<Self, Problem> {
        Self::new(parse_moves(words, MAX_MOVES)?, turn)
    }

    /// An empty note is none.
    pub fn with_note(self, note: Option<String>) -> Result<Self, Problem> {
        match note.as_ref().map_or(0, |note| note.chars().count()) {
            0 => Ok(self),
            1..=Note::MAX_CHARS => Ok(Self { note, ..self }),
            length => Err(Problem::invalid(format!(
                "a note has at most {} characters, not {length}; shorten it",
                Note::MAX_CHARS
            ))),
        }
    }

    fn new(directions: Vec<Direction>, turn: Option<u64>) -> Result<Self, Problem> {
        match directions.len() {
            0 => {
                Err(Problem::invalid(r#"no direction was given; send UP, or {"direction": "UP"}"#))
            }
            1..=MAX_MOVES => Ok(Self { directions, turn, note: None }),
            count => Err(MovesError::TooMany { count: count as u64, limit: MAX_MOVES }.into()),
        }
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AutopilotRequest {
    /// `scout` (the default), `bfs` or `junctions`. More may be added.
    pub strategy: Option<String>,
    /// The most moves to play; 10,000 if absent.
    #[schema(minimum = 1, maximum = 10_000)]
    #[serde(default, deserialize_with = "whole_number")]
    pub steps: Option<u32>,
    /// The turn last seen. Any but the current one is refused.
    #[serde(default, deserialize_with = "whole_number")]
    pub turn: Option<u64>,
}

/// A checked [`AutopilotRequest`].
pub(crate) struct AutopilotRun {
    pub strategy: Strategy,
    pub steps: usize,
    pub turn: Option<u64>,
}

impl AutopilotRequest {
    /// `turn_in_query` is the query's `turn`, which must agree with the body's.
    pub fn check(self, turn_in_query: Option<u64>) -> Result<AutopilotRun, Problem> {
        match self.steps.map_or(MAX_MOVES, |steps| steps as usize) {
            steps @ 1..=MAX_MOVES => Ok(AutopilotRun {
                strategy: named_or_default(self.strategy)?,
                steps,
                turn: one_turn(self.turn, turn_in_query)?,
            }),
            steps => {
                Err(Problem::invalid(format!("steps must be from 1 to {MAX_MOVES}, not {steps}")))
            }
        }
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct HintRequest {
    /// `scout` (the default), `bfs` or `junctions`. More may be added.
    pub strategy: Option<String>,
}

impl HintRequest {
    pub fn check(self) -> Result<Strategy, Problem> {
        named_or_default(self.strategy)
    }
}

fn one_turn(in_body: Option<u64>, in_query: Option<u64>) -> Result<Option<u64>, Problem> {
    match (in_body, in_query) {
        (Some(a), Some(b)) if a != b => {
            Err(Problem::invalid("the body and the query give different turns; give one"))
        }
        _ => Ok(in_body.or(in_query)),
    }
}
