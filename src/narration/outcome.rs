//! What a model's moves led to.

use super::observation::{count, place};
use crate::game::{Mode, Observation, Status};
use crate::maze::Position;

/// What came of the moves that a model sent together.
pub(crate) struct Outcome {
    /// Why no more of them were played, as a name for programs.
    pub stopped: &'static str,
    /// What changed, as names for programs.
    pub events: Vec<&'static str>,
    /// The same in words.
    pub sentences: Vec<String>,
}

impl Outcome {
    /// `sent` counts the moves that were played and those that were not.
    pub fn new(seen: &Observation, status: Status, played: usize, sent: usize) -> Self {
        let tally = format!("Played {played} of {}", count(sent, "move"));
        let (stopped, account) = match seen.path().since(0).next_back() {
            _ if played == 0 => ("already_played", format!("{tally}: they were played before.")),
            Some(last) if seen.bumped() => ("wall", format!("{tally}: {last} hit a wall.")),
            _ if status != Status::Playing => ("game_over", format!("{tally}.")),
            _ => ("done", format!("{tally}.")),
        };
        let (events, mut sentences): (Vec<_>, Vec<_>) =
            events(seen, seen.turn() - played as u32).into_iter().unzip();
        sentences.insert(0, account);
        Self { stopped, events, sentences }
    }
}

/// The sentence for a game that is over.
pub(crate) fn ending(seen: &Observation, status: Status, reason: &str) -> String {
    format!("You {status} ({reason}) after {}.", count(seen.turn(), "move"))
}

/// What changed after that turn: a name for programs, and a sentence.
fn events(seen: &Observation, turn: u32) -> Vec<(&'static str, String)> {
    let mut events = Vec::new();
    if seen.last_discovery() > turn {
        events.push(("scanned_new_cells", "Scanned new cells.".into()));
        let room = seen.view().control_room().filter(|_| seen.rules().mode == Mode::Escape);
        if let Some(room) = room.filter(|&room| !was_scanned_by(seen, room, turn)) {
            events.push(("saw_control_room", format!("Saw C at {}.", place(room))));
        }
    }
    if seen.alarm_started_at().is_some_and(|start| start > turn) {
        events.push(("alarm_started", "You entered C, and the alarm started.".into()));
    }
    events
}

fn was_scanned_by(seen: &Observation, cell: Position, turn: u32) -> bool {
    let (rows, cols) = seen.rules().size.spans(cell, seen.rules().scan_radius as usize);
    seen.trail().take(turn as usize + 1).any(|at| rows.contains(&at.row) && cols.contains(&at.col))
}
