//! Where the start and the control room go in a maze that lacks them.

use super::error::{MapError, MapErrorKind, Place};
use super::random::Random;
use super::search::largest_area;
use super::{CellSet, Flood, Position};

/// Asks a [`Reader`](super::Reader) for a maze that has both a start and a control room. What
/// neither this nor the file gives is placed as a generator would, in the largest open area.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// Takes the place of the file's start.
    pub start: Option<Position>,
    /// Takes the place of the file's control room.
    pub goal: Option<Position>,
    /// Any text. The same seed gives the same places.
    pub seed: String,
}

impl Placement {
    /// Checks that the given cells are floor.
    pub(super) fn check(&self, floor: &CellSet, corner: Place) -> Result<(), MapError> {
        let (rows, cols) = (floor.size().rows(), floor.size().cols());
        for (name, cell) in [("start", self.start), ("goal", self.goal)] {
            let Some(cell) = cell.filter(|&cell| !floor.contains(cell)) else { continue };
            let why = match floor.size().contains(cell) {
                true => "is a wall".into(),
                false => format!("is outside the maze of {rows} by {cols} cells"),
            };
            let Position { row, col } = cell;
            let cause =
                format!("the {name} {row},{col} {why}; ROW,COL counts from 0,0 at the top left");
            return Err(corner.error(MapErrorKind::BadPlacement, cause));
        }
        Ok(())
    }

    /// Draws whichever of the two is missing. `None` if there is no room for it.
    pub(super) fn complete(
        &self,
        floor: &CellSet,
        start: Option<Position>,
        goal: Option<Position>,
    ) -> Option<(Position, Position)> {
        let random = &mut Random::new(&self.seed);
        let start = match (start, goal) {
            (Some(start), _) => start,
            (None, Some(goal)) => draw_far_cell(&Flood::over(floor, goal), random)?,
            (None, None) => draw_floor(&largest_area(floor), random)?,
        };
        Some((start, goal.or_else(|| draw_far_cell(&Flood::over(floor, start), random))?))
    }
}

pub(super) fn draw_floor(floor: &CellSet, random: &mut Random) -> Option<Position> {
    floor.nth(random.below(floor.len()))
}

/// One of the farther half of the cells that the flood reached, and never its origin.
pub(super) fn draw_far_cell(flood: &Flood, random: &mut Random) -> Option<Position> {
    let count = flood.count();
    let first = (count / 2 + 1).min(count - 1);
    (first > 0).then(|| flood.nth_nearest(first + random.below(count - first)))
}
