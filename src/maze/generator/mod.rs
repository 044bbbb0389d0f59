//! Mazes from seeds.
//!
//! A seed must give the same maze in every release. A change that adds, drops or reorders a random
//! draw needs a generator of a new name.

mod backtracker;
mod caves;
mod corridors;
mod lattice;
mod rooms;

use super::placement::{draw_far_cell, draw_floor};
use super::random::Random;
use super::{Flood, Limits, Map, Maze, Size};
use crate::util::named::named_enum;

named_enum! {
    /// A way to make mazes.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Generator as "generator" {
        /// Loops, and no dead end.
        #[default]
        Corridors = "corridors",
        /// No loop.
        Backtracker = "backtracker",
        /// Rooms joined by doors.
        Rooms = "rooms",
        /// Open caverns.
        Caves = "caves",
    }
}

impl Generator {
    /// What its mazes are like.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Corridors => "Narrow corridors with many loops and no dead end.",
            Self::Backtracker => {
                "Long winding passages with no loop: one way between any two cells."
            }
            Self::Rooms => "Rectangular rooms joined by narrow doors.",
            Self::Caves => "Open caverns with ragged walls and pillars.",
        }
    }
}

/// Why a [`Recipe`] was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// The rows and the columns that were asked for.
    #[error("rows and cols of a generated maze must each be from 7 to 1024, not {0} and {1}")]
    Size(usize, usize),
    /// The seed's length in bytes.
    #[error("a seed must be 1 to 128 bytes long, not {0}")]
    SeedLength(usize),
    /// The rows and the columns that were asked of a server.
    #[error(
        "rows and cols of a generated maze must each be from 7 to 256 on a server, not {0} and {1}"
    )]
    SizeOnServer(usize, usize),
}

/// Everything that decides a generated maze, on every platform and in every release.
///
/// ```
/// use labyrinth::maze::{Generator, Recipe};
///
/// let map = Recipe::new(Generator::Caves, 15, 30, "any text")?.generate();
/// assert!(map.maze().shortest_round_trip().is_some());
/// # Ok::<(), labyrinth::maze::RecipeError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recipe {
    generator: Generator,
    size: Size,
    seed: String,
}

impl Recipe {
    pub(crate) const DEFAULT_ROWS: usize = 15;
    pub(crate) const DEFAULT_COLS: usize = 30;
    const MIN_SIDE: usize = 7;
    const MAX_SEED_BYTES: usize = 128;

    /// Checks that the sides are from 7 to 1,024 and the seed from 1 to 128 bytes.
    pub fn new(
        generator: Generator,
        rows: usize,
        cols: usize,
        seed: impl Into<String>,
    ) -> Result<Self, RecipeError> {
        let (size, seed) = (Self::check_size(Limits::Local, rows, cols)?, seed.into());
        if !(1..=Self::MAX_SEED_BYTES).contains(&seed.len()) {
            return Err(RecipeError::SeedLength(seed.len()));
        }
        Ok(Self { generator, size, seed })
    }

    pub(crate) fn check_size(
        limits: Limits,
        rows: usize,
        cols: usize,
    ) -> Result<Size, RecipeError> {
        Size::new(rows, cols)
            .filter(|_| rows.min(cols) >= Self::MIN_SIDE && limits.allow(rows, cols))
            .ok_or(match limits {
                Limits::Local => RecipeError::Size(rows, cols),
                Limits::Server => RecipeError::SizeOnServer(rows, cols),
            })
    }

    /// What makes the maze.
    pub fn generator(&self) -> Generator {
        self.generator
    }

    /// The sides of the maze.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The seed.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// Makes the maze. It can always be won, in both modes.
    pub fn generate(&self) -> Map {
        let Self { generator, size, seed } = self;
        let mut random =
            Random::new(&format!("{generator} {} {} {seed}", size.rows(), size.cols()));
        let floor = match self.generator {
            Generator::Corridors => corridors::carve(self.size, &mut random),
            Generator::Backtracker => backtracker::carve(self.size, &mut random),
            Generator::Rooms => rooms::carve(self.size, &mut random),
            Generator::Caves => caves::carve(self.size, &mut random),
        };
        let start = draw_floor(&floor, &mut random).expect("a generator leaves floor");
        let flood = Flood::over(&floor, start);
        let control_room =
            draw_far_cell(&flood, &mut random).expect("and more than one cell of it");
        let way_back = flood.distance(control_room).expect("the flood reached it");
        let slack = random.below(way_back as usize / 4 + 1) as u32;
        Map {
            description: String::new(),
            maze: Maze::new(floor, start, Some(control_room)).expect("two cells of the floor"),
            shortest_way_back: Some(way_back),
            alarm: way_back + slack,
            fuel: Map::ample_fuel(self.size),
        }
    }
}
