//! Always to the nearest place that has something new.

use super::grid::Grid;
use super::search::{Route, Search};
use crate::game::Observation;

/// To the nearest floor beside fog. Fog that no floor touches is never a goal.
pub(super) fn explore(grid: &Grid, search: &mut Search) -> Option<Route> {
    search.nearest_known(grid, |cell| grid.around(cell).iter().any(|&near| grid.is_fog(near)))
}

pub(super) fn cover(grid: &Grid, search: &mut Search, seen: &Observation) -> Option<Route> {
    search.nearest_known(grid, |cell| !seen.has_visited(grid.position(cell)))
}
