//! What all strategies share: when to enter the control room, and the way back.

use super::bfs;
use super::distances::Distances;
use super::grid::Grid;
use super::junctions::Junctions;
use super::scout::Scout;
use super::search::{Route, Search};
use super::strategy::{Advice, Goal, Strategy};
use crate::game::{Game, Mode, Observation, Status};
use crate::maze::Direction;

/// Past this many moves, starting anew is quicker than following them.
const MAX_CATCH_UP: u32 = 64;

/// A strategy that follows one game and keeps its work between turns. It advises exactly as
/// [`Strategy::advise`] does, but a late turn costs no more than an early one.
///
/// Each call must be given an observation of the same game, from the same turn or a later one.
///
/// ```
/// use labyrinth::autopilot::{Pilot, Strategy};
/// use labyrinth::game::{Game, Options, Status};
/// use labyrinth::maze::Map;
///
/// let mut game = Game::new(&Map::read("1 3 2\nT.C")?, Options::default())?;
/// let mut pilot = Pilot::new(Strategy::Scout, game.observation());
/// while game.status() == Status::Playing {
///     game.play(pilot.next_move(game.observation()).expect("the game goes on"))?;
/// }
/// assert_eq!(game.status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Pilot {
    explorer: Explorer,
    grid: Grid,
    search: Search,
    /// The distances to the control room once it has been seen, and to the start once the alarm
    /// runs.
    distances: Option<Distances>,
    turn: u32,
    /// The rest of the latest advice, last move first.
    planned: Route,
    goal: Goal,
}

enum Explorer {
    Bfs,
    Junctions(Junctions),
    Scout(Box<Scout>),
}

impl Strategy {
    /// Advises where to go next. There is advice for as long as the game goes on.
    pub fn advise(self, observation: &Observation) -> Option<Advice> {
        Pilot::new(self, observation).advise(observation)
    }

    /// Plays until the game ends or `steps` moves are made, and returns them.
    pub fn play(self, game: &mut Game, steps: usize) -> Vec<Direction> {
        Pilot::new(self, game.observation()).play(game, steps)
    }
}

impl Pilot {
    /// Takes over a game at any turn.
    pub fn new(strategy: Strategy, seen: &Observation) -> Self {
        let grid = Grid::new(seen);
        Self {
            explorer: match strategy {
                Strategy::Bfs => Explorer::Bfs,
                Strategy::Junctions => Explorer::Junctions(Junctions::new(&grid, seen)),
                Strategy::Scout => Explorer::Scout(Box::default()),
            },
            search: Search::new(&grid),
            distances: distances(&grid, seen),
            grid,
            turn: seen.turn(),
            planned: Route::new(),
            goal: Goal::Explore,
        }
    }

    /// Returns a pilot for this turn, reusing `kept` if it can. `kept` must come from the same game
    /// and strategy.
    pub(crate) fn resume(kept: Option<Self>, strategy: Strategy, seen: &Observation) -> Self {
        let is_near = |it: &Self| (it.turn..=it.turn + MAX_CATCH_UP).contains(&seen.turn());
        let mut pilot = kept.filter(is_near).unwrap_or_else(|| Self::new(strategy, seen));
        pilot.catch_up(seen);
        pilot
    }

    /// Plays until the game ends or `steps` moves are made, and returns them.
    pub fn play(&mut self, game: &mut Game, steps: usize) -> Vec<Direction> {
        let mut played = Vec::new();
        while played.len() < steps
            && game.status() == Status::Playing
            && let Some(direction) = self.next_move(game.observation())
        {
            game.play_all([direction]);
            played.push(direction);
        }
        played
    }

    /// The first move of the advice.
    pub fn next_move(&mut self, seen: &Observation) -> Option<Direction> {
        self.catch_up(seen);
        if self.planned.is_empty() || self.goal == Goal::Explore && self.should_stop_exploring(seen)
        {
            let advice = self.advise(seen)?;
            self.goal = advice.goal;
            self.planned = advice.directions.into_iter().rev().collect();
        }
        self.planned.last().copied()
    }

