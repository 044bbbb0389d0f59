//! The host's view of a contest's players: `entrants` and `grants`.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::StatusCode;

use crate::server::access::Host;
use crate::server::contest::no_contest;
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::params::InPath;
use crate::server::http::query::{Paging, query};
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::ContestParam;
use crate::server::players::no_player;
use crate::server::store::Page;
use crate::wire::{Allowance, ContestName, EntrantList, GrantList, GrantRequest, Problem};

query! {
    pub(super) struct EntrantsQuery {
        /// Only the player of this name.
        player: Option<String>,
        /// Only those who can still play, or only those who cannot.
        can_play: Option<bool>,
        page: Page,
    }
}

/// List a contest's entrants
///
/// These are the players who may enter, and any others who have played or have a grant.
#[utoipa::path(
    get, path = "/v1/contests/{name}/entrants", tag = "host", params(ContestParam, EntrantsQuery),
    security(("bearer" = [])),
    responses((status = 200, description = "One page of them.", body = EntrantList)),
)]
pub(super) async fn list_entrants(
    app: AppState,
    host: Host,
    InPath(name): InPath<ContestName>,
    EntrantsQuery { player, can_play, page }: EntrantsQuery,
) -> Reply {
    Ok(reply::json(&app.service.contests.list_entrants(host, &name, player, can_play, page).await?))
}

/// Grant a player more attempts, or a later close
#[utoipa::path(
    post, path = "/v1/contests/{name}/grants", tag = "host", params(ContestParam), security(("bearer" = [])),
    request_body = GrantRequest,
    responses((status = 200, description = "What the player is allowed now.", body = Allowance), (status = 409)),
)]
pub(super) async fn grant(
    app: AppState,
    host: Host,
    InPath(name): InPath<ContestName>,
    body: Body,
) -> Reply {
    Ok(reply::json(&app.service.contests.grant(host, &name, &body.json()?).await?))
}

/// List the grants
#[utoipa::path(
    get, path = "/v1/contests/{name}/grants", tag = "host", params(ContestParam, Paging),
    security(("bearer" = [])),
    responses((status = 200, description = "One page of them.", body = GrantList)),
)]
pub(super) async fn list_grants(
    app: AppState,
    host: Host,
    InPath(name): InPath<ContestName>,
    Paging { page }: Paging,
) -> Reply {
    Ok(reply::json(&app.service.contests.grants(host, &name, page).await?))
}

/// Take a player's grant back
///
/// The games that they have played stay. A live game ends if the contest has closed.
#[utoipa::path(
    delete, path = "/v1/contests/{name}/grants/{player}", tag = "host", security(("bearer" = [])),
    params(ContestParam,
        ("player" = String, Path, description = "The player's name, in any letter case.")),
    responses((status = 204, description = "The contest's own attempts and close hold for them again.")),
)]
pub(super) async fn revoke_grant(
    app: AppState,
    host: Host,
    path: Result<Path<(String, String)>, PathRejection>,
) -> Result<StatusCode, Problem> {
    let Path((name, player)) = path.map_err(|_| no_player())?;
    app.service.contests.revoke(host, &name.parse().map_err(|_| no_contest())?, &player).await?;
    Ok(StatusCode::NO_CONTENT)
}
