//! Players and the leaderboard.

use std::net::SocketAddr;

use axum::Extension;
use axum::http::HeaderMap;

use crate::http::AppState;
use crate::http::body::Body;
use crate::http::gate::needs_access_key;
use crate::http::params::{InPath, Paging, bearer};
use crate::http::reply::{self, Reply};
use crate::http::spec::{NameParam, PageParams};
use crate::http::wire::{Leaderboard, NewPlayer, Player, PlayerRequest};
use crate::session::PlayerName;

/// Create a player
#[utoipa::path(
    post, path = "/v1/players", tag = "ranked", request_body = PlayerRequest, security((), ("bearer" = [])),
    responses(
        (status = 201, description = "The player, with its key.", body = NewPlayer,
            headers(("Location" = String, description = "The player's path."))),
        (status = 401), (status = 409), (status = 429),
    ),
)]
pub(super) async fn create_player(
    app: AppState,
    Extension(peer): Extension<SocketAddr>,
    headers: HeaderMap,
    body: Body,
) -> Reply {
    if !app.gate.opens_to(bearer(&headers)) {
        return Err(needs_access_key());
    }
    let name = PlayerRequest::read(&body)?;
    app.gate.count_creation(peer, &headers)?;
    let key = app.host.add_player(name.clone()).await?;
    let location = format!("/v1/players/{}", name.0);
    Ok(reply::created(reply::json(&NewPlayer::new(name.0, key)), location))
}

/// Get a player
#[utoipa::path(
    get, path = "/v1/players/{name}", tag = "ranked", params(NameParam, PageParams),
    responses((status = 200, description = "Its standing and its latest games.", body = Player)),
)]
pub(super) async fn get_player(
    app: AppState,
    InPath(name): InPath<PlayerName>,
    Paging(page): Paging,
) -> Reply {
    let (player, results) = app.host.player(name, page).await?;
    Ok(reply::json(&Player::new(player, results)))
}

/// Get the leaderboard
#[utoipa::path(
    get, path = "/v1/leaderboard", tag = "ranked", params(PageParams),
    responses((status = 200, description = "One page of it.", body = Leaderboard)),
)]
pub(super) async fn get_leaderboard(app: AppState, Paging(page): Paging) -> Reply {
    Ok(reply::json(&Leaderboard::new(app.host.leaderboard(page).await?)))
}
