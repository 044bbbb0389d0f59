//! The memory that requests and replies in flight may take.

use axum::body::{Body, HttpBody};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use http_body_util::BodyExt;
use serde::Serialize;

use super::reply::{self, Reply};
use crate::server::access::{ClientAddress, Reservation, Shares};
use crate::wire::Problem;

/// A longer body counts against the budget, from its arrival until its request is answered.
pub(super) const UNCOUNTED_BODY_BYTES: usize = 16 << 10;
/// A reply this short is bounded by the number of connections, and is never refused.
const UNCOUNTED_REPLY_BYTES: usize = 8 << 10;
/// A reply counts as at most this long. Otherwise a host's large export could never be sent.
const MAX_COUNTED_REPLY_BYTES: usize = 16 << 20;

pub(super) struct Budgets {
    pub headers: Shares,
    pub bodies: Shares,
    /// Records have a budget of their own, so that slow downloads cannot stop a game.
    pub records: Shares,
    replies: Shares,
}

/// Marks a reply that is compiled in, or that holds a reservation of its own.
#[derive(Clone)]
struct Exempt;

impl Budgets {
    pub fn new() -> Self {
        Self {
            headers: Shares::new(32 << 20),
            bodies: Shares::new(64 << 20),
            records: Shares::new(64 << 20),
            replies: Shares::new(32 << 20),
        }
    }

    /// Reserves memory for a body of that length that is kept as parsed JSON while its request
    /// waits.
    pub fn reserve_json_tree(
        &self,
        client: ClientAddress,
        length: usize,
    ) -> Result<Reservation, Problem> {
        // At worst, every second byte is a value.
        let bytes = length / 2 * size_of::<serde_json::Value>();
        let counted = if bytes > UNCOUNTED_BODY_BYTES { bytes } else { 0 };
        self.bodies.take(client, counted).ok_or_else(too_many_bodies)
    }

    /// Counts a large reply until it has been sent, or puts a 503 in its place.
    pub async fn count_reply(&self, response: Response, client: ClientAddress) -> Response {
        let length = response.size_hint().exact().unwrap_or(0) as usize;
        if length <= UNCOUNTED_REPLY_BYTES || response.extensions().get::<Exempt>().is_some() {
            return response;
        }
        let (head, body) = response.into_parts();
        let reservation = self.replies.take(client, length.min(MAX_COUNTED_REPLY_BYTES));
        match (body.collect().await, reservation) {
            (Ok(body), Some(reservation)) => {
                Response::from_parts(head, Body::from(reserved(body.to_bytes(), reservation)))
            }
            _ => too_many_replies().into_response(),
        }
    }
}

/// A reply whose memory is set aside before it is built, so that one that is refused costs nothing.
pub(super) fn reserved_json<T: Serialize>(
    budget: &Shares,
    client: ClientAddress,
    likely_length: usize,
    build: impl FnOnce() -> T,
) -> Reply {
    let counted = |length| if length <= UNCOUNTED_REPLY_BYTES { 0 } else { length };
    let mut reservation =
        budget.take(client, counted(likely_length)).ok_or_else(too_many_replies)?;
    let json = reply::to_json(&build(), likely_length).into_boxed_slice();
    if !reservation.resize(counted(json.len())) {
        return Err(too_many_replies());
    }
    Ok(exempt(reply::bytes(reply::JSON, reserved(json, reservation))))
}

pub(super) fn exempt(mut response: Response) -> Response {
    response.extensions_mut().insert(Exempt);
    response
}

pub(super) fn too_many_bodies() -> Problem {
    Problem::busy("too many large bodies are arriving")
}

fn too_many_replies() -> Problem {
    Problem::busy("too many large replies are waiting to be read")
}

/// Ties the reservation to the bytes, so that it ends when the last of them is dropped.
pub(super) fn reserved(
    bytes: impl AsRef<[u8]> + Send + 'static,
    reservation: Reservation,
) -> Bytes {
    struct Reserved<T> {
        bytes: T,
        _reservation: Reservation,
    }

    impl<T: AsRef<[u8]>> AsRef<[u8]> for Reserved<T> {
        fn as_ref(&self) -> &[u8] {
            self.bytes.as_ref()
        }
    }

    Bytes::from_owner(Reserved { bytes, _reservation: reservation })
}
