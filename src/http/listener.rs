//! Connections: how many, for how long, and how they end.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::Request;
use axum::http::header::CONTENT_TYPE;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_util::task::TaskTracker;

use super::middleware::Handler;
use super::problem::{self, ProblemBody};
use super::{App, reply};
use crate::wire::Problem;

const MAX_CONNECTIONS: usize = 8192;
/// Connections over the cap that are being told so.
const MAX_REFUSALS: usize = 64;
/// For the database, the listeners and the like.
const SPARE_FILES: usize = 64;
/// This is also how long a connection may sit idle between requests.
const HEADER_DEADLINE: Duration = Duration::from_secs(20);
const MAX_HEADER_BYTES: usize = 64 << 10;
const LINGER: Duration = Duration::from_secs(1);
const DRAIN_DEADLINE: Duration = Duration::from_secs(6);
/// An event stream ends at shutdown, but a spectator who does not read would never take the end.
const STREAM_GRACE: Duration = Duration::from_millis(200);

/// Serves until shutdown, then lets the requests in flight finish.
pub(super) async fn serve(listener: TcpListener, app: Arc<App>, router: Router<Arc<App>>) {
    let handler = Arc::new(Handler::new(&app, router));
    let (connections, refusals) = (TaskTracker::new(), TaskTracker::new());
    let max_connections = connection_cap();
    while let Some(accepted) = app.shutdown.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) if connections.len() < max_connections => {
                connections.spawn(serve_connection(stream, peer, app.clone(), handler.clone()));
            }
            Ok((stream, _)) if refusals.len() < MAX_REFUSALS => {
                drop(refusals.spawn(refuse(stream)))
            }
            Ok(_) => {}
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

/// Raises the limit on open files as far as needed and allowed, and keeps the cap below it.
fn connection_cap() -> usize {
    let wanted = (MAX_CONNECTIONS + MAX_REFUSALS + SPARE_FILES) as u64;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    if current.is_some_and(|current| current < wanted) {
        let raised = maximum.map_or(wanted, |maximum| maximum.min(wanted));
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(raised), maximum });
    }
    let files = getrlimit(Resource::Nofile).current.map_or(wanted, |files| files.min(wanted));
    (files as usize).saturating_sub(MAX_REFUSALS + SPARE_FILES).max(8)
}

async fn serve_connection(
    mut stream: TcpStream,
    peer: SocketAddr,
    app: Arc<App>,
    handler: Arc<Handler>,
) {
    let _ = stream.set_nodelay(true);
    // Drops a client that has vanished, or has stopped reading its reply.
    #[cfg(target_os = "linux")]
    let _ = rustix::net::sockopt::set_tcp_user_timeout(&stream, 60_000);
    app.metrics.connections.inc();

    // A token of its own, as each poll of a shared one would take a shared lock.
    let shutdown = app.shutdown.child_token();
    {
        let (app, handler, is_streaming) = (&*app, &*handler, &AtomicBool::new(false));
        let service = service_fn(|request: Request<Incoming>| async move {
            let client = app.proxies.client(peer.ip(), request.headers());
            let response = handler.answer(request.map(Body::new), client).await;
            let media_type = response.headers().get(CONTENT_TYPE);
            is_streaming.store(media_type.is_some_and(|it| it == reply::EVENTS), Ordering::Relaxed);
            Ok::<_, Infallible>(response)
        });
        let mut builder = http1::Builder::new();
        builder
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_DEADLINE)
            .max_buf_size(MAX_HEADER_BYTES);
        let mut connection = pin!(builder.serve_connection(TokioIo::new(&mut stream), service));
        if shutdown.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            let is_streaming = is_streaming.load(Ordering::Relaxed);
            let _ =
                timeout(if is_streaming { STREAM_GRACE } else { Duration::MAX }, connection).await;
        }
    }
    shutdown.run_until_cancelled(linger(stream)).await;
    app.metrics.connections.dec();
}

async fn refuse(mut stream: TcpStream) {
    let problem = ProblemBody::from(Problem::busy("too many connections are open"));
    let body = reply::to_json(&problem, 256);
    let head = format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-type: {}\r\ncontent-length: {}\r\n\
         retry-after: 1\r\nconnection: close\r\n\r\n",
        problem::MEDIA_TYPE,
        body.len(),
    );
    if stream.write_all(&[head.into_bytes(), body].concat()).await.is_ok() {
        linger(stream).await;
    }
}

/// Closing with unread input would reset the connection, and could take the last reply with it.
async fn linger(mut stream: TcpStream) {
    let _ = stream.shutdown().await;
    let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}
