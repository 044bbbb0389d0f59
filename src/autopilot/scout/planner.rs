//! Chooses where to look next. It follows the likeliest ways from the player on into the fog, adds
//! up the weight that each would bring into sight, and takes the best gain for the effort.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::belief::Belief;
use super::terrain::{STEP, in_steps};
use super::tuning;
use crate::autopilot::grid::{Grid, Index};
use crate::autopilot::search::Route;
use crate::maze::Direction;

/// How many trips with some gain are compared. It bounds the work on a large maze.
const MAX_TRIPS: usize = 300;

/// The way to one cell.
#[derive(Clone, Copy, Default)]
struct Trip {
    last_move: Option<Direction>,
    cost: u32,
    gain: f32,
    /// How likely it is that a wall stands in the way.
    risk: f32,
}

/// Scratch space, kept between choices.
#[derive(Default)]
pub(super) struct Planner {
    trips: Vec<Option<Trip>>,
    reached: Vec<Index>,
}

impl Planner {
    /// The best trip as far as the fog; empty if no trip gains anything.
    pub fn best_route(&mut self, grid: &Grid, belief: &Belief, origin: Index) -> Route {
        let mut cell = self.best_target(grid, belief, origin);
        let mut route = Route::new();
        while let Some(direction) = self.trips[cell].and_then(|trip| trip.last_move) {
            route.push(direction);
            cell = grid.next(cell, direction.opposite());
        }
        route.reverse();
        grid.known_part(origin, route)
    }

    fn best_target(&mut self, grid: &Grid, belief: &Belief, origin: Index) -> Index {
        self.trips.resize(grid.array_len(), None);
        self.reached.drain(..).for_each(|cell| self.trips[cell] = None);
        self.trips[origin] = Some(Trip::default());
        self.reached.push(origin);
        let mut queue = Queue::default();
        queue.push(0, origin);
        let (mut best_target, mut best_score) = (origin, 0.0);
        let mut compared = 0;
        while compared < MAX_TRIPS
            && let Some(cell) = queue.pop()
            && let Some(trip) = self.trips[cell]
        {
            if trip.gain > 0.0 {
                compared += 1;
                let score = trip.score(grid, belief, origin, cell);
                if score > best_score {
                    (best_target, best_score) = (cell, score);
                }
            }
            for (direction, to) in grid.exits(cell) {
                let known = self.trips[to];
                if !grid.may_be_floor(to) || known.is_some_and(|known| known.cost <= trip.cost) {
                    continue;
                }
                let onward = trip.extended(grid, belief, direction, to);
                match known {
                    None => {
                        self.reached.push(to);
                        queue.push(onward.cost, to);
                    }
                    Some(known) if onward.cost == known.cost && onward.gain > known.gain => {}
                    Some(_) => continue,
                }
                self.trips[to] = Some(onward);
            }
        }
        best_target
    }
}

impl Trip {
    fn extended(self, grid: &Grid, belief: &Belief, direction: Direction, to: Index) -> Self {
        let terrain = &belief.terrain;
        let caution = match belief.from_control_room {
            None => tuning::CAUTION_SEARCHING,
            Some(_) => tuning::CAUTION_ROUTING,
        };
        let chance = (1.0 - self.risk) * (1.0 - caution * terrain.wall_chance(grid, to));
        let in_sight: f32 =
            grid.leading_edge(to, direction).map(|cell| belief.weight(grid, cell)).sum();
        Self {
            last_move: Some(direction),
            cost: self.cost
                + STEP
                + (terrain.penalty(grid, to) as f32 * tuning::OWN_PENALTY) as u32,
            gain: self.gain + chance * in_sight,
            risk: 1.0 - chance,
        }
    }

    fn score(self, grid: &Grid, belief: &Belief, origin: Index, end: Index) -> f32 {
        let length = in_steps(self.cost);
        let detour = belief.from_control_room.as_ref().map_or(0.0, |field| {
            (length + in_steps(field.costs[end]) - in_steps(field.costs[origin])).max(0.0)
        });
        let behind = if grid.is_fog(end) { belief.behind[end] * (1.0 - self.risk) } else { 0.0 };
        let effort = tuning::OVERHEAD
            + length
            + tuning::SQUARED_LENGTH_COST * length * length
            + tuning::DETOUR_COST * detour;
        (self.gain + tuning::BEHIND * behind) / effort
    }
}

/// Cells, cheapest first. Cost and cell share one integer, which compares faster than a pair.
#[derive(Default)]
struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    fn push(&mut self, cost: u32, cell: Index) {
        self.0.push(Reverse(u64::from(cost) << 32 | cell as u64));
    }

    fn pop(&mut self) -> Option<Index> {
        self.0.pop().map(|Reverse(entry)| entry as u32 as Index)
    }
}
