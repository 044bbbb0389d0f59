//! `/v1/judge`: the routes between the server and its judges.

use axum::http::StatusCode;
use axum::response::IntoResponse;
use uuid::Uuid;

use crate::server::access::{ClientAddress, Judge};
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::params::{InPath, PathParam};
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::LeaseParam;
use crate::server::submissions::no_lease;
use crate::wire::judge::{Heartbeat, HeartbeatReply, Task, TaskReport, TaskRequest};
use crate::wire::{Code, Problem};

pub(super) struct Lease(Uuid);

impl PathParam for Lease {
    const MISSING: fn() -> Problem = no_lease;

    fn read(text: &str) -> Option<Self> {
        Uuid::try_parse(text).ok().map(Self)
    }
}

/// Say that a judge is alive
///
/// The judge and the leases that it names then hold for ten seconds. A heartbeat with no language
/// says that the judge is stopping, and gives its tasks back.
#[utoipa::path(
    post, path = "/v1/judge/heartbeat", tag = "judge", request_body = Heartbeat, security(("bearer" = [])),
    responses((status = 200, description = "The leases that no longer hold.", body = HeartbeatReply)),
)]
pub(super) async fn send_heartbeat(app: AppState, judge: Judge, body: Body) -> Reply {
    Ok(reply::json(&app.service.submissions.heartbeat(judge, body.json()?).await?))
}

/// Take a task
#[utoipa::path(
    post, path = "/v1/judge/tasks", tag = "judge", request_body = TaskRequest, security(("bearer" = [])),
    responses(
        (status = 200, description = "The task, which is now leased to this judge.", body = Task),
        (status = 204, description = "There was none. This comes once there may be one, or after ten seconds."),
    ),
)]
pub(super) async fn take_task(
    app: AppState,
    judge: Judge,
    client: ClientAddress,
    body: Body,
) -> Reply {
    let taking = app.service.submissions.take_task(judge, client, body.json()?);
    let Some(task) = app.shutdown.run_until_cancelled(taking).await else {
        return Err(Problem::busy("the server is stopping"));
    };
    Ok(task?.map_or_else(|| StatusCode::NO_CONTENT.into_response(), |task| reply::json(&task)))
}

/// Report on a task
///
/// The server replays the moves, and refuses a report of a game that cannot happen. Either way,
/// the lease ends.
#[utoipa::path(
    post, path = "/v1/judge/tasks/{lease}", tag = "judge", params(LeaseParam), security(("bearer" = [])),
    request_body = TaskReport,
    responses((status = 204, description = "The report is stored.")),
)]
pub(super) async fn report_task(
    app: AppState,
    judge: Judge,
    client: ClientAddress,
    InPath(Lease(lease)): InPath<Lease>,
    body: Body<{ 16 << 20 }>,
) -> Result<StatusCode, Problem> {
    let empty = || Code::InvalidRequest.because("a report has one of played, rejected and failed");
    let report = body.json::<Option<TaskReport>>()?.ok_or_else(empty)?;
    app.service.submissions.report(judge, client, lease, report).await?;
    Ok(StatusCode::NO_CONTENT)
}
