//! The stdio protocol of the CodinGame puzzle "The Labyrinth", from both ends.

use std::io::{BufRead, Write};

use anyhow::{Context, bail, ensure};

use super::bot::Answer;
use super::failure::FailureKind;
use crate::autopilot::{Pilot, Strategy};
use crate::game::{Mode, Observation, Options, Rules, View, Walls};
use crate::maze::{Direction, Map, Position, Size};
use crate::util::quoting::quote;

pub(crate) const FUEL_VARIABLE: &str = "LABYRINTH_BOT_FUEL";
pub(crate) const SCAN_RADIUS_VARIABLE: &str = "LABYRINTH_BOT_SCAN_RADIUS";
pub(crate) const WALLS_VARIABLE: &str = "LABYRINTH_BOT_WALLS";

/// The environment variables that tell a bot the rules for which the protocol has no place.
pub(crate) fn variables(rules: &Rules) -> [(&'static str, String); 3] {
    [
        (FUEL_VARIABLE, rules.fuel.to_string()),
        (SCAN_RADIUS_VARIABLE, rules.scan_radius.to_string()),
        (WALLS_VARIABLE, rules.walls.to_string()),
    ]
}

/// What the bot reads on this turn.
pub(crate) fn turn_text(seen: &Observation) -> String {
    let (Rules { size, alarm, .. }, Position { row, col }) = (seen.rules(), seen.position());
    let mut text = match seen.turn() {
        0 => format!("{} {} {}\n{row} {col}\n", size.rows(), size.cols(), alarm.unwrap_or(0)),
        _ => format!("{row} {col}\n"),
    };
    text.extend(seen.view().rows().flat_map(|row| [row, "\n"]));
    text
}

/// The move on a line that the bot wrote.
pub(crate) fn read_move(line: &str) -> Answer {
    line.trim().parse().map_err(|_| FailureKind::BadCommand(line.trim_end().into()))
}

/// Plays a strategy until the input ends.
pub(crate) fn answer_as_bot(
    strategy: Strategy,
    Options { fuel, scan_radius, walls, .. }: Options,
    input: impl BufRead,
    mut output: impl Write,
) -> anyhow::Result<()> {
    let mut input = Input(input.lines());
    let Some([rows, cols, alarm]) = input.numbers("ROWS COLS ALARM")? else { return Ok(()) };
    let size = Size::new(rows as usize, cols as usize)
        .with_context(|| format!("a side must be from 1 to {}", Size::MAX_SIDE))?;
    let rules = Rules {
        mode: if alarm == 0 { Mode::Coverage } else { Mode::Escape },
        size,
        alarm: Some(alarm).filter(|&alarm| alarm > 0),
        fuel: fuel.unwrap_or(Map::ample_fuel(size)),
        scan_radius: scan_radius.unwrap_or(Rules::DEFAULT_SCAN_RADIUS),
        walls,
    };
    let Some((start, view)) = input.turn(size)? else { return Ok(()) };
    let mut seen = Observation::new(rules, start, |at| view.cell_or_wall(at));
    let mut pilot = Pilot::new(strategy, &seen);
    loop {
        if let Some(direction) = pilot.next_move(&seen) {
            writeln!(output, "{direction}")?;
            output.flush()?;
        }
        let Some((position, view)) = input.turn(size)? else { return Ok(()) };
        // The move made need not be the one answered: a game that is taken up is replayed first.
        let Some(direction) = move_to(position, &seen) else {
            bail!(
                "the position {} {} is not a step from the one before",
                position.row,
                position.col
            );
        };
        seen.advance(direction, |at| view.cell_or_wall(at));
    }
}

/// A move that leaves the player at `position`. Where walls block, that may be where it stands.
fn move_to(position: Position, seen: &Observation) -> Option<Direction> {
    let (Rules { size, walls, .. }, here) = (*seen.rules(), seen.position());
    Direction::ALL.iter().copied().find(|&direction| {
        let to = size.step(here, direction).filter(|&to| seen.view().is_open(to));
        to.or((walls == Walls::Block).then_some(here)) == Some(position)
    })
}

/// Each method gives `None` at the end of the input.
struct Input<R>(std::io::Lines<R>);

impl<R: BufRead> Input<R> {
    fn numbers<const N: usize>(&mut self, names: &str) -> anyhow::Result<Option<[u32; N]>> {
        let is_written =
            |line: &std::io::Result<String>| !line.as_ref().is_ok_and(|it| it.trim().is_empty());
        let Some(line) = self.0.find(is_written).transpose()? else { return Ok(None) };
        let numbers: Option<Vec<u32>> =
            line.split_whitespace().map(|word| word.parse().ok()).collect();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers.map(Some).with_context(|| format!("expected {names}, but read {}", quote(&line)))
    }

    fn turn(&mut self, size: Size) -> anyhow::Result<Option<(Position, View)>> {
        let Some([row, col]) = self.numbers("ROW COL")? else { return Ok(None) };
        let position = Position { row: row as usize, col: col as usize };
        ensure!(size.contains(position), "the position {row} {col} is outside the maze");
        let rows: Vec<String> = self.0.by_ref().take(size.rows()).collect::<Result<_, _>>()?;
        if rows.len() < size.rows() {
            return Ok(None);
        }
        let view = View::from_rows(&rows).filter(|view| view.size() == size);
        let cols = size.cols();
        Ok(Some((
            position,
            view.with_context(|| format!("a row of the view is not {cols} of # . T C ?"))?,
        )))
    }
}
