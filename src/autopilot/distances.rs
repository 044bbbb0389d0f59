//! Distances to one spot over scanned floor, kept up to date as the fog lifts.

use std::collections::VecDeque;

use super::chart::{Chart, Spot};
use super::search::Route;

const UNREACHED: u32 = u32::MAX;

pub(super) struct Distances(Vec<u32>);

impl Distances {
    pub fn to(chart: &Chart, root: Spot) -> Self {
        let mut distances = Self(vec![UNREACHED; chart.spots()]);
        distances.0[root] = 0;
        distances.relax(chart, [root].into());
        distances
    }

    /// New floor can only shorten ways, so only what it touches is searched again.
    pub fn absorb(&mut self, chart: &Chart, uncovered: &[Spot]) {
        let beside = uncovered.iter().flat_map(|&spot| chart.around(spot));
        let reached = beside.filter(|&spot| self.0[spot] != UNREACHED).collect();
        self.relax(chart, reached);
    }

    fn relax(&mut self, chart: &Chart, mut queue: VecDeque<Spot>) {
        while let Some(spot) = queue.pop_front() {
            let onward = self.0[spot] + 1;
            for to in chart.around(spot) {
                if onward < self.0[to] && chart.is_floor(to) {
                    self.0[to] = onward;
                    queue.push_back(to);
                }
            }
        }
    }

    pub fn from(&self, spot: Spot) -> Option<u32> {
        Some(self.0[spot]).filter(|&distance| distance != UNREACHED)
    }

    pub fn route_from(&self, chart: &Chart, mut spot: Spot) -> Option<Route> {
        let distance = self.from(spot)?;
        let step = |left| {
            let (direction, to) = chart.exits(spot).find(|&(_, to)| self.0[to] == left)?;
            spot = to;
            Some(direction)
        };
        (0..distance).rev().map(step).collect()
    }
}
