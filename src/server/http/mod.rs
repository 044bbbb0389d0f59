//! The HTTP API and the pages.

mod advice;
mod app;
mod body;
mod budgets;
mod code_libraries;
mod compression;
mod connection;
mod cors;
mod listener;
mod lists;
mod metrics;
mod middleware;
mod negotiation;
mod params;
mod picture;
mod problem;
mod proxies;
mod query;
mod refusals;
mod reply;
mod routes;
mod socket;
mod spec;
mod unread;

use std::sync::Arc;

use tokio::net::TcpListener;

pub(crate) use self::app::App;
use self::app::AppState;
pub(crate) use self::code_libraries::CodeLibraries;
use self::middleware::Handler;

/// Serves the API and the pages until shutdown.
pub(crate) async fn serve(listener: TcpListener, app: Arc<App>) {
    let handler = Handler::new(&app, routes::for_players()).with_shortcut();
    listener::serve(listener, app, handler).await;
}

/// Serves `/metrics` until shutdown.
pub(crate) async fn serve_metrics(listener: TcpListener, app: Arc<App>) {
    let handler = Handler::new(&app, routes::for_metrics());
    listener::serve(listener, app, handler).await;
}
