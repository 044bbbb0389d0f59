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
        NoJudge = "no_judge",
        InvalidRequest = "invalid_request",
        InvalidDirection = "invalid_direction",
        InvalidMap = "invalid_map",
        UnknownMap = "unknown_map",
        Unwinnable = "unwinnable",
        RateLimited = "rate_limited",
        Unavailable = "unavailable",
    }
}

named_enum! {
    /// Tells apart the problems of one [`Code`] that call for different advice.
    pub(crate) enum Kind as "kind" {
        NoContest = "no_contest",
        NoGrant = "no_grant",
        NoPlayer = "no_player",
        NoSession = "no_session",
        NoSubmission = "no_submission",

        NeedsAccessKey = "needs_access_key",
        NeedsAdminKey = "needs_admin_key",
        NeedsContestKey = "needs_contest_key",
        NeedsPlayerKey = "needs_player_key",
        NeedsRunKey = "needs_run_key",
        UnknownKey = "unknown_key",
        NoHost = "no_host",
        PlayerDisabled = "player_disabled",

        NotAnEntrant = "not_an_entrant",
        NotYetOpen = "contest_not_open",
        Closed = "contest_closed",
        NoAttemptLeft = "contest_done",
        StillOpen = "still_open",
        ExtensionsRunning = "extensions_running",
        TimeHasPassed = "time_has_passed",

        CodeContest = "code_contest",
        NotCodeContest = "not_code_contest",
        GameIsSecret = "game_is_secret",
        NoLiveJudge = "no_live_judge",
        SubmissionsWaiting = "submissions_waiting",
        TooManyWaiting = "too_many_waiting",
        UnknownLanguage = "unknown_language",

        TooFewRows = "too_few_rows",

        ListColumns = "list_columns",
        ListEncoding = "list_encoding",
        NeedsUpdate = "needs_update",

        DatabaseDown = "database_down",
        StorageFull = "storage_full",
        NoRoomForNote = "no_room_for_note",
    }
}

/// A refusal. It says what is wrong, and each door adds advice in its own terms: HTTP names a
/// route, MCP a tool, and a page a button.
#[derive(Debug, Clone, Deserialize, thiserror::Error)]
#[serde(from = "Received")]
#[error("the server refused ({}): {}", printable(code), printable(self.sentence()))]
pub(crate) struct Problem {
    /// The name of a [`Code`]. A newer server may send others.
    pub code: Cow<'static, str>,
    pub kind: Option<Kind>,
    /// What is wrong. It holds a cure only if that is the same at every door.
    pub cause: Box<str>,
    /// In a problem that came over HTTP, the cause with the server's advice.
    pub detail: Option<Box<str>>,
    /// The field of the request that is at fault.
    pub field: Option<Box<str>>,
    /// With `turn_conflict`, the current turn.
    pub turn: Option<u32>,
    /// With `ranked_in_progress`, the id of the live game.
    pub id: Option<Uuid>,
    pub retry_after_seconds: u32,
}

/// A problem as a server of any release sends it.
#[derive(Deserialize)]
struct Received {
    code: String,
    detail: Box<str>,
    kind: Option<String>,
    cause: Option<Box<str>>,
    field: Option<Box<str>>,
    turn: Option<u32>,
    id: Option<Uuid>,
}

impl From<Received> for Problem {
    fn from(Received { code, detail, kind, cause, field, turn, id }: Received) -> Self {
        Self {
            code: code.into(),
            kind: kind.and_then(|name| name.parse().ok()),
            cause: cause.unwrap_or_else(|| detail.clone()),
            detail: Some(detail),
            field,
            turn,
            id,
            retry_after_seconds: 1,
        }
    }
}

impl Code {
    pub fn because(self, cause: impl ToString) -> Problem {
        Problem {
            code: self.name().into(),
            kind: None,
            cause: cause.to_string().into(),
            detail: None,
            field: None,
            turn: None,
            id: None,
            retry_after_seconds: 1,
        }
    }
}

impl Problem {
    pub fn invalid(cause: impl ToString) -> Self {
        Code::InvalidRequest.because(cause)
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

    pub fn of_kind(self, kind: Kind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    pub fn in_field(self, field: &str) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    /// All that the server said of it.
    pub fn sentence(&self) -> &str {
        self.detail.as_ref().unwrap_or(&self.cause)
    }

    pub fn retry_after(self, seconds: u32) -> Self {
        Self { retry_after_seconds: seconds, ..self }
    }
}

impl From<GameOver> for Problem {
    fn from(error: GameOver) -> Self {
        Code::GameOver.because(error)
    }
}

impl From<MapError> for Problem {
    fn from(error: MapError) -> Self {
        let kind = error.may_have_lost_line_breaks().then_some(Kind::TooFewRows);
        Self { kind, ..Code::InvalidMap.because(error) }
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
