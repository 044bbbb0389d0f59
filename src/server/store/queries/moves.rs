//! Moves as stored: a letter each, in chunks, so that a late move rewrites no more than an early one.

use crate::maze::Direction;
use crate::server::store::sql::damaged;
use crate::server::store::{Change, Result};

pub const CHUNK: u32 = 256;

pub fn to_letters(directions: &[Direction]) -> String {
    directions.iter().map(|direction| &direction.name()[..1]).collect()
}

pub fn from_letters(letters: &[u8]) -> Result<Vec<Direction>> {
    let named = |letter| Direction::ALL.iter().find(|each| each.name().as_bytes()[0] == letter);
    letters.iter().map(|&letter| named(letter).copied().ok_or_else(|| damaged("move"))).collect()
}

/// Each chunk that the change adds to, with the letters to add.
pub fn chunks(change: &Change) -> Vec<(i64, String)> {
    let room = (CHUNK - change.base_turn % CHUNK) as usize;
    let (first, rest) = change.directions.split_at(room.min(change.directions.len()));
    let parts =
        [first].into_iter().filter(|part| !part.is_empty()).chain(rest.chunks(CHUNK as usize));
    (i64::from(change.base_turn / CHUNK)..).zip(parts.map(to_letters)).collect()
}
