//! `/v1/sessions`: playing. A bare error status in an attribute is filled in by `spec`.

use axum::http::StatusCode;

use super::show;
use crate::game::Options;
use crate::record::Record;
use crate::server::access::{ClientAddress, Credentials};
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::params::{FormatParam, InPath, Query, TurnParam, ViewParam};
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::{AutopilotState, IdParam};
use crate::server::session::{SessionId, StartedGame};
use crate::wire::{
    AutopilotRequest, Hint, HintRequest, MoveRequest, Moves, NewGame, Problem, SessionRequest,
    Source, State,
};

/// Create a session
///
/// The body is optional. One that is map text rather than JSON is a `layout`.
#[utoipa::path(
    post, path = "/v1/sessions", tag = "sessions", params(ViewParam, FormatParam),
    request_body = SessionRequest, security((), ("bearer" = [])),
    responses(
        (status = 201, description = "The new game.", body = State,
            headers(("Location" = String, description = "The session's path."))),
        (status = 200, description = "The player's live game in that contest.", body = State),
        (status = 404), (status = 409),
    ),
)]
pub(super) async fn create_session(
    app: AppState,
    credentials: Credentials,
    query: Query,
    body: Body,
) -> Reply {
    let StartedGame { id, session, is_new } =
        app.service.start_game(&credentials, || new_game(&body)).await?;
    let shown = show(&app.state(&session, &query).for_player(id.0), &query);
    Ok(if is_new { reply::created(shown, format!("/v1/sessions/{}", id.0)) } else { shown })
}

pub(super) fn new_game(body: &Body) -> Result<NewGame, Problem> {
    match body.json_or_map::<SessionRequest>()? {
        Some(request) => request.check(),
        None => Ok(NewGame::Casual(Source::Layout(body.0.clone()), Options::default())),
    }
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
    let session = app.service.sessions.read(id.watch_id()).await?;
    Ok(show(&app.state(&session, &query).for_player(id.0), &query))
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
    let moves = match body.json_or_text::<MoveRequest>()? {
        Some(request) => request.check(query.turn)?,
        None => Moves::from_words(&body.words()?, query.turn)?,
    };
    let (session, _) = app.service.sessions.play(id, &moves).await?;
    Ok(show(&app.state(&session, &query).for_player(id.0), &query))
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
    client: ClientAddress,
    InPath(id): InPath<SessionId>,
    query: Query,
    body: Body,
) -> Reply {
    let run = body.json::<AutopilotRequest>()?.check(query.turn)?;
    let (session, played) = app.service.sessions.autopilot(client, id, run).await?;
    Ok(show(&app.state(&session, &query).for_player(id.0).after(played), &query))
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
    client: ClientAddress,
    InPath(id): InPath<SessionId>,
    _: Query,
    body: Body,
) -> Reply {
    let advice =
        app.service.sessions.hint(client, id, body.json::<HintRequest>()?.check()?).await?;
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
    let session = app.service.sessions.resign(id).await?;
    Ok(show(&app.state(&session, &query).for_player(id.0), &query))
}

/// Get the record
#[utoipa::path(
    get, path = "/v1/sessions/{id}/replay", tag = "sessions", params(IdParam), security((), ("bearer" = [])),
    responses((status = 200, description = "The game so far.", body = Record)),
)]
pub(super) async fn get_replay(
    app: AppState,
    credentials: Credentials,
    InPath(id): InPath<SessionId>,
) -> Reply {
    super::watch::watch_replay(app, credentials, InPath(id.watch_id())).await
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
    app.service.sessions.delete(id).await?;
    Ok(StatusCode::NO_CONTENT)
}
