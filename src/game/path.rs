//! The moves of a game, at two bits each.

use crate::maze::Direction;

const MOVES_PER_WORD: u32 = u64::BITS / 2;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Path {
    full_words: Vec<u64>,
    /// The latest moves are kept outside the vector, so that most moves do not touch the heap.
    last_word: u64,
    len: u32,
}

impl Path {
    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn push(&mut self, direction: Direction) {
        self.last_word |= (direction as u64) << (self.len % MOVES_PER_WORD * 2);
        self.len += 1;
        if self.len.is_multiple_of(MOVES_PER_WORD) {
            self.full_words.push(std::mem::take(&mut self.last_word));
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.full_words.capacity() * size_of::<u64>()
    }

    /// The moves made after `turn`.
    pub fn since(
        &self,
        turn: u32,
    ) -> impl DoubleEndedIterator<Item = Direction> + ExactSizeIterator {
        (turn..self.len).map(|at| {
            let word = self.full_words.get((at / MOVES_PER_WORD) as usize);
            let bits = word.unwrap_or(&self.last_word) >> (at % MOVES_PER_WORD * 2) & 3;
            Direction::ALL[bits as usize]
        })
    }
}
