//! Lets pages on any origin call the API. No cookie is used, so they can do nothing that curl cannot.

use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::header::{
    ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN,
    ACCESS_CONTROL_EXPOSE_HEADERS, ACCESS_CONTROL_REQUEST_METHOD, ORIGIN,
};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};
use axum::response::Response;
use tower::Service;
use tower_http::cors::{AllowHeaders, AllowMethods, Cors};

/// The Model Context Protocol forbids other origins, so its route checks `Origin` itself.
pub(super) const MCP_PATHS: [&str; 2] = ["/mcp", "/mcp/"];
const MAX_AGE: Duration = Duration::from_secs(24 * 3600);
const METHODS: &str = "GET, POST, DELETE";
const DEFAULT_HEADERS: &str = "authorization, content-type";
const EXPOSED_HEADERS: &str = "Location, Retry-After, X-Request-Id";

/// tower-http's `Cors` gets only the preflights. Given all requests, it would change released
/// replies: it takes every `OPTIONS` for a preflight, adds its headers where no `Origin` was sent,
/// and leaves `Access-Control-Expose-Headers` off a preflight.
pub(super) async fn allow_any_origin(
    request: Request,
    answer: impl AsyncFnOnce(Request) -> Response,
) -> Response {
    let is_open = !MCP_PATHS.contains(&request.uri().path());
    let has_origin = is_open && request.headers().contains_key(ORIGIN);
    let is_preflight = is_open
        && request.method() == Method::OPTIONS
        && request.headers().contains_key(ACCESS_CONTROL_REQUEST_METHOD);
    let mut response = if is_preflight { preflight(request).await } else { answer(request).await };
    if has_origin {
        let headers = response.headers_mut();
        headers.insert(ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
        headers.insert(ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static(EXPOSED_HEADERS));
    }
    response
}

async fn preflight(request: Request) -> Response {
    let never_called = Router::<()>::new();
    let mut cors =
        Cors::new(never_called).allow_headers(AllowHeaders::mirror_request()).max_age(MAX_AGE);
    if request.headers()[ACCESS_CONTROL_REQUEST_METHOD] == "PATCH" {
        cors = cors.allow_methods(AllowMethods::exact(Method::PATCH));
    }
    let Ok(mut response) = cors.call(request).await;
    *response.status_mut() = StatusCode::NO_CONTENT;
    add_defaults(response.headers_mut());
    response
}

fn add_defaults(headers: &mut HeaderMap) {
    headers.entry(ACCESS_CONTROL_ALLOW_METHODS).or_insert(HeaderValue::from_static(METHODS));
    headers
        .entry(ACCESS_CONTROL_ALLOW_HEADERS)
        .or_insert(HeaderValue::from_static(DEFAULT_HEADERS));
}
