//! Players and the leaderboard.

use axum::http::StatusCode;

use crate::server::access::{Credentials, Host};
use crate::server::http::AppState;
use crate::server::http::body::Body;
use crate::server::http::params::InPath;
use crate::server::http::query::{Paging, query};
use crate::server::http::reply::{self, Reply};
use crate::server::http::spec::NameParam;
use crate::server::players::PlayerFilter;
use crate::server::store::Page;
use crate::wire::{
    Leaderboard, ListedPlayer, Name, NewKey, NewPlayer, Player, PlayerChanges, PlayerList,
    PlayerRequest, Problem,
};

/// Create a player
#[utoipa::path(
    post, path = "/v1/players", tag = "ranked", request_body = PlayerRequest, security((), ("bearer" = [])),
    responses(
        (status = 201, description = "The player, with their key.", body = NewPlayer,
            headers(("Location" = String, description = "The player's path."))),
        (status = 401), (status = 409), (status = 429),
    ),
)]
pub(super) async fn create_player(app: AppState, credentials: Credentials, body: Body) -> Reply {
    let player =
        app.service.add_player(&credentials, || body.json::<PlayerRequest>()?.check()).await?;
    Ok(reply::created(reply::json(&player), format!("/v1/players/{}", player.standing.name)))
}

/// Get a player
#[utoipa::path(
    get, path = "/v1/players/{name}", tag = "ranked", params(NameParam, Paging),
    responses((status = 200, description = "Their standing and their latest games.", body = Player)),
)]
pub(super) async fn get_player(
    app: AppState,
    InPath(name): InPath<Name>,
    Paging { page }: Paging,
) -> Reply {
    let player = app.service.players.named(name).await?;
    Ok(reply::json(&app.service.ladder.player(player, page).await?))
}

query! {
    pub(super) struct LeaderboardQuery {
        /// Only the players whose names contain this, in any letter case.
        search: Option<String>,
        page: Page,
    }
}

/// Get the leaderboard
#[utoipa::path(
    get, path = "/v1/leaderboard", tag = "ranked", params(LeaderboardQuery),
    responses((status = 200, description = "One page of it.", body = Leaderboard)),
)]
pub(super) async fn get_leaderboard(
    app: AppState,
    LeaderboardQuery { search, page }: LeaderboardQuery,
) -> Reply {
    Ok(reply::json(&app.service.ladder.leaderboard(search.unwrap_or_default(), page).await?))
}

query! {
    pub(super) struct PlayersQuery {
        /// Only the players of this group, in any letter case and Unicode form.
        group: Option<String>,
        /// Only the players who have this as their name, full name, e-mail or student id.
        player: Option<String>,
        /// Only the players who have each of these words in one of those fields or in a group.
        search: Option<String>,
        page: Page,
    }
}

/// List the players
#[utoipa::path(
    get, path = "/v1/players", tag = "host", params(PlayersQuery), security(("bearer" = [])),
    responses((status = 200, description = "One page of them.", body = PlayerList)),
)]
pub(super) async fn list_players(
    app: AppState,
    host: Host,
    PlayersQuery { group, player, search, page }: PlayersQuery,
) -> Reply {
    let filter = PlayerFilter { group, player, search };
    Ok(reply::json(&app.service.players.list(host, filter, page).await?))
}

/// Change a player
#[utoipa::path(
    patch, path = "/v1/players/{name}", tag = "host", params(NameParam), security(("bearer" = [])),
    request_body = PlayerChanges,
    responses((status = 200, description = "The player after the change.", body = ListedPlayer), (status = 409)),
)]
pub(super) async fn edit_player(
    app: AppState,
    host: Host,
    InPath(name): InPath<Name>,
    body: Body,
) -> Reply {
    Ok(reply::json(&app.service.players.edit(host, name, body.json()?).await?))
}

query! {
    pub(super) struct RemovalQuery {
        /// Removes the player even if they have contest games.
        force: bool,
    }
}

/// Remove a player
#[utoipa::path(
    delete, path = "/v1/players/{name}", tag = "host", params(NameParam, RemovalQuery), security(("bearer" = [])),
    responses((status = 204, description = "They are gone, with their games and results."), (status = 409)),
)]
pub(super) async fn remove_player(
    app: AppState,
    host: Host,
    InPath(name): InPath<Name>,
    RemovalQuery { force }: RemovalQuery,
) -> Result<StatusCode, Problem> {
    app.service.players.remove(host, name, force).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Give a player a new key
#[utoipa::path(
    post, path = "/v1/players/{name}/key", tag = "host", params(NameParam), security(("bearer" = [])),
    responses((status = 200, description = "The new key. The old one has stopped working.", body = NewKey)),
)]
pub(super) async fn replace_key(
    app: AppState,
    host: Host,
    InPath(name): InPath<Name>,
    _: Body,
) -> Reply {
    Ok(reply::json(&app.service.players.replace_key(host, name).await?))
}
