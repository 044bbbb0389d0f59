//! A contest's marks, for the host.

use axum::http::HeaderMap;

use crate::server::access::Host;
use crate::server::contest::Grading;
use crate::server::http::AppState;
use crate::server::http::params::{InPath, origin};
use crate::server::http::query::{Positive, query};
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::ContestParam;
use crate::wire::ContestName;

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
