//! A request that is refused early leaves its body unread. If that has not arrived yet, hyper closes
//! the connection without having said so, and the client's next request on it fails.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::body::{Body, Frame, Incoming, SizeHint};
use tokio::runtime::Handle;
use tokio::time::timeout;

const MAX_BYTES: u64 = 16 << 10;
const DEADLINE: Duration = Duration::from_secs(2);

/// A body whose short rest is read and thrown away when it is dropped.
pub(super) struct Draining(Option<Incoming>);

impl Draining {
    pub fn new(body: Incoming) -> Self {
        Self(Some(body))
    }
}

impl Body for Draining {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        self.0.as_mut().map_or(Poll::Ready(None), |body| Pin::new(body).poll_frame(context))
    }

    fn is_end_stream(&self) -> bool {
        self.0.as_ref().is_none_or(Body::is_end_stream)
    }

    fn size_hint(&self) -> SizeHint {
        self.0.as_ref().map(Body::size_hint).unwrap_or_default()
    }
}

impl Drop for Draining {
    fn drop(&mut self) {
        let is_short =
            |body: &mut Incoming| matches!(body.size_hint().exact(), Some(1..=MAX_BYTES));
        if let Some(mut body) = self.0.take_if(is_short)
            && let Ok(runtime) = Handle::try_current()
        {
            let drain = async move { while let Some(Ok(_)) = body.frame().await {} };
            runtime.spawn(timeout(DEADLINE, drain));
        }
    }
}
