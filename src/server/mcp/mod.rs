//! The game as tools of the Model Context Protocol. They hold no rule: they read a model's arguments,
//! call [`Games`], and put the outcome into words. `/mcp` and `labyrinth mcp` both serve them.

mod arguments;
mod definitions;
mod games;
mod handler;
mod hosted;
mod null_arguments;
mod refusal;
mod reply;
mod scorecard;
mod settings;

pub(crate) use self::games::{Games, Snapshot};
pub(crate) use self::handler::Tools;
pub(crate) use self::hosted::Hosted;
pub(crate) use self::null_arguments::{DropNullArguments, drop_null_arguments};
pub(crate) use self::scorecard::{GameLine, Scorecard};
pub(crate) use self::settings::Settings;
