//! The strategy that aims for the fewest moves.
//!
//! In escape it weighs each fogged cell by how much seeing it is likely to help ([`belief`]), and
//! walks to where it sees the most weight for the fewest steps ([`lookout`]).

mod belief;
mod cover;
mod lookout;
mod terrain;
mod tuning;

use self::belief::Belief;
use self::lookout::Lookout;
use super::bfs;
use super::chart::Chart;
use super::search::{Route, Search};
use crate::game::Observation;

/// A belief costs a pass over the whole grid, so it lasts a turn for each this many cells.
const CELLS_PER_TURN: usize = 1500;

#[derive(Default)]
pub(super) struct Scout {
    /// With the turn it was formed on, and whether the control room had been seen.
    belief: Option<((u32, bool), Belief)>,
    lookout: Lookout,
}

impl Scout {
    pub fn cover(&self, chart: &Chart, search: &mut Search, seen: &Observation) -> Option<Route> {
        cover::route(chart, search, seen)
    }

    /// Chooses only when something new is seen: it plans from where the player stood then.
    pub fn explore(
        &mut self,
        chart: &Chart,
        search: &mut Search,
        seen: &Observation,
    ) -> Option<Route> {
        let walked = || seen.path().since(seen.last_discovery());
        let origin = chart.spot(seen.last_discovery_position());
        let belief = current_belief(&mut self.belief, chart, seen);
        let plan = self.lookout.best_route(chart, belief, origin);
        let is_followed = walked().len() < plan.len() && walked().zip(&plan).all(|(a, &b)| a == b);
        if is_followed {
            return Some(plan[walked().len()..].to_vec());
        }
        // Somebody else has steered since. This choice stays the same all the way to it.
        let is_worth_a_look =
            |spot| chart.around(spot).iter().any(|&at| belief.weight(chart, at) > 0.0);
        search.nearest_known(chart, is_worth_a_look).or_else(|| bfs::explore(chart, search))
    }
}

fn current_belief<'a>(
    cache: &'a mut Option<((u32, bool), Belief)>,
    chart: &Chart,
    seen: &Observation,
) -> &'a Belief {
    let lifetime = chart.size.cells().div_ceil(CELLS_PER_TURN) as u32;
    let turn = seen.last_discovery() / lifetime * lifetime;
    let key = (turn, chart.trigger.is_some());
    cache.take_if(|(cached, _)| *cached != key);
    let form = || {
        let earlier = (turn < seen.last_discovery()).then(|| Chart::new(&seen.rewound(turn)));
        let alarm = seen.rules().alarm.unwrap_or(0);
        (key, Belief::new(earlier.as_ref().unwrap_or(chart), chart.trigger, alarm))
    };
    &cache.get_or_insert_with(form).1
}
