//! Why a game was lost, in one sentence.

use super::play::{BotFailure, FinishedGame};
use crate::game::{Observation, Reason, Status};
use crate::maze::{Cell, Flood, Position};
use crate::quoting::quote;

const MAX_LOOP: usize = 500;
/// Fewer laps could be chance.
const MIN_LAPS: usize = 3;

pub(super) fn cause(finished: &FinishedGame) -> Option<String> {
    let seen = finished.game.seen();
    let turn = seen.turn();
    let reason = finished.game.reason().filter(|_| finished.game.status() == Status::Lost)?;
    Some(match (&finished.failure, reason.parse()) {
        (Some(BotFailure::Timeout(limit)), _) => {
            format!(
                "wrote no line within {limit:?} on turn {turn}; end each answer with a line break, or raise --timeout"
            )
        }
        (Some(BotFailure::Exited), _) => {
            format!("exited or closed its stdout on turn {turn}, before the game was over")
        }
        (Some(BotFailure::BadCommand(line)), _) => format!(
            "wrote {} on turn {turn}, which is not UP, DOWN, LEFT or RIGHT; write debug text to stderr",
            quote(line)
        ),
        (None, Ok(Reason::Resigned)) => format!("the game was resigned on turn {turn}"),
        (None, Ok(Reason::HitWall)) => wall(seen)?,
        (None, Ok(Reason::AlarmExpired)) => alarm(seen)?,
        (None, Ok(Reason::OutOfFuel)) => {
            circling(seen).unwrap_or_else(|| fuel(seen, finished.game.cells_left()))
        }
        (None, _) => format!("the server ended the game on turn {turn}, as {}", quote(reason)),
    })
}

fn wall(seen: &Observation) -> Option<String> {
    let (direction, at @ Position { row, col }) = (seen.directions().last()?, seen.position());
    let into = seen.rules().size.step(at, direction).map_or("off the grid", |_| "into a wall");
    Some(format!("moved {direction} {into} from row {row}, column {col}, on move {}", seen.turn()))
}

fn alarm(seen: &Observation) -> Option<String> {
    let (alarm, then) = (seen.rules().alarm?, seen.rewound(seen.alarm_started_at()?));
    let known = Flood::new(then.rules().size, then.start(), |at| then.view().is_open(at));
    let way_back = known.distance(then.position())?;
    Some(if way_back > alarm {
        format!("entered C knowing a way back of {way_back} moves; the alarm was {alarm}")
    } else {
        let instead = circling(seen).unwrap_or_else(|| "did not take it".into());
        format!(
            "entered C knowing a way back of {way_back} moves, within the alarm of {alarm}, but {instead}"
        )
    })
}

/// Finds a path that ends by repeating itself.
fn circling(seen: &Observation) -> Option<String> {
    let trail: Vec<Position> = seen.trail().collect();
    (2..=MAX_LOOP).find_map(|lap| {
        let repeats = trail
            .iter()
            .rev()
            .zip(trail.iter().rev().skip(lap))
            .take_while(|(a, b)| a == b)
            .count();
        let from = (repeats >= (MIN_LAPS - 1) * lap).then(|| trail.len() - repeats - lap)?;
        Some(match lap {
            2 => format!("paced between two cells from turn {from}"),
            _ => format!("walked the same loop of {lap} moves from turn {from}"),
        })
    })
}

fn fuel(seen: &Observation, cells_left: Option<u32>) -> String {
    let has_seen_room = seen.view().rows().any(|row| row.contains(Cell::ControlRoom.symbol()));
    let progress = match (cells_left, seen.alarm_started_at()) {
        (Some(cells), _) => format!("with {cells} cells left to visit"),
        (None, Some(turn)) => format!("on the way back, having entered C on turn {turn}"),
        (None, None) if has_seen_room => "having seen C but never entered it".into(),
        (None, None) => "without ever seeing C".into(),
    };
    format!("used all {} moves of fuel {progress}", seen.turn())
}
