//! What a request says in its path, its query and its headers.

use std::borrow::Cow;
use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::sync::Arc;

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use uuid::Uuid;

use super::App;
use crate::access::Credentials;
use crate::named::named_enum;
use crate::players::no_player;
use crate::quoting::quote;
use crate::session::{SessionId, WatchId, no_session};
use crate::store::Page;
use crate::wire::{Code, Extent, Name, Problem, named};

/// The one parameter of a route's path. Whatever is ill-formed there is simply not found.
pub(super) struct InPath<T>(pub T);

pub(super) trait PathParam: Sized {
    const MISSING: fn() -> Problem;

    fn read(text: &str) -> Option<Self>;
}

impl<T: PathParam, S: Send + Sync> FromRequestParts<S> for InPath<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let params = RawPathParams::from_request_parts(parts, state).await.ok();
        let param = params.and_then(|params| T::read(params.iter().next()?.1));
        param.map(Self).ok_or_else(T::MISSING)
    }
}

impl PathParam for SessionId {
    const MISSING: fn() -> Problem = no_session;

    fn read(text: &str) -> Option<Self> {
        Uuid::try_parse(text).ok().map(Self)
    }
}

impl PathParam for WatchId {
    const MISSING: fn() -> Problem = no_session;

    fn read(text: &str) -> Option<Self> {
        Uuid::try_parse(text).ok().map(Self)
    }
}

impl PathParam for Name {
    const MISSING: fn() -> Problem = no_player;

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

named_enum! {
    pub(super) enum Format as "format" {
        Json = "json",
        Text = "text",
    }
}

/// The query of a route about one game.
#[derive(Default)]
pub(super) struct Query {
    pub extent: Extent,
    /// Set if the client wants the text picture: the server's address, for the link in it.
    pub picture_origin: Option<String>,
    pub turn: Option<u64>,
}

impl<S: Sync> FromRequestParts<S> for Query {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let (mut query, mut format) = (Self::default(), None);
        for (name, value) in pairs(parts) {
            match &*name {
                "view" => query.extent = named(&value)?,
                "format" => format = Some(named(&value)?),
                "turn" => query.turn = Some(number("turn", &value, 0..=u64::MAX)?),
                _ => {
                    return Err(unknown(
                        &name,
                        "view, format and turn; all else goes in a JSON body",
                    ));
                }
            }
        }
        let wants_text =
            format.map_or_else(|| prefers_text(&parts.headers), |it: Format| it == Format::Text);
        query.picture_origin = wants_text.then(|| origin(&parts.headers).unwrap_or_default());
        Ok(query)
    }
}

pub(super) struct Paging(pub Page);

impl<S: Sync> FromRequestParts<S> for Paging {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let mut page = Page { limit: 50, offset: 0 };
        for (name, value) in pairs(parts) {
            match &*name {
                "limit" => page.limit = number("limit", &value, 1..=1000)? as u32,
                "offset" => page.offset = number("offset", &value, 0..=u32::MAX.into())? as u32,
                _ => return Err(unknown(&name, "limit and offset")),
            }
        }
        Ok(Self(page))
    }
}

impl FromRequestParts<Arc<App>> for Credentials {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let peer: &SocketAddr = parts.extensions.get().expect("the listener adds it");
        let client = app.proxies.client(peer.ip(), &parts.headers);
        Ok(Self { client, key: bearer(&parts.headers).map(str::to_owned) })
    }
}

/// The token of `Authorization: Bearer`.
fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) =
        str::from_utf8(headers.get(header::AUTHORIZATION)?.as_bytes()).ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

fn pairs(parts: &Parts) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
    form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes())
}

fn number(name: &str, value: &str, range: RangeInclusive<u64>) -> Result<u64, Problem> {
    value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most, value) = (range.start(), range.end(), quote(value));
        Code::InvalidRequest
            .because(format!("{name} must be a whole number from {least} to {most}, not {value}"))
    })
}

fn unknown(name: &str, known: &str) -> Problem {
    Code::InvalidRequest
        .because(format!("unknown query parameter {}; this route takes {known}", quote(name)))
}

/// Some libraries accept both JSON and text by default, so a tie goes to JSON.
fn prefers_text(headers: &HeaderMap) -> bool {
    let Some(Ok(accept)) = headers.get(header::ACCEPT).map(|value| value.to_str()) else {
        return false;
    };
    let quality = |wanted: &str| {
        accept.split(',').find_map(|offer| {
            let mut parts = offer.split(';').map(str::trim);
            parts.next().filter(|media_type| media_type.eq_ignore_ascii_case(wanted))?;
            Some(parts.find_map(|part| part.strip_prefix("q=")?.parse().ok()).unwrap_or(1.0_f32))
        })
    };
    quality("text/plain").is_some_and(|text| text > quality("application/json").unwrap_or(0.0))
}

/// The address that the client used. It is shown to that client only, so it need not be trusted.
fn origin(headers: &HeaderMap) -> Option<String> {
    let host = Authority::try_from(headers.get(header::HOST)?.as_bytes()).ok()?;
    let is_secure = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    Some(format!("{}://{host}", if is_secure { "https" } else { "http" }))
}
