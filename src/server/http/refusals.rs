//! The 503 for a connection that there is no room for.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::problem::{self, ProblemBody};
use super::reply;
use super::socket::linger;
use crate::wire::Problem;

/// The least time that a refused client has to send its request. A write after that may fail.
const GRACE: Duration = Duration::from_millis(10);

/// The refused connections that may still be open, oldest first.
pub(super) struct Refusals {
    open: VecDeque<Refusal>,
    max_open: usize,
}

struct Refusal {
    started: Instant,
    stop_lingering: CancellationToken,
    task: JoinHandle<()>,
}

impl Refusals {
    pub fn new(max_open: usize) -> Self {
        Self { open: VecDeque::new(), max_open }
    }

    /// If too many refused connections are open, the oldest is closed early. That one has had its
    /// reply, and the new one has not.
    pub async fn refuse(&mut self, stream: TcpStream) {
        if self.open.len() == self.max_open
            && let Some(oldest) = self.open.pop_front().filter(|it| !it.task.is_finished())
        {
            if oldest.started.elapsed() < GRACE {
                sleep_until(oldest.started + GRACE).await;
            }
            oldest.stop_lingering.cancel();
            let _ = oldest.task.await;
        }
        let stop_lingering = CancellationToken::new();
        let task = tokio::spawn(answer(stream, stop_lingering.clone()));
        self.open.push_back(Refusal { started: Instant::now(), stop_lingering, task });
    }
}

pub(super) fn too_many_connections() -> Problem {
    Problem::busy("too many connections are open")
}

async fn answer(mut stream: TcpStream, stop_lingering: CancellationToken) {
    let body = reply::to_json(&ProblemBody::from(too_many_connections()), 256);
    let head = format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-type: {}\r\ncontent-length: {}\r\n\
         retry-after: 1\r\nconnection: close\r\n\r\n",
        problem::MEDIA_TYPE,
        body.len(),
    );
    if stream.write_all(&[head.into_bytes(), body].concat()).await.is_ok() {
        let _ = stream.shutdown().await;
        tokio::select! {
            biased;
            () = linger(stream) => {}
            () = stop_lingering.cancelled() => {}
        }
    }
}
