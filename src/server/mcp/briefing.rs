//! What a model is told when a game starts: enough to play it with no prompt.

use super::observation::count;
use super::picture::{PLAYER, VISITED};
use super::{Settings, ViewMode};
use crate::game::{Rules, Walls};

pub(super) fn goal(rules: &Rules) -> String {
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

pub(super) fn how_to_play(rules: &Rules, settings: &Settings) -> String {
    let (rows, cols, side) = (rules.size.rows(), rules.size.cols(), 2 * rules.scan_radius + 1);
    let wall = match rules.walls {
        Walls::Lose => "A move into a wall loses the game at once.",
        Walls::Block => {
            "A move into a wall is wasted: it counts, you stay put, and the rest of that call's \
             moves are dropped."
        }
    };
    let memory = match settings.view {
        ViewMode::Map => "The picture shows all that you have scanned.",
        ViewMode::Scan => {
            "A picture shows only what that call's moves scanned, so you must remember the rest."
        }
    };
    format!(
        "The maze is hidden, and has {rows} rows and {cols} columns, counted from 0 at the top \
         left; outside it is wall. UP is row-1, DOWN is row+1, LEFT is col-1 and RIGHT is col+1. \
         Each move burns 1 fuel, and you lose when it runs out. {wall} After each move you scan \
         the {side}x{side} square around you, through walls. {memory} Call move with this game's \
         handle until the game is won or lost."
    )
}

pub(super) fn legend(view: ViewMode) -> String {
    let fog = match view {
        ViewMode::Map => "not scanned yet",
        ViewMode::Scan => "not scanned by this call",
    };
    format!(
        "{PLAYER} you, # wall, . floor, {VISITED} floor that you have visited, T start, C control \
         room, ? {fog}. A row's number is at its left. A column's number is above it, read downwards."
    )
}
