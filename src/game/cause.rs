//! Why a game was lost, in one sentence. It tells only what the player has seen.

use super::{Observation, Reason};
use crate::maze::{Flood, Position};

/// The longest loop that is looked for, in moves.
const MAX_LOOP: usize = 500;
/// A loop must be walked this many times, since fewer laps could be chance.
const MIN_LAPS: usize = 3;

/// The sentence for a game that ended by `reason`, or `None` if it was won.
pub(crate) fn cause_of_loss(
    seen: &Observation,
    reason: Reason,
    cells_left: Option<u32>,
) -> Option<String> {
    let turn = seen.turn();
    match reason {
        Reason::Escaped | Reason::Covered => None,
        Reason::Resigned => Some(format!("the game was resigned on turn {turn}")),
        Reason::OutOfTime => Some(format!(
            "ran out of time on turn {turn}: the contest closed, or its time for a game was up"
        )),
        Reason::HitWall => wall(seen),
        Reason::AlarmExpired => alarm(seen),
        Reason::OutOfFuel => circling(seen).or_else(|| Some(fuel(seen, cells_left))),
    }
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
    (1..=MAX_LOOP).find_map(|lap| {
        let repeats = trail
            .iter()
            .rev()
            .zip(trail.iter().rev().skip(lap))
            .take_while(|(a, b)| a == b)
            .count();
        let from = (repeats >= (MIN_LAPS - 1) * lap).then(|| trail.len() - repeats - lap)?;
        Some(match lap {
            1 => format!("kept walking into a wall from turn {from}"),
            2 => format!("paced between two cells from turn {from}"),
            _ => format!("walked the same loop of {lap} moves from turn {from}"),
        })
    })
}

fn fuel(seen: &Observation, cells_left: Option<u32>) -> String {
    let has_seen_room = seen.view().control_room().is_some();
    let progress = match (cells_left, seen.alarm_started_at()) {
        (Some(cells), _) => format!("with {cells} cells left to visit"),
        (None, Some(turn)) => format!("on the way back, having entered C on turn {turn}"),
        (None, None) if has_seen_room => "having seen C but never entered it".into(),
        (None, None) => "without ever seeing C".into(),
    };
    format!("used all {} moves of fuel {progress}", seen.turn())
}
