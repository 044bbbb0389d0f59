//! How much each fogged cell is worth seeing.

use super::terrain::{CostMap, Terrain, in_steps};
use super::tuning;
use crate::autopilot::grid::{Grid, Index};

pub(super) struct Belief {
    pub terrain: Terrain,
    weights: Vec<f32>,
    /// The faded weight of all that lies beyond a cell, seen from the start.
    pub behind: Vec<f32>,
    /// Likely costs from the control room, once it has been seen.
    pub from_control_room: Option<CostMap>,
}

/// What every weight is worked out from.
struct Evidence<'a> {
    grid: &'a Grid,
    terrain: &'a Terrain,
    alarm: u32,
    from_start: CostMap,
    min_from_start: Vec<u32>,
}

impl Belief {
    pub fn new(grid: &Grid, control_room: Option<Index>, alarm: u32) -> Self {
        let terrain = Terrain::estimate(grid);
        let evidence = Evidence {
            grid,
            terrain: &terrain,
            alarm,
            from_start: terrain.likely_costs(grid, grid.start),
            min_from_start: terrain.min_steps(grid, grid.start, alarm),
        };
        let from_control_room = control_room.map(|room| terrain.likely_costs(grid, room));
        let (weights, fade) = match control_room.zip(from_control_room.as_ref()) {
            None => (evidence.control_room_weights(), tuning::FADE_SEARCHING),
            Some((room, costs)) => (evidence.way_back_weights(room, costs), tuning::FADE_ROUTING),
        };
        let behind = evidence.accumulate(&weights, fade);
        Self { terrain, weights, behind, from_control_room }
    }

    /// The weight of a cell, which is above 0 wherever the fog could hide something that matters.
    pub fn weight(&self, grid: &Grid, cell: Index) -> f32 {
        if grid.is_fog(cell) { self.weights[cell] } else { 0.0 }
    }
}

impl Evidence<'_> {
    /// The fog that could be within the alarm of the start.
    fn fog_in_reach(&self) -> impl Iterator<Item = Index> {
        (0..self.grid.array_len())
            .filter(|&cell| self.min_from_start[cell] <= self.alarm && self.grid.is_fog(cell))
    }

    /// A weight for every cell. It is less where the cell is likely to be a wall.
    fn weights(&self, likelihoods: impl Iterator<Item = (Index, f32)>) -> Vec<f32> {
        let mut weights = vec![0.0; self.grid.array_len()];
        likelihoods.for_each(|(cell, likelihood)| {
            weights[cell] = likelihood * (1.01 - self.terrain.wall_chance(self.grid, cell));
        });
        weights
    }

    /// The control room is within the alarm of the start, and as alarms tend to be tight, likely
    /// about that far.
    fn control_room_weights(&self) -> Vec<f32> {
        let alarm = self.alarm as f32;
        let likelihood = |cell: Index| {
            let (least, likely) =
                (self.min_from_start[cell] as f32, in_steps(self.from_start.costs[cell]));
            let penalty = likely - least;
            let miss =
                likely - tuning::PENALTY_DISCOUNT * penalty - tuning::EXPECTED_DISTANCE * alarm;
            let narrowest = 0.5 + tuning::WIDTH_FOR_ALARM * alarm;
            let width = narrowest + tuning::WIDTH_FOR_PENALTY * penalty;
            let scanned_sides =
                self.grid.around(cell).into_iter().filter(|&near| !self.grid.is_fog(near));
            bell(miss / width) * narrowest / width
                * (1.0 + tuning::KNOWN_SIDE_BONUS * scanned_sides.count() as f32)
                * (1.0 + tuning::FAR_BONUS * least / alarm)
        };
        self.weights(self.fog_in_reach().map(|cell| (cell, likelihood(cell))))
    }

    /// A cell matters only if it lies on a way that could be walked within the alarm. The shorter
    /// that way is, the more the cell weighs.
    fn way_back_weights(&self, room: Index, from_room: &CostMap) -> Vec<f32> {
        let alarm = self.alarm as f32;
        let min_from_room = self.terrain.min_steps(self.grid, room, self.alarm);
        let could_fit = |&cell: &Index| {
            self.min_from_start[cell].saturating_add(min_from_room[cell]) <= self.alarm
        };
        let length = |cell: Index| {
            in_steps(
                self.from_start.costs[cell] + from_room.costs[cell]
                    - self.terrain.penalty(self.grid, cell),
            )
        };
        let ways = || self.fog_in_reach().filter(could_fit).map(|cell| (cell, length(cell)));
        let shortest = ways().map(|(_, length)| length).fold(f32::MAX, f32::min);
        let allowed = shortest.max(tuning::GOOD_ENOUGH * alarm);
        let width = tuning::DETOUR_WIDTH + tuning::DETOUR_SHARE * alarm;
        self.weights(ways().map(|(cell, length)| (cell, bell((length - allowed).max(0.0) / width))))
    }

    /// For each cell, the sum of the weights whose likely way from the start leads through it. A
    /// weight loses the share `fade` with each step.
    fn accumulate(&self, weights: &[f32], fade: f32) -> Vec<f32> {
        let costs = &self.from_start.costs;
        let mut behind = vec![0.0; self.grid.array_len()];
        for cell in self.from_start.order.iter().rev().map(|&cell| cell as Index) {
            let total = behind[cell] + weights[cell];
            if total == 0.0 {
                continue;
            }
            let around = self.grid.around(cell);
            let slope = |near: Index| costs[cell].saturating_sub(costs[near]) as f32;
            let flow = total * (1.0 - fade) / around.into_iter().map(slope).sum::<f32>().max(1.0);
            for near in around {
                behind[near] += flow * slope(near);
            }
        }
        behind
    }
}

/// A bell curve from arithmetic alone, which unlike `exp` gives the same bits on every platform.
fn bell(deviations: f32) -> f32 {
    let root = 1.0 + deviations * deviations / 4.0;
    1.0 / (root * root)
}
