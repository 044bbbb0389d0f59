//! What all strategies share: when to enter the control room, and the way back.

use super::chart::Chart;
use super::distances::Distances;
use super::junctions::Junctions;
use super::scout::Scout;
use super::search::{Route, Search};
use super::{Advice, Goal, Strategy, bfs};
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
    chart: Chart,
    search: Search,
    /// To the control room once it is seen, and to the start once the alarm runs.
    distances: Option<Distances>,
    turn: u32,
    /// The rest of the latest advice, last move first.
    ahead: Route,
    goal: Goal,
}

enum Explorer {
    Bfs,
    Junctions(Junctions),
    Scout(Box<Scout>),
}

impl Pilot {
    /// Takes over a game at any turn.
    pub fn new(strategy: Strategy, seen: &Observation) -> Self {
        let chart = Chart::new(seen);
        Self {
            explorer: match strategy {
                Strategy::Bfs => Explorer::Bfs,
                Strategy::Junctions => Explorer::Junctions(Junctions::new(&chart, seen)),
                Strategy::Scout => Explorer::Scout(Box::default()),
            },
            search: Search::new(&chart),
            distances: distances(&chart, seen),
            chart,
            turn: seen.turn(),
            ahead: Route::new(),
            goal: Goal::Explore,
        }
    }

    /// A pilot for this turn. `kept` must be of the same game and strategy.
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
        if self.ahead.is_empty() || self.goal == Goal::Explore && self.is_time_to_go(seen) {
            let advice = self.advise(seen)?;
            self.goal = advice.goal;
            self.ahead = advice.directions.into_iter().rev().collect();
        }
        self.ahead.last().copied()
    }

    fn catch_up(&mut self, seen: &Observation) {
        for direction in seen.path().since(self.turn) {
            let uncovered = self.chart.step(direction, seen.view());
            if self.ahead.pop() != Some(direction) || !uncovered.is_empty() {
                self.ahead.clear();
            }
            match &mut self.distances {
                Some(known) => known.absorb(&self.chart, &uncovered),
                None => self.distances = distances(&self.chart, seen),
            }
            if let Explorer::Junctions(junctions) = &mut self.explorer {
                junctions.arrive(&self.chart, self.chart.player);
            }
        }
        self.turn = seen.turn();
        if seen.alarm_started_at().is_some() && self.chart.trigger.is_some() {
            self.chart = Chart::new(seen);
            self.distances = distances(&self.chart, seen);
            self.ahead.clear();
        }
    }

    /// The next leg of the way. There is one for as long as the game goes on.
    pub fn advise(&mut self, seen: &Observation) -> Option<Advice> {
        self.catch_up(seen);
        let (goal, directions) = if seen.rules().mode == Mode::Coverage {
            (Goal::Cover, self.cover(seen)?)
        } else if let Some(alarm_left) = seen.alarm_left() {
            (Goal::Start, self.way_back(alarm_left.min(seen.fuel_left()))?)
        } else if !self.is_time_to_go(seen)
            && let Some(route) = self.explore(seen)
        {
            (Goal::Explore, route)
        } else {
            (
                Goal::ControlRoom,
                self.distances.as_ref()?.route_from(&self.chart, self.chart.player)?,
            )
        };
        let end = directions.iter().fold(self.chart.player, |at, &way| self.chart.next(at, way));
        let target = self.chart.position(end);
        (!directions.is_empty()).then_some(Advice { directions, target, goal })
    }

    fn cover(&mut self, seen: &Observation) -> Option<Route> {
        match &mut self.explorer {
            Explorer::Bfs => bfs::cover(&self.chart, &mut self.search, seen),
            Explorer::Junctions(junctions) => junctions.route(&self.chart, &mut self.search),
            Explorer::Scout(scout) => scout.cover(&self.chart, &mut self.search, seen),
        }
    }

    fn explore(&mut self, seen: &Observation) -> Option<Route> {
        match &mut self.explorer {
            Explorer::Bfs => bfs::explore(&self.chart, &mut self.search),
            Explorer::Junctions(junctions) => junctions.route(&self.chart, &mut self.search),
            Explorer::Scout(scout) => scout.explore(&self.chart, &mut self.search, seen),
        }
    }

    /// Whether to stop exploring. `bfs` goes on while it can pay for a step and the step back.
    fn is_time_to_go(&self, seen: &Observation) -> bool {
        self.spare_fuel(seen)
            .is_some_and(|spare| spare < 2 || !matches!(self.explorer, Explorer::Bfs))
    }

    /// The fuel that the best known winning route would leave, if there is such a route.
    fn spare_fuel(&self, seen: &Observation) -> Option<u32> {
        let known = self.distances.as_ref()?;
        let back = known.from(self.chart.start).filter(|&back| Some(back) <= seen.rules().alarm)?;
        seen.fuel_left().checked_sub(known.from(self.chart.player)? + back)
    }

    /// The known way if it is short enough. If not, the only hope is a shorter one through the fog.
    fn way_back(&mut self, moves_left: u32) -> Option<Route> {
        let (chart, known) = (&self.chart, self.distances.as_ref()?);
        if known.from(chart.player)? <= moves_left {
            return known.route_from(chart, chart.player);
        }
        let is_start = |spot| spot == chart.start;
        let hope = self.search.nearest(chart, |spot| chart.may_be_floor(spot), is_start)?;
        Some(chart.known_part(chart.player, hope))
    }
}

fn distances(chart: &Chart, seen: &Observation) -> Option<Distances> {
    let root = if seen.alarm_started_at().is_some() { chart.start } else { chart.trigger? };
    Some(Distances::to(chart, root))
}
