//! The one reader of request bodies. It ignores `Content-Type`, as `curl -d` sends a wrong one.

use std::sync::Arc;
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::{HeaderMap, header};
use bytes::Bytes;
use http_body_util::BodyExt;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::app::App;
use super::budgets::{UNCOUNTED_BODY_BYTES, reserved, too_many_bodies};
use crate::maze::Limits;
use crate::server::access::{ClientAddress, Reservation};
use crate::util::text::decode;
use crate::wire::{Code, Problem};

const DEFAULT_MAX_BYTES: usize = 512 << 10;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// A whole body. axum's own extractors have no deadline and no budget, and heed `Content-Type`.
pub(super) struct Body<const MAX_BYTES: usize = DEFAULT_MAX_BYTES>(pub Bytes);

impl<const MAX_BYTES: usize> FromRequest<Arc<App>> for Body<MAX_BYTES> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Problem> {
        let (mut head, body) = request.into_parts();
        let Ok(client) = ClientAddress::from_request_parts(&mut head, app).await;
        Self::read(app, client, &head.headers, body).await
    }
}

impl<const MAX_BYTES: usize> Body<MAX_BYTES> {
    pub async fn read(
        app: &App,
        client: ClientAddress,
        headers: &HeaderMap,
        body: axum::body::Body,
    ) -> Result<Self, Problem> {
        let seconds = if MAX_BYTES > DEFAULT_MAX_BYTES { 60 } else { 8 };
        let reading = collect(body, MAX_BYTES, app.budgets.bodies.empty_reservation(client));
        let too_slow = |_| {
            Code::RequestTimeout
                .because(format!("the body took over {seconds} seconds; send it at once"))
        };
        let reading = tokio::time::timeout(Duration::from_secs(seconds), reading);
        let bytes = reading.await.map_err(too_slow)??;
        if bytes.starts_with(&GZIP_MAGIC) || (names_compression(headers) && !bytes.is_empty()) {
            return Err(compressed());
        }
        Ok(Self(bytes))
    }
}

async fn collect(
    mut body: axum::body::Body,
    max_bytes: usize,
    mut reservation: Reservation,
) -> Result<Bytes, Problem> {
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(too_large(max_bytes));
    }
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        let broken =
            |_| Code::MalformedRequest.because("the body broke off, or its chunks are ill-formed");
        let Ok(data) = frame.map_err(broken)?.into_data() else { continue };
        let length = bytes.len() + data.len();
        if length > max_bytes {
            return Err(too_large(max_bytes));
        }
        if length > UNCOUNTED_BODY_BYTES && !reservation.resize(length) {
            return Err(too_many_bodies());
        }
        bytes.extend_from_slice(&data);
    }
    Ok(if bytes.len() > UNCOUNTED_BODY_BYTES { reserved(bytes, reservation) } else { bytes.into() })
}

/// Only known compressions are refused, because some clients put their character set in this
/// header.
fn names_compression(headers: &HeaderMap) -> bool {
    let lines = headers.get_all(header::CONTENT_ENCODING).iter().flat_map(|line| line.to_str());
    lines.flat_map(|line| line.split(',')).any(|name| {
        let known = ["gzip", "x-gzip", "deflate", "br", "zstd", "compress"];
        known.iter().any(|known| name.trim().eq_ignore_ascii_case(known))
    })
}

pub(super) fn compressed() -> Problem {
    Code::UnsupportedMediaType
        .because("the body is compressed; send it uncompressed, with no Content-Encoding")
}

fn too_large(max_bytes: usize) -> Problem {
    let limit = match max_bytes >> 20 {
        0 => format!("{} KiB", max_bytes >> 10),
        mebibytes => format!("{mebibytes} MiB"),
    };
    // The text of a maze that is too large is refused here, before the map reader can say why.
    let side = Limits::Server.max_side();
    Code::TooLarge.because(format!(
        "the body is over {limit}; send a smaller one. If it is a maze: a side may be at most {side} on a server"
    ))
}

impl<const MAX_BYTES: usize> Body<MAX_BYTES> {
    /// The body as a JSON object, which may be empty or `null`; `None` if it is some other text.
    pub fn json_or_text<T: DeserializeOwned + Default>(&self) -> Result<Option<T>, Problem> {
        let text = decode(&self.0);
        match text.trim() {
            "" | "null" => Ok(Some(T::default())),
            text if text.starts_with('{') => read_object(text).map(Some),
            text if text.starts_with(['[', '"'])
                && serde_json::from_str::<IgnoredAny>(text).is_ok() =>
            {
                Err(Code::InvalidRequest.because("a JSON body must be an object, such as {}"))
            }
            _ => Ok(None),
        }
    }

    /// As [`Self::json_or_text`], but rows of figures in brackets are a map, although they are JSON.
    pub fn json_or_map<T: DeserializeOwned + Default>(&self) -> Result<Option<T>, Problem> {
        let text = decode(&self.0);
        let mut signs = text.chars().filter(|c| !c.is_whitespace());
        let is_grid =
            matches!([signs.next(), signs.next()], [Some('['), Some('[')] | [Some('{'), Some('{')]);
        if is_grid && text.contains(['0', '1']) { Ok(None) } else { self.json_or_text() }
    }

    pub fn json<T: DeserializeOwned + Default>(&self) -> Result<T, Problem> {
        let not_json =
            || Code::MalformedRequest.because("the body must be a JSON object, such as {}");
        self.json_or_text()?.ok_or_else(not_json)
    }

    /// The text of a body that is not JSON.
    pub fn words(&self) -> Result<std::borrow::Cow<'_, str>, Problem> {
        let text = decode(&self.0);
        if text.trim_start().starts_with('[')
            || text.contains(|c: char| c.is_control() && !c.is_whitespace())
        {
            return Err(
                Code::MalformedRequest.because("the body is neither a JSON object nor plain words")
            );
        }
        Ok(text)
    }
}

fn read_object<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    serde_json::from_str(text).or_else(|_| {
        // The body is parsed again to name the field at fault, so that good requests do not pay for
        // that.
        serde_json::from_str::<IgnoredAny>(text).map_err(|error| {
            Code::MalformedRequest.because(format!("the body is not valid JSON: {error}"))
        })?;
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text))
            .map_err(refuse_field)
    })
}

fn refuse_field(error: serde_path_to_error::Error<serde_json::Error>) -> Problem {
    // The message quotes the request, which may be long or hold control characters.
    let shown =
        |text: String| text.replace(char::is_control, " ").chars().take(400).collect::<String>();
    let field = error.path().iter().next().map(|field| shown(field.to_string()).into());
    Problem { field, ..Problem::invalid(shown(error.to_string())) }
}
