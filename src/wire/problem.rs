//! Why a request was refused.

use std::borrow::Cow;

use serde::Deserialize;
use uuid::Uuid;

use crate::game::{GameOver, MovesError, RulesError};
use crate::maze::MapError;
use crate::util::named::named_enum;
use crate::util::quoting::printable;

named_enum! {
    pub(crate) enum Code as "code" {
        MalformedRequest = "malformed_request",
        Unauthorized = "unauthorized",
        Forbidden = "forbidden",
        NotFound = "not_found",
        MethodNotAllowed = "method_not_allowed",
        RequestTimeout = "request_timeout",
        TooLarge = "too_large",
        UnsupportedMediaType = "unsupported_media_type",
        InternalError = "internal_error",
        GameOver = "game_over",
        TurnConflict = "turn_conflict",
        NameTaken = "name_taken",
        RankedInProgress = "ranked_in_progress",
        ContestClosed = "contest_closed",
ContestDone = "contest_done",
ContestOpen = "contest_open",
ContestRevealed = "contest_revealed",
HasContestGames = "has_contest_games",
InvalidRequest = "invalid_request",
        InvalidDirection = "invalid_direction",
        InvalidMap = "invalid_map",
        UnknownMap = "unknown_map",
        Unwinnable = "unwinnable",
        RateLimited = "rate_limited",
        Unavailable = "unavailable",
    }
}

/// A refusal, with its cause and its cure.
#[derive(Debug, Clone, Deserialize, thiserror::Error)]
#[error("the server refused ({}): {}", printable(code), printable(detail))]
pub(crate) struct Problem {
    /// The name of a [`Code`]. A newer server may send others.
    pub code: Cow<'static, str>,
    pub detail: String,
    /// With `turn_conflict`: the current turn.
    pub turn: Option<u32>,
    /// With `ranked_in_progress`: the id of the live game.
    pub id: Option<Uuid>,
    #[serde(skip)]
    pub retry_after_seconds: u32,
}

impl Code {
    pub fn because(self, detail: impl ToString) -> Problem {
        let (code, detail) = (self.name().into(), detail.to_string());
        Problem { code, detail, turn: None, id: None, retry_after_seconds: 1 }
    }
}

impl Problem {
    pub fn invalid(detail: impl ToString) -> Self {
        Code::InvalidRequest.because(detail)
    }

    pub fn busy(cause: &str) -> Self {
        Code::Unavailable.because(format!("{cause}; try again in a moment"))
    }

    pub fn name_taken() -> Self {
        Code::NameTaken.because("that name is taken, whatever its letter case; choose another")
    }

    pub fn is(&self, code: Code) -> bool {
        self.code == code.name()
    }

    pub fn retry_after(self, seconds: u32) -> Self {
        Self { retry_after_seconds: seconds, ..self }
    }
}

impl From<GameOver> for Problem {
    fn from(error: GameOver) -> Self {
        Code::GameOver.because(format!("{error}; create a new session to play again"))
    }
}

impl From<MapError> for Problem {
    fn from(error: MapError) -> Self {
        Code::InvalidMap.because(error)
    }
}

impl From<RulesError> for Problem {
    fn from(error: RulesError) -> Self {
        match error {
            RulesError::InvalidOption(_) => Self::invalid(error),
            RulesError::Unwinnable(_) => Code::Unwinnable.because(error),
        }
    }
}

impl From<MovesError> for Problem {
    fn from(error: MovesError) -> Self {
        match error {
            MovesError::TooMany { .. } => Self::invalid(error),
            _ => Code::InvalidDirection.because(error),
        }
    }
}
