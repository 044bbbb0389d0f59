//! The strategy that aims for the fewest moves.
//!
//! In escape it weighs each fogged cell by how much seeing it is likely to help ([`belief`]), and
//! walks to where it sees the most weight for the fewest steps ([`planner`]).

mod belief;
mod cover;
mod planner;
mod terrain;
mod tuning;

use self::belief::Belief;
use self::planner::Planner;
use super::bfs;
use super::grid::Grid;
use super::search::{Route, Search};
use crate::game::Observation;

/// Forming a belief takes a pass over the whole grid. So that a move costs the same on every size
/// of maze, a belief is kept for one turn for each this many cells.
const CELLS_PER_TURN: usize = 1500;
/// A pass over more cells than this no longer fits the processor's cache, and takes about twice as
/// long for each cell. So such a belief is kept twice as long.
const MAX_CACHED_CELLS: usize = 512 * 512;

#[derive(Default)]
pub(super) struct Scout {
    /// The latest belief, the turn on which it was formed, and whether the control room had been
    /// seen by then.
    belief: Option<((u32, bool), Belief)>,
    planner: Planner,
}

impl Scout {
    pub fn cover(&self, grid: &Grid, search: &mut Search, seen: &Observation) -> Option<Route> {
        cover::route(grid, search, seen)
    }

    /// Plans from where the player stood when it last saw something new, so that every turn until
    /// the next discovery gives the rest of the same plan.
    pub fn explore(
        &mut self,
        grid: &Grid,
        search: &mut Search,
        seen: &Observation,
    ) -> Option<Route> {
        let walked = || seen.path().since(seen.last_discovery());
        let origin = grid.index(seen.last_discovery_position());
        let belief = current_belief(&mut self.belief, grid, seen);
        let plan = self.planner.best_route(grid, belief, origin);
        let is_followed = walked().len() < plan.len() && walked().zip(&plan).all(|(a, &b)| a == b);
        if is_followed {
            return Some(plan[walked().len()..].to_vec());
        }
        // The player has left the plan. Go to the nearest fog that matters, as that target does not
        // change on the way there.
        let is_worth_a_look =
            |cell| grid.around(cell).iter().any(|&at| belief.weight(grid, at) > 0.0);
        search.nearest_known(grid, is_worth_a_look).or_else(|| bfs::explore(grid, search))
    }
}

fn current_belief<'a>(
    cache: &'a mut Option<((u32, bool), Belief)>,
    grid: &Grid,
    seen: &Observation,
) -> &'a Belief {
    let cells = grid.size.cells();
    let slowdown = if cells > MAX_CACHED_CELLS { 2 } else { 1 };
    let lifetime = slowdown * cells.div_ceil(CELLS_PER_TURN) as u32;
    let turn = seen.last_discovery() / lifetime * lifetime;
    let key = (turn, grid.control_room.is_some());
    cache.take_if(|(cached, _)| *cached != key);
    let form = || {
        let earlier = (turn < seen.last_discovery()).then(|| Grid::new(&seen.rewound(turn)));
        let alarm = seen.rules().alarm.unwrap_or(0);
        (key, Belief::new(earlier.as_ref().unwrap_or(grid), grid.control_room, alarm))
    };
    &cache.get_or_insert_with(form).1
}
