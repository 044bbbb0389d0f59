//! About the server itself.

use axum::response::Response;

use crate::server::http::AppState;
use crate::server::http::reply::{self, Reply};

/// Check that the server runs
#[utoipa::path(
    get, path = "/healthz", tag = "server",
    responses((status = 200, description = "It does.", body = String, example = "ok")),
)]
pub(super) async fn check_health() -> Response {
    reply::bytes(reply::TEXT, "ok\n")
}

/// Check that the database answers
#[utoipa::path(
    get, path = "/readyz", tag = "server",
    responses((status = 200, description = "It does.", body = String, example = "ready")),
)]
pub(super) async fn check_readiness(app: AppState) -> Reply {
    app.service.sessions.check_ready().await?;
    Ok(reply::bytes(reply::TEXT, "ready\n"))
}

pub(super) async fn metrics(app: AppState) -> Response {
    app.service.sessions.update_metrics();
    reply::bytes("text/plain; version=0.0.4", app.metrics.to_text())
}
