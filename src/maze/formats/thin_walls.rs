//! Mazes whose walls stand between their cells: n×m cells become a grid of (2n+1)×(2m+1).

use super::found::Found;
use crate::maze::draft::{Draft, Marker};
use crate::maze::error::{MapError, Place};
use crate::maze::geometry::rectangle;
use crate::maze::{CellSet, Direction, Limits, Position};

pub struct ThinWalls {
    rows: usize,
    cols: usize,
    walls: CellSet,
    draft: Draft,
}

impl ThinWalls {
    /// Makes a maze of `rows` by `cols` cells that has no walls yet.
    pub fn new(rows: usize, cols: usize, corner: Place, limits: Limits) -> Result<Self, MapError> {
        let side = |cells: usize| cells.saturating_mul(2).saturating_add(1);
        let size = limits.size(side(rows), side(cols), corner)?;
        Ok(Self { rows, cols, walls: CellSet::empty(size), draft: Draft::new(size, corner) })
    }

    pub fn add_wall(&mut self, cell: Position, side: Direction) {
        let wall = self.walls.size().step(in_grid(cell), side);
        self.walls.insert(wall.expect("the grid has a line on each side of a cell"));
    }

    pub fn add_start(&mut self, cell: Position, place: Place) {
        self.draft.starts.push(Marker { position: in_grid(cell), place });
    }

    pub fn add_goal(&mut self, cell: Position, place: Place) {
        self.draft.goals.push(Marker { position: in_grid(cell), place });
    }

    /// A start or a goal that the file does not mark is put where a micromouse contest has it.
    pub fn into_found(mut self, mut assumptions: Vec<String>) -> Found {
        let (size, corner) = (self.walls.size(), self.draft.corner);
        let is_post = |at: Position| at.row.is_multiple_of(2) && at.col.is_multiple_of(2);
        let floor = size.positions().filter(|&at| !is_post(at) && !self.walls.contains(at));
        self.draft.floor = CellSet::of(size, floor);
        if self.draft.floor.iter().any(|at| size.on_border(at)) {
            assumptions.push("the gaps in the outer wall are meant".into());
        }
        if self.draft.starts.is_empty() {
            self.add_start(Position { row: self.rows - 1, col: 0 }, corner);
            assumptions.push("the start is at the bottom left".into());
        }
        if self.draft.goals.is_empty() {
            let middle = |cells: usize| (cells - 1) / 2..cells / 2 + 1;
            rectangle(middle(self.rows), middle(self.cols))
                .for_each(|at| self.add_goal(at, corner));
            assumptions.push("the goal is the nearest of the centre cells".into());
        } else if self.draft.goals.len() > 1 {
            assumptions.push("the goal is the nearest of those marked".into());
        }
        Found { takes_nearest_goal: true, assumptions, ..self.draft.into() }
    }
}

fn in_grid(cell: Position) -> Position {
    Position { row: 2 * cell.row + 1, col: 2 * cell.col + 1 }
}
