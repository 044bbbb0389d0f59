//! The maze itself.

use std::hint::select_unpredictable;

use super::{CellSet, Direction, Flood, Position, Size};

/// What a cell holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// `#`
    Wall,
    /// `.`
    Floor,
    /// `T`
    Start,
    /// `C`
    ControlRoom,
}

impl Cell {
    /// The character that stands for the cell in maps and views.
    pub const fn symbol(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Start => 'T',
            Self::ControlRoom => 'C',
        }
    }

    pub(crate) const fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '#' => Some(Self::Wall),
            '.' => Some(Self::Floor),
            'T' => Some(Self::Start),
            'C' => Some(Self::ControlRoom),
            _ => None,
        }
    }
}

/// A grid of wall and floor, with one start and at most one control room.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Maze {
    floor: CellSet,
    start: Position,
    control_room: Option<Position>,
}

impl Maze {
    /// Returns `None` unless the start and the control room are different cells of the floor.
    pub(crate) fn new(
        floor: CellSet,
        start: Position,
        control_room: Option<Position>,
    ) -> Option<Self> {
        let is_valid = floor.contains(start)
            && control_room.is_none_or(|room| room != start && floor.contains(room));
        is_valid.then_some(Self { floor, start, control_room })
    }

    /// The sides of the grid.
    pub fn size(&self) -> Size {
        self.floor.size()
    }

    /// Where `T` is.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Where `C` is. A maze without one can only be played for coverage.
    pub fn control_room(&self) -> Option<Position> {
        self.control_room
    }

    /// The cell at `position`. Outside the grid is wall.
    #[inline]
    pub fn cell(&self, position: Position) -> Cell {
        let if_open = if position == self.start {
            Cell::Start
        } else if Some(position) == self.control_room {
            Cell::ControlRoom
        } else {
            Cell::Floor
        };
        select_unpredictable(self.floor.contains(position), if_open, Cell::Wall)
    }

    /// A shortest way from the start to the control room and back, if there is one.
    pub fn shortest_round_trip(&self) -> Option<Vec<Direction>> {
        let back = self.flood().way_back(self.control_room?)?;
        let out = back.iter().rev().map(|direction| direction.opposite());
        Some(out.chain(back.iter().copied()).collect())
    }

    pub(crate) fn shortest_way_back(&self) -> Option<u32> {
        self.flood().distance(self.control_room?)
    }

    /// Everything that can be reached from the start.
    pub(crate) fn flood(&self) -> Flood {
        Flood::over(&self.floor, self.start)
    }

    pub(crate) fn floor(&self) -> &CellSet {
        &self.floor
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        let size = self.size();
        (0..size.rows()).map(move |row| {
            (0..size.cols()).map(|col| self.cell(Position { row, col }).symbol()).collect()
        })
    }
}
