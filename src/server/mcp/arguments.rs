//! A call's arguments, read into the API's own requests.
//!
//! Many models fill in every argument, so null, an empty string and a side of 0 all mean absent.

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

/// Some clients add these to every call, whatever the schema says.
const ADDED_BY_CLIENTS: [&str; 2] = ["sessionId", "toolCallId"];
/// The arguments that describe a generated maze.
const RECIPE: [&str; 4] = ["generator", "rows", "cols", "seed"];

pub(super) struct Arguments(JsonObject);

impl Arguments {
    /// Refuses any argument that the tool does not list, so the model cannot change what the
    /// settings fix.
    pub fn new(
        tool: ToolName,
        settings: &Settings,
        mut given: JsonObject,
    ) -> Result<Self, Problem> {
        given.values_mut().for_each(drop_zero_fraction);
        // A blank under a name that the tool never takes is kept, so that a misspelling is reported.
        let possible = tool.parameters(&Settings::default());
        given.retain(|name, value| {
            let is_left_blank = possible.get(name).is_some() && is_blank(name, value);
            !(value.is_null() || is_left_blank || ADDED_BY_CLIENTS.contains(&name.as_str()))
        });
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

    /// Removes the arguments that a given `map` wins over, and returns their names.
    pub fn remove_overridden(&mut self) -> Vec<&'static str> {
        let has_map = self.0.contains_key("map");
        RECIPE.into_iter().filter(|&name| has_map && self.0.remove(name).is_some()).collect()
    }

    pub fn new_game(&self, settings: &Settings) -> Result<SessionRequest, Problem> {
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

    fn number(&self, name: &str) -> Result<Option<u32>, Problem> {
        self.read(name, "a whole number", whole_number)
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

fn is_blank(name: &str, value: &Value) -> bool {
    *value == "" || (matches!(name, "rows" | "cols") && whole_number(value) == Some(0))
}

/// JSON Schema counts 7.0 as an integer, and some clients write every number that way.
fn drop_zero_fraction(value: &mut Value) {
    let float = value.as_f64().filter(|_| value.is_f64());
    if let Some(whole) = float.and_then(|float| float.to_string().parse::<i64>().ok()) {
        *value = whole.into();
    }
}

/// Some models put a number in a string.
fn whole_number(value: &Value) -> Option<u32> {
    match value {
        Value::String(text) => text.strip_suffix(".0").unwrap_or(text).parse().ok(),
        _ => value.as_u64()?.try_into().ok(),
    }
}

const MOVES_CURE: &str = r#"send moves such as "right right down", "RRD" or "R3""#;
