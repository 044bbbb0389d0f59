//! A contest's marks, for the host.

use axum::http::HeaderMap;

use crate::server::access::{ClientAddress, Host};
use crate::server::class_list::{ListOptions, MAX_FILE_BYTES};
use crate::server::contest::{Gradebook, Grading};
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::params::{InPath, origin};
use crate::server::http::query::{Positive, query};
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::{ContestParam, File};
use crate::wire::{ContestName, FilledGradebook};

query! {
    pub(super) struct GradingQuery {
        /// The highest grade; 100 if absent.
        points: Option<Positive<1_000_000>>,
        /// The efficiency that earns all the points. If absent, the grade goes by the games won.
        full_marks_at: Option<Positive<100>>,
    }
}

impl From<GradingQuery> for Grading {
    fn from(query: GradingQuery) -> Self {
        Self {
            points: query.points.map_or(Self::DEFAULT_POINTS, |it| it.0),
            full_marks_at: query.full_marks_at.map(|it| it.0),
        }
    }
}

query! {
    pub(super) struct ResultsQuery {
        /// A row for each game instead of each player. These rows have no grades.
        games: bool,
        grading: GradingQuery,
    }
}

/// Download the marks
#[utoipa::path(
    get, path = "/v1/contests/{name}/results", tag = "host", params(ContestParam, ResultsQuery),
    security(("bearer" = [])),
    responses((status = 200, description = "A row for each player, or each game.",
        body = String, content_type = "text/csv")),
)]
pub(super) async fn get_results(
    app: AppState,
    host: Host,
    InPath(name): InPath<ContestName>,
    query: ResultsQuery,
    headers: HeaderMap,
) -> Reply {
    let contests = &app.service.contests;
    Ok(if query.games {
        let csv = contests.game_results(host, &name, &origin(&headers).unwrap_or_default()).await?;
        reply::csv(csv, &format!("{}-games", name.0))
    } else {
        reply::csv(
            contests.results(host, &name, query.grading.into()).await?,
            &format!("{}-results", name.0),
        )
    })
}

query! {
    pub(super) struct GradebookQuery {
        /// The heading of the column for the grades, or the name of the assignment in it. It is
        /// required. If no column fits, one is added.
        heading: Option<String>,
        grading: GradingQuery,
        options: ListOptions,
    }
}

/// Fill the grades into a gradebook
///
/// The body is a gradebook as a course system exports it, of up to 8 MiB. Its rows are matched to
/// players as in an import. Nothing is stored.
#[utoipa::path(
    post, path = "/v1/contests/{name}/gradebook", tag = "host", params(ContestParam, GradebookQuery),
    security(("bearer" = [])), request_body(content = inline(File), content_type = "application/octet-stream"),
    responses((status = 200, description = "The file, and what was done to it.", body = FilledGradebook)),
)]
pub(super) async fn fill_gradebook(
    app: AppState,
    host: Host,
    client: ClientAddress,
    InPath(name): InPath<ContestName>,
    GradebookQuery { heading, grading, options }: GradebookQuery,
    Body(file): Body<MAX_FILE_BYTES>,
) -> Reply {
    let (heading, grading) = (heading.unwrap_or_default(), grading.into());
    let gradebook = Gradebook { file, options, heading, grading };
    Ok(reply::json(&app.service.contests.fill_gradebook(host, client, &name, gradebook).await?))
}
