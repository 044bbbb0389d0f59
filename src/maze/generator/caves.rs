//! Noise, smoothed by a cellular automaton. The largest cavern is kept.

use super::Dice;
use crate::maze::{CellSet, Flood, Position, Size};

const ROCK_PERCENT: usize = 43;
const SMOOTHINGS: usize = 2;

pub(super) fn carve(size: Size, dice: &mut Dice) -> CellSet {
    let inside = || size.positions().filter(|&cell| !size.on_border(cell));
    let enough = inside().count() * 2 / 5;
    // Each try has less rock, and with none the cavern is always large enough.
    let mut rock_percent = ROCK_PERCENT;
    loop {
        let mut floor = CellSet::of(size, inside().filter(|_| !dice.chance(rock_percent)));
        for _ in 0..SMOOTHINGS {
            floor = CellSet::of(size, inside().filter(|&cell| is_mostly_open(&floor, cell)));
        }
        let cavern = largest_cavern(&floor, enough);
        if let Some(cavern) = cavern {
            return CellSet::of(size, cavern.reached().iter().copied());
        }
        rock_percent = rock_percent.saturating_sub(1);
    }
}

fn is_mostly_open(floor: &CellSet, cell: Position) -> bool {
    floor.size().square(cell, 1).filter(|&near| floor.contains(near)).count() >= 5
}

/// The largest connected part of the floor, if it has at least `enough` cells.
fn largest_cavern(floor: &CellSet, enough: usize) -> Option<Flood> {
    let mut seen = CellSet::empty(floor.size());
    let mut unseen = floor.iter().count();
    let mut largest = None;
    let mut to_beat = enough;
    for cell in floor.iter() {
        if unseen < to_beat {
            break;
        }
        if seen.contains(cell) {
            continue;
        }
        let cavern = Flood::new(floor.size(), cell, |near| floor.contains(near));
        unseen -= cavern.reached().iter().filter(|&&each| seen.insert(each)).count();
        if cavern.reached().len() >= to_beat {
            to_beat = cavern.reached().len() + 1;
            largest = Some(cavern);
        }
    }
    largest
}
