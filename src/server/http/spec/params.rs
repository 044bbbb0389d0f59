//! The parameters as the spec describes them. `http::params` reads them.

#![expect(dead_code, reason = "only the derives read these fields")]

use utoipa::IntoParams;
use uuid::Uuid;

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(in crate::server::http) struct IdParam {
    /// The session's `id`.
    id: Uuid,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(in crate::server::http) struct WatchIdParam {
    /// The session's `watch_id`.
    watch_id: Uuid,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(in crate::server::http) struct ContestParam {
    /// The contest's name, in any letter case.
    name: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(in crate::server::http) struct NameParam {
    /// The player's name, in any letter case.
    name: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::server::http) struct ViewParam {
    /// `full` (the default), or `scan` for only the scanned square around the player.
    view: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::server::http) struct FormatParam {
    /// `json` (the default), or `text` for a picture. `Accept: text/plain` asks for that too.
    format: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::server::http) struct TurnParam {
    /// The same as `turn` in the body.
    turn: Option<u64>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::server::http) struct PlayerParam {
    /// Only this player's rows.
    player: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::server::http) struct LiveParam {
    /// Only the games that are being played.
    live: Option<bool>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::server::http) struct GamesParam {
    /// A row for each game instead of each player.
    games: Option<bool>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::server::http) struct ForceParam {
    /// Removes the player even if it has contest games.
    force: Option<bool>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::server::http) struct GroupParam {
    /// Only the players of this group.
    group: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::server::http) struct PageParams {
    /// The most entries to give; 50 if absent.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// How many to skip first.
    offset: Option<u32>,
}
