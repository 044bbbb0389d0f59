//! Breadth-first search of everything that one cell leads to.

use super::{CellSet, Direction, Position, Size};

const UNREACHED: u32 = u32::MAX;

pub(crate) struct Flood {
    size: Size,
    distances: Vec<u32>,
    reached: Vec<Position>,
}

impl Flood {
    pub fn new(size: Size, origin: Position, is_open: impl Fn(Position) -> bool) -> Self {
        let mut distances = vec![UNREACHED; size.cells()];
        distances[size.index(origin)] = 0;
        let mut reached = vec![origin];
        let mut next = 0;
        while let Some(&from) = reached.get(next) {
            next += 1;
            let distance = distances[size.index(from)] + 1;
            for (_, to) in size.neighbours(from) {
                if distances[size.index(to)] == UNREACHED && is_open(to) {
                    distances[size.index(to)] = distance;
                    reached.push(to);
                }
            }
        }
        Self { size, distances, reached }
    }

    pub fn over(floor: &CellSet, origin: Position) -> Self {
        Self::new(floor.size(), origin, |position| floor.contains(position))
    }

    /// The origin and every cell it leads to, nearest first.
    pub fn reached(&self) -> &[Position] {
        &self.reached
    }

    pub fn distance(&self, position: Position) -> Option<u32> {
        Some(self.distances[self.size.index(position)]).filter(|&steps| steps != UNREACHED)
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
