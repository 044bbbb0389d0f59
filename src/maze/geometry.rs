//! Positions, directions and the bounds they live in.

use std::ops::Range;

use crate::util::named::named_enum;

named_enum! {
    /// One move.
    pub enum Direction as "direction" {
        /// Row − 1.
        Up = "UP",
        /// Row + 1.
        Down = "DOWN",
        /// Column − 1.
        Left = "LEFT",
        /// Column + 1.
        Right = "RIGHT",
    }
}

impl Direction {
    /// The move that undoes this one.
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The change of row and of column. A `match` would be a jump that random moves mispredict.
    #[inline]
    fn offset(self) -> (isize, isize) {
        const OFFSETS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        OFFSETS[self as usize]
    }
}

/// The place of a cell. Row 0, column 0 is the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Counted from the top.
    pub row: usize,
    /// Counted from the left.
    pub col: usize,
}

impl Position {
    /// The place next to this one. Above and left of the grid, it wraps round to a far place that
    /// is outside every grid.
    #[inline]
    pub(crate) fn beside(self, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        Self { row: self.row.wrapping_add_signed(down), col: self.col.wrapping_add_signed(right) }
    }
}

/// The sides of a grid, each from 1 to 1,024 cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u16,
    cols: u16,
}

impl Size {
    pub(crate) const MAX_SIDE: usize = 1024;

    /// Returns `None` if a side is out of range.
    pub fn new(rows: usize, cols: usize) -> Option<Self> {
        let side = |cells| (1..=Self::MAX_SIDE).contains(&cells).then_some(cells as u16);
        Some(Self { rows: side(rows)?, cols: side(cols)? })
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The width.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// Where a move from `from` leads, or `None` if that is off the grid.
    #[inline]
    pub fn step(self, from: Position, direction: Direction) -> Option<Position> {
        let (down, right) = direction.offset();
        let (row, col) = (from.row.checked_add_signed(down)?, from.col.checked_add_signed(right)?);
        Some(Position { row, col }).filter(|&to| self.contains(to))
    }

    /// Every position, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        rectangle(0..self.rows(), 0..self.cols())
    }

    pub(crate) fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    pub(crate) fn contains(self, position: Position) -> bool {
        position.row < self.rows() && position.col < self.cols()
    }

    pub(crate) fn on_border(self, Position { row, col }: Position) -> bool {
        row == 0 || col == 0 || row + 1 == self.rows() || col + 1 == self.cols()
    }

    pub(crate) fn index(self, position: Position) -> usize {
        position.row * self.cols() + position.col
    }

    pub(crate) fn position(self, index: usize) -> Position {
        Position { row: index / self.cols(), col: index % self.cols() }
    }

    pub(crate) fn neighbours(self, of: Position) -> impl Iterator<Item = (Direction, Position)> {
        Direction::ALL.iter().filter_map(move |&way| Some((way, self.step(of, way)?)))
    }

    /// The rows and the columns within `radius` of `centre` that lie on the grid.
    pub(crate) fn spans(self, centre: Position, radius: usize) -> (Range<usize>, Range<usize>) {
        let span = |at: usize, side: usize| at.saturating_sub(radius)..side.min(at + radius + 1);
        (span(centre.row, self.rows()), span(centre.col, self.cols()))
    }

    pub(crate) fn square(self, centre: Position, radius: usize) -> impl Iterator<Item = Position> {
        let (rows, cols) = self.spans(centre, radius);
        rectangle(rows, cols)
    }

    /// The side of [`Self::square`] that faces `direction`: all that a step that way adds to it.
    pub(crate) fn leading_edge(
        self,
        centre: Position,
        radius: usize,
        direction: Direction,
    ) -> impl Iterator<Item = Position> {
        let (mut rows, mut cols) = self.spans(centre, radius);
        match direction {
            Direction::Up => rows.end = rows.start + 1,
            Direction::Down => rows.start = rows.end - 1,
            Direction::Left => cols.end = cols.start + 1,
            Direction::Right => cols.start = cols.end - 1,
        }
        rectangle(rows, cols)
    }
}

pub(super) fn rectangle(rows: Range<usize>, cols: Range<usize>) -> impl Iterator<Item = Position> {
    rows.flat_map(move |row| cols.clone().map(move |col| Position { row, col }))
}
