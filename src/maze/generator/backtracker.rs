//! A random depth-first walk, which leaves a tree.

use super::lattice::Lattice;
use crate::maze::random::Random;
use crate::maze::{CellSet, Size};

pub(super) fn carve(size: Size, random: &mut Random) -> CellSet {
    let mut lattice = Lattice::new(size);
    let mut trail = vec![lattice.tiles.position(random.below(lattice.tiles.cells()))];
    let mut free = Vec::new();
    while let Some(&tile) = trail.last() {
        free.clear();
        free.extend(lattice.neighbours(tile).filter(|&to| !lattice.is_taken(to)));
        if free.is_empty() {
            trail.pop();
        } else {
            let next = random.pick(&free);
            lattice.link(tile, next);
            trail.push(next);
        }
    }
    lattice.floor
}
