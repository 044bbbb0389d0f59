//! What the fog is likely to hide, judged by the cells seen so far.

use std::collections::VecDeque;

use super::tuning;
use crate::autopilot::grid::{Grid, Ground, Index};
use crate::maze::Position;

/// The cost of a step on known floor. Costs are whole numbers so that ties are exact.
pub(super) const STEP: u32 = 16;
const UNREACHED: u32 = u32::MAX;

/// Many mazes are built on a lattice, so walls are counted apart for each parity of row and column.
/// The border is a fifth class: it is taken for wall until a gap in it is seen.
const FOG_CLASSES: usize = 5;
const BORDER: usize = 4;
/// The class of scanned floor.
const FLOOR: u8 = 5;
/// The class of what cannot be walked through.
const BLOCKED: u8 = 6;

pub(super) struct Terrain {
    classes: Vec<u8>,
    wall_chances: [f32; FOG_CLASSES],
    penalties: [u32; FOG_CLASSES],
}

/// The cheapest ways from one cell.
pub(super) struct CostMap {
    pub costs: Vec<u32>,
    /// The cells reached, cheapest first.
    pub order: Vec<u32>,
}

impl Terrain {
    pub fn estimate(grid: &Grid) -> Self {
        let mut classes = vec![BLOCKED; grid.array_len()];
        let (mut walls, mut scanned) = ([0.0; FOG_CLASSES], [0.0; FOG_CLASSES]);
        grid.size.positions().for_each(|at @ Position { row, col }| {
            let class = if grid.size.on_border(at) { BORDER } else { row % 2 * 2 + col % 2 };
            let cell = grid.index(at);
            if grid.is_fog(cell) {
                classes[cell] = class as u8;
            } else {
                classes[cell] = if grid.is_floor(cell) { FLOOR } else { BLOCKED };
                walls[class] += f32::from(grid.ground(cell) == Ground::Wall);
                scanned[class] += 1.0;
            }
        });
        // A share of walls, as if `prior_cells` more cells had been seen with the share `prior`.
        let share = |walls: f32, of: f32, prior: f32, prior_cells: f32| {
            (walls + prior * prior_cells) / (of + prior_cells)
        };
        let inner = |counts: [f32; FOG_CLASSES]| counts[..BORDER].iter().sum();
        let density = share(inner(walls), inner(scanned), 0.5, 10.0);
        let wall_chances = std::array::from_fn(|class| match class {
            BORDER => share(walls[class], scanned[class] + 0.02, 1.0, 1.0),
            _ => share(walls[class], scanned[class], density, tuning::PARITY_PRIOR_CELLS),
        });
        let penalties = wall_chances.map(|chance| {
            let odds = chance / (1.01 - chance);
            let penalty =
                tuning::PENALTY_FOR_DENSITY * density * density + tuning::PENALTY_FOR_ODDS * odds;
            (STEP as f32 * penalty) as u32
        });
        Self { classes, wall_chances, penalties }
    }

    pub fn wall_chance(&self, grid: &Grid, cell: Index) -> f32 {
        if grid.is_fog(cell) { self.wall_chances[usize::from(self.classes[cell])] } else { 0.0 }
    }

    /// What a step onto the cell costs extra, for the detours that hidden walls will force.
    pub fn penalty(&self, grid: &Grid, cell: Index) -> u32 {
        if grid.is_fog(cell) { self.penalties[usize::from(self.classes[cell])] } else { 0 }
    }

    /// Dijkstra's search. All steps onto one class cost the same, so a plain queue for each class
    /// stays sorted, and a cell costs no more on a large grid than on a small one.
    pub fn likely_costs(&self, grid: &Grid, origin: Index) -> CostMap {
        let (mut costs, mut order) = (vec![UNREACHED; grid.array_len()], vec![origin as u32]);
        let mut queues: [VecDeque<(u32, u32)>; BLOCKED as usize] = Default::default();
        let (mut cost, mut expanded) = (0, 0);
        costs[origin] = 0;
        loop {
            for to in order[expanded..].iter().flat_map(|&cell| grid.around(cell as Index)) {
                let class = usize::from(self.classes[to]);
                // A penalty belongs to the cell entered, so the first way found to it is the cheapest.
                if class != usize::from(BLOCKED) && costs[to] == UNREACHED {
                    costs[to] = cost + STEP + self.penalties.get(class).unwrap_or(&0);
                    queues[class].push_back((costs[to], to as u32));
                }
            }
            expanded = order.len();
            let Some(cheapest) = queues.iter().filter_map(|queue| Some(queue.front()?.0)).min()
            else {
                return CostMap { costs, order };
            };
            cost = cheapest;
            for queue in &mut queues {
                while let Some((_, cell)) = queue.pop_front_if(|entry| entry.0 == cost) {
                    order.push(cell);
                }
            }
            order[expanded..].sort_unstable();
        }
    }

    /// The steps from `origin` if all fog were floor, up to `max`. No real way is shorter.
    pub fn min_steps(&self, grid: &Grid, origin: Index, max: u32) -> Vec<u32> {
        let mut steps = vec![UNREACHED; grid.array_len()];
        steps[origin] = 0;
        let mut queue = VecDeque::from([origin]);
        while let Some(cell) = queue.pop_front().filter(|&cell| steps[cell] < max) {
            for to in grid.around(cell) {
                if self.classes[to] != BLOCKED && steps[to] == UNREACHED {
                    steps[to] = steps[cell] + 1;
                    queue.push_back(to);
                }
            }
        }
        steps
    }
}

pub(super) fn in_steps(cost: u32) -> f32 {
    cost as f32 / STEP as f32
}
