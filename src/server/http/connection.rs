//! One connection: its requests, its deadlines, and how it ends.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::{CONNECTION, CONTENT_TYPE};
use axum::http::{HeaderValue, Request};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{FutureExt, StreamExt, stream};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::Interest;
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::time::timeout;

use super::app::App;
use super::middleware::Handler;
use super::refusals::too_many_connections;
use super::reply;
use super::socket::{MAX_HEADER_BYTES, Phase, SharedPhase, Socket, linger};
use super::unread::Draining;
use crate::server::access::{ClientAddress, Reservation};

/// The time allowed from one reply to the end of the next request's headers. It covers two idle
/// minutes, and the time to send the headers.
const IDLE_DEADLINE: Duration = Duration::from_secs(125);
/// Event streams end at shutdown. This deadline is for a spectator who has stopped reading, and so
/// would never receive that end.
const STREAM_GRACE: Duration = Duration::from_millis(200);

pub(super) struct Connection {
    app: Arc<App>,
    handler: Handler,
    peer: IpAddr,
    phase: SharedPhase,
    /// This connection's share of the limit on open connections.
    reservation: Mutex<Reservation>,
}

impl Connection {
    pub fn new(app: Arc<App>, handler: Handler, peer: IpAddr, reservation: Reservation) -> Self {
        Self { app, handler, peer, phase: SharedPhase::default(), reservation: reservation.into() }
    }

    pub async fn serve(self, stream: TcpStream) {
        let _ = stream.set_nodelay(true);
        // Drops a client that has vanished, or has stopped reading its reply.
        #[cfg(target_os = "linux")]
        let _ = rustix::net::sockopt::set_tcp_user_timeout(&stream, 60_000);
        self.app.metrics.connections.inc();

        // Each connection has its own token, because polling a shared one would take a shared lock.
        let shutdown = self.app.shutdown.child_token();
        let (mut reader, writer) = stream.into_split();
        {
            let writer = Arc::new(writer);
            let budget = &self.app.budgets.headers;
            let socket =
                Socket::new(&mut reader, (*writer).as_ref(), &self.phase, budget, self.peer.into());
            let service =
                service_fn(|request| self.answer(request, &writer).map(Ok::<_, Infallible>));
            let mut builder = http1::Builder::new();
            builder
                .timer(TokioTimer::new())
                .header_read_timeout(IDLE_DEADLINE)
                .max_buf_size(MAX_HEADER_BYTES)
                .half_close(true);
            let mut requests = pin!(builder.serve_connection(TokioIo::new(socket), service));
            if shutdown.run_until_cancelled(requests.as_mut()).await.is_none() {
                requests.as_mut().graceful_shutdown();
                let is_streaming = self.phase.get() == Phase::Streaming;
                let _ = timeout(if is_streaming { STREAM_GRACE } else { Duration::MAX }, requests)
                    .await;
            }
        }
        shutdown.run_until_cancelled(linger(reader)).await;
        self.app.metrics.connections.dec();
    }

    async fn answer(&self, request: Request<Incoming>, writer: &Arc<OwnedWriteHalf>) -> Response {
        self.phase.set(Phase::Answering);
        let client = self.app.proxies.client(self.peer, request.headers());
        if !self.count_as(client) {
            let close = [(CONNECTION, HeaderValue::from_static("close"))];
            return (close, too_many_connections()).into_response();
        }
        let response =
            self.handler.answer(request.map(|body| Body::new(Draining::new(body))), client).await;
        if response.headers().get(CONTENT_TYPE).is_some_and(|it| it == reply::EVENTS) {
            self.phase.set(Phase::Streaming);
            return response.map(|events| until_client_leaves(events, writer.clone()));
        }
        self.phase.set(Phase::Replied);
        response
    }

    /// A proxy's connection counts as that of the client whose request it carried last.
    fn count_as(&self, client: ClientAddress) -> bool {
        self.reservation.lock().unwrap_or_else(PoisonError::into_inner).assign(client)
    }
}

/// A client that has left looks like one that has only shut its sending side, until it is sent
/// something. So a comment is sent at once, and the reset that may come back ends the stream.
fn until_client_leaves(events: Body, socket: Arc<OwnedWriteHalf>) -> Body {
    let reset = {
        let socket = socket.clone();
        async move { socket.ready(Interest::ERROR).await }
    };
    let shut = async move {
        let _ = (*socket).as_ref().peek(&mut [0]).await;
        Ok(Bytes::from_static(b":\n\n"))
    };
    let (mut events, mut shut) = (events.into_data_stream(), shut.boxed().fuse());
    let merged = stream::poll_fn(move |context| match events.poll_next_unpin(context) {
        Poll::Pending => shut.poll_unpin(context).map(Some),
        event => event,
    });
    Body::from_stream(merged.take_until(reset))
}
