//! The page `/code`, its libraries, and the worker that runs a student's program.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::{HeaderMap, HeaderValue, Uri, header};
use axum::response::Response;
use axum::routing::{MethodRouter, get};

use super::no_such_route;
use super::pages::with_headers;
use crate::server::http::negotiation::accepts_gzip;
use crate::server::http::reply::{self, Reply};
use crate::server::http::{App, AppState, budgets, code_libraries};
use crate::web;
use crate::wire::Code;

const LIBRARIES_PATH: &str = "/code/libraries/";
const WORKER: &str = "code/sandbox/worker.js";

/// The page fetches the editor, checks its hash, and runs it as a blob. The editor adds its own
/// styles and images. `connect-src` comes last, so that the CDN can be added to it.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self' blob:; worker-src 'self'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; connect-src 'self'";
static PAGE_POLICY_WITH_CDN: LazyLock<String> =
    LazyLock::new(|| format!("{PAGE_POLICY} {}", code_libraries::cdn()));
/// A worker obeys the policy of its own script. This one names no address, not even the server's,
/// which is what keeps a student's program off the network.
const WORKER_POLICY: &str = "default-src 'none'; script-src blob: 'unsafe-eval'; worker-src 'none'";

pub(super) fn pages() -> [(String, MethodRouter<Arc<App>>); 3] {
    [
        ("/code".into(), get(page)),
        ("/code/".into(), get(page)),
        (format!("/assets/{WORKER}"), get(worker)),
    ]
}

/// The libraries are kept compressed, so they do not pass through the compressors that pages do.
pub(super) fn libraries() -> Router<Arc<App>> {
    Router::new().route(&format!("{LIBRARIES_PATH}{{*file}}"), get(library))
}

async fn page(app: AppState) -> Response {
    let (source, policy) = match app.code_libraries {
        Some(_) => (LIBRARIES_PATH, PAGE_POLICY),
        None => (code_libraries::cdn(), PAGE_POLICY_WITH_CDN.as_str()),
    };
    let html = web::page("code/code.html", "/code").replacen("{libraries}", source, 1);
    with_headers("code.html", html, policy)
}

async fn worker() -> Reply {
    Ok(with_headers(WORKER, web::file(WORKER).ok_or_else(no_such_route)?, WORKER_POLICY))
}

async fn library(app: AppState, uri: Uri, request_headers: HeaderMap) -> Reply {
    let libraries = app.code_libraries.as_ref().ok_or_else(no_such_route)?;
    let (name, is_gzipped) = (&uri.path()[LIBRARIES_PATH.len()..], accepts_gzip(&request_headers));
    let bytes = libraries.read(name, is_gzipped).await.map_err(|error| {
        tracing::error!(%error, name, "a file of --code-libraries cannot be read");
        Code::Unavailable.because("the server cannot read that file; its log says why")
    })?;
    let mut response = reply::bytes("application/octet-stream", bytes.ok_or_else(no_such_route)?);
    let headers = response.headers_mut();
    // The path holds the version, so a browser downloads each file only once.
    let for_a_year = HeaderValue::from_static("public, max-age=31536000, immutable");
    headers.insert(header::CACHE_CONTROL, for_a_year);
    headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
    if is_gzipped {
        headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    Ok(budgets::exempt(response))
}
