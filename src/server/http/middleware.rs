//! What every request goes through: its id, CORS, catching a panic, the reply's budget, the log and the metrics.

use std::any::Any;
use std::cell::Cell;
use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Body;
use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderName, HeaderValue, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use tower::util::MapRequestLayer;
use tower::{Service, service_fn};
use tower_http::catch_panic::CatchPanic;

use super::app::App;
use super::cors;
use super::problem::internal_error;
use super::routes::shortcut;
use crate::server::access::ClientAddress;
use crate::server::session::SessionId;
use crate::wire::Code;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

tokio::task_local! {
    /// Logs and metrics name a request by its route's template, as the real path may hold a secret.
    static ROUTE: Cell<Option<MatchedPath>>;
}

/// A router with the middleware around it. The middleware is one plain function, because axum's
/// `from_fn` and tower-http's request ids each allocate several times for a request, which slows
/// moves down.
#[derive(Clone)]
pub(super) struct Handler {
    app: Arc<App>,
    router: Router,
    has_shortcut: bool,
}

impl Handler {
    pub fn new(app: &Arc<App>, router: Router<Arc<App>>) -> Self {
        let note_route = MapRequestLayer::new(|request: Request| {
            ROUTE.with(|route| route.set(request.extensions().get().cloned()));
            request
        });
        let router = router.layer(note_route).with_state(app.clone());
        Self { app: app.clone(), router, has_shortcut: false }
    }

    /// Lets moves skip the router. Only the router that has the route for moves may use this.
    pub fn with_shortcut(self) -> Self {
        Self { has_shortcut: true, ..self }
    }

    pub async fn answer(&self, request: Request, client: ClientAddress) -> Response {
        let (started, method) = (Instant::now(), method_name(request.method()));
        let moves_for = shortcut::session(&request).filter(|_| self.has_shortcut);
        let answer = async |request| {
            let routes = service_fn(|request| self.route(request, client, moves_for));
            let Ok(response) = CatchPanic::custom(routes, after_panic).call(request).await;
            self.app.budgets.count_reply(response.map(Body::new), client).await
        };
        let answering =
            async { (cors::allow_any_origin(request, answer).await, ROUTE.with(Cell::take)) };
        let (mut response, matched) = ROUTE.scope(Cell::new(None), answering).await;

        let route = match moves_for {
            Some(_) => shortcut::ROUTE,
            None => matched.as_ref().map_or("other", MatchedPath::as_str),
        };
        let (id, took) = (next_request_id(), started.elapsed());
        self.app.metrics.count(method, route, response.status(), took);
        log(&id, method, route, &response, took);
        response.headers_mut().insert(REQUEST_ID, id);
        response
    }

    async fn route(
        &self,
        mut request: Request,
        client: ClientAddress,
        moves_for: Option<SessionId>,
    ) -> Result<Response, Infallible> {
        if let Some(id) = moves_for {
            return Ok(shortcut::answer(&self.app, client, id, request).await.into_response());
        }
        request.extensions_mut().insert(client);
        self.router.clone().call(request).await
    }
}

fn log(id: &HeaderValue, method: &str, route: &str, reply: &Response, took: Duration) {
    let request_id = id.to_str().ok();
    let (status, micros) = (reply.status().as_u16(), took.as_micros() as u64);
    // A 200 is logged only at the debug level, because a line for each move would cost as much as
    // the move. So are a judge's requests, which it makes even when there is nothing to do.
    let is_judges_success = reply.status().is_success() && route.starts_with("/v1/judge/");
    if reply.status() == StatusCode::OK || is_judges_success {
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

/// Names the method from a fixed list, so that a client cannot invent labels for the metrics.
fn method_name(method: &Method) -> &'static str {
    let known = ["POST", "GET", "DELETE", "OPTIONS", "HEAD", "PUT", "PATCH"];
    known.into_iter().find(|&name| name == method.as_str()).unwrap_or("other")
}

/// Sixteen hex digits, counted up from a random start.
fn next_request_id() -> HeaderValue {
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| getrandom::u64().unwrap_or(0).into());
    let id = format!("{:016x}", NEXT.fetch_add(1, Ordering::Relaxed));
    id.try_into().expect("hex digits are allowed in a header")
}

#[cfg(test)]
mod tests {
    use axum::http::header;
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
