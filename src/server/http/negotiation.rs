//! What a client accepts.

use axum::http::{HeaderMap, HeaderName, header};

/// Some libraries accept both JSON and text by default, so a tie between the two goes to JSON.
/// A tie between text and a wildcard goes to text.
pub(super) fn prefers_text(headers: &HeaderMap) -> bool {
    let quality = |media_type| quality(headers, header::ACCEPT, media_type);
    let Some(text) = quality("text/plain").filter(|&text| text > 0.0) else { return false };
    match quality("application/json") {
        Some(json) => text > json,
        None => quality("application/*").or_else(|| quality("*/*")).is_none_or(|any| text >= any),
    }
}

/// Whether the client asks for HTML before JSON, as a browser does for the address in its bar.
pub(super) fn prefers_html(headers: &HeaderMap) -> bool {
    let quality = |media_type| quality(headers, header::ACCEPT, media_type).unwrap_or(0.0);
    quality("text/html") > quality("application/json").max(quality("application/problem+json"))
}

/// A client that says nothing accepts anything.
pub(super) fn accepts_json(headers: &HeaderMap) -> bool {
    let quality = |media_type| quality(headers, header::ACCEPT, media_type);
    let most_exact = ["application/json", "application/*", "*/*"].into_iter().find_map(quality);
    headers.get(header::ACCEPT).is_none_or(|accept| accept.is_empty())
        || most_exact.is_some_and(|json| json > 0.0)
}

pub(super) fn accepts_gzip(headers: &HeaderMap) -> bool {
    let quality = |encoding| quality(headers, header::ACCEPT_ENCODING, encoding);
    quality("gzip").is_some_and(|gzip| gzip > 0.0 && gzip >= quality("identity").unwrap_or(0.0))
}

/// The `q` that the header gives to `wanted`, if it names it.
fn quality(headers: &HeaderMap, name: HeaderName, wanted: &str) -> Option<f32> {
    headers.get(name)?.to_str().ok()?.split(',').find_map(|offer| {
        let mut parts = offer.split(';').map(str::trim);
        parts.next().filter(|offered| offered.eq_ignore_ascii_case(wanted))?;
        Some(
            parts
                .find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok())
                .unwrap_or(1.0),
        )
    })
}
