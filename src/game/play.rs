//! A turn, and how a game ends.

use super::rules::cells_to_visit;
use super::{Mode, Observation, Options, Rules, RulesError, Walls, cause_of_loss};
use crate::maze::{Direction, Map, Maze};
use crate::util::named::named_enum;

named_enum! {
    /// Whether a game is still being played, and if not, how it ended.
    pub enum Status as "status" {
        /// The game is still being played.
        Playing = "playing",
        /// The player has won.
        Won = "won",
        /// The player has lost.
        Lost = "lost",
    }
}

named_enum! {
    /// Why a game ended.
    #[non_exhaustive]
    pub enum Reason as "reason" {
        /// The player got back to the start after entering the control room.
        Escaped = "escaped",
        /// No cell is left to visit.
        Covered = "covered",
        /// A move hit a wall or the edge of the grid.
        HitWall = "hit_wall",
        /// The alarm reached 0.
        AlarmExpired = "alarm_expired",
        /// The fuel reached 0.
        OutOfFuel = "out_of_fuel",
        /// The player gave up.
        Resigned = "resigned",
        /// A contest's game passed its deadline.
        OutOfTime = "out_of_time",
    }
}

impl Reason {
    /// Whether a game that ended for this reason was won or lost.
    pub const fn status(self) -> Status {
        match self {
            Self::Escaped | Self::Covered => Status::Won,
            Self::HitWall
            | Self::AlarmExpired
            | Self::OutOfFuel
            | Self::Resigned
            | Self::OutOfTime => Status::Lost,
        }
    }
}

/// A move was refused because the game had ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the game is over: {}, {}", .0.status(), .0)]
pub struct GameOver(pub Reason);

/// One player in one hidden maze.
///
/// ```
/// use labyrinth::game::{Game, Options, Status};
/// use labyrinth::maze::{Direction, Map};
///
/// let mut game = Game::new(&Map::read("1 2 1\nTC")?, Options::default())?;
/// game.play(Direction::Right)?;
/// assert_eq!(game.observation().alarm_left(), Some(1));
/// assert_eq!(game.play(Direction::Left)?, Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    maze: Maze,
    observation: Observation,
    cells_left: Option<u32>,
    reason: Option<Reason>,
}

impl Game {
    /// Starts a game, unless an option is wrong or nobody could win it.
    pub fn new(map: &Map, options: Options) -> Result<Self, RulesError> {
        Ok(Self::with_rules(map.maze().clone(), Rules::settle(map, options)?))
    }

    /// Starts a game with rules that have already been checked.
    pub(crate) fn with_rules(maze: Maze, rules: Rules) -> Self {
        Self {
            observation: Observation::new(rules, maze.start(), |position| maze.cell(position)),
            cells_left: (rules.mode == Mode::Coverage).then(|| cells_to_visit(&maze)),
            reason: None,
            maze,
        }
    }

    /// Makes one move. A move that loses is not an error.
    #[inline(always)]
    pub fn play(&mut self, direction: Direction) -> Result<Status, GameOver> {
        self.check_playing()?;
        let is_new = self.observation.advance(direction, |position| self.maze.cell(position));
        if is_new && let Some(cells_left) = &mut self.cells_left {
            *cells_left -= 1;
        }
        self.reason = self.verdict();
        Ok(self.status())
    }

    /// Makes the moves in order, and returns how many. It stops where the game ends, and after a
    /// move into a wall, as the later moves were meant for another place.
    pub fn play_batch(&mut self, directions: &[Direction]) -> usize {
        let before = self.observation.turn();
        for &direction in directions {
            if self.play(direction).is_err() || self.observation.bumped() {
                break;
            }
        }
        (self.observation.turn() - before) as usize
    }

    /// Makes the moves in order, and stops only where the game ends.
    pub(crate) fn play_all(&mut self, directions: impl IntoIterator<Item = Direction>) {
        for direction in directions {
            if self.play(direction).is_err() {
                break;
            }
        }
    }

    /// Returns why the game ends after this move, if it does. The first reason that applies wins.
    fn verdict(&self) -> Option<Reason> {
        let seen = &self.observation;
        if seen.rules().walls == Walls::Lose && seen.bumped() {
            Some(Reason::HitWall)
        } else if seen.alarm_left().is_some() && seen.position() == seen.start() {
            Some(Reason::Escaped)
        } else if self.cells_left == Some(0) {
            Some(Reason::Covered)
        } else if seen.alarm_left() == Some(0) {
            Some(Reason::AlarmExpired)
        } else if seen.fuel_left() == 0 {
            Some(Reason::OutOfFuel)
        } else {
            None
        }
    }

    /// Gives up. A finished game stays as it is.
    pub fn resign(&mut self) {
        self.reason.get_or_insert(Reason::Resigned);
    }

    /// Ends the game because its deadline has passed. A finished game stays as it is.
    pub(crate) fn time_out(&mut self) {
        self.reason.get_or_insert(Reason::OutOfTime);
    }

    /// What the player may know.
    pub fn observation(&self) -> &Observation {
        &self.observation
    }

    /// Whether the game is being played, was won or was lost.
    pub fn status(&self) -> Status {
        self.reason.map_or(Status::Playing, Reason::status)
    }

    /// Why the game ended, if it has.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    /// For a lost game, a sentence that says what went wrong.
    pub(crate) fn cause(&self) -> Option<String> {
        cause_of_loss(&self.observation, self.reason?, self.cells_left)
    }

    /// In coverage, how many cells are still to be visited.
    pub fn cells_left(&self) -> Option<u32> {
        self.cells_left
    }

    /// The whole maze, once the game is over.
    pub fn revealed_maze(&self) -> Option<&Maze> {
        self.reason.map(|_| &self.maze)
    }

    pub(crate) fn check_playing(&self) -> Result<(), GameOver> {
        self.reason.map_or(Ok(()), |reason| Err(GameOver(reason)))
    }

    /// The view takes a byte a cell; the floor and the visited cells take a bit.
    pub(crate) fn heap_bytes(&self) -> usize {
        let grids = self.maze.size().cells() + 2 * self.maze.floor().as_bytes().len();
        grids + self.observation.path().heap_bytes()
    }
}
