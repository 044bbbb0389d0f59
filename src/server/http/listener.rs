//! Accepting connections: how many, from whom, and until when.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tokio_util::task::TaskTracker;

use super::app::App;
use super::connection::Connection;
use super::middleware::Handler;
use super::refusals::Refusals;
use crate::server::access::{Reservation, Shares};

/// The most connections that may be open. One address may hold 8,192 of them.
const MAX_CONNECTIONS: usize = 10_240;
/// The number of open files that are set aside for connections that are being refused.
const MIN_REFUSALS: usize = 64;
const MAX_REFUSALS: usize = 1024;
/// The number of open files that are set aside for the database, the listeners and the like.
const SPARE_FILES: usize = 64;
const DRAIN_DEADLINE: Duration = Duration::from_secs(6);

/// Serves until shutdown, then lets the requests in flight finish.
pub(super) async fn serve(listener: TcpListener, app: Arc<App>, handler: Handler) {
    let files = raise_file_limit(MAX_CONNECTIONS + MAX_REFUSALS + SPARE_FILES);
    let max_connections =
        files.saturating_sub(MIN_REFUSALS + SPARE_FILES).clamp(8, MAX_CONNECTIONS);
    let shares = Shares::new(max_connections);
    let mut refusals = Refusals::new(files.saturating_sub(max_connections + SPARE_FILES).max(1));
    let connections = TaskTracker::new();
    while let Some(accepted) = app.shutdown.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => match admit(&app, &shares, peer) {
                Some(reservation) => {
                    let connection =
                        Connection::new(app.clone(), handler.clone(), peer.ip(), reservation);
                    connections.spawn(connection.serve(stream));
                }
                None => refusals.refuse(stream).await,
            },
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(50)).await;
            }
        }
    }
    drop(listener);
    connections.close();
    if timeout(DRAIN_DEADLINE, connections.wait()).await.is_err() {
        tracing::warn!(connections = connections.len(), "cutting off requests that did not finish");
    }
}

/// A trusted proxy's connection counts for no address until a request on it names its client.
fn admit(app: &App, shares: &Shares, peer: SocketAddr) -> Option<Reservation> {
    match app.proxies.contains(peer.ip()) {
        true => shares.take_unassigned(1),
        false => shares.take(peer.ip().into(), 1),
    }
}

/// Raises the limit on open files as far as needed and allowed, and returns how many may be used.
fn raise_file_limit(wanted: usize) -> usize {
    let wanted = wanted as u64;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    if current.is_some_and(|current| current < wanted) {
        let raised = maximum.map_or(wanted, |maximum| maximum.min(wanted));
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(raised), maximum });
    }
    getrlimit(Resource::Nofile).current.map_or(wanted, |files| files.min(wanted)) as usize
}
