//! What the player knows.

use std::hint::select_unpredictable;

use super::{Mode, Path, Rules, View};
use crate::maze::{Cell, CellSet, Direction, Position};

/// The rules, the view and the path so far: exactly what a bot can know.
/// Nothing in it leads to the hidden maze.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Observation {
    rules: Rules,
    view: View,
    start: Position,
    position: Position,
    path: Path,
    visited: CellSet,
    alarm_started_at: Option<u32>,
    last_discovery: u32,
    last_discovery_position: Position,
    bumped: bool,
}

impl Observation {
    /// What the player knows before the first move. `look` is only asked for the places that a scan
    /// reaches, and must give wall outside the grid.
    pub(crate) fn new(rules: Rules, start: Position, look: impl Fn(Position) -> Cell) -> Self {
        let mut view = View::fogged(rules.size);
        view.scan(rules.size.square(start, rules.scan_radius as usize), look);
        Self {
            rules,
            view,
            start,
            position: start,
            path: Path::default(),
            visited: CellSet::of(rules.size, [start]),
            alarm_started_at: None,
            last_discovery: 0,
            last_discovery_position: start,
            bumped: false,
        }
    }

    /// Makes a move and scans. Returns whether the move led to a cell not visited before.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        direction: Direction,
        look: impl Fn(Position) -> Cell,
    ) -> bool {
        self.path.push(direction);
        let (from, to) = (self.position, self.position.beside(direction));
        // An agent in training hits a wall every other move, so a branch here is often mispredicted.
        self.bumped = look(to) == Cell::Wall;
        self.position.row = select_unpredictable(self.bumped, from.row, to.row);
        self.position.col = select_unpredictable(self.bumped, from.col, to.col);
        let is_new = !self.has_visited(self.position);
        if is_new {
            self.enter_new_cell(direction, look);
        }
        is_new
    }

    /// Few of the moves of an agent in training come here, so it is kept out of their loop.
    #[inline(never)]
    fn enter_new_cell(&mut self, direction: Direction, look: impl Fn(Position) -> Cell) {
        let (size, to) = (self.rules.size, self.position);
        self.visited.insert(to);
        if self.view.scan(size.leading_edge(to, self.rules.scan_radius as usize, direction), look) {
            (self.last_discovery, self.last_discovery_position) = (self.turn(), to);
        }
        if self.rules.mode == Mode::Escape && self.view.cell(to) == Some(Cell::ControlRoom) {
            self.alarm_started_at = Some(self.turn());
        }
    }

    /// What the player knew after these moves, given a view from then or later.
    pub(crate) fn replayed(
        rules: Rules,
        start: Position,
        directions: impl IntoIterator<Item = Direction>,
        view: &View,
    ) -> Self {
        let look = |position| view.cell_or_wall(position);
        let mut seen = Self::new(rules, start, look);
        for direction in directions {
            seen.advance(direction, look);
        }
        seen
    }

    /// What the player knew at an earlier turn.
    pub(crate) fn rewound(&self, turn: u32) -> Self {
        Self::replayed(self.rules, self.start, self.directions().take(turn as usize), &self.view)
    }

    /// The rules of this game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The scanned cells.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Where the player began.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Where the player stands.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The number of moves made.
    pub fn turn(&self) -> u32 {
        self.path.len()
    }

    /// Every move made, in order.
    pub fn directions(&self) -> impl ExactSizeIterator<Item = Direction> {
        self.path.since(0)
    }

    /// Whether the player has stood on that cell.
    pub fn has_visited(&self, position: Position) -> bool {
        self.visited.contains(position)
    }

    /// The result of [`Self::has_visited`] for every cell, as one bit each. The cells go row by
    /// row, and the lowest bit of a byte comes first.
    pub fn visited_bits(&self) -> &[u8] {
        self.visited.as_bytes()
    }

    /// Whether the latest move hit a wall.
    pub fn bumped(&self) -> bool {
        self.bumped
    }

    /// How many more moves the fuel allows.
    pub fn fuel_left(&self) -> u32 {
        self.rules.fuel.saturating_sub(self.turn())
    }

    /// The turn on which the control room was first entered.
    pub fn alarm_started_at(&self) -> Option<u32> {
        self.alarm_started_at
    }

    /// The moves left to get back, once the alarm runs.
    pub fn alarm_left(&self) -> Option<u32> {
        Some(self.rules.alarm?.saturating_sub(self.turn() - self.alarm_started_at?))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The latest turn whose scan showed something new.
    pub(crate) fn last_discovery(&self) -> u32 {
        self.last_discovery
    }

    /// Where the player stood on that turn.
    pub(crate) fn last_discovery_position(&self) -> Position {
        self.last_discovery_position
    }

    /// Where the player stood on each turn, from turn 0.
    pub(crate) fn trail(&self) -> impl Iterator<Item = Position> {
        let later = self.directions().scan(self.start, |at, direction| {
            let to = self.rules.size.step(*at, direction);
            *at = to.filter(|&to| self.has_visited(to)).unwrap_or(*at);
            Some(*at)
        });
        std::iter::once(self.start).chain(later)
    }
}
