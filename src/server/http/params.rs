//! What a request says in its path, its query and its headers.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use uuid::Uuid;

use super::app::App;
use super::negotiation::prefers_text;
use super::query::{Number, Parsed, query, read};
use crate::server::access::{Caller, ClientAddress, Credentials, Host, Judge};
use crate::server::contest::no_contest;
use crate::server::players::no_player;
use crate::server::session::{SessionId, WatchId, no_session};
use crate::util::named::named_enum;
use crate::wire::{ContestName, Extent, Name, Problem};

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

query! {
    pub(super) struct ViewParam {
        /// `full` (the default), or `scan` for only the scanned square around the player.
        view: Option<Parsed<Extent>>,
    }
}

query! {
    pub(super) struct FormatParam {
        /// `json` (the default), or `text` for a picture. `Accept: text/plain` asks for that too.
        format: Option<Parsed<Format>>,
    }
}

query! {
    pub(super) struct TurnParam {
        /// The same as `turn` in the body.
        turn: Option<Number<0, { u64::MAX }>>,
    }
}

query! {
    /// Every route about one game accepts all of these. Its spec lists those that it uses.
    struct GameParams {
        view: ViewParam,
        format: FormatParam,
        turn: TurnParam,
    }
}

/// The query of a route about one game.
pub(super) struct Query {
    pub extent: Extent,
    /// If the client wants the text picture, this is the server's address, for the link in it.
    pub picture_origin: Option<String>,
    pub turn: Option<u64>,
}

impl<S: Sync> FromRequestParts<S> for Query {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let GameParams { view, format, turn } = read(&parts.uri, "; all else goes in a JSON body")?;
        let wants_text = match format.format {
            Some(Parsed(format)) => format == Format::Text,
            None => prefers_text(&parts.headers),
        };
        Ok(Self {
            extent: view.view.map(|it| it.0).unwrap_or_default(),
            picture_origin: wants_text.then(|| origin(&parts.headers).unwrap_or_default()),
            turn: turn.turn.map(|it| it.0),
        })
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

impl FromRequestParts<Arc<App>> for Judge {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let Ok(credentials) = Credentials::from_request_parts(parts, app).await;
        app.service.access.check_judge(&credentials)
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

/// The server's URL as the client wrote it. It is shown only to that client, so it need not be
/// trusted.
pub(super) fn origin(headers: &HeaderMap) -> Option<String> {
    let host = Authority::try_from(headers.get(header::HOST)?.as_bytes()).ok()?;
    let is_secure = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    Some(format!("{}://{host}", if is_secure { "https" } else { "http" }))
}
