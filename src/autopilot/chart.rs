//! The view, laid out for searching: one flat array with a ring of wall around it as thick as the
//! scan, so that a neighbour is one addition away and nothing in sight is out of bounds.

use crate::game::{Mode, Observation, View};
use crate::maze::{Cell, Direction, Position, Size};

/// An index into a [`Chart`].
pub(super) type Spot = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Fog,
    Wall,
    Floor,
    /// The control room while entering it would start the alarm.
    Trigger,
}

pub(super) struct Chart {
    pub size: Size,
    pub start: Spot,
    pub player: Spot,
    pub trigger: Option<Spot>,
    scan_radius: usize,
    stride: usize,
    ground: Vec<Ground>,
    is_armed: bool,
}

impl Chart {
    pub fn new(seen: &Observation) -> Self {
        let size = seen.rules().size;
        let scan_radius = seen.rules().scan_radius as usize;
        let stride = size.cols() + 2 * scan_radius;
        let mut chart = Self {
            size,
            scan_radius,
            start: 0,
            player: 0,
            trigger: None,
            stride,
            ground: vec![Ground::Wall; stride * (size.rows() + 2 * scan_radius)],
            is_armed: seen.rules().mode == Mode::Escape && seen.alarm_started_at().is_none(),
        };
        chart.start = chart.spot(seen.start());
        chart.player = chart.spot(seen.position());
        for (row, symbols) in seen.view().rows().enumerate() {
            for (spot, symbol) in (chart.spot(Position { row, col: 0 })..).zip(symbols.bytes()) {
                chart.draw(spot, Cell::from_symbol(symbol.into()));
            }
        }
        chart
    }

    /// Follows one move of the player, and returns the spots that came out of the fog.
    pub fn step(&mut self, direction: Direction, view: &View) -> Vec<Spot> {
        let to = self.next(self.player, direction);
        if self.ground(to) == Ground::Wall {
            return Vec::new();
        }
        self.player = to;
        let edge = self.leading_edge(self.player, direction);
        let uncovered: Vec<Spot> = edge.filter(|&spot| self.is_fog(spot)).collect();
        for &spot in &uncovered {
            self.draw(spot, view.cell(self.position(spot)));
        }
        uncovered
    }

    /// What the scan gains by a step onto `spot`.
    pub fn leading_edge(
        &self,
        spot: Spot,
        direction: Direction,
    ) -> impl Iterator<Item = Spot> + use<> {
        let (radius, stride) = (self.scan_radius, self.stride);
        let corner = spot - radius * stride - radius;
        let (first, pace) = match direction {
            Direction::Up => (corner, 1),
            Direction::Down => (corner + 2 * radius * stride, 1),
            Direction::Left => (corner, stride),
            Direction::Right => (corner + 2 * radius, stride),
        };
        (0..2 * radius + 1).map(move |along| first + along * pace)
    }

    fn draw(&mut self, spot: Spot, cell: Option<Cell>) {
        self.ground[spot] = match cell {
            None => Ground::Fog,
            Some(Cell::Wall) => Ground::Wall,
            Some(Cell::ControlRoom) if self.is_armed => {
                self.trigger = Some(spot);
                Ground::Trigger
            }
            Some(_) => Ground::Floor,
        };
    }

    /// The length of an array with an entry for each spot.
    pub fn spots(&self) -> usize {
        self.ground.len()
    }

    pub fn ground(&self, spot: Spot) -> Ground {
        self.ground[spot]
    }

    pub fn is_floor(&self, spot: Spot) -> bool {
        self.ground[spot] == Ground::Floor
    }

    pub fn is_fog(&self, spot: Spot) -> bool {
        self.ground[spot] == Ground::Fog
    }

    pub fn may_be_floor(&self, spot: Spot) -> bool {
        matches!(self.ground[spot], Ground::Floor | Ground::Fog)
    }

    pub fn spot(&self, position: Position) -> Spot {
        (position.row + self.scan_radius) * self.stride + position.col + self.scan_radius
    }

    pub fn position(&self, spot: Spot) -> Position {
        Position {
            row: spot / self.stride - self.scan_radius,
            col: spot % self.stride - self.scan_radius,
        }
    }

    /// In the order of [`Direction::ALL`].
    pub fn around(&self, spot: Spot) -> [Spot; 4] {
        [spot - self.stride, spot + self.stride, spot - 1, spot + 1]
    }

    pub fn next(&self, spot: Spot, direction: Direction) -> Spot {
        self.around(spot)[direction as usize]
    }

    pub fn exits(&self, spot: Spot) -> impl Iterator<Item = (Direction, Spot)> + use<> {
        Direction::ALL.iter().copied().zip(self.around(spot))
    }

    /// The route, cut off before its first step into the fog.
    pub fn known_part(&self, mut from: Spot, route: Vec<Direction>) -> Vec<Direction> {
        let stays_on_floor = |&direction: &Direction| {
            from = self.next(from, direction);
            self.is_floor(from)
        };
        route.into_iter().take_while(stays_on_floor).collect()
    }
}
