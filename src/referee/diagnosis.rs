//! Why a game was lost, in one sentence.

use signal_hook::low_level::signal_name;

use super::bot::{BotFailure, FailureKind};
use super::game::RefereedGame;
use super::process::{Exit, NoAnswer};
use crate::game::{Observation, Reason, Status};
use crate::maze::{Cell, Flood, Position};
use crate::util::quoting::quote;

const MAX_LOOP: usize = 500;
/// Fewer laps could be chance.
const MIN_LAPS: usize = 3;

pub(super) fn of_bot(&BotFailure { turn, ref kind }: &BotFailure) -> String {
    match kind {
        FailureKind::BadCommand(line) => format!(
            "wrote {} on turn {turn}, which is not UP, DOWN, LEFT or RIGHT; write debug text to stderr",
            quote(line)
        ),
        FailureKind::NoAnswer(NoAnswer::Timeout { limit, is_short_of_cpu }) => {
            let advice = match is_short_of_cpu {
                true => {
                    "it was kept waiting for a core, so the machine's load is the likely cause; lower eval's --jobs"
                }
                false => "end each answer with a line break",
            };
            let flag = if turn == 0 { "--first-timeout or --timeout" } else { "--timeout" };
            format!("wrote no line within {limit:?} on turn {turn}; {advice}, or raise {flag}")
        }
        FailureKind::NoAnswer(NoAnswer::Exited(exit)) => {
            format!("{} on turn {turn}, before the game was over", describe_exit(*exit))
        }
        FailureKind::NoAnswer(NoAnswer::ClosedStdout) => {
            format!("closed its stdout on turn {turn}, before the game was over")
        }
    }
}

fn describe_exit(exit: Exit) -> String {
    match exit {
        Exit::Signal(number) => match signal_name(number) {
            Some(name) => format!("was killed by {name} (signal {number})"),
            None => format!("was killed by signal {number}"),
        },
        Exit::Code(code) => match signal_name(code - 128) {
            Some(name) => format!("exited with code {code} (a shell's code for {name})"),
            None => format!("exited with code {code}"),
        },
    }
}

/// `None` unless the game was lost.
pub(super) fn of_game(game: &dyn RefereedGame) -> Option<String> {
    let (seen, turn) = (game.seen(), game.seen().turn());
    let reason = game.reason().filter(|_| game.status() == Status::Lost)?;
    Some(match reason.parse() {
        Ok(Reason::Resigned) => format!("the game was resigned on turn {turn}"),
        Ok(Reason::OutOfTime) => format!(
            "ran out of time on turn {turn}: the contest closed, or its time for a game was up"
        ),
        Ok(Reason::HitWall) => wall(seen)?,
        Ok(Reason::AlarmExpired) => alarm(seen)?,
        Ok(Reason::OutOfFuel) => circling(seen).unwrap_or_else(|| fuel(seen, game.cells_left())),
        _ => format!("the server ended the game on turn {turn}, as {}", quote(reason)),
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
    let has_seen_room = seen.view().rows().any(|row| row.contains(Cell::ControlRoom.symbol()));
    let progress = match (cells_left, seen.alarm_started_at()) {
        (Some(cells), _) => format!("with {cells} cells left to visit"),
        (None, Some(turn)) => format!("on the way back, having entered C on turn {turn}"),
        (None, None) if has_seen_room => "having seen C but never entered it".into(),
        (None, None) => "without ever seeing C".into(),
    };
    format!("used all {} moves of fuel {progress}", seen.turn())
}
