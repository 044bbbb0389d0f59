//! The maze drawn for a model: with rulers, and a space between cells so that each is a token.

use std::ops::RangeInclusive;

use crate::game::{Observation, View};
use crate::maze::{Cell, CellSet, Position};
use crate::util::named::named_enum;

named_enum! {
    /// How much of the maze a picture shows.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum ViewMode as "view" {
        /// Every cell that was ever scanned.
        #[default]
        Map = "map",
        /// Only the cells that the latest moves scanned, so the model must remember the rest.
        Scan = "scan",
    }
}

pub(super) const PLAYER: char = '@';
pub(super) const VISITED: char = 'o';
/// A maze with a longer side is drawn only as far as it is scanned.
const MAX_WHOLE_SIDE: usize = 40;

struct Frame {
    rows: RangeInclusive<usize>,
    cols: RangeInclusive<usize>,
}

/// `moves` is how many moves the model has just played. With none, a scan shows the square around the player.
pub(super) fn draw(seen: &Observation, view: ViewMode, moves: usize) -> String {
    let size = seen.rules().size;
    match view {
        ViewMode::Map => {
            let is_small = size.rows().max(size.cols()) <= MAX_WHOLE_SIDE;
            let shown = size.positions().filter(|&at| is_small || seen.view().cell(at).is_some());
            Frame::around(seen.position(), shown).draw(|at| symbol(seen, at))
        }
        ViewMode::Scan => {
            let radius = seen.rules().scan_radius as usize;
            let stops = latest_stops(seen, moves);
            let cells = || stops.iter().flat_map(|&stop| size.square(stop, radius));
            let scanned = CellSet::of(size, cells());
            Frame::around(seen.position(), cells())
                .draw(|at| if scanned.contains(at) { symbol(seen, at) } else { View::FOG })
        }
    }
}

/// Where the player stood after each of the latest moves. Only the last of them can have hit a wall.
fn latest_stops(seen: &Observation, moves: usize) -> Vec<Position> {
    let size = seen.rules().size;
    let later_moves = seen.path().since(0).rev().take(moves.saturating_sub(1));
    let earlier = later_moves.skip(seen.bumped().into()).scan(seen.position(), |at, direction| {
        *at = size.step(*at, direction.opposite())?;
        Some(*at)
    });
    let mut stops: Vec<_> = earlier.chain([seen.position()]).collect();
    stops.sort_unstable();
    stops.dedup();
    stops
}

fn symbol(seen: &Observation, at: Position) -> char {
    match seen.view().cell(at) {
        _ if at == seen.position() => PLAYER,
        Some(Cell::Floor) if seen.has_visited(at) => VISITED,
        cell => cell.map_or(View::FOG, Cell::symbol),
    }
}

impl Frame {
    fn around(first: Position, others: impl Iterator<Item = Position>) -> Self {
        let (mut least, mut most) = (first, first);
        for Position { row, col } in others {
            least = Position { row: least.row.min(row), col: least.col.min(col) };
            most = Position { row: most.row.max(row), col: most.col.max(col) };
        }
        Self { rows: least.row..=most.row, cols: least.col..=most.col }
    }

    /// A column's number is written downwards, a digit a line.
    fn draw(&self, symbol: impl Fn(Position) -> char) -> String {
        let digits = |number: usize| number.max(1).ilog10() + 1;
        let margin = digits(*self.rows.end()) as usize;
        let line = |label: &str, cell: &dyn Fn(usize) -> char| {
            let mut line = format!("{label:>margin$}");
            line.extend(self.cols.clone().flat_map(|col| [' ', cell(col)]));
            line
        };
        let rulers = (0..digits(*self.cols.end())).rev().map(|place| {
            line("", &|col| char::from(b'0' + (col / 10_usize.pow(place) % 10) as u8))
        });
        let rows = self
            .rows
            .clone()
            .map(|row| line(&row.to_string(), &|col| symbol(Position { row, col })));
        rulers.chain(rows).collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::{ViewMode, draw};
    use crate::game::{Game, Options, Walls, parse_moves};
    use crate::maze::Map;

    /// Plays the calls on a map, and compares the picture of the last.
    #[track_caller]
    fn check(map: &str, view: ViewMode, calls: &[&str], expected: &[&str]) {
        let options = Options { scan_radius: Some(1), walls: Walls::Block, ..Options::default() };
        let mut game = Game::new(&Map::read(map).unwrap(), options).unwrap();
        let played = calls.iter().map(|call| game.play_batch(&parse_moves(call, 999).unwrap()));
        let played = played.fold(0, |_, latest| latest);
        assert_eq!(draw(game.observation(), view, played), expected.join("\n"));
    }

    const BEND: &str = "4 12 99\nT..........#\n##########.#\n##########.#\n##########C#";

    #[test]
    fn the_map_has_rulers_the_player_and_its_trail() {
        let expected = [
            "  0 0 0 0 0 0 0 0 0 0 1 1",
            "  0 1 2 3 4 5 6 7 8 9 0 1",
            "0 T o @ . ? ? ? ? ? ? ? ?",
            "1 # # # # ? ? ? ? ? ? ? ?",
            "2 ? ? ? ? ? ? ? ? ? ? ? ?",
            "3 ? ? ? ? ? ? ? ? ? ? ? ?",
        ];
        check(BEND, ViewMode::Map, &["R", "R"], &expected);
    }

    #[test]
    fn a_scan_has_what_the_calls_own_moves_scanned() {
        let rulers = ["  0 0 0 1 1", "  7 8 9 0 1"];
        let rows = ["0 o o o o #", "1 # # # o #", "2 ? ? # @ #", "3 ? ? # C #"];
        let expected = [&rulers[..], &rows].concat();
        check(BEND, ViewMode::Scan, &["R7", "R3 D2"], &expected);
        check(BEND, ViewMode::Scan, &["R7", "R3 D2 L U"], &expected);
    }

    #[test]
    fn a_scan_after_a_bump_or_no_move_is_one_square() {
        let expected = ["  2 3 4", "0 o @ .", "1 # # #"];
        check(BEND, ViewMode::Scan, &["R3", "D"], &expected);
        check(BEND, ViewMode::Scan, &["R3", ""], &expected);
    }

    #[test]
    fn a_large_maze_is_drawn_as_far_as_it_is_scanned() {
        let map = format!("1 102 99\n{}T.C", "#".repeat(99));
        let expected = ["  0 0 1 1", "  9 9 0 0", "  8 9 0 1", "0 # T @ C"];
        check(&map, ViewMode::Map, &["R"], &expected);
    }
}
