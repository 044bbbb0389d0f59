//! One hall, divided again and again by walls with doors in them. Walls stand on even lines and
//! doors on odd ones, so a later wall never blocks an earlier door.

use std::ops::Range;

use crate::maze::geometry::rectangle;
use crate::maze::random::Random;
use crate::maze::{CellSet, Position, Size};

const MIN_ROOM_SIDE: usize = 3;
const SMALL_ROOM: usize = 24;
const LARGE_ROOM: usize = 60;
const SECOND_DOOR_PERCENT: usize = 50;

pub(super) fn carve(size: Size, random: &mut Random) -> CellSet {
    let mut floor = CellSet::empty(size);
    let mut areas = vec![(1..size.rows() - 1, 1..size.cols() - 1)];
    while let Some((rows, cols)) = areas.pop() {
        let is_tall = rows.len() > cols.len();
        let (long, short) = if is_tall { (&rows, &cols) } else { (&cols, &rows) };
        let largest = SMALL_ROOM + random.below(LARGE_ROOM - SMALL_ROOM);
        let lines = wall_lines(long);
        if lines.is_empty() || rows.len() * cols.len() <= largest {
            for cell in rectangle(rows, cols) {
                floor.insert(cell);
            }
            continue;
        }
        let wall = random.pick(&lines);
        for door in doors(short, random) {
            let (row, col) = if is_tall { (wall, door) } else { (door, wall) };
            floor.insert(Position { row, col });
        }
        for half in [long.start..wall, wall + 1..long.end] {
            areas.push(if is_tall { (half, short.clone()) } else { (short.clone(), half) });
        }
    }
    floor
}

fn wall_lines(span: &Range<usize>) -> Vec<usize> {
    (span.start + MIN_ROOM_SIDE..span.end.saturating_sub(MIN_ROOM_SIDE)).step_by(2).collect()
}

fn doors(wall: &Range<usize>, random: &mut Random) -> Vec<usize> {
    let places: Vec<usize> = wall.clone().step_by(2).collect();
    let count = 1 + wall.len() / 16 + usize::from(random.chance(SECOND_DOOR_PERCENT));
    (0..count).map(|_| random.pick(&places)).collect()
}
