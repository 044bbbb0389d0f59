//! What the player knows of the cells, as the numbers that Python sees.

use std::array::from_fn;
use std::hint::black_box;
use std::sync::LazyLock;

use labyrinth::game::Observation;
use labyrinth::maze::{Cell, Direction, Position};

const FOG: u8 = 0;
const WALL: u8 = 1;
const FLOOR: u8 = 2;
const START: u8 = 3;
const CONTROL_ROOM: u8 = 4;
/// Only in pictures, as is the next.
const VISITED: u8 = 5;
const PLAYER: u8 = 6;

const WALL_SYMBOL: u8 = Cell::Wall.symbol() as u8;

/// Turns a view's symbols into numbers. A sum, unlike a `match`, is worked out 16 cells at a time.
pub fn encode(symbols: &mut [u8]) {
    for symbol in symbols {
        let when = |cell: Cell, code: u8| u8::from(*symbol == cell.symbol() as u8) * code;
        *symbol = FOG
            + when(Cell::Wall, WALL)
            + when(Cell::Floor, FLOOR)
            + when(Cell::Start, START)
            + when(Cell::ControlRoom, CONTROL_ROOM);
    }
}

/// Writes the symbols of the square around the player, with wall outside the grid.
#[inline]
pub fn write_scan(seen: &Observation, scan: &mut [u8]) {
    // With the usual radius as a constant, a row is two instructions instead of a call.
    match seen.rules().scan_radius {
        2 => write_square(seen, 2, scan),
        radius => write_square(seen, radius as usize, scan),
    }
}

#[inline(always)]
fn write_square(seen: &Observation, radius: usize, scan: &mut [u8]) {
    let (symbols, size) = (seen.view().as_bytes(), seen.view().size());
    let (Position { row, col }, side) = (seen.position(), 2 * radius + 1);
    let is_within_cols = col >= radius && col + radius < size.cols();
    for down in 0..side {
        let line = &mut scan[down * side..][..side];
        // Above and left of the grid wrap round to numbers that are too large.
        let row = (row + down).wrapping_sub(radius);
        if row >= size.rows() {
            line.fill(WALL_SYMBOL);
            continue;
        }
        let whole = &symbols[row * size.cols()..][..size.cols()];
        if is_within_cols {
            line.copy_from_slice(&whole[col - radius..][..side]);
        } else {
            for (right, cell) in line.iter_mut().enumerate() {
                *cell = *whole.get((col + right).wrapping_sub(radius)).unwrap_or(&WALL_SYMBOL);
            }
        }
    }
}

/// Writes 1 for each visited cell, and 0 for the others.
pub fn write_visited(seen: &Observation, cells: &mut [u8]) {
    static BYTES: LazyLock<[[u8; 8]; 256]> =
        LazyLock::new(|| from_fn(|byte| from_fn(|bit| (byte >> bit & 1) as u8)));
    let (table, bits) = (&*BYTES, seen.visited_bits());
    let (eights, rest) = cells.as_chunks_mut();
    for (eight, &byte) in eights.iter_mut().zip(bits) {
        *eight = table[usize::from(byte)];
    }
    if let Some(&byte) = bits.get(eights.len()) {
        rest.copy_from_slice(&table[usize::from(byte)][..rest.len()]);
    }
}

/// 1 for each action that leads to no wall.
#[inline(always)]
pub fn action_mask(seen: &Observation) -> [i8; 4] {
    let (symbols, size) = (seen.view().as_bytes(), seen.view().size());
    let open = |direction| match size.step(seen.position(), direction) {
        Some(to) => i8::from(symbols[to.row * size.cols() + to.col] != WALL_SYMBOL),
        None => 0,
    };
    [open(Direction::Up), open(Direction::Down), open(Direction::Left), open(Direction::Right)]
}

/// Reads the memory that the next step will need. Done for many games in a row, the waits for
/// that memory overlap.
#[inline]
pub fn prefetch(seen: &Observation) {
    let (symbols, cols) = (seen.view().as_bytes(), seen.view().size().cols());
    let at = seen.position().row * cols + seen.position().col;
    let in_row =
        |row: usize| symbols[(at + row * cols).saturating_sub(2 * cols).min(symbols.len() - 1)];
    black_box((0..5).map(in_row).fold(seen.visited_bits()[at / 8], |all, byte| all ^ byte));
}

/// All that is known, row by row, with the player and its trail.
pub fn picture(seen: &Observation) -> Vec<u8> {
    let mut tiles = seen.view().as_bytes().to_vec();
    encode(&mut tiles);
    for (tile, at) in tiles.iter_mut().zip(seen.view().size().positions()) {
        if at == seen.position() {
            *tile = PLAYER;
        } else if *tile == FLOOR && seen.has_visited(at) {
            *tile = VISITED;
        }
    }
    tiles
}
