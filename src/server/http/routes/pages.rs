//! The web pages, the spec and its browser, all compiled in.

use std::sync::{Arc, LazyLock};

use axum::body::Body;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use bytes::Bytes;

use super::no_such_route;
use crate::server::http::negotiation::prefers_html;
use crate::server::http::reply::{self, Reply};
use crate::server::http::{App, spec};
use crate::web;

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// Swagger UI needs inline styles and images.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Each is also served with a slash at the end of its path.
const PAGES: &[(&str, &str, &str)] = &[
    ("/editor", "editor/editor.html", PAGE_POLICY),
    ("/watch/{watch_id}", "watch/watch.html", PAGE_POLICY),
    ("/leaderboard", "ranking/leaderboard.html", PAGE_POLICY),
    ("/players/{name}", "ranking/player.html", PAGE_POLICY),
    ("/contests", "contest/contests.html", PAGE_POLICY),
    ("/contests/{name}", "contest/contest.html", PAGE_POLICY),
    ("/contests/{name}/projector", "contest/projector.html", PAGE_POLICY),
    ("/contests/{name}/race", "contest/race/race.html", PAGE_POLICY),
    ("/host", "host/host.html", PAGE_POLICY),
    ("/docs", "docs/docs.html", DOCS_POLICY),
];

pub(super) fn all() -> impl Iterator<Item = (String, MethodRouter<Arc<App>>)> {
    static SPEC: LazyLock<String> = LazyLock::new(|| spec::to_yaml(super::api().into_openapi()));
    let page = |path: &str, name: &'static str, policy: &'static str| {
        let html = Bytes::from(web::page(name, path));
        get(async move || with_headers(name, html, policy))
    };
    let others = [
        ("/", page("/", "play/play.html", PAGE_POLICY)),
        ("/favicon.ico", get(async || file("lib/icon.svg"))),
        ("/assets/{*file}", get(async |uri: Uri| file(&uri.path()["/assets/".len()..]))),
        ("/openapi.yaml", get(async || reply::bytes("application/yaml", SPEC.as_str()))),
        (
            "/docs/{file}",
            get(async |uri: Uri, headers: HeaderMap| {
                swagger_file(last_segment(&uri)).unwrap_or_else(|| not_found(&headers))
            }),
        ),
    ];
    let pages = PAGES.iter().flat_map(move |&(path, name, policy)| {
        ["", "/"].map(|end| (format!("{path}{end}"), page(path, name, policy)))
    });
    pages.chain(others.map(|(path, route)| (path.into(), route)))
}

/// The reply for an address that leads nowhere: a page for a browser, and a problem for a program.
pub(super) fn not_found(headers: &HeaderMap) -> Response {
    const PAGE: &str = "lib/not-found.html";
    let mut response = if prefers_html(headers) {
        let page = with_headers(PAGE, web::page(PAGE, ""), PAGE_POLICY);
        (StatusCode::NOT_FOUND, page).into_response()
    } else {
        no_such_route().into_response()
    };
    response.headers_mut().append(header::VARY, HeaderValue::from_static("accept"));
    response
}

fn last_segment(uri: &Uri) -> &str {
    uri.path().rsplit('/').next().unwrap_or_default()
}

fn file(name: &str) -> Reply {
    Ok(with_headers(name, web::file(name).ok_or_else(no_such_route)?, PAGE_POLICY))
}

fn swagger_file(name: &str) -> Option<Response> {
    let is_needed = ["swagger-ui.css", "swagger-ui-bundle.js"].contains(&name);
    let config = Arc::new(utoipa_swagger_ui::Config::default());
    match utoipa_swagger_ui::serve(name, config) {
        Ok(Some(file)) if is_needed => Some(with_headers(name, file.bytes, DOCS_POLICY)),
        _ => None,
    }
}

pub(super) fn with_headers(name: &str, body: impl Into<Body>, policy: &'static str) -> Response {
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("json") => "application/json",
        Some("txt" | "py") => "text/plain; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    let mut response = reply::bytes(media_type, body);
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(policy));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    response
}
