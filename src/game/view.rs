//! The part of the maze that the player has seen. The rest is under fog.

use std::hint::select_unpredictable;

use crate::maze::{Cell, Position, Size};

/// The maze as far as it has been scanned.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct View {
    size: Size,
    /// The cells are kept as text, because most moves do nothing with a view but send it.
    symbols: Box<[u8]>,
}

impl View {
    pub(crate) const FOG: char = '?';

    pub(crate) fn fogged(size: Size) -> Self {
        Self { size, symbols: vec![Self::FOG as u8; size.cells()].into() }
    }

    /// The inverse of [`Self::rows`].
    pub(crate) fn from_rows(rows: &[String]) -> Option<Self> {
        let size = Size::new(rows.len(), rows.first()?.trim_end().len())?;
        let is_symbol = |symbol| symbol == Self::FOG || Cell::from_symbol(symbol).is_some();
        let rows = rows.iter().map(|row| row.trim_end());
        let is_sound =
            rows.clone().all(|row| row.len() == size.cols() && row.chars().all(is_symbol));
        is_sound.then(|| Self { size, symbols: rows.flat_map(str::bytes).collect() })
    }

    /// The size of the maze.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell at `position`, or `None` under fog. Outside the grid is wall.
    pub fn cell(&self, position: Position) -> Option<Cell> {
        if !self.size.contains(position) {
            return Some(Cell::Wall);
        }
        Cell::from_symbol(self.symbols[self.size.index(position)].into())
    }

    pub(crate) fn cell_or_wall(&self, position: Position) -> Cell {
        self.cell(position).unwrap_or(Cell::Wall)
    }

    /// Whether the cell has been scanned and can be walked on.
    pub(crate) fn is_open(&self, position: Position) -> bool {
        self.cell_or_wall(position) != Cell::Wall
    }

    /// Where `C` is, if it has been scanned.
    pub(crate) fn control_room(&self) -> Option<Position> {
        let is_room = |&symbol: &u8| char::from(symbol) == Cell::ControlRoom.symbol();
        Some(self.size.position(self.symbols.iter().position(is_room)?))
    }

    /// The rows as text, with `?` for fog.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        let text = str::from_utf8(&self.symbols).expect("symbols are ASCII");
        let cols = self.size.cols();
        (0..self.size.rows()).map(move |row| &text[row * cols..][..cols])
    }

    /// The same symbols as [`Self::rows`], a byte for each cell, row by row.
    pub fn as_bytes(&self) -> &[u8] {
        &self.symbols
    }

    /// Lifts the fog from `area`, and returns whether there was any.
    pub(crate) fn scan(
        &mut self,
        area: impl Iterator<Item = Position>,
        look: impl Fn(Position) -> Cell,
    ) -> bool {
        let mut saw_news = false;
        area.for_each(|position| {
            let symbol = &mut self.symbols[self.size.index(position)];
            let is_fog = *symbol == Self::FOG as u8;
            *symbol = select_unpredictable(is_fog, look(position).symbol() as u8, *symbol);
            saw_news |= is_fog;
        });
        saw_news
    }
}
