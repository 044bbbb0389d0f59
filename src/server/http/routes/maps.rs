//! `/v1/maps`: mazes without a game.

use axum::response::Response;

use super::sessions::new_game;
use crate::server::access::Credentials;
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::params::Query;
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::File;
use crate::wire::{MapCheck, MapReading, Maps, SessionRequest};

/// List the maps and the generators
#[utoipa::path(
    get, path = "/v1/maps", tag = "server",
    responses((status = 200, description = "What a session can be made from.", body = Maps)),
)]
pub(super) async fn list_maps(app: AppState) -> Response {
    reply::json(&Maps::new(app.service.sessions.catalogue().iter()))
}

/// Check a maze
///
/// It takes the maze and the options of `POST /v1/sessions`, and makes no game. It needs the same
/// key, and counts against the same limit. A maze that cannot be won is still a 200.
#[utoipa::path(
    post, path = "/v1/maps/check", tag = "server",
    request_body = SessionRequest, security((), ("bearer" = [])),
    responses(
        (status = 200, description = "The maze as the server reads it.", body = MapCheck),
        (status = 401), (status = 429),
    ),
)]
pub(super) async fn check_map(
    app: AppState,
    credentials: Credentials,
    _: Query,
    body: Body,
) -> Reply {
    Ok(reply::json(&app.service.check_map(&credentials, || new_game(&body)).await?))
}

/// Read a maze file
///
/// The body is the file as it was saved, in any format. Unlike a check, this fills nothing in, and
/// takes a maze that has no start. It needs the same key, and counts against the same limit.
#[utoipa::path(
    post, path = "/v1/maps/read", tag = "server", security((), ("bearer" = [])),
    request_body(content = inline(File), content_type = "application/octet-stream"),
    responses(
        (status = 200, description = "What the file holds.", body = MapReading),
        (status = 401), (status = 429),
    ),
)]
pub(super) async fn read_map(app: AppState, credentials: Credentials, body: Body) -> Reply {
    Ok(reply::json(&app.service.read_map(&credentials, body.0).await?))
}
