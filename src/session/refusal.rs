//! Every way that the host says no.

use super::SessionId;
use crate::game::{GameOver, RulesError};
use crate::maze::MapError;
use crate::quoting::quote;
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("there is no such session; its id is wrong, or it was deleted or has expired")]
    NoSession,
    #[error("there is no player of that name")]
    NoPlayer,
    #[error("{0}; create a new session to play again")]
    GameOver(#[from] GameOver),
    #[error("the game is at turn {current}, not {claimed}; get its state and go on from there")]
    TurnConflict { claimed: u64, current: u32 },
    #[error("there is no map named {}; GET /v1/maps lists them", quote(.0))]
    UnknownMap(String),
    #[error(transparent)]
    InvalidMap(#[from] MapError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("a ranked game allows no {0}; play it out, or resign")]
    Ranked(&'static str),
    #[error("this player has a live ranked game; finish or resign it first")]
    RankedInProgress(SessionId),
    #[error("that is no player's key; POST /v1/players gives one")]
    UnknownKey,
    #[error("that name is taken, whatever its letter case; choose another")]
    NameTaken,
    #[error("{0}; try again in a moment")]
    Busy(&'static str),
    /// The cause is for the log, not for the client.
    #[error("the database is unavailable; try again in a moment, and send `turn` with a move")]
    Outage(String),
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Busy => Self::Busy("too many requests are waiting for the database"),
            StoreError::Failed(cause) => Self::Outage(cause),
        }
    }
}
