//! Nearly all requests are moves, so a well-formed one skips the router. Its boxed services, and the
//! extensions that it passes the path in, would take a sixth of a move's time.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::Method;

use super::sessions::play_moves;
use crate::server::access::ClientAddress;
use crate::server::http::App;
use crate::server::http::body::Body;
use crate::server::http::params::{InPath, PathParam, Query};
use crate::server::http::reply::Reply;
use crate::server::session::SessionId;

pub const ROUTE: &str = "/v1/sessions/{id}/moves";

/// The session that the request has moves for.
pub fn session(request: &Request) -> Option<SessionId> {
    let id = request.uri().path().strip_prefix("/v1/sessions/")?.strip_suffix("/moves")?;
    SessionId::read(id).filter(|_| request.method() == Method::POST)
}

pub async fn answer(
    app: &Arc<App>,
    client: ClientAddress,
    id: SessionId,
    request: Request,
) -> Reply {
    let (mut head, body) = request.into_parts();
    let query = Query::from_request_parts(&mut head, app).await?;
    let body = Body::read(app, client, &head.headers, body).await?;
    play_moves(State(app.clone()), InPath(id), query, body).await
}