    fn catch_up(&mut self, seen: &Observation) {
        for direction in seen.path().since(self.turn) {
            let uncovered = self.grid.step(direction, seen.view());
            if self.planned.pop() != Some(direction) || !uncovered.is_empty() {
                self.planned.clear();
            }
            match &mut self.distances {
                Some(known) => known.update(&self.grid, &uncovered),
                None => self.distances = distances(&self.grid, seen),
            }
            if let Explorer::Junctions(junctions) = &mut self.explorer {
                junctions.arrive(&self.grid, self.grid.player);
            }
        }
        self.turn = seen.turn();
        if seen.alarm_started_at().is_some() && self.grid.control_room.is_some() {
            self.grid = Grid::new(seen);
            self.distances = distances(&self.grid, seen);
            self.planned.clear();
        }
    }

    /// Advises where to go next. There is advice for as long as the game goes on.
    pub fn advise(&mut self, seen: &Observation) -> Option<Advice> {
        self.catch_up(seen);
        let (goal, directions) = if seen.rules().mode == Mode::Coverage {
            (Goal::Cover, self.cover(seen)?)
        } else if let Some(alarm_left) = seen.alarm_left() {
            (Goal::Start, self.way_back(alarm_left.min(seen.fuel_left()))?)
        } else if !self.should_stop_exploring(seen)
            && let Some(route) = self.explore(seen)
        {
            (Goal::Explore, route)
        } else {
            (Goal::ControlRoom, self.distances.as_ref()?.route_from(&self.grid, self.grid.player)?)
        };
        let end = directions.iter().fold(self.grid.player, |at, &way| self.grid.next(at, way));
        let target = self.grid.position(end);
        (!directions.is_empty()).then_some(Advice { directions, target, goal })
    }

    fn cover(&mut self, seen: &Observation) -> Option<Route> {
        match &mut self.explorer {
            Explorer::Bfs => bfs::cover(&self.grid, &mut self.search, seen),
            Explorer::Junctions(junctions) => junctions.route(&self.grid, &mut self.search),
            Explorer::Scout(scout) => scout.cover(&self.grid, &mut self.search, seen),
        }
    }

    fn explore(&mut self, seen: &Observation) -> Option<Route> {
        match &mut self.explorer {
            Explorer::Bfs => bfs::explore(&self.grid, &mut self.search),
            Explorer::Junctions(junctions) => junctions.route(&self.grid, &mut self.search),
            Explorer::Scout(scout) => scout.explore(&self.grid, &mut self.search, seen),
        }
    }

    /// Whether to stop exploring. `bfs` goes on while it can pay for a step and the step back.
    fn should_stop_exploring(&self, seen: &Observation) -> bool {
        self.spare_fuel(seen)
            .is_some_and(|spare| spare < 2 || !matches!(self.explorer, Explorer::Bfs))
    }

    /// The fuel that the best known winning route would leave, if there is such a route.
    fn spare_fuel(&self, seen: &Observation) -> Option<u32> {
        let known = self.distances.as_ref()?;
        let back = known.from(self.grid.start).filter(|&back| Some(back) <= seen.rules().alarm)?;
        seen.fuel_left().checked_sub(known.from(self.grid.player)? + back)
    }

    /// The way back to the start. If the known way is too long for the alarm, this tries a shorter
    /// one through the fog.
    fn way_back(&mut self, moves_left: u32) -> Option<Route> {
        let (grid, known) = (&self.grid, self.distances.as_ref()?);
        if known.from(grid.player)? <= moves_left {
            return known.route_from(grid, grid.player);
        }
        let is_start = |cell| cell == grid.start;
        let route = self.search.nearest(grid, |cell| grid.may_be_floor(cell), is_start)?;
        Some(grid.known_part(grid.player, route))
    }
}

fn distances(grid: &Grid, seen: &Observation) -> Option<Distances> {
    let root = if seen.alarm_started_at().is_some() { grid.start } else { grid.control_room? };
    Some(Distances::to(grid, root))
}
