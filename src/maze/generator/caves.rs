//! Noise, smoothed by a cellular automaton. The largest cavern is kept.

use crate::maze::random::Random;
use crate::maze::search::largest_area;
use crate::maze::{CellSet, Position, Size};

const ROCK_PERCENT: usize = 43;
const SMOOTHINGS: usize = 2;

pub(super) fn carve(size: Size, random: &mut Random) -> CellSet {
    let inside = || size.positions().filter(|&cell| !size.on_border(cell));
    let enough = inside().count() * 2 / 5;
    // Each try uses less rock. The loop ends, since a cavern with no rock is always large enough.
    let mut rock_percent = ROCK_PERCENT;
    loop {
        let mut floor = CellSet::of(size, inside().filter(|_| !random.chance(rock_percent)));
        for _ in 0..SMOOTHINGS {
            floor = CellSet::of(size, inside().filter(|&cell| is_mostly_open(&floor, cell)));
        }
        let cavern = largest_area(&floor);
        if cavern.iter().count() >= enough {
            return cavern;
        }
        rock_percent = rock_percent.saturating_sub(1);
    }
}

fn is_mostly_open(floor: &CellSet, cell: Position) -> bool {
    floor.size().square(cell, 1).filter(|&near| floor.contains(near)).count() >= 5
}
