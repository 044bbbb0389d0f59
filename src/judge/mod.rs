//! The judge, which builds handed-in programs and referees them in a sandbox.
//!
//! It holds no state. It takes tasks from a server over HTTP, and reports the moves that were made.

mod bot;
mod build;
mod languages;
mod machine;
mod sandbox;
mod worker;

pub(crate) use self::languages::{language_of_extension, stderr_example};
pub(crate) use self::machine::Machine;
pub(crate) use self::worker::Judge;
