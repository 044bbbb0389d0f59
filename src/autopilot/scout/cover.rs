//! Coverage with few steps on old ground: clear small pockets before they are left behind, and
//! keep to the edge of the unvisited area so as not to split it.

use crate::autopilot::grid::{Grid, Index};
use crate::autopilot::search::{Next, Route, Search};
use crate::game::Observation;

/// Cells this much farther than the nearest are still considered.
const MAX_DETOUR: u32 = 6;
/// Pockets are counted up to this many cells.
const LARGE_POCKET: u32 = 120;

const PER_STEP: u32 = 40;
const PER_POCKET_CELL: u32 = 2;
const PER_FREE_SIDE: u32 = 4;
const PER_FREE_CORNER: u32 = 1;

pub(super) fn route(grid: &Grid, search: &mut Search, seen: &Observation) -> Option<Route> {
    let is_left = |cell| grid.may_be_floor(cell) && !seen.has_visited(grid.position(cell));
    let is_floor = |cell| grid.is_floor(cell);
    let mut candidates: Vec<(Index, u32)> = Vec::new();
    search.breadth_first(grid, grid.player, is_floor, |cell, distance| {
        if candidates.first().is_some_and(|&(_, nearest)| distance > nearest + MAX_DETOUR) {
            return Next::Stop;
        }
        if !is_left(cell) {
            return Next::Continue;
        }
        candidates.push((cell, distance));
        Next::Skip
    });
    let cost = |&(cell, distance): &(Index, u32)| {
        let mut pocket = 0;
        search.breadth_first(grid, cell, is_left, |_, _| {
            pocket += 1;
            if pocket < LARGE_POCKET { Next::Continue } else { Next::Stop }
        });
        let [up, down, ..] = grid.around(cell);
        let count =
            |cells: [Index; 4]| cells.into_iter().filter(|&near| is_left(near)).count() as u32;
        distance * PER_STEP
            + pocket * PER_POCKET_CELL
            + count(grid.around(cell)) * PER_FREE_SIDE
            + count([up - 1, up + 1, down - 1, down + 1]) * PER_FREE_CORNER
    };
    let (target, _) = candidates.into_iter().min_by_key(cost)?;
    let is_open = |cell| cell == target || is_floor(cell) && !is_left(cell);
    search.nearest(grid, is_open, |cell| cell == target)
}
