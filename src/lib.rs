//! Labyrinth: a player in a hidden maze must reach the control room, and get back before the alarm.
//!
//! The library has the [mazes](maze), the [rules](game), the [autopilot], the [scoring], the
//! [record] of a game and its [narration] for a language model. These are pure, and are all that
//! `default-features = false` builds. The feature `server` adds a `Server` to embed, and `cli`, the
//! default, adds the command line.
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
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "some crate-private items serve only the features")
)]

// A module may use only those above it.
mod util;

pub mod maze;

pub mod game;

pub mod autopilot;

pub mod scoring;

pub mod record;

pub mod narration;

#[cfg(feature = "server")]
mod web;

#[cfg(feature = "server")]
mod wire;

#[cfg(feature = "server")]
mod server;

#[cfg(feature = "cli")]
mod client;

#[cfg(feature = "cli")]
mod referee;

#[cfg(feature = "cli")]
mod judge;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
pub use self::cli::command_line;
#[cfg(feature = "server")]
pub use self::server::Server;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use self::server::class_list::invariants::check_class_list;
pub use self::util::named::UnknownName;
