//! The view, laid out for searching: one flat array with a ring of wall around it as thick as the
//! scan, so that a neighbour is one addition away and nothing in sight is out of bounds.

use crate::game::{Mode, Observation, View};
use crate::maze::{Cell, Direction, Position, Size};

/// An index into a [`Grid`].
pub(super) type Index = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Fog,
    Wall,
    Floor,
    /// The control room, as long as entering it would start the alarm. Searches go around it.
    ControlRoom,
}

pub(super) struct Grid {
    pub size: Size,
    pub start: Index,
    pub player: Index,
    pub control_room: Option<Index>,
    scan_radius: usize,
    stride: usize,
    ground: Vec<Ground>,
    is_before_alarm: bool,
}

impl Grid {
    pub fn new(seen: &Observation) -> Self {
        let size = seen.rules().size;
        let scan_radius = seen.rules().scan_radius as usize;
        let stride = size.cols() + 2 * scan_radius;
        let mut grid = Self {
            size,
            scan_radius,
            start: 0,
            player: 0,
            control_room: None,
            stride,
            ground: vec![Ground::Wall; stride * (size.rows() + 2 * scan_radius)],
            is_before_alarm: seen.rules().mode == Mode::Escape && seen.alarm_started_at().is_none(),
        };
        grid.start = grid.index(seen.start());
        grid.player = grid.index(seen.position());
        for (row, symbols) in seen.view().rows().enumerate() {
            for (cell, symbol) in (grid.index(Position { row, col: 0 })..).zip(symbols.bytes()) {
                grid.draw(cell, Cell::from_symbol(symbol.into()));
            }
        }
        grid
    }

    /// Follows one move of the player, and returns the cells that came out of the fog.
    pub fn step(&mut self, direction: Direction, view: &View) -> Vec<Index> {
        let to = self.next(self.player, direction);
        if self.ground(to) == Ground::Wall {
            return Vec::new();
        }
        self.player = to;
        let edge = self.leading_edge(self.player, direction);
        let uncovered: Vec<Index> = edge.filter(|&cell| self.is_fog(cell)).collect();
        for &cell in &uncovered {
            self.draw(cell, view.cell(self.position(cell)));
        }
        uncovered
    }

    /// The cells that come within reach of the scan by a step onto `cell`.
    pub fn leading_edge(
        &self,
        cell: Index,
        direction: Direction,
    ) -> impl Iterator<Item = Index> + use<> {
        let (radius, stride) = (self.scan_radius, self.stride);
        let corner = cell - radius * stride - radius;
        let (first, spacing) = match direction {
            Direction::Up => (corner, 1),
            Direction::Down => (corner + 2 * radius * stride, 1),
            Direction::Left => (corner, stride),
            Direction::Right => (corner + 2 * radius, stride),
        };
        (0..2 * radius + 1).map(move |along| first + along * spacing)
    }

    fn draw(&mut self, cell: Index, content: Option<Cell>) {
        self.ground[cell] = match content {
            None => Ground::Fog,
            Some(Cell::Wall) => Ground::Wall,
            Some(Cell::ControlRoom) if self.is_before_alarm => {
                self.control_room = Some(cell);
                Ground::ControlRoom
            }
            Some(_) => Ground::Floor,
        };
    }

    /// The length of an array with an entry for each cell.
    pub fn array_len(&self) -> usize {
        self.ground.len()
    }

    pub fn ground(&self, cell: Index) -> Ground {
        self.ground[cell]
    }

    pub fn is_floor(&self, cell: Index) -> bool {
        self.ground[cell] == Ground::Floor
    }

    pub fn is_fog(&self, cell: Index) -> bool {
        self.ground[cell] == Ground::Fog
    }

    pub fn may_be_floor(&self, cell: Index) -> bool {
        matches!(self.ground[cell], Ground::Floor | Ground::Fog)
    }

    pub fn index(&self, position: Position) -> Index {
        (position.row + self.scan_radius) * self.stride + position.col + self.scan_radius
    }

    pub fn position(&self, cell: Index) -> Position {
        Position {
            row: cell / self.stride - self.scan_radius,
            col: cell % self.stride - self.scan_radius,
        }
    }

    /// The four neighbours of the cell, in the order of [`Direction::ALL`].
    pub fn around(&self, cell: Index) -> [Index; 4] {
        [cell - self.stride, cell + self.stride, cell - 1, cell + 1]
    }

    pub fn next(&self, cell: Index, direction: Direction) -> Index {
        self.around(cell)[direction as usize]
    }

    pub fn exits(&self, cell: Index) -> impl Iterator<Item = (Direction, Index)> + use<> {
        Direction::ALL.iter().copied().zip(self.around(cell))
    }

    /// The route, cut off before its first step into the fog.
    pub fn known_part(&self, mut from: Index, route: Vec<Direction>) -> Vec<Direction> {
        let stays_on_floor = |&direction: &Direction| {
            from = self.next(from, direction);
            self.is_floor(from)
        };
        route.into_iter().take_while(stays_on_floor).collect()
    }
}
