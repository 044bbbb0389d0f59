//! How an episode ended, as `info` tells it.

use labyrinth::game::{Reason, Status};
use labyrinth::scoring::Efficiency;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::episode::Episode;

/// Python's `REASONS`. Programs store the indexes, so a new name can only be added at the end.
pub const REASONS: [&str; 6] = [
    Status::Playing.name(),
    Reason::Escaped.name(),
    Reason::Covered.name(),
    Reason::HitWall.name(),
    Reason::AlarmExpired.name(),
    Reason::OutOfFuel.name(),
];

/// The default is that of a game that goes on.
#[derive(Default, IntoPyObject)]
pub struct Ending {
    is_success: bool,
    /// An index of [`REASONS`].
    reason: usize,
    efficiency: f64,
}

impl Ending {
    pub fn of(episode: &Episode) -> Option<Self> {
        let reason = episode.game.reason()?;
        let index = REASONS.iter().position(|&name| name == reason.name());
        Some(Self {
            is_success: reason.status() == Status::Won,
            reason: index.expect("an episode ends only by a move"),
            efficiency: Efficiency::from_iter([episode.worth()]).percent(),
        })
    }
}

/// Adds the ending to a single environment's info. A numeric info has one on every step, and any
/// other has one only at the end, with the reason as text.
pub fn add_ending(info: &Bound<'_, PyDict>, episode: &Episode, is_numeric: bool) -> PyResult<()> {
    let Some(ending) = Ending::of(episode).or(is_numeric.then(Ending::default)) else {
        return Ok(());
    };
    let py = info.py();
    info.set_item(intern!(py, "is_success"), ending.is_success)?;
    if is_numeric {
        info.set_item(intern!(py, "reason"), ending.reason)?;
    } else {
        info.set_item(intern!(py, "reason"), REASONS[ending.reason])?;
    }
    info.set_item(intern!(py, "efficiency"), ending.efficiency)
}
