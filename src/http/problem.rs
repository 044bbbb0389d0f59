//! Every refusal, as RFC 9457 `application/problem+json`.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::reply;
use crate::game::RulesError;
use crate::named::named_enum;
use crate::session::Refusal;

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

named_enum! {
    pub(super) enum Code as "code" {
        MalformedRequest = "malformed_request",
        Unauthorized = "unauthorized",
        Forbidden = "forbidden",
        NotFound = "not_found",
        MethodNotAllowed = "method_not_allowed",
        RequestTimeout = "request_timeout",
        TooLarge = "too_large",
        GameOver = "game_over",
        TurnConflict = "turn_conflict",
        NameTaken = "name_taken",
        RankedInProgress = "ranked_in_progress",
        InvalidRequest = "invalid_request",
        InvalidDirection = "invalid_direction",
        InvalidMap = "invalid_map",
        UnknownMap = "unknown_map",
        Unwinnable = "unwinnable",
        RateLimited = "rate_limited",
        Unavailable = "unavailable",
    }
}

impl Code {
    pub fn status(self) -> StatusCode {
        match self {
            Self::MalformedRequest => StatusCode::BAD_REQUEST,
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::GameOver | Self::TurnConflict | Self::NameTaken | Self::RankedInProgress => {
                StatusCode::CONFLICT
            }
            Self::InvalidRequest
            | Self::InvalidDirection
            | Self::InvalidMap
            | Self::UnknownMap
            | Self::Unwinnable => StatusCode::UNPROCESSABLE_ENTITY,
            Self::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Self::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    pub fn because(self, detail: impl ToString) -> Problem {
        Problem {
            kind: "about:blank",
            title: self.status().canonical_reason().unwrap_or_default(),
            status: self.status().as_u16(),
            code: self,
            detail: detail.to_string(),
            turn: None,
            id: None,
            retry_after_seconds: 1,
        }
    }
}

/// Why a request was refused (RFC 9457).
#[derive(Debug, Serialize, ToSchema)]
pub(super) struct Problem {
    /// Always `about:blank`: `code` tells problems apart.
    #[serde(rename = "type")]
    kind: &'static str,
    /// The name of the status.
    title: &'static str,
    /// The HTTP status.
    status: u16,
    /// A stable name for the cause. More may be added.
    #[serde(serialize_with = "super::wire::as_text")]
    #[schema(value_type = String)]
    code: Code,
    /// The cause and the cure, for people.
    detail: String,
    /// With `turn_conflict`: the current turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    turn: Option<u32>,
    /// With `ranked_in_progress`: the id of the live game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    id: Option<Uuid>,
    #[serde(skip)]
    retry_after_seconds: u32,
}

impl Problem {
    pub fn retry_after(self, seconds: u32) -> Self {
        Self { retry_after_seconds: seconds, ..self }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let coded = |code: Code| code.because(&refusal);
        match &refusal {
            Refusal::NoSession | Refusal::NoPlayer => coded(Code::NotFound),
            Refusal::GameOver(_) => coded(Code::GameOver),
            Refusal::TurnConflict { current, .. } => {
                Self { turn: Some(*current), ..coded(Code::TurnConflict) }
            }
            Refusal::UnknownMap(_) => coded(Code::UnknownMap),
            Refusal::InvalidMap(_) => coded(Code::InvalidMap),
            Refusal::Rules(RulesError::InvalidOption(_)) => coded(Code::InvalidRequest),
            Refusal::Rules(RulesError::Unwinnable(_)) => coded(Code::Unwinnable),
            Refusal::Ranked(_) => coded(Code::Forbidden),
            Refusal::RankedInProgress(id) => {
                Self { id: Some(id.0), ..coded(Code::RankedInProgress) }
            }
            Refusal::UnknownKey => coded(Code::Unauthorized),
            Refusal::NameTaken => coded(Code::NameTaken),
            Refusal::Busy(_) | Refusal::Outage(_) => coded(Code::Unavailable),
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = reply::bytes(MEDIA_TYPE, reply::to_json(&self, 256));
        *response.status_mut() = self.code.status();
        response.extensions_mut().insert(self.code);
        let extra = match self.code {
            Code::Unauthorized => {
                Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")))
            }
            Code::RateLimited | Code::Unavailable => {
                Some((header::RETRY_AFTER, self.retry_after_seconds.into()))
            }
            // The rest of the body is still on its way, and will not be read.
            Code::TooLarge | Code::RequestTimeout => {
                Some((header::CONNECTION, HeaderValue::from_static("close")))
            }
            _ => None,
        };
        response.headers_mut().extend(extra);
        response
    }
}
