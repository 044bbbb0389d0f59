//! Tiles on the odd rows and columns of a maze, with a wall or a passage between neighbours.
//! An even side leaves one spare line of wall, at the bottom or the right.

use crate::maze::{CellSet, Position, Size};

pub(super) struct Lattice {
    pub tiles: Size,
    pub floor: CellSet,
}

impl Lattice {
    pub fn new(size: Size) -> Self {
        let tiles = Size::new((size.rows() - 1) / 2, (size.cols() - 1) / 2);
        Self { tiles: tiles.expect("a side is at least 7"), floor: CellSet::empty(size) }
    }

    #[inline]
    pub fn take(&mut self, tile: Position) {
        self.floor.insert(between(tile, tile));
    }

    #[inline]
    pub fn is_taken(&self, tile: Position) -> bool {
        self.floor.contains(between(tile, tile))
    }

    #[inline]
    pub fn link(&mut self, from: Position, to: Position) {
        self.take(from);
        self.take(to);
        self.floor.insert(between(from, to));
    }

    #[inline]
    pub fn is_linked(&self, from: Position, to: Position) -> bool {
        self.floor.contains(between(from, to))
    }

    /// How many neighbours the tile is linked to.
    #[inline]
    pub fn passages(&self, tile: Position) -> usize {
        let Position { row, col } = between(tile, tile);
        let sides = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
        sides.into_iter().filter(|&(row, col)| self.floor.contains(Position { row, col })).count()
    }

    pub fn neighbours(&self, tile: Position) -> impl Iterator<Item = Position> + use<> {
        self.tiles.neighbours(tile).map(|(_, neighbour)| neighbour)
    }
}

/// The maze cell halfway between two tiles.
fn between(a: Position, b: Position) -> Position {
    Position { row: a.row + b.row + 1, col: a.col + b.col + 1 }
}
