//! Mazes: their geometry, the formats they are read from, the generators and the bundled maps.

mod catalogue;
mod cell_set;
mod draft;
mod error;
mod formats;
mod generator;
mod geometry;
mod grid;
mod limits;
mod map;
mod placement;
mod random;
mod reader;
mod search;
mod sketch;
mod text;

pub use catalogue::Catalogue;
pub(crate) use cell_set::CellSet;
pub use error::{MapError, MapErrorKind};
pub use formats::Format;
pub use generator::{Generator, Recipe, RecipeError};
pub use geometry::{Direction, Position, Size};
pub use grid::{Cell, Maze};
pub use limits::Limits;
pub use map::Map;
pub use placement::Placement;
pub use reader::{Reader, Reading, map_text};
pub(crate) use search::Flood;
pub(crate) use sketch::Sketch;
