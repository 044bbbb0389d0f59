//! `/v1/watch`: looking on.

use std::convert::Infallible;
use std::time::Duration;

use axum::http::HeaderValue;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{StreamExt, stream};

use super::show;
use crate::record::Record;
use crate::server::access::Credentials;
use crate::server::http::budgets::reserved_json;
use crate::server::http::params::{FormatParam, InPath, Query, ViewParam};
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::{WatchIdParam, WatchState};
use crate::server::http::{App, AppState};
use crate::server::session::{Spectator, WatchId};
use crate::server::store::Remarks;

/// Proxies close a stream that stays silent for long.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

/// Watch the state
///
/// In a code contest on shared mazes, a game needs the admin key until the contest is revealed.
#[utoipa::path(
    get, path = "/v1/watch/{watch_id}", tag = "watching", params(WatchIdParam, ViewParam, FormatParam),
    security((), ("bearer" = [])),
    responses((status = 200, description = "The game as it stands, without its id.", body = WatchState)),
)]
pub(super) async fn watch_state(
    app: AppState,
    credentials: Credentials,
    InPath(watch_id): InPath<WatchId>,
    query: Query,
) -> Reply {
    let session = app.service.sessions.read(watch_id).await?;
    app.service.check_may_watch(&credentials, &session).await?;
    Ok(show(&app.state(&session, &query), &query))
}

/// Watch the record
///
/// Until a contest is revealed, only the admin key gets the maze of one of its games. The notes and
/// the cause of a game that a judge played need its author's key or the admin key.
#[utoipa::path(
    get, path = "/v1/watch/{watch_id}/replay", tag = "watching", params(WatchIdParam), security((), ("bearer" = [])),
    responses((status = 200, description = "The game so far.", body = Record)),
)]
pub(super) async fn watch_replay(
    app: AppState,
    credentials: Credentials,
    InPath(watch_id): InPath<WatchId>,
) -> Reply {
    let client = credentials.client;
    let (session, worker) = app.service.sessions.copy_for_worker(client, watch_id).await?;
    let (disclosure, remarks) = app.service.disclosure(&credentials, &session).await?;
    let (budget, length) = (app.budgets.records.clone(), session.record_bytes());
    let record = move || match remarks {
        Some(Remarks { cause, notes }) => Record { cause, notes, ..session.to_record(disclosure) },
        None => session.to_record(disclosure),
    };
    worker.run(move || reserved_json(&budget, client, length, record)).await?
}

/// Follow a game live
///
/// Server-sent events named `state`: one on connecting, then one after each change. The data is a
/// `WatchEvent`, whose `played` and `notes` are the moves and notes since the event before. Quick changes may
/// share an event. The stream closes once the game is over; close an `EventSource` then too.
#[utoipa::path(
    get, path = "/v1/watch/{watch_id}/events", tag = "watching", params(WatchIdParam, ViewParam),
    security((), ("bearer" = [])),
    responses((status = 200, description = "The stream.", content_type = "text/event-stream")),
)]
pub(super) async fn watch_events(
    app: AppState,
    credentials: Credentials,
    InPath(watch_id): InPath<WatchId>,
    query: Query,
) -> Reply {
    app.service.check_may_watch(&credentials, &*app.service.sessions.read(watch_id).await?).await?;
    let spectator = app.service.sessions.spectate(credentials.client, watch_id).await?;
    let shutdown = app.shutdown.clone().cancelled_owned();
    let events = stream::unfold((app, spectator, query), async |(app, mut spectator, query)| {
        let event = next_event(&app, &mut spectator, &query).await?;
        Some((Ok::<_, Infallible>(event), (app, spectator, query)))
    });
    let keep_alive = KeepAlive::new().interval(KEEP_ALIVE).text("still playing");
    let events = Sse::new(events.take_until(shutdown)).keep_alive(keep_alive).into_response();
    // Only the body is taken: `Sse` says `no-cache`, where every reply here says `no-store`.
    let mut response = reply::bytes(reply::EVENTS, events.into_body());
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response)
}

async fn next_event(app: &App, spectator: &mut Spectator, query: &Query) -> Option<Event> {
    let (session, played) = spectator.next().await?;
    let data = serde_json::to_string(&session.to_event(app.state(&session, query), played)).ok()?;
    Some(Event::default().event("state").data(data))
}
