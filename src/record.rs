//! The record of a game: what the API, the referee's files and the replay page all share.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::game::{self, Game, Mode, Observation, Reason, Status, View, Walls};
use crate::maze::{self, Cell, Direction, Maze, Recipe, Size};
use crate::util::named::named_enum;

/// A game so far. To redraw a turn, uncover the scanned squares of `view` along `directions`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Record {
    /// The figures of the game.
    pub rules: Rules,
    /// Where `T` is.
    pub start: Position,
    /// Every move, in order.
    #[cfg_attr(feature = "server", schema(value_type = Vec<String>))]
    pub directions: Vec<Direction>,
    /// `playing`, `won` or `lost`.
    #[cfg_attr(feature = "server", schema(value_type = String))]
    pub status: Status,
    /// Why the game ended, as in the state. A referee or a judge may also write `bot_exited`,
    /// `bot_timeout` or `bad_command`, and a judge `bot_memory`.
    #[cfg_attr(feature = "server", schema(required, value_type = Option<String>))]
    pub reason: Option<Cow<'static, str>>,
    /// For a lost game, a sentence that says what went wrong. It is null where it would tell a
    /// contest's secret.
    #[serde(default)]
    #[cfg_attr(feature = "server", schema(required))]
    pub cause: Option<String>,
    /// Whether a hint or the autopilot was ever used.
    pub assisted: bool,
    /// The player's name; null in a game that has no player.
    #[cfg_attr(feature = "server", schema(required))]
    pub player: Option<String>,
    /// The turn on which `C` was first entered.
    #[cfg_attr(feature = "server", schema(required))]
    pub alarm_started_at: Option<u32>,
    /// The latest view.
    pub view: Vec<String>,
    /// The whole maze, once the game is over.
    #[cfg_attr(feature = "server", schema(required))]
    pub maze: Option<Vec<String>>,
    /// The name of its map, once the game is over.
    #[cfg_attr(feature = "server", schema(required))]
    pub map: Option<String>,
    /// Its generator, once the game is over.
    #[cfg_attr(feature = "server", schema(required))]
    pub generator: Option<String>,
    /// Its seed, once the game is over.
    #[cfg_attr(feature = "server", schema(required))]
    pub seed: Option<String>,
    /// The best that could have been done.
    #[cfg_attr(feature = "server", schema(required))]
    pub optimum: Option<Optimum>,
    /// What the player wrote with their moves, in the order of the turns.
    #[serde(default)]
    #[cfg_attr(feature = "server", schema(required))]
    pub notes: Vec<Note>,
}

named_enum! {
    /// A way for a bot to lose that the rules of the game do not know.
    pub(crate) enum Forfeit as "reason" {
        BotExited = "bot_exited",
        BotTimeout = "bot_timeout",
        BadCommand = "bad_command",
        BotMemory = "bot_memory",
    }
}

/// Free text that came with some moves: a bot's debug output, or a model's reasoning.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Note {
    /// The turn before those moves.
    pub turn: u32,
    /// The text.
    pub text: String,
}

impl Note {
    /// The most characters in one note.
    pub const MAX_CHARS: usize = 4000;
    /// The most bytes of UTF-8 in all notes of one game.
    pub const MAX_BYTES_PER_GAME: usize = 256 << 10;
}

/// A shortest round trip, given once a game of escape is over.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Optimum {
    /// Its length.
    pub moves: usize,
    /// Its moves.
    #[cfg_attr(feature = "server", schema(value_type = Vec<String>))]
    pub directions: Vec<Direction>,
}

impl Optimum {
    pub(crate) fn of(maze: &Maze, mode: Mode) -> Option<Self> {
        let directions = (mode == Mode::Escape).then(|| maze.shortest_round_trip())??;
        Some(Self { moves: directions.len(), directions })
    }
}

/// The figures of a game. They never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Rules {
    /// `escape` or `coverage`.
    #[cfg_attr(feature = "server", schema(value_type = String))]
    pub mode: Mode,
    /// The height of the maze.
    pub rows: usize,
    /// The width of the maze.
    pub cols: usize,
    /// The moves allowed for the way back; null in coverage.
    #[cfg_attr(feature = "server", schema(required))]
    pub alarm: Option<u32>,
    /// The moves allowed in all.
    pub fuel: u32,
    /// How far the scan reaches in each direction.
    pub scan_radius: u32,
    /// What a move into a wall does: `lose` or `block`.
    #[serde(default)]
    #[cfg_attr(feature = "server", schema(required, value_type = String))]
    pub walls: Walls,
}

