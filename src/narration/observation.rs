//! Where the player stands, in words and as a picture. A model pays for each character on each move.

use super::{ViewMode, picture};
use crate::game::Observation;
use crate::maze::{Direction, Position};

/// `moves` is how many moves the model has just played. Only coverage has `cells_left`.
pub(crate) fn describe(
    seen: &Observation,
    cells_left: Option<u32>,
    view: ViewMode,
    moves: usize,
) -> String {
    let room = seen.view().control_room().map(|room| format!(" C is at {}.", place(room)));
    let unseen = || seen.rules().alarm.map(|_| " C is not seen yet.".to_owned());
    let exits: Vec<_> = open_directions(seen)
        .map(|(way, to)| {
            format!("{way} ({})", if seen.has_visited(to) { "visited" } else { "new" })
        })
        .collect();
    [
        format!("Turn {}. You are at {}.", seen.turn(), place(seen.position())),
        format!("Open: {}.", exits.join(", ")),
        format!("T is at {}.{}", place(seen.start()), room.or_else(unseen).unwrap_or_default()),
        format!("Fuel left: {}. {}", seen.fuel_left(), countdown(seen, cells_left)),
        picture::draw(seen, view, moves),
    ]
    .join("\n")
}

fn countdown(seen: &Observation, cells_left: Option<u32>) -> String {
    match (seen.alarm_left(), seen.rules().alarm) {
        (Some(left), _) => format!("Alarm: running, {} left to reach T.", count(left, "move")),
        (None, Some(alarm)) => format!("Alarm: off; it allows {}.", count(alarm, "move")),
        (None, None) => format!("Cells left to visit: {}.", cells_left.unwrap_or(0)),
    }
}

/// Each move that meets no wall, and where it leads.
pub(crate) fn open_directions(seen: &Observation) -> impl Iterator<Item = (Direction, Position)> {
    seen.rules().size.neighbours(seen.position()).filter(|&(_, to)| seen.view().is_open(to))
}

pub(super) fn place(Position { row, col }: Position) -> String {
    format!("row {row}, col {col}")
}

/// Writes a number with its noun, such as "1 move" or "2 moves".
pub(crate) fn count(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
