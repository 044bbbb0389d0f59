//! A game in words, for a language model. The MCP tools and the Python package share this text.

mod answer;
mod briefing;
mod chat;
mod observation;
mod outcome;
mod picture;

pub use self::answer::AnswerError;
pub(crate) use self::briefing::{Briefing, Medium};
pub use self::chat::Chat;
pub(crate) use self::observation::{count, describe, open_directions};
pub(crate) use self::outcome::{Outcome, ending};
pub use self::picture::ViewMode;
