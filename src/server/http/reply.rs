//! Successful replies.

use std::io::{self, Write};

use axum::body::Body;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::Response;
use bytes::BytesMut;
use serde::Serialize;

use crate::wire::Problem;

pub(super) const JSON: &str = "application/json";
pub(super) const TEXT: &str = "text/plain; charset=utf-8";
pub(super) const EVENTS: &str = "text/event-stream";

pub(super) type Reply = Result<Response, Problem>;

pub(super) fn bytes(media_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    // The capacity leaves room for the headers that the middleware adds.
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

/// The JSON ends in a line break, so that it looks right in a terminal.
pub(super) fn to_json(value: &impl Serialize, likely_length: usize) -> Vec<u8> {
    let mut json = Buffer(BytesMut::with_capacity(likely_length));
    serde_json::to_writer(&mut json, value).expect("wire types are plain data");
    json.0.extend_from_slice(b"\n");
    json.0.into()
}

/// JSON is written a few bytes at a time. A `Vec` would make two calls for each piece, which came
/// to a sixth of a move's instructions.
struct Buffer(BytesMut);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn csv(csv: Vec<u8>, name: &str) -> Response {
    download("text/csv; charset=utf-8", csv, &format!("{name}.csv"))
}

/// `file_name` must be plain ASCII.
pub(super) fn download(media_type: &'static str, file: Vec<u8>, file_name: &str) -> Response {
    let mut response = bytes(media_type, file);
    let disposition = HeaderValue::try_from(format!("attachment; filename=\"{file_name}\""));
    response.headers_mut().extend(disposition.map(|value| (header::CONTENT_DISPOSITION, value)));
    response
}

/// The work is queued, and `location` is where to follow it.
pub(super) fn accepted(response: Response, location: String) -> Response {
    let mut response = created(response, location);
    *response.status_mut() = StatusCode::ACCEPTED;
    response
}

pub(super) fn created(mut response: Response, location: String) -> Response {
    *response.status_mut() = StatusCode::CREATED;
    let location = HeaderValue::try_from(location).expect("ids and names are plain ASCII");
    response.headers_mut().insert(header::LOCATION, location);
    response
}
