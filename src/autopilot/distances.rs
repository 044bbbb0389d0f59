//! Distances to one cell over scanned floor, kept up to date as the fog lifts.

use std::collections::VecDeque;

use super::grid::{Grid, Index};
use super::search::Route;

const UNREACHED: u32 = u32::MAX;

pub(super) struct Distances(Vec<u32>);

impl Distances {
    pub fn to(grid: &Grid, root: Index) -> Self {
        let mut distances = Self(vec![UNREACHED; grid.array_len()]);
        distances.0[root] = 0;
        distances.relax(grid, [root].into());
        distances
    }

    /// New floor can only shorten ways, so only what it touches is searched again.
    pub fn update(&mut self, grid: &Grid, uncovered: &[Index]) {
        let beside = uncovered.iter().flat_map(|&cell| grid.around(cell));
        let reached = beside.filter(|&cell| self.0[cell] != UNREACHED).collect();
        self.relax(grid, reached);
    }

    fn relax(&mut self, grid: &Grid, mut queue: VecDeque<Index>) {
        while let Some(cell) = queue.pop_front() {
            let onward = self.0[cell] + 1;
            for to in grid.around(cell) {
                if onward < self.0[to] && grid.is_floor(to) {
                    self.0[to] = onward;
                    queue.push_back(to);
                }
            }
        }
    }

    pub fn from(&self, cell: Index) -> Option<u32> {
        Some(self.0[cell]).filter(|&distance| distance != UNREACHED)
    }

    pub fn route_from(&self, grid: &Grid, mut cell: Index) -> Option<Route> {
        let distance = self.from(cell)?;
        let step = |left| {
            let (direction, to) = grid.exits(cell).find(|&(_, to)| self.0[to] == left)?;
            cell = to;
            Some(direction)
        };
        (0..distance).rev().map(step).collect()
    }
}
