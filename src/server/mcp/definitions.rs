//! The tools as a client lists them. The schemas are plain, since some model APIs refuse `anyOf`,
//! `$ref` and lists of types.

use rmcp::model::{Tool, ToolAnnotations, object};
use serde_json::{Value, json};

use super::Settings;
use crate::game::Mode;
use crate::maze::{Generator, Recipe};
use crate::narration::count;
use crate::record::Note;
use crate::util::named::named_enum;

pub(super) const INSTRUCTIONS: &str = "Labyrinth is a game in a hidden maze. Call start_game, which \
    explains the goal and the rules, then call move until the game is won or lost.";

named_enum! {
    pub(super) enum ToolName as "tool" {
        StartGame = "start_game",
        Move = "move",
        Look = "look",
        GiveUp = "give_up",
        Scorecard = "scorecard",
    }
}

impl ToolName {
    pub fn offered(settings: &Settings) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&tool| tool != Self::Scorecard || settings.has_scorecard)
    }

    pub fn definition(self, settings: &Settings) -> Tool {
        let (title, required): (_, &[&str]) = match self {
            Self::StartGame => ("Start a game", &[]),
            Self::Move => ("Move", &["game", "moves"]),
            Self::Look => ("Look around", &["game"]),
            Self::GiveUp => ("Give up", &["game"]),
            Self::Scorecard => ("Show the scorecard", &[]),
        };
        let schema = json!({
            "type": "object",
            "properties": self.parameters(settings),
            "required": required,
            "additionalProperties": false,
        });
        let hints = ToolAnnotations::new()
            .read_only(matches!(self, Self::Look | Self::Scorecard))
            .destructive(self == Self::GiveUp)
            .idempotent(!matches!(self, Self::StartGame | Self::Move))
            .open_world(false);
        Tool::new(self.name(), self.description(settings), object(schema))
            .with_title(title)
            .annotate(hints)
    }

    fn description(self, settings: &Settings) -> &'static str {
        match self {
            Self::StartGame if settings.is_contest => {
                "Start your next game of a contest of hidden mazes, or take up your unfinished one. \
                 Returns the game's handle, the goal, the rules and what you see. Call move until \
                 the game is won or lost, then this again, until no game is left."
            }
            Self::StartGame => {
                "Start a game in a hidden maze that you explore move by move. Returns the game's \
                 handle, the goal, the rules and what you see. Then call move until the game is won \
                 or lost."
            }
            Self::Move => {
                "Play one or more moves, in order. They stop at a wall, or where the game ends. \
                 Returns how many were played, what happened and what you see now. Send a whole \
                 stretch of known floor in one call."
            }
            Self::Look => {
                "Show where you are, the counters and your latest note. It costs no move, and scans \
                 nothing new."
            }
            Self::GiveUp => "End a game as lost. It scores 0, and cannot be taken up again.",
            Self::Scorecard => "Show your games so far, your wins and your efficiency.",
        }
    }

    /// The schema of each argument, by name.
    pub fn parameters(self, settings: &Settings) -> Value {
        let game = text("The handle that start_game returned.");
        match self {
            Self::StartGame => start_parameters(settings),
            Self::Move => json!({
                "game": game,
                "moves": text(&format!(
                    "Directions with optional counts, such as \"right right down\", \"RRD\" or \
                     \"R3 D2\". At most {} a call.",
                    count(settings.max_moves, "move")
                )),
                "note": text(&format!(
                    "Your reasoning or plan, in up to {} characters. Spectators see it, and look \
                     gives the latest back.",
                    Note::MAX_CHARS
                )),
                "turn": integer("The turn you last saw. With it, a call sent twice is played once."),
            }),
            Self::Look | Self::GiveUp => json!({"game": game}),
            Self::Scorecard => json!({}),
        }
    }
}

fn start_parameters(settings: &Settings) -> Value {
    let mut parameters = json!({});
    if settings.may_choose_maze {
        let side = |name, default| {
            integer(&format!("The {name} of a generated maze; {default} if left out."))
        };
        parameters = json!({
            "map": text(
                "The name of a ready-made maze, such as corridor (the easiest), branches or loops. \
                 It wins over generator, rows, cols and seed, so leave it out or empty for a \
                 generated maze."
            ),
            "generator": one_of(Generator::NAMES, "The style of a generated maze."),
            "rows": side("height", Recipe::DEFAULT_ROWS),
            "cols": side("width", Recipe::DEFAULT_COLS),
            "seed": text("The same seed generates the same maze; a random one if left out."),
        });
    }
    if settings.may_choose_mode {
        parameters["mode"] = one_of(
            Mode::NAMES,
            "escape (the default): reach the control room and get back. coverage: visit every cell.",
        );
    }
    parameters
}

fn text(description: &str) -> Value {
    json!({"type": "string", "description": description})
}

fn integer(description: &str) -> Value {
    json!({"type": "integer", "description": description})
}

fn one_of(names: &[&str], description: &str) -> Value {
    json!({"type": "string", "enum": names, "description": description})
}
