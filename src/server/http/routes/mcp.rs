//! `/mcp`: the Model Context Protocol over Streamable HTTP.

use std::net::IpAddr;
use std::sync::Arc;

use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Request, Uri, header};
use axum::response::IntoResponse;
use http_body_util::Full;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use crate::game::Walls;
use crate::narration::ViewMode;
use crate::server::access::Credentials;
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::negotiation::accepts_json;
use crate::server::http::params::origin;
use crate::server::http::query::{Number, Parsed, query, read};
use crate::server::http::reply::Reply;
use crate::server::mcp::{Hosted, Settings, Tools, drop_null_arguments};
use crate::wire::{Code, ContestName, MAX_MOVES, Problem};

/// rmcp parses a message into a tree, where a value of two bytes takes over two hundred. A real
/// message has a few dozen.
const MAX_JSON_VALUES: usize = 2000;

pub(super) async fn answer(
    app: AppState,
    credentials: Credentials,
    mut parts: Parts,
    Body(bytes): Body,
) -> Reply {
    let origin = origin(&parts.headers).unwrap_or_default();
    check_origin(&parts.headers, &origin)?;
    if app.is_local_only() {
        check_local_origin(&parts.headers)?;
    }
    let _parsed = app.budgets.reserve_json_tree(credentials.client, bytes.len())?;
    let (settings, contest) = read_query(&parts.uri)?;
    if count_values(&bytes) > MAX_JSON_VALUES {
        let detail =
            format!("the message has over {MAX_JSON_VALUES} JSON values; send moves as one string");
        return Err(Code::TooLarge.because(detail));
    }
    // rmcp insists that a client accept event streams too, although every reply here is JSON.
    if accepts_json(&parts.headers) {
        let both = HeaderValue::from_static("application/json, text/event-stream");
        parts.headers.insert(header::ACCEPT, both);
    }
    let games = Hosted { service: app.service.clone(), credentials, origin, contest };
    let tools = Tools { games, settings };
    // rmcp's defaults suit a local tool: loopback hosts only, and sessions in one process's memory.
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_legacy_session_mode(false)
        .with_json_response(true);
    let no_sessions = Arc::new(NeverSessionManager::default());
    let protocol = StreamableHttpService::new(move || Ok(tools.clone()), no_sessions, config);
    // `bytes` lives on here, as it counts against the caller's budget until it is dropped.
    let message = drop_null_arguments(&bytes).map_or_else(|| bytes.clone(), Into::into);
    let request = Request::from_parts(parts, Full::new(message));
    Ok(protocol.handle(request).await.into_response())
}

/// Refuses a request from a page of another origin. The protocol requires this, so that such a page
/// cannot call tools through a visitor's browser.
fn check_origin(headers: &HeaderMap, own: &str) -> Result<(), Problem> {
    // A proxy that ends TLS on the usual port does not always say so.
    let host = own.strip_prefix("http://").filter(|host| !host.contains(':'));
    let secure = host.map_or_else(|| own.to_owned(), |host| format!("https://{host}"));
    let is_own =
        |sent: &[u8]| [own, &secure].iter().any(|it| sent.eq_ignore_ascii_case(it.as_bytes()));
    if headers.get_all(header::ORIGIN).iter().all(|sent| is_own(sent.as_bytes())) {
        return Ok(());
    }
    Err(Code::Forbidden.because("pages of other origins may not call /mcp; they can use /v1"))
}

/// A site can point its own name at 127.0.0.1, which is called DNS rebinding. Its pages then pass
/// [`check_origin`], because `Host` names that site too.
fn check_local_origin(headers: &HeaderMap) -> Result<(), Problem> {
    let is_local = |sent: &HeaderValue| {
        Uri::try_from(sent.as_bytes()).is_ok_and(|origin| origin.host().is_some_and(is_local_host))
    };
    if headers.get_all(header::ORIGIN).iter().all(is_local) {
        return Ok(());
    }
    Err(Code::Forbidden.because(
        "this server listens only on loopback, so only pages on localhost may call /mcp; \
         behind a proxy, start it with --trusted-proxy",
    ))
}

fn is_local_host(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback(),
        Err(_) => host.rsplit('.').next().is_some_and(|top| top.eq_ignore_ascii_case("localhost")),
    }
}

/// Counts the values without parsing them. Each value in a list or an object follows a comma or an
/// opening bracket that is not in a string.
fn count_values(json: &[u8]) -> usize {
    let (mut count, mut is_in_string, mut bytes) = (0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => _ = bytes.next(),
            b',' | b'[' | b'{' if !is_in_string => count += 1,
            _ => {}
        }
    }
    count
}

query! {
    struct McpQuery {
        view: Option<Parsed<ViewMode>>,
        walls: Option<Parsed<Walls>>,
        max_moves: Option<Number<1, { MAX_MOVES as u64 }>>,
        contest: Option<Parsed<ContestName>>,
    }
}

fn read_query(uri: &Uri) -> Result<(Settings, Option<ContestName>), Problem> {
    let McpQuery { view, walls, max_moves, contest } = read(uri, "")?;
    let mut settings = Settings::default();
    settings.view = view.map_or(settings.view, |it| it.0);
    settings.walls = walls.map_or(settings.walls, |it| it.0);
    settings.max_moves = max_moves.map_or(settings.max_moves, |it| it.0 as usize);
    let contest = contest.map(|it| it.0);
    Ok((if contest.is_some() { settings.for_contest() } else { settings }, contest))
}
