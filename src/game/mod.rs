//! The rules: a [`Game`] holds the hidden maze, and its [`Observation`] all that the player may know.

mod cause;
mod moves;
mod observation;
mod path;
mod play;
mod rules;
mod view;

pub(crate) use cause::cause_of_loss;
pub use moves::{MovesError, parse_moves};
pub use observation::Observation;
pub(crate) use path::Path;
pub use play::{Game, GameOver, Reason, Status};
pub(crate) use rules::cells_to_visit;
pub use rules::{Mode, Options, Rules, RulesError, Walls};
pub use view::View;
