//! The strategy that explores depth first, with a stack of junctions. In an open room, nearly every
//! cell is a junction.
//!
//! An exit is unused while the cell behind it has not been stood on, so walking a corridor uses
//! up the exits at both of its ends.

use super::grid::{Grid, Index};
use super::search::{Route, Search};
use crate::game::Observation;
use crate::maze::Direction;

pub(super) struct Junctions {
    stack: Vec<Index>,
    is_visited: Vec<bool>,
}

impl Junctions {
    /// Builds the stack from the path so far, whoever walked it.
    pub fn new(grid: &Grid, seen: &Observation) -> Self {
        let mut junctions = Self { stack: Vec::new(), is_visited: vec![false; grid.array_len()] };
        seen.trail().for_each(|position| junctions.arrive(grid, grid.index(position)));
        junctions
    }

    pub fn arrive(&mut self, grid: &Grid, cell: Index) {
        if !std::mem::replace(&mut self.is_visited[cell], true) {
            // A corridor cell has no unused exit after the next step, so only junctions stay.
            self.drop_finished(grid);
            self.stack.push(cell);
        }
    }

    /// The way into the first unused exit of the latest junction that has one.
    pub fn route(&mut self, grid: &Grid, search: &mut Search) -> Option<Route> {
        self.drop_finished(grid);
        let junction = *self.stack.last()?;
        let (_, exit) = self.unused_exits(grid, junction).next()?;
        // The route uses only visited cells, because a step onto a new one would change the stack.
        search.nearest(grid, |cell| self.is_visited[cell] || cell == exit, |cell| cell == exit)
    }

    fn drop_finished(&mut self, grid: &Grid) {
        while self.stack.last().is_some_and(|&top| self.unused_exits(grid, top).next().is_none()) {
            self.stack.pop();
        }
    }

    fn unused_exits(&self, grid: &Grid, cell: Index) -> impl Iterator<Item = (Direction, Index)> {
        grid.exits(cell).filter(|&(_, to)| grid.is_floor(to) && !self.is_visited[to])
    }
}
