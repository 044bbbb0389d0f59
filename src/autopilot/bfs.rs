//! The strategy that always goes to the nearest place where there is something new to see.

use super::grid::Grid;
use super::search::{Route, Search};
use crate::game::Observation;

/// The route to the nearest floor cell beside fog. Fog that touches no floor is never a goal.
pub(super) fn explore(grid: &Grid, search: &mut Search) -> Option<Route> {
    search.nearest_known(grid, |cell| grid.around(cell).iter().any(|&near| grid.is_fog(near)))
}

pub(super) fn cover(grid: &Grid, search: &mut Search, seen: &Observation) -> Option<Route> {
    search.nearest_known(grid, |cell| !seen.has_visited(grid.position(cell)))
}
