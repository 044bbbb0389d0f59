//! A call's arguments, read into the API's own requests. Null means absent.

use rmcp::model::JsonObject;
use serde_json::Value;
use serde_json::value::to_raw_value;
use uuid::Uuid;

use super::Settings;
use super::definitions::ToolName;
use super::refusal::no_game;
use crate::game::{MovesError, parse_moves};
use crate::narration::count;
use crate::util::quoting::quote;
use crate::wire::{Moves, Problem, SessionRequest};

pub(super) struct Arguments(JsonObject);

impl Arguments {
    /// Refuses any that the tool does not list, so the model cannot change what the settings fix.
    pub fn new(
        tool: ToolName,
        settings: &Settings,
        mut given: JsonObject,
    ) -> Result<Self, Problem> {
        given.retain(|_, value| !value.is_null());
        let known = tool.parameters(settings);
        let Some(unknown) = given.keys().find(|&name| known.get(name).is_none()) else {
            return Ok(Self(given));
        };
        let names: Vec<_> = known.as_object().into_iter().flatten().map(|(it, _)| &**it).collect();
        let cure = match &*names {
            [] => "call it with no arguments".into(),
            names => format!("it takes only {}", names.join(", ")),
        };
        Err(Problem::invalid(format!("{tool} has no argument {}; {cure}", quote(unknown))))
    }

    pub fn new_game(&self, settings: &Settings) -> Result<SessionRequest, Problem> {
        let is_generated = |name: &&str| self.0.contains_key(*name);
        if let Some(name) = ["generator", "rows", "cols", "seed"].into_iter().find(is_generated)
            && self.0.contains_key("map")
        {
            let cure = "give map, or generator, rows, cols and seed";
            return Err(Problem::invalid(format!("map does not go with {name}; {cure}")));
        }
        Ok(SessionRequest {
            map: self.text("map")?,
            generator: self.text("generator")?,
            rows: self.number("rows")?,
            cols: self.number("cols")?,
            seed: self.0.get("seed").map(to_raw_value).transpose().map_err(Problem::invalid)?,
            mode: self.text("mode")?,
            walls: Some(settings.walls.to_string()),
            ..SessionRequest::default()
        })
    }

    pub fn game(&self) -> Result<Uuid, Problem> {
        let missing =
            || Problem::invalid("game is missing; send the handle that start_game returned");
        let handle = self.0.get("game").ok_or_else(missing)?;
        handle.as_str().and_then(|text| Uuid::try_parse(text.trim()).ok()).ok_or_else(no_game)
    }

    pub fn moves(&self, max_moves: usize) -> Result<Moves, Problem> {
        let directions = parse_moves(&self.words()?, max_moves).map_err(|error| match error {
            MovesError::TooMany { count: sent, limit } => Problem::invalid(format!(
                "{sent} moves are too many, and none was played; send at most {} a call",
                count(limit, "move")
            )),
            error => error.into(),
        })?;
        if directions.is_empty() {
            return Err(Problem::invalid(format!("no move was given; {MOVES_CURE}")));
        }
        let turn = self.number("turn")?.map(u64::from);
        Moves { directions, turn, note: None }.with_note(self.text("note")?)
    }

    /// Models often send the moves as a list, whatever the schema says.
    fn words(&self) -> Result<String, Problem> {
        let words: Option<Vec<&str>> = match self.0.get("moves") {
            None => Some(Vec::new()),
            Some(Value::Array(list)) => list.iter().map(Value::as_str).collect(),
            Some(other) => other.as_str().map(|text| vec![text]),
        };
        let not_text = || Problem::invalid(format!("moves must be text; {MOVES_CURE}"));
        Ok(words.ok_or_else(not_text)?.join(" "))
    }

    fn text(&self, name: &str) -> Result<Option<String>, Problem> {
        self.read(name, "a string", |value| value.as_str().map(str::to_owned))
    }

    /// JSON Schema counts 3.0 as an integer, and some models write "3".
    fn number(&self, name: &str) -> Result<Option<u32>, Problem> {
        self.read(name, "a whole number", |value| match value {
            Value::String(digits) => digits.parse().ok(),
            _ => value.as_f64()?.to_string().parse().ok(),
        })
    }

    fn read<T>(
        &self,
        name: &str,
        kind: &str,
        convert: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, Problem> {
        let wrong =
            || Problem::invalid(format!("{name} must be {kind}; send one, or leave it out"));
        self.0.get(name).map(|value| convert(value).ok_or_else(wrong)).transpose()
    }
}

const MOVES_CURE: &str = r#"send moves such as "right right down", "RRD" or "R3""#;
