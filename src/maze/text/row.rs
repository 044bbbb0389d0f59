//! A row of cells. Blanks are only counted, so a wide margin takes no memory.

use std::ops::Range;

use crate::maze::error::{MapError, Place};
use crate::maze::{Cell, Limits};

pub struct Row {
    pub line: usize,
    /// The cells that are written out. Each other index is a blank: margin or floor.
    pub marks: Vec<Mark>,
    /// The number of cells, counting both marks and blanks.
    pub len: usize,
    /// Whether its blanks were typed one by one, so that it is a row even with no mark.
    pub is_typed: bool,
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub cell: Cell,
    pub index: usize,
    pub place: Place,
}

impl Row {
    pub fn empty(line: usize) -> Self {
        Self { line, marks: Vec::new(), len: 0, is_typed: false }
    }

    /// Adds a cell, or a blank for `None`.
    pub fn push(
        &mut self,
        cell: Option<Cell>,
        place: Place,
        limits: Limits,
    ) -> Result<(), MapError> {
        if let Some(cell) = cell {
            let max = limits.max_side();
            if self.marks.len() == max {
                return Err(limits.too_large(place, &format!("the row has over {max} cells")));
            }
            self.marks.push(Mark { cell, index: self.len, place });
        }
        self.len += 1;
        Ok(())
    }

    pub fn is_blank(&self) -> bool {
        self.marks.is_empty() && !self.is_typed
    }

    /// The indices from the first mark to the last.
    pub fn span(&self) -> Option<Range<usize>> {
        Some(self.marks.first()?.index..self.marks.last()?.index + 1)
    }

    /// Where a cell stands in the text, or would if the row were that long.
    pub fn place(&self, index: usize) -> Place {
        match self.marks.iter().rfind(|mark| mark.index <= index) {
            Some(mark) => Place { column: mark.place.column + index - mark.index, ..mark.place },
            None => Place { line: self.line, column: index + 1 },
        }
    }
}
