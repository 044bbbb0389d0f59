//! Labyrinth: a player in a hidden maze must reach the control room, and get back before the alarm.
//!
//! The library has the [mazes](maze), the [rules](game) and the [autopilot], which are all pure, and
//! a way to embed the [`Server`].
//!
//! ```
//! use labyrinth::autopilot::Strategy;
//! use labyrinth::game::{Game, Options, Status};
//! use labyrinth::maze::{Generator, Recipe};
//!
//! let map = Recipe::new(Generator::Rooms, 15, 30, "a seed")?.generate();
//! let mut game = Game::new(&map, Options::default())?;
//! while game.status() == Status::Playing {
//!     // Your own bot would decide here, from `game.observation()`.
//!     let advice = Strategy::Scout.advise(game.observation()).expect("the game goes on");
//!     game.play(advice.directions[0])?;
//! }
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

// A module may use only those above it.
mod quoting;

mod named;

pub mod maze;

pub mod game;

pub mod autopilot;

mod store;

mod session;

mod http;

mod server;

mod referee;

mod cli;

pub use self::cli::command_line;
pub use self::named::UnknownName;
pub use self::server::Server;
