//! Chooses where to look next. It follows the likeliest ways from the player on into the fog, adds
//! up the weight that each would bring into sight, and takes the best gain for the effort.

use super::belief::Belief;
use super::terrain::{Queue, STEP, in_steps};
use super::tuning;
use crate::autopilot::chart::{Chart, Spot};
use crate::autopilot::search::Route;
use crate::maze::Direction;

/// How many trips with some gain are compared. It bounds the work on a large maze.
const MAX_TRIPS: usize = 300;

/// The way to one spot.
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
pub(super) struct Lookout {
    trips: Vec<Option<Trip>>,
    reached: Vec<Spot>,
}

impl Lookout {
    /// The best trip as far as the fog; empty if no trip gains anything.
    pub fn best_route(&mut self, chart: &Chart, belief: &Belief, origin: Spot) -> Route {
        let mut spot = self.best_spot(chart, belief, origin);
        let mut route = Route::new();
        while let Some(direction) = self.trips[spot].and_then(|trip| trip.last_move) {
            route.push(direction);
            spot = chart.next(spot, direction.opposite());
        }
        route.reverse();
        chart.known_part(origin, route)
    }

    fn best_spot(&mut self, chart: &Chart, belief: &Belief, origin: Spot) -> Spot {
        self.trips.resize(chart.spots(), None);
        self.reached.drain(..).for_each(|spot| self.trips[spot] = None);
        self.trips[origin] = Some(Trip::default());
        self.reached.push(origin);
        let mut queue = Queue::starting_at(origin);
        let (mut best_spot, mut best_worth) = (origin, 0.0);
        let mut compared = 0;
        while compared < MAX_TRIPS
            && let Some(spot) = queue.pop()
            && let Some(trip) = self.trips[spot]
        {
            if trip.gain > 0.0 {
                compared += 1;
                let worth = trip.worth(chart, belief, origin, spot);
                if worth > best_worth {
                    (best_spot, best_worth) = (spot, worth);
                }
            }
            for (direction, to) in chart.exits(spot) {
                let rival = self.trips[to];
                if !chart.may_be_floor(to) || rival.is_some_and(|rival| rival.cost <= trip.cost) {
                    continue;
                }
                let onward = trip.extended(chart, belief, direction, to);
                match rival {
                    None => {
                        self.reached.push(to);
                        queue.push(onward.cost, to);
                    }
                    Some(rival) if onward.cost == rival.cost && onward.gain > rival.gain => {}
                    Some(_) => continue,
                }
                self.trips[to] = Some(onward);
            }
        }
        best_spot
    }
}

impl Trip {
    fn extended(self, chart: &Chart, belief: &Belief, direction: Direction, to: Spot) -> Self {
        let terrain = &belief.terrain;
        let caution = match belief.from_control_room {
            None => tuning::CAUTION_SEARCHING,
            Some(_) => tuning::CAUTION_ROUTING,
        };
        let chance = (1.0 - self.risk) * (1.0 - caution * terrain.wall_chance(chart, to));
        let in_sight: f32 =
            chart.leading_edge(to, direction).map(|spot| belief.weight(chart, spot)).sum();
        Self {
            last_move: Some(direction),
            cost: self.cost + STEP + (terrain.toll(chart, to) as f32 * tuning::OWN_TOLL) as u32,
            gain: self.gain + chance * in_sight,
            risk: 1.0 - chance,
        }
    }

    fn worth(self, chart: &Chart, belief: &Belief, origin: Spot, end: Spot) -> f32 {
        let length = in_steps(self.cost);
        let detour = belief.from_control_room.as_ref().map_or(0.0, |field| {
            (length + in_steps(field.costs[end]) - in_steps(field.costs[origin])).max(0.0)
        });
        let behind = if chart.is_fog(end) { belief.behind[end] * (1.0 - self.risk) } else { 0.0 };
        let effort = tuning::OVERHEAD
            + length
            + tuning::IMPATIENCE * length * length
            + tuning::PULL * detour;
        (self.gain + tuning::BEHIND * behind) / effort
    }
}
