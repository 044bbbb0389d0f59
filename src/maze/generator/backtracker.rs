//! A random depth-first walk, which leaves a tree.

use super::{Dice, lattice::Lattice};
use crate::maze::{CellSet, Size};

pub(super) fn carve(size: Size, dice: &mut Dice) -> CellSet {
    let mut lattice = Lattice::new(size);
    let mut trail = vec![lattice.tiles.position(dice.below(lattice.tiles.cells()))];
    while let Some(&tile) = trail.last() {
        let free: Vec<_> = lattice.neighbours(tile).filter(|&to| !lattice.is_taken(to)).collect();
        if free.is_empty() {
            trail.pop();
        } else {
            let next = dice.pick(&free);
            lattice.link(tile, next);
            trail.push(next);
        }
    }
    lattice.floor
}
