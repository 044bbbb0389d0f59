//! The web page, the spec and its browser, all compiled in.

use std::sync::{Arc, LazyLock};

use axum::body::Body;
use axum::http::{HeaderValue, Uri, header};
use axum::response::Response;
use axum::routing::{MethodRouter, get};

use super::no_such_route;
use crate::http::reply::{self, Reply};
use crate::http::{App, spec, web};

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// Swagger UI needs inline styles and images.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) fn all() -> [(&'static str, MethodRouter<Arc<App>>); 10] {
    static SPEC: LazyLock<String> = LazyLock::new(spec::to_yaml);
    let page = |name: &'static str, policy: &'static str| get(async move || file(name, policy));
    [
        ("/", page("play.html", PAGE_POLICY)),
        ("/watch/{watch_id}", page("watch.html", PAGE_POLICY)),
        ("/leaderboard", page("leaderboard.html", PAGE_POLICY)),
        ("/players/{name}", page("player.html", PAGE_POLICY)),
        ("/favicon.ico", page("icon.svg", PAGE_POLICY)),
        ("/assets/{file}", get(async |uri: Uri| file(last_segment(&uri), PAGE_POLICY))),
        ("/openapi.yaml", get(async || reply::bytes("application/yaml", SPEC.as_str()))),
        ("/docs", page("docs.html", DOCS_POLICY)),
        ("/docs/", page("docs.html", DOCS_POLICY)),
        ("/docs/{file}", get(async |uri: Uri| swagger_file(last_segment(&uri)))),
    ]
}

fn last_segment(uri: &Uri) -> &str {
    uri.path().rsplit('/').next().unwrap_or_default()
}

fn file(name: &str, policy: &'static str) -> Reply {
    Ok(with_headers(name, web::file(name).ok_or_else(no_such_route)?, policy))
}

fn swagger_file(name: &str) -> Reply {
    let is_needed = ["swagger-ui.css", "swagger-ui-bundle.js"].contains(&name);
    let config = Arc::new(utoipa_swagger_ui::Config::default());
    match utoipa_swagger_ui::serve(name, config) {
        Ok(Some(file)) if is_needed => Ok(with_headers(name, file.bytes, DOCS_POLICY)),
        _ => Err(no_such_route()),
    }
}

fn with_headers(name: &str, body: impl Into<Body>, policy: &'static str) -> Response {
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let mut response = reply::bytes(media_type, body);
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(policy));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    response
}
