//! Breadth-first search that stops early, and costs only what it visits.

use super::grid::{Grid, Index};
use crate::maze::Direction;

pub(super) type Route = Vec<Direction>;

/// What to do after reaching a cell.
pub(super) enum Next {
    Continue,
    /// Go on, but not through this cell.
    Skip,
    Stop,
}

/// Scratch space, kept between searches.
pub(super) struct Search {
    arrived_by: Vec<Option<Direction>>,
    queue: Vec<(Index, u32)>,
}

impl Search {
    pub fn new(grid: &Grid) -> Self {
        Self { arrived_by: vec![None; grid.array_len()], queue: Vec::new() }
    }

    /// Calls `visit` with each open cell and its distance, nearest first, `origin` included.
    ///
    /// Ties are broken in the order of the directions. So a new search from any cell of a route
    /// finds the rest of that same route.
    pub fn breadth_first(
        &mut self,
        grid: &Grid,
        origin: Index,
        is_open: impl Fn(Index) -> bool,
        mut visit: impl FnMut(Index, u32) -> Next,
    ) {
        for (cell, _) in self.queue.drain(..) {
            self.arrived_by[cell] = None;
        }
        self.queue.push((origin, 0));
        let mut next = 0;
        while let Some(&(cell, distance)) = self.queue.get(next) {
            next += 1;
            match visit(cell, distance) {
                Next::Stop => return,
                Next::Skip => continue,
                Next::Continue => {}
            }
            for (direction, to) in grid.exits(cell) {
                if to != origin && self.arrived_by[to].is_none() && is_open(to) {
                    self.arrived_by[to] = Some(direction);
                    self.queue.push((to, distance + 1));
                }
            }
        }
    }

    /// The way to a cell that the latest search reached.
    pub fn route_to(&self, grid: &Grid, mut cell: Index) -> Route {
        let mut route = Route::new();
        while let Some(direction) = self.arrived_by[cell] {
            route.push(direction);
            cell = grid.next(cell, direction.opposite());
        }
        route.reverse();
        route
    }

    /// The way from the player to the nearest other cell that is a goal.
    pub fn nearest(
        &mut self,
        grid: &Grid,
        is_open: impl Fn(Index) -> bool,
        is_goal: impl Fn(Index) -> bool,
    ) -> Option<Route> {
        let mut found = None;
        self.breadth_first(grid, grid.player, is_open, |cell, distance| {
            found = Some(cell).filter(|_| distance > 0 && is_goal(cell));
            if found.is_some() { Next::Stop } else { Next::Continue }
        });
        Some(self.route_to(grid, found?))
    }

    /// As [`Self::nearest`], over scanned floor only, and never through the control room.
    pub fn nearest_known(&mut self, grid: &Grid, is_goal: impl Fn(Index) -> bool) -> Option<Route> {
        self.nearest(grid, |cell| grid.is_floor(cell), is_goal)
    }
}
