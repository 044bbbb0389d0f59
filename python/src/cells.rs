//! What the player knows of the cells, as the numbers that Python sees.

use std::array::from_fn;
use std::sync::LazyLock;

use labyrinth::game::Observation;
use labyrinth::maze::Cell;

const FOG: u8 = 0;
pub const WALL: u8 = 1;
pub const FLOOR: u8 = 2;
pub const START: u8 = 3;
pub const CONTROL_ROOM: u8 = 4;
// These two appear in rendered pictures, and never in observations.
const VISITED: u8 = 5;
const PLAYER: u8 = 6;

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
