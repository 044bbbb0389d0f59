//! Breadth-first search of everything that one cell leads to.

use std::hint::select_unpredictable;

use super::{CellSet, Direction, Position, Size};

const BLOCKED: u32 = u32::MAX;
const UNREACHED: u32 = BLOCKED - 1;

pub(crate) struct Flood {
    size: Size,
    /// Each cell's distance from the origin. A blocked row lies above and below the grid, and a
    /// blocked cell between its rows, so that no step needs a check of the bounds.
    distances: Vec<u32>,
    /// Indexes of `distances`, nearest first.
    reached: Vec<u32>,
}

impl Flood {
    /// Every new game runs this, so it avoids branching on a cell's kind, which is hard to predict.
    pub fn new(size: Size, origin: Position, is_open: impl Fn(Position) -> bool) -> Self {
        let stride = size.cols() + 1;
        let mut distances = vec![BLOCKED; stride * (size.rows() + 2)];
        for (row, line) in distances[stride..].chunks_mut(stride).take(size.rows()).enumerate() {
            for (col, cell) in line[..size.cols()].iter_mut().enumerate() {
                *cell = select_unpredictable(is_open(Position { row, col }), UNREACHED, BLOCKED);
            }
        }
        let mut queue = vec![0; size.cells() + 1];
        queue[0] = padded_index(size, origin) as u32;
        distances[queue[0] as usize] = 0;
        let (mut next, mut len) = (0, 1);
        while next < len {
            let from = queue[next] as usize;
            next += 1;
            let distance = distances[from] + 1;
            // The mazes of released seeds depend on this order: up, down, left, right.
            for to in [from - stride, from + stride, from - 1, from + 1] {
                let is_new = distances[to] == UNREACHED;
                distances[to] = select_unpredictable(is_new, distance, distances[to]);
                queue[len] = to as u32;
                len += usize::from(is_new);
            }
        }
        queue.truncate(len);
        Self { size, distances, reached: queue }
    }

    pub fn over(floor: &CellSet, origin: Position) -> Self {
        Self::new(floor.size(), origin, |position| floor.contains(position))
    }

    /// How many cells were reached, the origin among them.
    pub fn count(&self) -> usize {
        self.reached.len()
    }

    /// The cell that was reached in that place, counting from the origin as number 0.
    pub fn nth_nearest(&self, number: usize) -> Position {
        let (index, stride) = (self.reached[number] as usize, self.size.cols() + 1);
        Position { row: index / stride - 1, col: index % stride }
    }

    pub fn distance(&self, position: Position) -> Option<u32> {
        Some(self.distances[padded_index(self.size, position)]).filter(|&steps| steps < UNREACHED)
    }

    /// A shortest way from `from` to the origin.
    pub fn way_back(&self, mut from: Position) -> Option<Vec<Direction>> {
        let mut way = Vec::new();
        for left in (0..self.distance(from)?).rev() {
            let is_nearer = |&(_, to): &_| self.distance(to) == Some(left);
            let (direction, to) = self.size.neighbours(from).find(is_nearer)?;
            way.push(direction);
            from = to;
        }
        Some(way)
    }
}

fn padded_index(size: Size, Position { row, col }: Position) -> usize {
    (row + 1) * (size.cols() + 1) + col
}

/// The largest connected part of the floor; of equal ones, the first in reading order.
pub(super) fn largest_area(floor: &CellSet) -> CellSet {
    let size = floor.size();
    let mut seen = CellSet::empty(size);
    let (mut largest, mut area) = (Vec::new(), Vec::new());
    for origin in floor.iter() {
        area.clear();
        area.extend(seen.insert(origin).then_some(origin));
        let mut next = 0;
        while let Some(&from) = area.get(next) {
            next += 1;
            let around = size.neighbours(from).map(|(_, to)| to);
            area.extend(around.filter(|&to| floor.contains(to) && seen.insert(to)));
        }
        if area.len() > largest.len() {
            std::mem::swap(&mut area, &mut largest);
        }
    }
    CellSet::of(size, largest)
}
