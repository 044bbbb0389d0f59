//! Strategies that play from an [`Observation`](crate::game::Observation) alone.
//!
//! Advice depends on nothing but the observation, and after a step along it the rest is advised
//! again, until something new is seen. So a game has the same moves whether it is played at once,
//! a step at a time, or on different servers.

mod bfs;
mod distances;
mod grid;
mod junctions;
mod pilot;
mod scout;
mod search;
mod strategy;

pub use self::pilot::Pilot;
pub use self::strategy::{Advice, Goal, Strategy};
