//! `/v1/sessions`: playing. A bare error status in an attribute is filled in by `spec`.

use std::net::SocketAddr;

use axum::Extension;
use axum::http::{HeaderMap, StatusCode};

use super::show;
use crate::http::body::Body;
use crate::http::gate::needs_access_key;
use crate::http::params::{InPath, Query, bearer};
use crate::http::problem::{Code, Problem};
use crate::http::reply::{self, Reply};
use crate::http::spec::{AutopilotState, FormatParam, IdParam, TurnParam, ViewParam};
use crate::http::wire::{
    AutopilotRequest, Hint, HintRequest, MoveRequest, Order, SessionRequest, State,
};
use crate::http::{App, AppState};
use crate::record::Record;
use crate::session::{PlayerKey, SessionId};
use crate::store::Player;

/// Create a session
///
/// The body is optional. One that is map text rather than JSON is a `layout`.
#[utoipa::path(
    post, path = "/v1/sessions", tag = "sessions", params(ViewParam, FormatParam),
    request_body = SessionRequest, security((), ("bearer" = [])),
    responses(
        (status = 201, description = "The new game.", body = State,
            headers(("Location" = String, description = "The session's path."))),
        (status = 401), (status = 409), (status = 429),
    ),
)]
pub(super) async fn create_session(
    app: AppState,
    Extension(peer): Extension<SocketAddr>,
    headers: HeaderMap,
    query: Query,
    body: Body,
) -> Reply {
    let bearer = bearer(&headers);
    let mut player = None;
    if !app.gate.opens_to(bearer) {
        player = Some(player_with(&app, bearer).await?.ok_or_else(needs_access_key)?);
    }
    let (id, session) = match SessionRequest::read(body)? {
        Order::Casual(source, options) => {
            app.gate.count_creation(peer, &headers)?;
            app.host.create(source, options).await?
        }
        Order::Ranked => {
            let detail =
                "a ranked game needs a player's key as the bearer; POST /v1/players gives one";
            if player.is_none() {
                player = player_with(&app, bearer).await?;
            }
            let player = player.ok_or_else(|| Code::Unauthorized.because(detail))?;
            app.gate.count_creation(peer, &headers)?;
            app.host.create_ranked(player).await?
        }
    };
    let shown = show(&app.state(&session, &query).for_player(id), &query);
    Ok(reply::created(shown, format!("/v1/sessions/{}", id.0)))
}

async fn player_with(app: &App, bearer: Option<&str>) -> Result<Option<Player>, Problem> {
    let Some(key) = bearer else { return Ok(None) };
    Ok(app.host.player_with_key(&PlayerKey(key.to_owned())).await?)
}

/// Get the state
#[utoipa::path(
    get, path = "/v1/sessions/{id}", tag = "sessions", params(IdParam, ViewParam, FormatParam),
    responses((status = 200, description = "The game as it stands.", body = State)),
)]
pub(super) async fn get_session(
    app: AppState,
    InPath(id): InPath<SessionId>,
    query: Query,
) -> Reply {
    let session = app.host.read(id.watch_id()).await?;
    Ok(show(&app.state(&session, &query).for_player(id), &query))
}

/// Play moves
///
/// The body may also be bare words, such as `up left`. A move that loses the game is still a 200.
/// With `turn`, a request that was played before is answered with the current state.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/moves", tag = "sessions", params(IdParam, ViewParam, FormatParam, TurnParam),
    request_body = MoveRequest,
    responses((status = 200, description = "The game after the moves, which are stored.", body = State), (status = 409)),
)]
pub(super) async fn play_moves(
    app: AppState,
    InPath(id): InPath<SessionId>,
    query: Query,
    body: Body,
) -> Reply {
    let (moves, turn) = MoveRequest::read(&body, query.turn)?;
    let session = app.host.play(id, &moves, turn).await?;
    Ok(show(&app.state(&session, &query).for_player(id), &query))
}

/// Let the autopilot play
///
/// It plays until the game ends or `steps` moves are made, and sets `assisted` for good.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/autopilot", tag = "sessions", params(IdParam, ViewParam, FormatParam, TurnParam),
    request_body = AutopilotRequest,
    responses((status = 200, description = "The game after the moves.", body = AutopilotState), (status = 403), (status = 409)),
)]
pub(super) async fn run_autopilot(
    app: AppState,
    InPath(id): InPath<SessionId>,
    query: Query,
    body: Body,
) -> Reply {
    let (strategy, steps, turn) = AutopilotRequest::read(&body, query.turn)?;
    let (session, played) = app.host.autopilot(id, strategy, steps, turn).await?;
    Ok(show(&app.state(&session, &query).for_player(id).after(&played), &query))
}

/// Ask for a hint
///
/// Nothing is played, but `assisted` is set for good.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/hint", tag = "sessions", params(IdParam),
    request_body = HintRequest,
    responses((status = 200, description = "The autopilot's advice.", body = Hint), (status = 403), (status = 409)),
)]
pub(super) async fn get_hint(
    app: AppState,
    InPath(id): InPath<SessionId>,
    _: Query,
    body: Body,
) -> Reply {
    let advice = app.host.hint(id, HintRequest::read(&body)?).await?;
    Ok(reply::json(&Hint::from(advice)))
}

/// Give up
///
/// A finished game stays as it is.
#[utoipa::path(
    post, path = "/v1/sessions/{id}/resign", tag = "sessions", params(IdParam, ViewParam, FormatParam),
    responses((status = 200, description = "The finished game.", body = State)),
)]
pub(super) async fn resign(
    app: AppState,
    InPath(id): InPath<SessionId>,
    query: Query,
    _: Body,
) -> Reply {
    let session = app.host.resign(id).await?;
    Ok(show(&app.state(&session, &query).for_player(id), &query))
}

/// Get the record
#[utoipa::path(
    get, path = "/v1/sessions/{id}/replay", tag = "sessions", params(IdParam),
    responses((status = 200, description = "The game so far.", body = Record)),
)]
pub(super) async fn get_replay(app: AppState, InPath(id): InPath<SessionId>) -> Reply {
    super::watch::watch_replay(app, InPath(id.watch_id())).await
}

/// Delete a session
#[utoipa::path(
    delete, path = "/v1/sessions/{id}", tag = "sessions", params(IdParam),
    responses((status = 204, description = "It is gone, with its record."), (status = 403)),
)]
pub(super) async fn delete_session(
    app: AppState,
    InPath(id): InPath<SessionId>,
) -> Result<StatusCode, Problem> {
    app.host.delete(id).await?;
    Ok(StatusCode::NO_CONTENT)
}
