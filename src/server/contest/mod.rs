//! Contests: fixed lists of games, with deadlines, hidden mazes and standings.
//!
//! A contest's game is a session like any other. Its deadline is stored with it and judged at each
//! write, and its result is stored with its last move, so nothing here runs in the background.

mod code;
mod create;
mod describe;
mod edit;
mod entrants;
mod fields;
mod games;
mod gradebook;
mod grading;
mod grants;
mod mazes;
mod play;
mod results;
mod reveal;
mod schedule;
mod secrets;
mod standings;

use std::sync::Arc;

pub(super) use self::code::{bot_time, check_language};
pub(crate) use self::gradebook::Gradebook;
pub(crate) use self::grading::Grading;
pub(super) use self::mazes::MazeSource;
pub(super) use self::secrets::submissions_scope;
pub(super) use self::standings::efficiency;
use crate::server::session::Sessions;
use crate::server::store::{Contest, Store};
use crate::wire::{Code, ContestName, Kind, Problem};

pub(crate) struct Contests {
    store: Arc<Store>,
    sessions: Arc<Sessions>,
}

impl Contests {
    pub fn new(store: Arc<Store>, sessions: Arc<Sessions>) -> Self {
        Self { store, sessions }
    }

    pub(super) async fn named(&self, name: &ContestName) -> Result<Contest, Problem> {
        self.store.contest_named(name.0.clone()).await?.ok_or_else(no_contest)
    }
}

pub(crate) fn no_contest() -> Problem {
    Code::NotFound.because("there is no contest of that name").of_kind(Kind::NoContest)
}
