//! One game, with what learning needs beside it: rewards, numbers to observe, and the expert.

use labyrinth::autopilot::{Pilot, Strategy};
use labyrinth::game::RulesError::Unwinnable;
use labyrinth::game::{Game, Observation, Status};
use labyrinth::maze::Direction;
use labyrinth::record::Record;
use labyrinth::scoring::{optimum, worth};

use crate::error::{Error, Result};
use crate::levels::{Draws, Levels};
use crate::scanner::Scanner;

/// Fuel left, alarm running, alarm left, and the last action one-hot.
pub const STATE_LEN: usize = 7;
/// A row for each action, and a last one for the time before the first move.
const ONE_HOT: [[f32; 4]; 5] =
    [[1., 0., 0., 0.], [0., 1., 0., 0.], [0., 0., 1., 0.], [0., 0., 0., 1.], [0.; 4]];
/// A draw gives up after this many levels in a row that cannot be won.
const MAX_DRAWS: u64 = 1000;

#[derive(Clone)]
pub struct Episode {
    pub game: Game,
    pub level: u64,
    /// Whether the expert was asked.
    pub assisted: bool,
    pub scanner: Scanner,
    /// In coverage, the number of cells that were left to visit at the start.
    cells_to_visit: Option<u32>,
    last_action: Option<Direction>,
    expert: Expert,
}

/// The pilot is made when it is first asked. A copy starts without one, since a new pilot gives
/// the same advice.
#[derive(Default)]
struct Expert(Option<Box<Pilot>>);

impl Clone for Expert {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Episode {
    /// Fails if an option is wrong, or the level cannot be won.
    pub fn new(levels: &Levels, level: u64) -> Result<Self> {
        let map = levels.map(level);
        let game = Game::new(&map, levels.options).map_err(|cause| match cause {
            Unwinnable(_) => Error::Unwinnable { level, cause },
            _ => Error::Rules(cause),
        })?;
        Ok(Self {
            scanner: Scanner::new(map.maze(), game.observation().rules().scan_radius as usize),
            cells_to_visit: game.cells_left(),
            game,
            level,
            assisted: false,
            last_action: None,
            expert: Expert::default(),
        })
    }

    /// The given level, or else the next drawn one that the fuel is enough for.
    #[cold]
    pub fn start(levels: &Levels, level: Option<u64>, draws: &mut Draws) -> Result<Self> {
        let has_choice = level.is_none() && levels.range.end - levels.range.start > 1;
        let mut tried = 0;
        loop {
            let level = level.unwrap_or_else(|| draws.next(&levels.range));
            tried += 1;
            match Self::new(levels, level) {
                Err(Error::Unwinnable { cause, .. }) if has_choice && tried == MAX_DRAWS => {
                    return Err(Error::NoWinnableLevel { draws: tried, level, cause });
                }
                Err(Error::Unwinnable { .. }) if has_choice => {}
                outcome => return outcome,
            }
        }
    }

    pub fn seen(&self) -> &Observation {
        self.game.observation()
    }

    pub fn is_over(&self) -> bool {
        self.game.reason().is_some()
    }

    /// Whether the game is over, or has been truncated at `max_steps`.
    pub fn has_ended(&self, max_steps: u32) -> bool {
        self.is_over() || self.seen().turn() >= max_steps
    }

    /// Makes the move, and returns its reward. A game that is over stays as it is.
    #[inline(always)]
    pub fn step(&mut self, action: Direction) -> f64 {
        let cells_before = self.game.cells_left();
        if self.game.play(action).is_err() {
            return 0.0;
        }
        self.last_action = Some(action);
        self.reward_since(cells_before)
    }

    /// Makes the moves as [`Game::play_batch`] does, in a game that goes on. Returns how many it
    /// made, and their reward.
    pub fn play_batch(&mut self, moves: &[Direction]) -> (usize, f64) {
        let cells_before = self.game.cells_left();
        (self.game.play_batch(moves), self.reward_since(cells_before))
    }

    #[inline(always)]
    fn reward_since(&self, cells_before: Option<u32>) -> f64 {
        match (self.cells_to_visit, cells_before, self.game.cells_left()) {
            (Some(all), Some(before), Some(now)) => f64::from(before - now) / f64::from(all),
            _ if self.game.status() == Status::Won => 0.5 + 0.5 * self.worth(),
            _ => 0.0,
        }
    }

    /// The optimum takes a search of the maze, so only a win asks for it.
    #[cold]
    pub fn worth(&self) -> f64 {
        let (status, seen) = (self.game.status(), self.seen());
        let won_maze = self.game.revealed_maze().filter(|_| status == Status::Won);
        let optimum = won_maze.and_then(|maze| optimum(maze, seen.rules().mode));
        optimum.map_or(0.0, |optimum| worth(status, optimum, seen.turn()))
    }

    #[inline]
    pub fn state(&self) -> [f32; STATE_LEN] {
        let seen = self.seen();
        let fuel = seen.fuel_left() as f32 / seen.rules().fuel as f32;
        let (is_running, alarm) = match seen.alarm_left().zip(seen.rules().alarm) {
            Some((left, alarm)) => (1.0, left as f32 / alarm as f32),
            None => (0.0, 0.0),
        };
        let [up, down, left, right] = ONE_HOT[self.last_action.map_or(4, |action| action as usize)];
        [fuel, is_running, alarm, up, down, left, right]
    }

    /// Scout's move, while the game goes on.
    pub fn expert_action(&mut self) -> Option<Direction> {
        if self.is_over() {
            return None;
        }
        self.assisted = true;
        let seen = self.game.observation();
        let new_pilot = || Box::new(Pilot::new(Strategy::Scout, seen));
        self.expert.0.get_or_insert_with(new_pilot).next_move(seen)
    }

    pub fn record(&self, levels: &Levels) -> Record {
        let mut record = Record::of(&self.game);
        record.assisted = self.assisted;
        match levels.recipe(self.level) {
            Some(recipe) if self.is_over() => record.with_recipe(&recipe),
            _ => record,
        }
    }
}
