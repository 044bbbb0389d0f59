//! Players and the leaderboard.

use crate::access::Credentials;
use crate::http::AppState;
use crate::http::body::Body;
use crate::http::params::{InPath, Paging};
use crate::http::reply::{self, Reply};
use crate::http::spec::{NameParam, PageParams};
use crate::wire::{Leaderboard, Name, NewPlayer, Player, PlayerRequest};

/// Create a player
#[utoipa::path(
    post, path = "/v1/players", tag = "ranked", request_body = PlayerRequest, security((), ("bearer" = [])),
    responses(
        (status = 201, description = "The player, with its key.", body = NewPlayer,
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
    get, path = "/v1/players/{name}", tag = "ranked", params(NameParam, PageParams),
    responses((status = 200, description = "Its standing and its latest games.", body = Player)),
)]
pub(super) async fn get_player(
    app: AppState,
    InPath(name): InPath<Name>,
    Paging(page): Paging,
) -> Reply {
    let player = app.service.players.named(name).await?;
    Ok(reply::json(&app.service.ladder.player(player, page).await?))
}

/// Get the leaderboard
#[utoipa::path(
    get, path = "/v1/leaderboard", tag = "ranked", params(PageParams),
    responses((status = 200, description = "One page of it.", body = Leaderboard)),
)]
pub(super) async fn get_leaderboard(app: AppState, Paging(page): Paging) -> Reply {
    Ok(reply::json(&app.service.ladder.leaderboard(page).await?))
}
