//! Random corridors, joined into one whole with no dead end.

use super::lattice::Lattice;
use crate::maze::random::Random;
use crate::maze::{CellSet, Direction, Position, Size};

const TURN_PERCENT: usize = 45;

pub(super) fn carve(size: Size, random: &mut Random) -> CellSet {
    let mut lattice = Lattice::new(size);
    for tile in random.shuffled(lattice.tiles.positions()) {
        if !lattice.is_taken(tile) {
            dig_corridor(&mut lattice, tile, random);
        }
    }
    join_parts(&mut lattice, random);
    open_dead_ends(&mut lattice, random);
    lattice.floor
}

/// Digs until the corridor meets the border or a corridor, which may be itself.
fn dig_corridor(lattice: &mut Lattice, mut tile: Position, random: &mut Random) {
    lattice.take(tile);
    let mut heading = random.pick(Direction::ALL);
    while let Some(next) = lattice.tiles.step(tile, heading) {
        let has_met = lattice.is_taken(next);
        lattice.link(tile, next);
        if has_met {
            return;
        }
        tile = next;
        if random.chance(TURN_PERCENT) {
            heading = random.pick(&match heading {
                Direction::Up | Direction::Down => [Direction::Left, Direction::Right],
                Direction::Left | Direction::Right => [Direction::Up, Direction::Down],
            });
        }
    }
}

fn join_parts(lattice: &mut Lattice, random: &mut Random) {
    let tiles = lattice.tiles;
    let mut parts = UnionFind((0..tiles.cells()).collect());
    let mut walls = Vec::with_capacity(2 * tiles.cells());
    for from in tiles.positions() {
        for direction in [Direction::Down, Direction::Right] {
            let Some(to) = tiles.step(from, direction) else { continue };
            if lattice.is_linked(from, to) {
                parts.merge(tiles.index(from), tiles.index(to));
            } else {
                walls.push((from, to));
            }
        }
    }
    for (from, to) in random.shuffled(walls) {
        if parts.merge(tiles.index(from), tiles.index(to)) {
            lattice.link(from, to);
        }
    }
}

fn open_dead_ends(lattice: &mut Lattice, random: &mut Random) {
    for tile in random.shuffled(lattice.tiles.positions()) {
        if lattice.passages(tile) == 1 {
            let shut: Vec<_> =
                lattice.neighbours(tile).filter(|&to| !lattice.is_linked(tile, to)).collect();
            lattice.link(tile, random.pick(&shut));
        }
    }
}

/// Union-find: each tile points towards the tile that stands for its part.
struct UnionFind(Vec<usize>);

impl UnionFind {
    fn root(&mut self, mut tile: usize) -> usize {
        while self.0[tile] != tile {
            self.0[tile] = self.0[self.0[tile]];
            tile = self.0[tile];
        }
        tile
    }

    /// Returns whether the two were apart.
    #[inline]
    fn merge(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a] = b;
        a != b
    }
}
