//! What can go wrong, and the exception that Python gets for it.

use labyrinth::UnknownName;
use labyrinth::game::{Reason, RulesError};
use labyrinth::maze::{MapError, RecipeError};
use pyo3::PyErr;
use pyo3::exceptions::{PyIndexError, PyValueError};

pyo3::import_exception!(gymnasium.error, ResetNeeded);

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("layout: {0}")]
    Layout(#[from] MapError),
    #[error("start_level + num_levels must be at most 2**63")]
    LevelsOutOfRange,
    #[error("on level {level}, {cause}")]
    Unwinnable { level: u64, cause: RulesError },
    #[error("none of {draws} drawn levels can be won; on level {level}, {cause}")]
    NoWinnableLevel { draws: u64, level: u64, cause: RulesError },

    #[error("an action is 0 (up), 1 (down), 2 (left) or 3 (right), not {0}")]
    Action(i64),
    #[error("there must be one action for each environment")]
    ActionCount,
    #[error("there is no environment {0} in the batch")]
    NoSuchEnv(usize),
    #[error("there is no episode yet; call reset() first")]
    NotStarted,
    #[error("the episode is over ({0}); call reset()")]
    EpisodeOver(Reason),
    #[error("the episode of environment {0} has ended; call reset() with a reset_mask")]
    NotReset(usize),

    #[error("a thread did not start ({0}); lower num_threads")]
    Thread(std::io::Error),
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::NotStarted | Error::EpisodeOver(_) | Error::NotReset(_) => {
                ResetNeeded::new_err(message)
            }
            Error::NoSuchEnv(_) => PyIndexError::new_err(message),
            _ => PyValueError::new_err(message),
        }
    }
}
