//! The moves of a game, at two bits each.

use crate::maze::Direction;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Path {
    packed: Vec<u8>,
    len: u32,
}

impl Path {
    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn push(&mut self, direction: Direction) {
        if self.len.is_multiple_of(4) {
            self.packed.push(0);
        }
        self.packed[self.len as usize / 4] |= (direction as u8) << (self.len % 4 * 2);
        self.len += 1;
    }

    pub fn heap_bytes(&self) -> usize {
        self.packed.capacity()
    }

    /// The moves made after `turn`.
    pub fn since(
        &self,
        turn: u32,
    ) -> impl DoubleEndedIterator<Item = Direction> + ExactSizeIterator {
        (turn..self.len)
            .map(|at| Direction::ALL[usize::from(self.packed[at as usize / 4] >> (at % 4 * 2) & 3)])
    }
}
