//! A set of cells at one bit each.

use smallvec::{SmallVec, smallvec};

use super::{Position, Size};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CellSet {
    size: Size,
    /// A maze of the usual size fits inline. A batch of games then lies in one run of memory, which
    /// the processor fetches ahead.
    bits: SmallVec<[u8; 64]>,
}

impl CellSet {
    pub fn empty(size: Size) -> Self {
        Self { size, bits: smallvec![0; size.cells().div_ceil(8)] }
    }

    pub fn of(size: Size, positions: impl IntoIterator<Item = Position>) -> Self {
        let mut set = Self::empty(size);
        for position in positions {
            set.insert(position);
        }
        set
    }

    /// The inverse of [`Self::as_bytes`].
    pub fn from_bytes(size: Size, bytes: Vec<u8>) -> Option<Self> {
        (bytes.len() == size.cells().div_ceil(8)).then(|| Self { size, bits: bytes[..].into() })
    }

    /// The bits go row by row, with the lowest bit of a byte first. Databases hold this form, so it must never change.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bits
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn contains(&self, position: Position) -> bool {
        self.size.contains(position) && {
            let index = self.size.index(position);
            self.bits.as_slice()[index / 8] & (1 << (index % 8)) != 0
        }
    }

    /// Returns whether the cell is new to the set.
    #[inline]
    pub fn insert(&mut self, position: Position) -> bool {
        let index = self.size.index(position);
        let (byte, bit) = (&mut self.bits.as_mut_slice()[index / 8], 1 << (index % 8));
        let is_new = *byte & bit == 0;
        *byte |= bit;
        is_new
    }

    pub fn len(&self) -> usize {
        self.bits.iter().map(|byte| byte.count_ones() as usize).sum()
    }

    /// As `iter().nth(n)`, but it skips eight cells at a time.
    pub fn nth(&self, mut n: usize) -> Option<Position> {
        for (at, byte) in self.bits.iter().enumerate() {
            let Some(later) = n.checked_sub(byte.count_ones() as usize) else {
                let bit = (0..8).filter(|bit| byte >> bit & 1 == 1).nth(n)?;
                return Some(self.size.position(at * 8 + bit));
            };
            n = later;
        }
        None
    }

    pub fn iter(&self) -> impl Iterator<Item = Position> {
        self.size.positions().filter(|&position| self.contains(position))
    }
}
