//! What a request says in its path, its query and its headers.

use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::sync::Arc;

use axum::extract::{self, FromRequestParts, Path};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use uuid::Uuid;

use super::app::App;
use super::negotiation::prefers_text;
use crate::server::access::{Caller, ClientAddress, Credentials, Host};
use crate::server::contest::no_contest;
use crate::server::players::no_player;
use crate::server::session::{SessionId, WatchId, no_session};
use crate::server::store::Page;
use crate::util::named::named_enum;
use crate::util::quoting::quote;
use crate::wire::{ContestName, Extent, Name, Problem, named};

/// The one parameter of a route's path. An ill-formed one is a 404, where `Path` alone gives a 400.
pub(super) struct InPath<T>(pub T);

pub(super) trait PathParam: Sized {
    const MISSING: fn() -> Problem;

    fn read(text: &str) -> Option<Self>;
}

impl<T: PathParam, S: Send + Sync> FromRequestParts<S> for InPath<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let text = Path::<String>::from_request_parts(parts, state).await.ok();
        text.and_then(|text| T::read(&text)).map(Self).ok_or_else(T::MISSING)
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

impl PathParam for ContestName {
    const MISSING: fn() -> Problem = no_contest;

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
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

/// A query, to take parameters out of. It is read as pairs, because `Query` on a struct would refuse
/// a repeated name, where the last one counts.
pub(super) struct Params(Vec<(String, String)>);

impl<S: Sync> FromRequestParts<S> for Params {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        extract::Query::try_from_uri(&parts.uri)
            .map(|pairs| Self(pairs.0))
            .map_err(Problem::invalid)
    }
}

impl Params {
    pub fn take(&mut self, name: &str) -> Option<String> {
        self.0.extract_if(.., |(each, _)| each == name).last().map(|(_, value)| value)
    }

    pub fn number(
        &mut self,
        name: &str,
        range: RangeInclusive<u64>,
    ) -> Result<Option<u64>, Problem> {
        let Some(value) = self.take(name) else { return Ok(None) };
        value.parse().ok().filter(|number| range.contains(number)).map(Some).ok_or_else(|| {
            let (min, max, value) = (range.start(), range.end(), quote(&value));
            Problem::invalid(format!(
                "{name} must be a whole number from {min} to {max}, not {value}"
            ))
        })
    }

    /// False if absent.
    pub fn flag(&mut self, name: &str) -> Result<bool, Problem> {
        let Some(value) = self.take(name) else { return Ok(false) };
        let refusal =
            |_| Problem::invalid(format!("{name} is true or false, not {}", quote(&value)));
        value.to_ascii_lowercase().parse().map_err(refusal)
    }

    /// Takes `limit` and `offset`.
    pub fn page(&mut self) -> Result<Page, Problem> {
        Ok(Page {
            limit: self.number("limit", 1..=1000)?.unwrap_or(50) as u32,
            offset: self.number("offset", 0..=u32::MAX.into())?.unwrap_or(0) as u32,
        })
    }

    /// Refuses any parameter that was not taken. `known` names those that the route takes.
    pub fn finish(self, known: &str) -> Result<(), Problem> {
        let Some((name, _)) = self.0.first() else { return Ok(()) };
        let name = quote(name);
        Err(Problem::invalid(format!("unknown query parameter {name}; this route takes {known}")))
    }
}

/// The query of a route about one game.
pub(super) struct Query {
    pub extent: Extent,
    /// Set if the client wants the text picture: the server's address, for the link in it.
    pub picture_origin: Option<String>,
    pub turn: Option<u64>,
}

impl<S: Sync> FromRequestParts<S> for Query {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let mut params = Params::from_request_parts(parts, state).await?;
        let extent = params.take("view").map(|view| named(&view)).transpose()?.unwrap_or_default();
        let wants_text = match params.take("format") {
            Some(format) => named::<Format>(&format)? == Format::Text,
            None => prefers_text(&parts.headers),
        };
        let turn = params.number("turn", 0..=u64::MAX)?;
        params.finish("view, format and turn; all else goes in a JSON body")?;
        let picture_origin = wants_text.then(|| origin(&parts.headers).unwrap_or_default());
        Ok(Self { extent, picture_origin, turn })
    }
}

pub(super) struct Paging(pub Page);

impl<S: Sync> FromRequestParts<S> for Paging {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let mut params = Params::from_request_parts(parts, state).await?;
        let page = params.page()?;
        params.finish("limit and offset")?;
        Ok(Self(page))
    }
}

impl<S: Sync> FromRequestParts<S> for ClientAddress {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(*parts.extensions.get().expect("`Handler::route` adds it"))
    }
}

impl<S: Sync> FromRequestParts<S> for Credentials {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Infallible> {
        let client = ClientAddress::from_request_parts(parts, state).await?;
        Ok(Self { client, key: bearer(&parts.headers).map(str::to_owned) })
    }
}

/// A route that takes this refuses everybody else, before it reads their body.
impl FromRequestParts<Arc<App>> for Host {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        app.service.access.check_host(&Caller::from_request_parts(parts, app).await?)
    }
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let Ok(credentials) = Credentials::from_request_parts(parts, app).await;
        app.service.access.identify(&credentials).await
    }
}

/// The token of `Authorization: Bearer`.
fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) =
        str::from_utf8(headers.get(header::AUTHORIZATION)?.as_bytes()).ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

/// The address that the client used. It is shown to that client only, so it need not be trusted.
pub(super) fn origin(headers: &HeaderMap) -> Option<String> {
    let host = Authority::try_from(headers.get(header::HOST)?.as_bytes()).ok()?;
    let is_secure = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    Some(format!("{}://{host}", if is_secure { "https" } else { "http" }))
}
