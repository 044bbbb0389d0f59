//! `/v1/contests/{name}/submissions`, and the host's other routes about them.

use axum::extract::{FromRequestParts, Path};
use axum::http::StatusCode;
use axum::http::request::Parts;

use crate::server::access::{Caller, ClientAddress, Credentials, Host};
use crate::server::contest::no_contest;
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::params::InPath;
use crate::server::http::query::{Parsed, query};
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::{ContestParam, File, SubmissionParam};
use crate::server::store::{Page, RowId};
use crate::server::submissions::no_submission;
use crate::wire::{
    ContestName, Problem, Program, ProgramState, Rejudge, RejudgeRequest, Submission,
    SubmissionList,
};

/// The contest's name and the submission's id. An ill-formed one is a 404.
pub(super) struct SubmissionPath(ContestName, RowId);

impl<S: Send + Sync> FromRequestParts<S> for SubmissionPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let path = Path::<(String, RowId)>::from_request_parts(parts, state).await;
        let Path((name, id)) = path.map_err(|_| no_submission())?;
        Ok(Self(name.parse().map_err(|_| no_contest())?, id))
    }
}

/// Hand in a program
///
/// It is refused for the same reasons as starting a game. A waiting submission holds an attempt,
/// and at most three of a player's may wait.
#[utoipa::path(
    post, path = "/v1/contests/{name}/submissions", tag = "programs", params(ContestParam),
    request_body = Program, security(("bearer" = [])),
    responses(
        (status = 202, description = "The submission, which is stored and queued.", body = Submission,
            headers(("Location" = String, description = "The submission's path."))),
        (status = 200, description = "The player's latest submission, which is this same program.",
            body = Submission),
        (status = 409),
    ),
)]
pub(super) async fn create_submission(
    app: AppState,
    credentials: Credentials,
    InPath(name): InPath<ContestName>,
    body: Body<{ 1 << 20 }>,
) -> Reply {
    let handed_in = app.service.hand_in(&credentials, &name, || body.json()).await?;
    let response = reply::json(&handed_in.submission);
    let path = format!("/v1/contests/{}/submissions/{}", name.0, handed_in.submission.id);
    Ok(if handed_in.is_new { reply::accepted(response, path) } else { response })
}

query! {
    pub(super) struct SubmissionsQuery {
        /// Only this player's submissions.
        player: Option<String>,
        /// Only those that are `queued`, `judging`, `judged`, `rejected` or `failed`.
        state: Option<Parsed<ProgramState>>,
        page: Page,
    }
}

/// List submissions
///
/// The host gets all of them, and a player their own.
#[utoipa::path(
    get, path = "/v1/contests/{name}/submissions", tag = "programs",
    params(ContestParam, SubmissionsQuery), security(("bearer" = [])),
    responses((status = 200, description = "One page of them.", body = SubmissionList)),
)]
pub(super) async fn list_submissions(
    app: AppState,
    caller: Caller,
    InPath(name): InPath<ContestName>,
    SubmissionsQuery { player, state, page }: SubmissionsQuery,
) -> Reply {
    let state = state.map(|Parsed(state)| state);
    Ok(reply::json(&app.service.submissions.list(&caller, &name, player, state, page).await?))
}

/// Get a submission
///
/// Only its author and the host may.
#[utoipa::path(
    get, path = "/v1/contests/{name}/submissions/{id}", tag = "programs",
    params(ContestParam, SubmissionParam), security(("bearer" = [])),
    responses((status = 200, description = "The submission, with its source.", body = Submission)),
)]
pub(super) async fn get_submission(
    app: AppState,
    caller: Caller,
    SubmissionPath(name, id): SubmissionPath,
) -> Reply {
    Ok(reply::json(&app.service.submissions.get(&caller, &name, id).await?))
}

/// Remove a submission
#[utoipa::path(
    delete, path = "/v1/contests/{name}/submissions/{id}", tag = "host",
    params(ContestParam, SubmissionParam), security(("bearer" = [])),
    responses((status = 204, description = "It is gone with its games, and the player has the attempt back.")),
)]
pub(super) async fn remove_submission(
    app: AppState,
    host: Host,
    SubmissionPath(name, id): SubmissionPath,
) -> Result<StatusCode, Problem> {
    app.service.submissions.remove(host, &name, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Judge submissions again
///
/// An attempt keeps its results until the new ones are complete. Failed submissions are taken up
/// too, for players who have an attempt left.
#[utoipa::path(
    post, path = "/v1/contests/{name}/rejudge", tag = "host", params(ContestParam),
    request_body = RejudgeRequest, security(("bearer" = [])),
    responses((status = 202, description = "The submissions are queued.", body = Rejudge)),
)]
pub(super) async fn rejudge(
    app: AppState,
    host: Host,
    InPath(name): InPath<ContestName>,
    body: Body,
) -> Reply {
    let rejudge = app.service.submissions.rejudge(host, &name, body.json()?).await?;
    Ok(reply::accepted(reply::json(&rejudge), format!("/v1/contests/{}/submissions", name.0)))
}

/// Download the programs
#[utoipa::path(
    get, path = "/v1/contests/{name}/sources", tag = "host", params(ContestParam), security(("bearer" = [])),
    responses((status = 200, body = File, content_type = "application/zip",
        description = "A folder for each player, with the program of their attempt in the standings.")),
)]
pub(super) async fn get_sources(
    app: AppState,
    host: Host,
    client: ClientAddress,
    InPath(name): InPath<ContestName>,
) -> Reply {
    let archive = app.service.submissions.sources(host, client, &name).await?;
    Ok(reply::download("application/zip", archive, &format!("{}-sources.zip", name.0)))
}
