//! What the fog is likely to hide, judged by the cells seen so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tuning;
use crate::autopilot::grid::{Grid, Ground, Index};
use crate::autopilot::search::{Next, Search};
use crate::maze::Position;

/// The cost of a step on known floor. Costs are whole numbers so that ties are exact.
pub(super) const STEP: u32 = 16;
const UNREACHED: u32 = u32::MAX;

/// Many mazes are built on a lattice, so walls are counted apart for each parity of row and column.
/// The border is a fifth class: it is taken for wall until a gap in it is seen.
const CLASSES: usize = 5;
const BORDER: usize = 4;

pub(super) struct Terrain {
    classes: Vec<u8>,
    wall_chances: [f32; CLASSES],
    penalties: [u32; CLASSES],
}

/// The cheapest ways from one cell.
pub(super) struct CostMap {
    pub costs: Vec<u32>,
    /// The cells reached, cheapest first.
    pub order: Vec<Index>,
}

impl Terrain {
    pub fn estimate(grid: &Grid) -> Self {
        let mut classes = vec![0; grid.array_len()];
        let (mut walls, mut scanned) = ([0.0; CLASSES], [0.0; CLASSES]);
        grid.size.positions().for_each(|at @ Position { row, col }| {
            let class = if grid.size.on_border(at) { BORDER } else { row % 2 * 2 + col % 2 };
            let cell = grid.index(at);
            classes[cell] = class as u8;
            walls[class] += f32::from(grid.ground(cell) == Ground::Wall);
            scanned[class] += f32::from(!grid.is_fog(cell));
        });
        // A share of walls, as if `prior_cells` more cells had been seen with the share `prior`.
        let share = |walls: f32, of: f32, prior: f32, prior_cells: f32| {
            (walls + prior * prior_cells) / (of + prior_cells)
        };
        let inner = |counts: [f32; CLASSES]| counts[..BORDER].iter().sum();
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

    pub fn likely_costs(&self, grid: &Grid, origin: Index) -> CostMap {
        let mut field = CostMap { costs: vec![UNREACHED; grid.array_len()], order: Vec::new() };
        field.costs[origin] = 0;
        let mut queue = Queue::starting_at(origin);
        while let Some(cell) = queue.pop() {
            field.order.push(cell);
            // A penalty belongs to the cell entered, so the first way found to it is the cheapest.
            for to in grid.around(cell) {
                if field.costs[to] == UNREACHED && grid.may_be_floor(to) {
                    field.costs[to] = field.costs[cell] + STEP + self.penalty(grid, to);
                    queue.push(field.costs[to], to);
                }
            }
        }
        field
    }
}

/// Cells, cheapest first.
pub(super) struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    pub fn starting_at(cell: Index) -> Self {
        Self([Reverse(cell as u64)].into())
    }

    pub fn push(&mut self, cost: u32, cell: Index) {
        self.0.push(Reverse(u64::from(cost) << 32 | cell as u64));
    }

    pub fn pop(&mut self) -> Option<Index> {
        self.0.pop().map(|Reverse(entry)| entry as u32 as Index)
    }
}

/// The steps from `origin` if all fog were floor: no real way is shorter.
pub(super) fn min_steps(grid: &Grid, origin: Index) -> Vec<u32> {
    let mut steps = vec![UNREACHED; grid.array_len()];
    Search::new(grid).breadth_first(
        grid,
        origin,
        |cell| grid.may_be_floor(cell),
        |cell, distance| {
            steps[cell] = distance;
            Next::Continue
        },
    );
    steps
}

pub(super) fn in_steps(cost: u32) -> f32 {
    cost as f32 / STEP as f32
}
