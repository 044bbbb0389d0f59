//! Depth first, with a stack of junctions. In an open room nearly every cell is one.
//!
//! An exit is unused while the cell behind it has not been stood on, so walking a corridor strikes
//! it from the junctions at both of its ends.

use super::chart::{Chart, Spot};
use super::search::{Route, Search};
use crate::game::Observation;
use crate::maze::Direction;

pub(super) struct Junctions {
    stack: Vec<Spot>,
    is_visited: Vec<bool>,
}

impl Junctions {
    /// Builds the stack from the path so far, whoever walked it.
    pub fn new(chart: &Chart, seen: &Observation) -> Self {
        let mut junctions = Self { stack: Vec::new(), is_visited: vec![false; chart.spots()] };
        seen.trail().for_each(|position| junctions.arrive(chart, chart.spot(position)));
        junctions
    }

    pub fn arrive(&mut self, chart: &Chart, spot: Spot) {
        if !std::mem::replace(&mut self.is_visited[spot], true) {
            // A corridor cell is spent by the next step, so only junctions stay on the stack.
            self.drop_spent(chart);
            self.stack.push(spot);
        }
    }

    /// The way into the first unused exit of the latest junction that has one.
    pub fn route(&mut self, chart: &Chart, search: &mut Search) -> Option<Route> {
        self.drop_spent(chart);
        let junction = *self.stack.last()?;
        let (_, exit) = self.unused_exits(chart, junction).next()?;
        // Through visited cells only: a step on a new one would change the stack on the way.
        search.nearest(chart, |spot| self.is_visited[spot] || spot == exit, |spot| spot == exit)
    }

    fn drop_spent(&mut self, chart: &Chart) {
        while self.stack.last().is_some_and(|&top| self.unused_exits(chart, top).next().is_none()) {
            self.stack.pop();
        }
    }

    fn unused_exits(&self, chart: &Chart, spot: Spot) -> impl Iterator<Item = (Direction, Spot)> {
        chart.exits(spot).filter(|&(_, to)| chart.is_floor(to) && !self.is_visited[to])
    }
}
