//! Mazes: their geometry, their text form, the generators and the bundled maps.

mod catalogue;
mod cell_set;
mod generator;
mod geometry;
mod grid;
mod map;
mod search;
mod text;

pub use catalogue::Catalogue;
pub(crate) use cell_set::CellSet;
pub use generator::{Generator, Recipe, RecipeError};
pub use geometry::{Direction, Position, Size};
pub use grid::{Cell, Maze};
pub use map::Map;
pub(crate) use search::Flood;
pub use text::MapError;
pub(crate) use text::decode;
