//! Every refusal, as RFC 9457 `application/problem+json`.

use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{advice, reply};
use crate::wire::{Code, Kind, Problem};

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

pub(super) fn status(code: Code) -> StatusCode {
    match code {
        Code::MalformedRequest => StatusCode::BAD_REQUEST,
        Code::Unauthorized => StatusCode::UNAUTHORIZED,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Code::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::UnsupportedMediaType => StatusCode::UNSUPPORTED_MEDIA_TYPE,
        Code::InternalError => StatusCode::INTERNAL_SERVER_ERROR,
        Code::GameOver
        | Code::TurnConflict
        | Code::NameTaken
        | Code::RankedInProgress
        | Code::ContestClosed
        | Code::ContestDone
        | Code::ContestOpen
        | Code::ContestRevealed
        | Code::HasContestGames
        | Code::NoJudge => StatusCode::CONFLICT,
        Code::InvalidRequest
        | Code::InvalidDirection
        | Code::InvalidMap
        | Code::UnknownMap
        | Code::Unwinnable => StatusCode::UNPROCESSABLE_ENTITY,
        Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
    }
}

pub(super) fn wrong_method(method: &Method) -> Problem {
    Code::MethodNotAllowed
        .because(format!("this route does not take {method}; see the Allow header"))
}

pub(super) fn internal_error() -> Problem {
    Code::InternalError
        .because("the server has a bug; please give its host this reply's X-Request-Id")
}

/// Why a request was refused (RFC 9457).
#[derive(Serialize, ToSchema)]
pub(super) struct ProblemBody {
    /// Always `about:blank`: `code` tells problems apart.
    #[serde(rename = "type")]
    type_uri: &'static str,
    /// The name of the status.
    title: &'static str,
    /// The HTTP status.
    status: u16,
    /// A stable name for the cause. More may be added.
    #[schema(value_type = String)]
    code: Code,
    /// The cause and the cure, for people.
    detail: String,
    /// The cause alone, for a client that words its own advice.
    #[schema(value_type = String)]
    cause: Box<str>,
    /// A finer name than `code`, where one code has several causes. More may be added.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, value_type = Option<String>)]
    kind: Option<Kind>,
    /// The field of the request that is at fault, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, value_type = Option<String>)]
    field: Option<Box<str>>,
    /// With `turn_conflict`: the current turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    turn: Option<u32>,
    /// With `ranked_in_progress`: the id of the live game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    id: Option<Uuid>,
}

impl From<Problem> for ProblemBody {
    fn from(problem: Problem) -> Self {
        let code = problem.code.parse().unwrap_or(Code::Unavailable);
        Self {
            type_uri: "about:blank",
            title: status(code).canonical_reason().unwrap_or_default(),
            status: status(code).as_u16(),
            code,
            detail: advice::detail(&problem, code),
            cause: problem.cause,
            kind: problem.kind,
            field: problem.field,
            turn: problem.turn,
            id: problem.id,
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (retry_after, body) = (self.retry_after_seconds, ProblemBody::from(self));
        let mut response = reply::bytes(MEDIA_TYPE, reply::to_json(&body, 256));
        *response.status_mut() = status(body.code);
        response.extensions_mut().insert(body.code);
        let extra = match body.code {
            Code::Unauthorized => {
                Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")))
            }
            Code::RateLimited | Code::Unavailable => {
                Some((header::RETRY_AFTER, retry_after.into()))
            }
            Code::UnsupportedMediaType => {
                Some((header::ACCEPT_ENCODING, HeaderValue::from_static("identity")))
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
