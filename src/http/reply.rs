//! Successful replies.

use axum::body::Body;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::Response;
use serde::Serialize;

use crate::wire::Problem;

pub(super) const JSON: &str = "application/json";
pub(super) const TEXT: &str = "text/plain; charset=utf-8";
pub(super) const EVENTS: &str = "text/event-stream";

pub(super) type Reply = Result<Response, Problem>;

pub(super) fn bytes(media_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    // With room for the headers that are added on the way out.
    let mut headers = HeaderMap::with_capacity(6);
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    *response.headers_mut() = headers;
    response
}

pub(super) fn json(value: &impl Serialize) -> Response {
    bytes(JSON, to_json(value, 1000))
}

/// Ends in a line break, for the sake of people with curl.
pub(super) fn to_json(value: &impl Serialize, likely_length: usize) -> Vec<u8> {
    let mut json = Vec::with_capacity(likely_length);
    serde_json::to_writer(&mut json, value).expect("wire types are plain data");
    json.push(b'\n');
    json
}

/// A download. `name` must be plain ASCII.
pub(super) fn csv(csv: Vec<u8>, name: &str) -> Response {
    let mut response = bytes("text/csv; charset=utf-8", csv);
    let disposition = HeaderValue::try_from(format!("attachment; filename=\"{name}.csv\""));
    response.headers_mut().extend(disposition.map(|value| (header::CONTENT_DISPOSITION, value)));
    response
}

pub(super) fn created(mut response: Response, location: String) -> Response {
    *response.status_mut() = StatusCode::CREATED;
    let location = HeaderValue::try_from(location).expect("ids and names are plain ASCII");
    response.headers_mut().insert(header::LOCATION, location);
    response
}
