//! `/v1/watch`: looking on.

use std::convert::Infallible;
use std::time::Duration;

use axum::http::HeaderValue;
use futures_util::{StreamExt, stream};
use tokio::time::timeout;

use super::show;
use crate::http::params::{InPath, Query};
use crate::http::reply::{self, Reply};
use crate::http::spec::{FormatParam, ViewParam, WatchIdParam, WatchState};
use crate::http::{App, AppState};
use crate::record::Record;
use crate::session::{Spectator, WatchId};

/// Proxies close a stream that stays silent for long.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

/// Watch the state
#[utoipa::path(
    get, path = "/v1/watch/{watch_id}", tag = "watching", params(WatchIdParam, ViewParam, FormatParam),
    responses((status = 200, description = "The game as it stands, without its id.", body = WatchState)),
)]
pub(super) async fn watch_state(
    app: AppState,
    InPath(watch_id): InPath<WatchId>,
    query: Query,
) -> Reply {
    let session = app.service.sessions.read(watch_id).await?;
    Ok(show(&app.state(&session, &query), &query))
}

/// Watch the record
#[utoipa::path(
    get, path = "/v1/watch/{watch_id}/replay", tag = "watching", params(WatchIdParam),
    responses((status = 200, description = "The game so far.", body = Record)),
)]
pub(super) async fn watch_replay(app: AppState, InPath(watch_id): InPath<WatchId>) -> Reply {
    Ok(app
        .service
        .sessions
        .read_on_worker(watch_id, |session| reply::json(&session.to_record()))
        .await?)
}

/// Follow a game live
///
/// Server-sent events named `state`: one on connecting, then one after each change. The data is a
/// `WatchState` with one more field, `played`: the moves since the event before. Quick changes may
/// share an event. The stream closes once the game is over; close an `EventSource` then too.
#[utoipa::path(
    get, path = "/v1/watch/{watch_id}/events", tag = "watching", params(WatchIdParam, ViewParam),
    responses((status = 200, description = "The stream.", content_type = "text/event-stream")),
)]
pub(super) async fn watch_events(
    app: AppState,
    InPath(watch_id): InPath<WatchId>,
    query: Query,
) -> Reply {
    let spectator = app.service.sessions.spectate(watch_id).await?;
    let shutdown = app.shutdown.clone().cancelled_owned();
    let events = stream::unfold((app, spectator, query), async |(app, mut spectator, query)| {
        let event = next_event(&app, &mut spectator, &query).await?;
        Some((Ok::<_, Infallible>(event), (app, spectator, query)))
    });
    let mut response =
        reply::bytes(reply::EVENTS, axum::body::Body::from_stream(events.take_until(shutdown)));
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response)
}

async fn next_event(app: &App, spectator: &mut Spectator, query: &Query) -> Option<Vec<u8>> {
    let Ok(next) = timeout(KEEP_ALIVE, spectator.next()).await else {
        return Some(b": still playing\n\n".into());
    };
    let (session, played) = next?;
    let data = reply::to_json(&app.state(&session, query).after(played), 1000);
    Some([b"event: state\ndata: ", &data[..], b"\n"].concat())
}
