//! Breadth-first search that stops early, and costs only what it visits.

use super::chart::{Chart, Spot};
use crate::maze::Direction;

pub(super) type Route = Vec<Direction>;

/// What to do after reaching a spot.
pub(super) enum Then {
    GoOn,
    /// Go on, but not through this spot.
    GoAround,
    Stop,
}

/// Scratch space, kept between searches.
pub(super) struct Search {
    arrived_by: Vec<Option<Direction>>,
    queue: Vec<(Spot, u32)>,
}

impl Search {
    pub fn new(chart: &Chart) -> Self {
        Self { arrived_by: vec![None; chart.spots()], queue: Vec::new() }
    }

    /// Calls `visit` with each open spot and its distance, nearest first, `origin` included.
    ///
    /// Ties fall in the order of the directions. That makes the rest of a route the very route that
    /// a search from any point along it finds.
    pub fn spread(
        &mut self,
        chart: &Chart,
        origin: Spot,
        is_open: impl Fn(Spot) -> bool,
        mut visit: impl FnMut(Spot, u32) -> Then,
    ) {
        for (spot, _) in self.queue.drain(..) {
            self.arrived_by[spot] = None;
        }
        self.queue.push((origin, 0));
        let mut next = 0;
        while let Some(&(spot, distance)) = self.queue.get(next) {
            next += 1;
            match visit(spot, distance) {
                Then::Stop => return,
                Then::GoAround => continue,
                Then::GoOn => {}
            }
            for (direction, to) in chart.exits(spot) {
                if to != origin && self.arrived_by[to].is_none() && is_open(to) {
                    self.arrived_by[to] = Some(direction);
                    self.queue.push((to, distance + 1));
                }
            }
        }
    }

    /// The way to a spot that the latest search reached.
    pub fn route_to(&self, chart: &Chart, mut spot: Spot) -> Route {
        let mut route = Route::new();
        while let Some(direction) = self.arrived_by[spot] {
            route.push(direction);
            spot = chart.next(spot, direction.opposite());
        }
        route.reverse();
        route
    }

    /// The way from the player to the nearest other spot that is a goal.
    pub fn nearest(
        &mut self,
        chart: &Chart,
        is_open: impl Fn(Spot) -> bool,
        is_goal: impl Fn(Spot) -> bool,
    ) -> Option<Route> {
        let mut found = None;
        self.spread(chart, chart.player, is_open, |spot, distance| {
            found = Some(spot).filter(|_| distance > 0 && is_goal(spot));
            if found.is_some() { Then::Stop } else { Then::GoOn }
        });
        Some(self.route_to(chart, found?))
    }

    /// As [`Self::nearest`], over scanned floor only, and never through the control room.
    pub fn nearest_known(
        &mut self,
        chart: &Chart,
        is_goal: impl Fn(Spot) -> bool,
    ) -> Option<Route> {
        self.nearest(chart, |spot| chart.is_floor(spot), is_goal)
    }
}
