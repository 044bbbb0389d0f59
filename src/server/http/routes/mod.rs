//! The routes. Each is registered together with its entry in the spec.

mod code;
mod contests;
mod entrants;
mod groups;
mod imports;
mod judge;
mod maps;
mod marks;
mod mcp;
mod pages;
mod players;
mod runs;
mod service;
mod sessions;
pub(super) mod shortcut;
mod submissions;
mod watch;

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, Method, Uri};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouterExt};
use utoipa_axum::routes;

use super::compression::Compressors;
use super::lists::ListTurns;
use super::params::Query;
use super::problem::wrong_method;
use super::{App, budgets, picture, reply};
use crate::server::session::Session;
use crate::wire::State;
use crate::wire::{Code, Problem};

pub(super) fn api() -> OpenApiRouter<Arc<App>> {
    let compressors = Compressors::new();
    let compressed = |route| compressors.apply(route);
    let turns = ListTurns::new();
    let in_turn = |route| turns.apply(route);
    OpenApiRouter::default()
        .routes(routes!(sessions::create_session))
        .routes(routes!(sessions::play_moves))
        .routes(routes!(sessions::get_session, sessions::delete_session))
        .routes(routes!(sessions::run_autopilot))
        .routes(routes!(sessions::get_hint))
        .routes(routes!(sessions::resign))
        .routes(routes!(sessions::get_replay).map(compressed))
        .routes(routes!(watch::watch_state))
        .routes(routes!(watch::watch_replay).map(compressed))
        .routes(routes!(watch::watch_events))
        .routes(routes!(players::create_player, players::list_players).map(in_turn))
        .routes(
            routes!(players::get_player, players::edit_player, players::remove_player).map(in_turn),
        )
        .routes(routes!(players::replace_key))
        .routes(routes!(imports::import_players))
        .routes(routes!(imports::read_headings))
        .routes(routes!(groups::list_groups, groups::remove_group).map(in_turn))
        .routes(routes!(groups::replace_keys))
        .routes(routes!(groups::draw_qr_codes))
        .routes(routes!(players::get_leaderboard).map(in_turn))
        .routes(routes!(maps::list_maps))
        .routes(routes!(maps::check_map))
        .routes(routes!(maps::read_map))
        .routes(routes!(contests::create_contest, contests::list_contests).map(in_turn))
        .routes(
            routes!(contests::get_contest, contests::edit_contest, contests::remove_contest)
                .map(in_turn),
        )
        .routes(routes!(contests::get_standings).map(in_turn))
        .routes(routes!(contests::list_games).map(in_turn))
        .routes(routes!(entrants::list_entrants).map(in_turn))
        .routes(routes!(entrants::grant, entrants::list_grants).map(in_turn))
        .routes(routes!(entrants::revoke_grant))
        .routes(routes!(marks::get_results).map(in_turn))
        .routes(routes!(marks::fill_gradebook))
        .routes(routes!(runs::list_languages))
        .routes(routes!(runs::create_run))
        .routes(routes!(runs::get_run).map(in_turn).map(compressed))
        .routes(routes!(submissions::create_submission, submissions::list_submissions).map(in_turn))
        .routes(routes!(submissions::get_submission, submissions::remove_submission).map(in_turn))
        .routes(routes!(submissions::rejudge))
        .routes(routes!(submissions::get_sources).map(in_turn))
        .routes(routes!(judge::send_heartbeat))
        .routes(routes!(judge::take_task))
        .routes(routes!(judge::report_task))
        .routes(routes!(service::check_health))
        .routes(routes!(service::check_readiness))
}

pub(super) fn for_players() -> Router<Arc<App>> {
    let mut router = Router::from(api());
    for path in super::cors::MCP_PATHS {
        router = router.route(path, any(mcp::answer));
    }
    let compressors = Compressors::new();
    for (path, page) in pages::all().chain(code::pages()) {
        let page = page.route_layer(map_response(async |page| budgets::exempt(page)));
        router = router.route(&path, compressors.apply(page));
    }
    // Some HTTP libraries ask for HTML by default, so a path of the API never gets the page.
    with_fallbacks(router.merge(code::libraries())).fallback(
        async |uri: Uri, headers: HeaderMap| match uri.path().starts_with("/v1/") {
            true => no_such_route().into_response(),
            false => pages::not_found(&headers),
        },
    )
}

pub(super) fn for_metrics() -> Router<Arc<App>> {
    with_fallbacks(Router::new().route("/metrics", get(service::metrics)))
}

fn with_fallbacks(router: Router<Arc<App>>) -> Router<Arc<App>> {
    router
        .fallback(async || no_such_route())
        .method_not_allowed_fallback(async |method: Method| wrong_method(&method))
}

fn no_such_route() -> Problem {
    Code::NotFound.because("there is no such route; /docs lists them")
}

impl App {
    fn state<'a>(&self, session: &'a Session, query: &Query) -> State<'a> {
        session.to_state(self.service.sessions.expiry(session), query.extent)
    }
}

/// The state in the format that the client asked for.
fn show(state: &State<'_>, query: &Query) -> Response {
    match &query.picture_origin {
        Some(origin) => reply::bytes(reply::TEXT, picture::draw(state, origin)),
        None => reply::json(state),
    }
}
