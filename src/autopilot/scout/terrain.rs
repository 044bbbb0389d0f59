//! What the fog is likely to hide, judged by the cells seen so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tuning;
use crate::autopilot::chart::{Chart, Ground, Spot};
use crate::autopilot::search::{Search, Then};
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
    tolls: [u32; CLASSES],
}

/// The cheapest ways from one spot.
pub(super) struct Field {
    pub costs: Vec<u32>,
    /// The spots reached, cheapest first.
    pub order: Vec<Spot>,
}

impl Terrain {
    pub fn survey(chart: &Chart) -> Self {
        let mut classes = vec![0; chart.spots()];
        let (mut walls, mut scanned) = ([0.0; CLASSES], [0.0; CLASSES]);
        chart.size.positions().for_each(|at @ Position { row, col }| {
            let class = if chart.size.on_border(at) { BORDER } else { row % 2 * 2 + col % 2 };
            let spot = chart.spot(at);
            classes[spot] = class as u8;
            walls[class] += f32::from(chart.ground(spot) == Ground::Wall);
            scanned[class] += f32::from(!chart.is_fog(spot));
        });
        // A share of walls, as if `doubt` more cells had been seen with the share `prior`.
        let share =
            |walls: f32, of: f32, prior: f32, doubt: f32| (walls + prior * doubt) / (of + doubt);
        let inner = |counts: [f32; CLASSES]| counts[..BORDER].iter().sum();
        let density = share(inner(walls), inner(scanned), 0.5, 10.0);
        let wall_chances = std::array::from_fn(|class| match class {
            BORDER => share(walls[class], scanned[class] + 0.02, 1.0, 1.0),
            _ => share(walls[class], scanned[class], density, tuning::PARITY_DOUBT),
        });
        let tolls = wall_chances.map(|chance| {
            let odds = chance / (1.01 - chance);
            let toll = tuning::TOLL_FOR_DENSITY * density * density + tuning::TOLL_FOR_ODDS * odds;
            (STEP as f32 * toll) as u32
        });
        Self { classes, wall_chances, tolls }
    }

    pub fn wall_chance(&self, chart: &Chart, spot: Spot) -> f32 {
        if chart.is_fog(spot) { self.wall_chances[usize::from(self.classes[spot])] } else { 0.0 }
    }

    /// What a step onto the spot costs extra, for the detours that hidden walls will force.
    pub fn toll(&self, chart: &Chart, spot: Spot) -> u32 {
        if chart.is_fog(spot) { self.tolls[usize::from(self.classes[spot])] } else { 0 }
    }

    pub fn likely_costs(&self, chart: &Chart, origin: Spot) -> Field {
        let mut field = Field { costs: vec![UNREACHED; chart.spots()], order: Vec::new() };
        field.costs[origin] = 0;
        let mut queue = Queue::starting_at(origin);
        while let Some(spot) = queue.pop() {
            field.order.push(spot);
            // A toll belongs to the spot entered, so the first way found to it is the cheapest.
            for to in chart.around(spot) {
                if field.costs[to] == UNREACHED && chart.may_be_floor(to) {
                    field.costs[to] = field.costs[spot] + STEP + self.toll(chart, to);
                    queue.push(field.costs[to], to);
                }
            }
        }
        field
    }
}

/// Spots, cheapest first.
pub(super) struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    pub fn starting_at(spot: Spot) -> Self {
        Self([Reverse(spot as u64)].into())
    }

    pub fn push(&mut self, cost: u32, spot: Spot) {
        self.0.push(Reverse(u64::from(cost) << 32 | spot as u64));
    }

    pub fn pop(&mut self) -> Option<Spot> {
        self.0.pop().map(|Reverse(entry)| entry as u32 as Spot)
    }
}

/// The steps from `origin` if all fog were floor: no real way is shorter.
pub(super) fn least_steps(chart: &Chart, origin: Spot) -> Vec<u32> {
    let mut steps = vec![UNREACHED; chart.spots()];
    Search::new(chart).spread(
        chart,
        origin,
        |spot| chart.may_be_floor(spot),
        |spot, distance| {
            steps[spot] = distance;
            Then::GoOn
        },
    );
    steps
}

pub(super) fn in_steps(cost: u32) -> f32 {
    cost as f32 / STEP as f32
}
