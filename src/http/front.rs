//! What every request goes through: its id, CORS, the log line and the metrics.
//! It is one function, as a stack of layers would allocate at each level.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::Router;
use axum::http::{HeaderName, HeaderValue, Method, Request, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::body::Incoming;
use tower_service::Service;

use super::{App, routes};
use crate::wire::Code;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

pub(crate) struct Front {
    pub(super) app: Arc<App>,
    router: Router,
    /// Logs and metrics name a request by one of these, as its real path may hold a secret.
    templates: Vec<String>,
    next_request_id: AtomicU64,
}

impl Front {
    pub fn for_players(app: Arc<App>) -> Self {
        let (router, templates) = routes::for_players();
        Self::new(app, router, templates)
    }

    pub fn for_metrics(app: Arc<App>) -> Self {
        let (router, templates) = routes::for_metrics();
        Self::new(app, router, templates)
    }

    fn new(app: Arc<App>, router: Router<Arc<App>>, templates: Vec<String>) -> Self {
        let next_request_id = getrandom::u64().unwrap_or(0).into();
        Self { router: router.with_state(app.clone()), app, templates, next_request_id }
    }

    pub(super) async fn answer(
        &self,
        mut request: Request<Incoming>,
        peer: SocketAddr,
    ) -> Response {
        let started = Instant::now();
        let (method, route) = (method_name(request.method()), self.template(request.uri().path()));
        let is_cross_origin = request.headers().contains_key(header::ORIGIN);
        let is_preflight = method == "OPTIONS"
            && request.headers().contains_key(header::ACCESS_CONTROL_REQUEST_METHOD);
        let mut response = if is_preflight {
            preflight(&request)
        } else {
            request.extensions_mut().insert(peer);
            let Ok(response) = self.router.clone().call(request).await;
            response
        };

        let (status, took) = (response.status(), started.elapsed());
        let request_id = format!("{:016x}", self.next_request_id.fetch_add(1, Ordering::Relaxed));
        self.app.metrics.count(method, route, status, took);
        let code = response.extensions().get::<Code>().map(|code| code.name());
        let micros = took.as_micros() as u64;
        // A line for each move would cost as much as the move.
        if status == StatusCode::OK {
            tracing::debug!(request_id, method, route, status = status.as_u16(), micros, "request");
        } else {
            tracing::info!(
                request_id,
                method,
                route,
                status = status.as_u16(),
                code,
                micros,
                "request"
            );
        }

        let headers = response.headers_mut();
        headers.insert(REQUEST_ID, request_id.try_into().expect("hex digits"));
        if is_cross_origin {
            // No cookie is used, so another origin can do nothing that curl cannot.
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
            let exposed = HeaderValue::from_static("Location, Retry-After, X-Request-Id");
            headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, exposed);
        }
        response
    }

    fn template(&self, path: &str) -> &str {
        let fits = |template: &&String| match template.split_once('{') {
            None => *template == path,
            Some((before, rest)) => path.strip_prefix(before).is_some_and(|param_and_after| {
                let after = param_and_after.find('/').map_or("", |slash| &param_and_after[slash..]);
                rest.strip_suffix(after).is_some_and(|param| param.ends_with('}'))
            }),
        };
        self.templates.iter().find(fits).map_or("other", String::as_str)
    }
}

/// From a fixed list, so that a client cannot invent labels.
fn method_name(method: &Method) -> &'static str {
    let known = ["POST", "GET", "DELETE", "OPTIONS", "HEAD", "PUT", "PATCH"];
    known.into_iter().find(|&name| name == method.as_str()).unwrap_or("other")
}

fn preflight(request: &Request<Incoming>) -> Response {
    let wanted = request.headers().get(header::ACCESS_CONTROL_REQUEST_HEADERS).cloned();
    let headers = [
        (header::ACCESS_CONTROL_ALLOW_METHODS, HeaderValue::from_static("GET, POST, DELETE")),
        (
            header::ACCESS_CONTROL_ALLOW_HEADERS,
            wanted.unwrap_or(HeaderValue::from_static("authorization, content-type")),
        ),
        (header::ACCESS_CONTROL_MAX_AGE, HeaderValue::from_static("86400")),
    ];
    (StatusCode::NO_CONTENT, headers).into_response()
}
