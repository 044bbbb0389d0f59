//! A maze as a file gives it: the start and the control room may be missing, or there twice.

use super::error::{MapError, MapErrorKind, Place};
use super::{Cell, CellSet, Limits, Maze, Position, Size};

pub(super) struct Draft {
    pub floor: CellSet,
    pub starts: Vec<Marker>,
    pub goals: Vec<Marker>,
    /// Where the first row begins, for an error about the whole maze.
    pub corner: Place,
}

/// A cell that is marked as the start or the goal.
#[derive(Clone, Copy)]
pub(super) struct Marker {
    pub position: Position,
    pub place: Place,
}

impl Draft {
    /// Makes a draft in which every cell is a wall.
    pub fn new(size: Size, corner: Place) -> Self {
        Self { floor: CellSet::empty(size), starts: Vec::new(), goals: Vec::new(), corner }
    }

    pub fn set(&mut self, position: Position, cell: Cell, place: Place) {
        match cell {
            Cell::Wall => return,
            Cell::Floor => {}
            Cell::Start => self.starts.push(Marker { position, place }),
            Cell::ControlRoom => self.goals.push(Marker { position, place }),
        }
        self.floor.insert(position);
    }

    pub fn start(&self) -> Result<Option<Position>, MapError> {
        at_most_one(&self.starts, MapErrorKind::SecondStart, "T, or start")
    }

    pub fn goal(&self) -> Result<Option<Position>, MapError> {
        at_most_one(&self.goals, MapErrorKind::SecondControlRoom, "C, or goal")
    }
}

fn at_most_one(
    markers: &[Marker],
    kind: MapErrorKind,
    name: &str,
) -> Result<Option<Position>, MapError> {
    if let [first, second, ..] = markers {
        let line = first.place.line;
        let cause =
            format!("a second {name}; a map may have only one, and the first is on line {line}");
        return Err(second.place.error(kind, cause));
    }
    Ok(markers.first().map(|marker| marker.position))
}

impl Maze {
    /// Builds a maze from rows of equal length, with one start and at most one control room.
    /// An error's line and column are the cell's row and column, counted from 1.
    ///
    /// ```
    /// use labyrinth::maze::Cell::{ControlRoom, Floor, Start, Wall};
    /// use labyrinth::maze::{Map, Maze};
    ///
    /// let maze = Maze::from_cells(&[[Start, Wall], [Floor, ControlRoom]])?;
    /// assert_eq!(Map::from(maze).to_string(), "2 2 2\nT#\n.C\n");
    /// # Ok::<(), labyrinth::maze::MapError>(())
    /// ```
    pub fn from_cells(rows: &[impl AsRef<[Cell]>]) -> Result<Self, MapError> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let size = Limits::Local.size(rows.len(), width, Place::FIRST)?;
        let mut draft = Draft::new(size, Place::FIRST);
        for (row, cells) in rows.iter().map(AsRef::as_ref).enumerate() {
            let place = |col: usize| Place { line: row + 1, column: col + 1 };
            if cells.len() != width {
                return Err(ragged_row(place(cells.len().min(width)), cells.len(), width));
            }
            for (col, &cell) in cells.iter().enumerate() {
                draft.set(Position { row, col }, cell, place(col));
            }
        }
        let no_start = || Place::FIRST.error(MapErrorKind::NoStart, "no cell is the start");
        let (start, goal) = (draft.start()?.ok_or_else(no_start)?, draft.goal()?);
        Ok(Self::new(draft.floor, start, goal).expect("marked cells are different, and floor"))
    }
}

pub(super) fn ragged_row(place: Place, found: usize, expected: usize) -> MapError {
    let cause = format!("a ragged row: it has {found} cells where there should be {expected}");
    place.error(MapErrorKind::RaggedRow, cause)
}
