//! Random corridors, joined into one whole with no dead end.

use super::lattice::Lattice;
use crate::maze::random::Random;
use crate::maze::{CellSet, Direction, Position, Size};

const TURN_PERCENT: usize = 45;

pub(super) fn carve(size: Size, random: &mut Random) -> CellSet {
    let mut lattice = Lattice::new(size);
    let mut parts = Parts::new(lattice.tiles);
    for tile in random.shuffled(lattice.tiles.positions()) {
        if !lattice.is_taken(tile) {
            dig_corridor(&mut lattice, &mut parts, tile, random);
        }
    }
    join_parts(&mut lattice, parts, random);
    open_dead_ends(&mut lattice, random);
    lattice.floor
}

/// Digs until the corridor meets the border or a corridor, which may be itself.
fn dig_corridor(lattice: &mut Lattice, parts: &mut Parts, mut tile: Position, random: &mut Random) {
    lattice.take(tile);
    let mut heading = random.pick(Direction::ALL);
    while let Some(next) = lattice.tiles.step(tile, heading) {
        let has_met = lattice.is_taken(next);
        lattice.link(tile, next);
        parts.merge(next, tile);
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

fn join_parts(lattice: &mut Lattice, mut parts: Parts, random: &mut Random) {
    let tiles = lattice.tiles;
    let mut walls = Vec::with_capacity(2 * tiles.cells());
    for from in tiles.positions() {
        for direction in [Direction::Down, Direction::Right] {
            let Some(to) = tiles.step(from, direction) else { continue };
            if !lattice.is_linked(from, to) {
                walls.push((from, to));
            }
        }
    }
    for (from, to) in random.shuffled(walls) {
        if parts.count == 1 {
            return;
        }
        if parts.merge(from, to) {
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

/// The connected parts of the maze, as a union-find.
struct Parts {
    tiles: Size,
    /// Each tile points towards the tile that stands for its part.
    parents: Vec<usize>,
    count: usize,
}

impl Parts {
    fn new(tiles: Size) -> Self {
        Self { tiles, parents: (0..tiles.cells()).collect(), count: tiles.cells() }
    }

    #[inline]
    fn root(&mut self, tile: Position) -> usize {
        let mut index = self.tiles.index(tile);
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    /// Returns whether the two were apart.
    #[inline]
    fn merge(&mut self, a: Position, b: Position) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a] = b;
        self.count -= usize::from(a != b);
        a != b
    }
}
