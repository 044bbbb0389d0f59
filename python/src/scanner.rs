//! The square around the player, from a form of the maze that is quick to read.

use std::hint::black_box;

use labyrinth::maze::{Cell, Maze, Position};

use crate::cells::{CONTROL_ROOM, FLOOR, START, WALL};

const USUAL_SIDE: usize = 5;

/// Holds the maze as Python's numbers, and gives out only what a scan reaches.
///
/// The maze has a border of wall as wide as the scan's radius. That spares the tests for the edge,
/// which the processor would often mispredict.
#[derive(Clone)]
pub struct Scanner {
    cells: Box<[u8]>,
    /// The length of a row, with its border.
    stride: u16,
    radius: u16,
}

impl Scanner {
    pub fn new(maze: &Maze, radius: usize) -> Self {
        let (rows, cols) = (maze.size().rows(), maze.size().cols());
        let stride = cols + 2 * radius;
        let mut cells = vec![WALL; (rows + 2 * radius) * stride];
        let index = |at: Position| (at.row + radius) * stride + at.col + radius;
        for row in 0..rows {
            let line = &mut cells[index(Position { row, col: 0 })..][..cols];
            for (col, cell) in line.iter_mut().enumerate() {
                *cell = if maze.cell(Position { row, col }) == Cell::Wall { WALL } else { FLOOR };
            }
        }
        cells[index(maze.start())] = START;
        if let Some(room) = maze.control_room() {
            cells[index(room)] = CONTROL_ROOM;
        }
        Self { cells: cells.into(), stride: stride as u16, radius: radius as u16 }
    }

    /// Writes the square around `at` row by row, and returns its [`Self::action_mask`].
    #[inline(always)]
    pub fn write_scan(&self, at: Position, scan: &mut [u8]) -> [i8; 4] {
        // With the side as a constant, a row takes a few instructions instead of a call.
        match self.side() {
            USUAL_SIDE => self.write_square(at, USUAL_SIDE, scan),
            side => self.write_square(at, side, scan),
        }
    }

    /// 1 for each action that leads to no wall.
    pub fn action_mask(&self, at: Position) -> [i8; 4] {
        open_moves(self.square(at, self.side()), self.stride.into())
    }

    /// Reads the memory that the next scan will need. When that is done for many games in a row,
    /// the waits for it overlap.
    #[inline]
    pub fn prefetch(&self, at: Position) {
        let square = self.square(at, self.side());
        black_box(square[0] ^ square[square.len() / 2] ^ square[square.len() - 1]);
    }

    fn side(&self) -> usize {
        2 * usize::from(self.radius) + 1
    }

    /// The cells from the top left of the square around `at` to its bottom right.
    #[inline(always)]
    fn square(&self, at: Position, side: usize) -> &[u8] {
        let stride = usize::from(self.stride);
        &self.cells[at.row * stride + at.col..][..(side - 1) * stride + side]
    }

    #[inline(always)]
    fn write_square(&self, at: Position, side: usize, scan: &mut [u8]) -> [i8; 4] {
        let (square, scan) = (self.square(at, side), &mut scan[..side * side]);
        for (row, line) in scan.chunks_exact_mut(side).enumerate() {
            line.copy_from_slice(&square[row * usize::from(self.stride)..][..side]);
        }
        open_moves(scan, side)
    }
}

/// The player stands in the middle of `square`, whose rows begin `stride` cells apart.
#[inline(always)]
fn open_moves(square: &[u8], stride: usize) -> [i8; 4] {
    let (middle, open) = (square.len() / 2, |index: usize| i8::from(square[index] != WALL));
    [open(middle - stride), open(middle + stride), open(middle - 1), open(middle + 1)]
}
