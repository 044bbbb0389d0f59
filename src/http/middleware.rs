//! What every request goes through: its id, CORS, catching a panic, the reply's budget, the log and the metrics.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Body;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use tower::Service;
use tower_http::catch_panic::CatchPanic;
use tower_http::request_id::{MakeRequestId, PropagateRequestId, RequestId, SetRequestId};

use super::app::App;
use super::cors;
use super::problem::internal_error;
use crate::access::Client;
use crate::wire::Code;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// A router inside its middleware.
#[derive(Clone)]
pub(super) struct Handler(SetRequestId<PropagateRequestId<Router>, CountedIds>);

impl Handler {
    pub fn new(app: &Arc<App>, router: Router<Arc<App>>) -> Self {
        // One layer, as each layer of a router costs every move several allocations.
        let router = router.layer(from_fn_with_state(app.clone(), around_route));
        let router = PropagateRequestId::new(router.with_state(app.clone()), REQUEST_ID);
        Self(SetRequestId::new(router, REQUEST_ID, CountedIds))
    }

    pub async fn answer(&self, mut request: Request, client: Client) -> Response {
        // `SetRequestId` would keep the client's own id, and so let it write to the log.
        request.headers_mut().remove(REQUEST_ID);
        request.extensions_mut().insert(client);
        let is_options = request.method() == Method::OPTIONS;
        let Ok(mut response) = self.0.clone().call(request).await;
        if is_options && response.status().is_success() {
            // The router takes a preflight for a wrong method, and adds this after all layers.
            response.headers_mut().remove(header::ALLOW);
        }
        response
    }
}

async fn around_route(
    State(app): State<Arc<App>>,
    client: Client,
    request: Request,
    next: Next,
) -> Response {
    let started = Instant::now();
    let method = method_name(request.method());
    // Logs and metrics name a request by its route's template, as the real path may hold a secret.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let id = request.headers().get(REQUEST_ID).cloned();

    let answer = async |request| {
        let Ok(response) = CatchPanic::custom(next, after_panic).call(request).await;
        app.budgets.count_reply(response.map(Body::new), client).await
    };
    let response = cors::allow_any_origin(request, answer).await;

    let (route, took) = (route.as_ref().map_or("other", MatchedPath::as_str), started.elapsed());
    app.metrics.count(method, route, response.status(), took);
    log(id.as_ref(), method, route, &response, took);
    response
}

fn log(id: Option<&HeaderValue>, method: &str, route: &str, reply: &Response, took: Duration) {
    let request_id = id.and_then(|id| id.to_str().ok());
    let (status, micros) = (reply.status().as_u16(), took.as_micros() as u64);
    // A line for each move would cost as much as the move.
    if reply.status() == StatusCode::OK {
        tracing::debug!(request_id, method, route, status, micros, "request");
    } else {
        let code = reply.extensions().get::<Code>().map(|code| code.name());
        tracing::info!(request_id, method, route, status, code, micros, "request");
    }
}

/// The panic's message is on stderr already, and is not for the client.
fn after_panic(_: Box<dyn Any + Send>) -> Response {
    internal_error().into_response()
}

/// From a fixed list, so that a client cannot invent labels.
fn method_name(method: &Method) -> &'static str {
    let known = ["POST", "GET", "DELETE", "OPTIONS", "HEAD", "PUT", "PATCH"];
    known.into_iter().find(|&name| name == method.as_str()).unwrap_or("other")
}

/// Sixteen hex digits, counted up from a random start.
#[derive(Clone)]
struct CountedIds;

impl MakeRequestId for CountedIds {
    fn make_request_id<B>(&mut self, _: &Request<B>) -> Option<RequestId> {
        static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| getrandom::u64().unwrap_or(0).into());
        let id = format!("{:016x}", NEXT.fetch_add(1, Ordering::Relaxed));
        id.try_into().ok().map(RequestId::new)
    }
}

#[cfg(test)]
mod tests {
    use axum::routing::get;

    use super::*;

    #[tokio::test]
    async fn a_panic_becomes_a_problem() {
        async fn faulty() {
            panic!("a fault");
        }
        let router = Router::new().route("/", get(faulty));
        let Ok(reply) =
            CatchPanic::custom(router, after_panic).call(Request::<Body>::default()).await;
        assert_eq!(reply.status(), StatusCode::INTERNAL_SERVER_ERROR);
        assert_eq!(reply.headers()[header::CONTENT_TYPE], "application/problem+json");
    }
}
