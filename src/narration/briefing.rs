//! What a model is told when a game starts: enough to play it with no prompt.

use std::fmt;

use super::picture::{PLAYER, VISITED};
use super::{ViewMode, count};
use crate::game::{Rules, Walls};

/// How a model sends its moves.
#[derive(Clone, Copy)]
pub(crate) enum Medium {
    /// In calls of the MCP tool `move`.
    Tools,
    /// In the text of its replies.
    Chat,
}

/// `Display` writes each part on a line, after its heading.
pub(crate) struct Briefing {
    pub goal: String,
    pub how_to_play: String,
    pub legend: String,
}

impl Briefing {
    pub fn new(rules: &Rules, view: ViewMode, medium: Medium) -> Self {
        let (message, go_on) = match medium {
            Medium::Tools => ("call", "Call move with this game's handle"),
            Medium::Chat => ("reply", "Reply with moves"),
        };
        let rules_text = how_to_play(rules, view, message);
        Self {
            goal: goal(rules),
            how_to_play: format!("{rules_text} {go_on} until the game is won or lost."),
            legend: legend(view, message),
        }
    }
}

impl fmt::Display for Briefing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Goal: {}\nRules: {}\nLegend: {}", self.goal, self.how_to_play, self.legend)
    }
}

fn goal(rules: &Rules) -> String {
    let task = match rules.alarm {
        Some(alarm) => format!(
            "Find the control room C, step onto it, then get back to the start T. Stepping onto C \
             starts the alarm: you must then reach T within {}, or you lose. So stay off C until \
             you know a way back that is short enough.",
            count(alarm, "move")
        ),
        None => "Stand on every cell that can be reached. There is no alarm, and C is plain floor."
            .into(),
    };
    format!("{task} A win in fewer moves scores higher, and a loss scores 0.")
}

/// `message` is the word for what carries the model's moves, such as "call".
fn how_to_play(rules: &Rules, view: ViewMode, message: &str) -> String {
    let (rows, cols, side) = (rules.size.rows(), rules.size.cols(), 2 * rules.scan_radius + 1);
    let wall = match rules.walls {
        Walls::Lose => "A move into a wall loses the game at once.".into(),
        Walls::Block => format!(
            "A move into a wall is wasted: it counts, you stay put, and the rest of that \
             {message}'s moves are dropped."
        ),
    };
    let memory = match view {
        ViewMode::Map => "The picture shows all that you have scanned.".into(),
        ViewMode::Scan => format!(
            "A picture shows only what that {message}'s moves scanned, so you must remember the rest."
        ),
    };
    format!(
        "The maze is hidden, and has {rows} rows and {cols} columns, counted from 0 at the top \
         left; outside it is wall. UP is row-1, DOWN is row+1, LEFT is col-1 and RIGHT is col+1. \
         Each move burns 1 fuel, and you lose when it runs out. {wall} After each move you scan \
         the {side}x{side} square around you, through walls. {memory}"
    )
}

fn legend(view: ViewMode, message: &str) -> String {
    let fog = match view {
        ViewMode::Map => "not scanned yet".into(),
        ViewMode::Scan => format!("not scanned by this {message}"),
    };
    format!(
        "{PLAYER} you, # wall, . floor, {VISITED} floor that you have visited, T start, C control \
         room, ? {fog}. A row's number is at its left. A column's number is above it, read downwards."
    )
}
