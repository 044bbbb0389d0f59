//! Labyrinth: mazes, rules and the autopilot.

pub mod autopilot;
pub mod game;
pub mod maze;
mod named;
mod quoting;

pub use self::named::UnknownName;
