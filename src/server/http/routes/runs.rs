//! `/v1/runs` and `/v1/languages`

use uuid::Uuid;

use crate::server::access::{ClientAddress, Credentials};
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::params::{InPath, PathParam};
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::RunParam;
use crate::server::submissions::no_run;
use crate::wire::{Languages, Problem, Run, RunRequest};

pub(super) struct RunId(Uuid);

impl PathParam for RunId {
    const MISSING: fn() -> Problem = no_run;

    fn read(text: &str) -> Option<Self> {
        Uuid::try_parse(text).ok().map(Self)
    }
}

/// List the languages
#[utoipa::path(
    get, path = "/v1/languages", tag = "programs",
    responses((status = 200, description = "The languages, and how many judges are alive.", body = Languages)),
)]
pub(super) async fn list_languages(app: AppState) -> Reply {
    Ok(reply::json(&app.service.submissions.languages().await?))
}

/// Run a program on practice games
///
/// Runs are for the host, and for players whom the host made or put in a group, unless the server
/// has `--runs anyone`. A caller may have two unfinished runs. The answer is 503 if no live judge
/// offers the language.
#[utoipa::path(
    post, path = "/v1/runs", tag = "programs", request_body = RunRequest, security((), ("bearer" = [])),
    responses(
        (status = 202, description = "The run, which is queued.", body = Run,
            headers(("Location" = String, description = "The run's path."))),
    ),
)]
pub(super) async fn create_run(
    app: AppState,
    credentials: Credentials,
    body: Body<{ 3 << 20 }>,
) -> Reply {
    let run = app.service.start_run(&credentials, || body.json()).await?;
    Ok(reply::accepted(reply::json(&run), format!("/v1/runs/{}", run.id)))
}

/// Get a run
#[utoipa::path(
    get, path = "/v1/runs/{id}", tag = "programs", params(RunParam),
    responses((status = 200, description = "The run as it stands.", body = Run)),
)]
pub(super) async fn get_run(
    app: AppState,
    client: ClientAddress,
    InPath(RunId(id)): InPath<RunId>,
) -> Reply {
    Ok(reply::json(&app.service.submissions.run(client, id).await?))
}
