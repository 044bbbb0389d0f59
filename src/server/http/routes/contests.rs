//! `/v1/contests`

use axum::http::StatusCode;

use crate::server::access::{Caller, ClientAddress, Host};
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::params::InPath;
use crate::server::http::query::{Paging, query};
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::ContestParam;
use crate::server::store::Page;
use crate::wire::{
    Contest, ContestChanges, ContestGames, ContestList, ContestName, ContestRequest, Problem,
    Standings,
};

/// Create a contest
///
/// The body may have up to 8 MiB. It is refused, naming the maze, if any game could not be won.
#[utoipa::path(
    post, path = "/v1/contests", tag = "host", request_body = ContestRequest, security(("bearer" = [])),
    responses(
        (status = 201, description = "The contest.", body = Contest,
            headers(("Location" = String, description = "The contest's path."))),
        (status = 409),
    ),
)]
pub(super) async fn create_contest(
    app: AppState,
    host: Host,
    client: ClientAddress,
    body: Body<{ 8 << 20 }>,
) -> Reply {
    let contest = app.service.contests.create(host, client, body.json()?).await?;
    Ok(reply::created(reply::json(&contest), format!("/v1/contests/{}", contest.name)))
}

/// List the contests
#[utoipa::path(
    get, path = "/v1/contests", tag = "contests", params(Paging), security((), ("bearer" = [])),
    responses((status = 200, description = "One page of them.", body = ContestList)),
)]
pub(super) async fn list_contests(app: AppState, caller: Caller, Paging { page }: Paging) -> Reply {
    Ok(reply::json(&app.service.contests.list(&caller, page).await?))
}

/// Get a contest
#[utoipa::path(
    get, path = "/v1/contests/{name}", tag = "contests", params(ContestParam), security((), ("bearer" = [])),
    responses((status = 200, description = "The contest.", body = Contest)),
)]
pub(super) async fn get_contest(
    app: AppState,
    caller: Caller,
    InPath(name): InPath<ContestName>,
) -> Reply {
    Ok(reply::json(&app.service.contests.describe(&caller, &name).await?))
}

/// Change, close or reveal a contest
#[utoipa::path(
    patch, path = "/v1/contests/{name}", tag = "host", params(ContestParam), security(("bearer" = [])),
    request_body = ContestChanges,
    responses((status = 200, description = "The contest as it is now.", body = Contest), (status = 409)),
)]
pub(super) async fn edit_contest(
    app: AppState,
    host: Host,
    InPath(name): InPath<ContestName>,
    body: Body,
) -> Reply {
    Ok(reply::json(&app.service.contests.edit(host, &name, &body.json()?).await?))
}

/// Remove a contest
#[utoipa::path(
    delete, path = "/v1/contests/{name}", tag = "host", params(ContestParam), security(("bearer" = [])),
    responses((status = 204, description = "It is gone, with its games.")),
)]
pub(super) async fn remove_contest(
    app: AppState,
    host: Host,
    InPath(name): InPath<ContestName>,
) -> Result<StatusCode, Problem> {
    app.service.contests.remove(host, &name).await?;
    Ok(StatusCode::NO_CONTENT)
}

query! {
    pub(super) struct StandingsQuery {
        /// Only this player's rows.
        player: Option<String>,
        page: Page,
    }
}

/// Get the standings
///
/// In a private contest they need the admin key, or a player's key for their own row.
#[utoipa::path(
    get, path = "/v1/contests/{name}/standings", tag = "contests",
    params(ContestParam, StandingsQuery), security((), ("bearer" = [])),
    responses((status = 200, description = "One page of them.", body = Standings)),
)]
pub(super) async fn get_standings(
    app: AppState,
    caller: Caller,
    InPath(name): InPath<ContestName>,
    StandingsQuery { player, page }: StandingsQuery,
) -> Reply {
    Ok(reply::json(&app.service.contests.standings(&caller, &name, player, page).await?))
}

query! {
    pub(super) struct GamesQuery {
        /// Only this player's rows.
        player: Option<String>,
        /// Only the games that are being played.
        live: bool,
        page: Page,
    }
}

/// List a contest's games
///
/// The host gets all, and a player their own. Anyone gets all once the contest is revealed, or if it
/// has `own_mazes`, unless it is private.
#[utoipa::path(
    get, path = "/v1/contests/{name}/games", tag = "contests",
    params(ContestParam, GamesQuery), security((), ("bearer" = [])),
    responses((status = 200, description = "One page of them.", body = ContestGames)),
)]
pub(super) async fn list_games(
    app: AppState,
    caller: Caller,
    InPath(name): InPath<ContestName>,
    GamesQuery { player, live, page }: GamesQuery,
) -> Reply {
    Ok(reply::json(&app.service.contests.games(&caller, &name, player, live, page).await?))
}