/// Row 0, column 0 is the top left. Only a `view_origin` can be negative.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Position {
    /// Counted from the top.
    pub row: i32,
    /// Counted from the left.
    pub col: i32,
}

/// A record contradicts itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the record is damaged: {0}")]
pub struct DamagedRecord(&'static str);

impl Record {
    /// The record of a game. It holds the maze and the optimum once the game is over.
    pub fn of(game: &Game) -> Self {
        let record =
            Self { cause: game.cause(), ..Self::without_maze(game.observation(), game.reason()) };
        match game.revealed_maze() {
            Some(maze) => record.with_maze(maze),
            None => record,
        }
    }

    /// A record that holds nothing but what the player saw.
    pub fn without_maze(seen: &Observation, reason: Option<Reason>) -> Self {
        Self {
            rules: seen.rules().into(),
            start: seen.start().into(),
            directions: seen.directions().collect(),
            status: reason.map_or(Status::Playing, Reason::status),
            reason: reason.map(|reason| reason.name().into()),
            cause: None,
            assisted: false,
            player: None,
            alarm_started_at: seen.alarm_started_at(),
            view: seen.view().rows().map(str::to_owned).collect(),
            maze: None,
            map: None,
            generator: None,
            seed: None,
            optimum: None,
            notes: Vec::new(),
        }
    }

    /// Adds the whole maze and, in escape, the optimum.
    pub fn with_maze(self, maze: &Maze) -> Self {
        let optimum = Optimum::of(maze, self.rules.mode);
        Self { maze: Some(maze.rows().collect()), optimum, ..self }
    }

    /// Adds the generator and the seed that made the maze.
    pub fn with_recipe(self, recipe: &Recipe) -> Self {
        let generator = Some(recipe.generator().to_string());
        Self { generator, seed: Some(recipe.seed().into()), ..self }
    }

    /// The whole maze, if the record holds it.
    pub fn revealed_maze(&self) -> Result<Option<Maze>, DamagedRecord> {
        self.maze.as_ref().map(|rows| self.rules.read_maze(rows)).transpose()
    }

    /// What the player knew after the last move.
    pub fn observation(&self) -> Result<Observation, DamagedRecord> {
        let view = View::from_rows(&self.view)
            .filter(|view| Some(view.size()) == Size::new(self.rules.rows, self.rules.cols))
            .ok_or(DamagedRecord("its view is not a grid of its rows and columns"))?;
        let start = self.start.on_grid().filter(|&start| view.is_open(start));
        let start = start.ok_or(DamagedRecord("its start is not on the floor"))?;
        let rules = self.rules.for_size(view.size())?;
        Ok(Observation::replayed(rules, start, self.directions.iter().copied(), &view))
    }
}

impl Rules {
    /// Starts a game by these rules, in the maze that a record gives as `rows`.
    pub(crate) fn start_game(self, rows: &[String]) -> Result<Game, DamagedRecord> {
        let maze = self.read_maze(rows)?;
        let rules = self.for_size(maze.size())?;
        Ok(Game::with_rules(maze, rules))
    }

    fn read_maze(self, rows: &[String]) -> Result<Maze, DamagedRecord> {
        let cells: Option<Vec<Vec<Cell>>> =
            rows.iter().map(|row| row.chars().map(Cell::from_symbol).collect()).collect();
        cells
            .and_then(|cells| Maze::from_cells(&cells).ok())
            .filter(|maze| Some(maze.size()) == Size::new(self.rows, self.cols))
            .ok_or(DamagedRecord("its maze is not a maze of its rows and columns"))
    }

    fn for_size(self, size: Size) -> Result<game::Rules, DamagedRecord> {
        let Self { mode, alarm, fuel, scan_radius, walls, .. } = self;
        if !game::Rules::SCAN_RADII.contains(&scan_radius) {
            return Err(DamagedRecord("its scan radius is out of range"));
        }
        Ok(game::Rules { mode, size, alarm, fuel, scan_radius, walls })
    }
}

impl Position {
    /// The same place as a cell of a maze, unless it is above or left of the grid.
    pub fn on_grid(self) -> Option<maze::Position> {
        Some(maze::Position { row: self.row.try_into().ok()?, col: self.col.try_into().ok()? })
    }
}

impl From<&game::Rules> for Rules {
    fn from(&game::Rules { mode, size, alarm, fuel, scan_radius, walls }: &game::Rules) -> Self {
        Self { mode, rows: size.rows(), cols: size.cols(), alarm, fuel, scan_radius, walls }
    }
}

impl From<maze::Position> for Position {
    fn from(position: maze::Position) -> Self {
        Self { row: position.row as i32, col: position.col as i32 }
    }
}
