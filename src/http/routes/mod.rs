//! The routes. Each is registered together with its entry in the spec.

mod pages;
mod players;
mod service;
mod sessions;
mod watch;

use std::sync::Arc;

use axum::Router;
use axum::http::Method;
use axum::response::Response;
use axum::routing::get;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::params::Query;
use super::{App, picture, reply};
use crate::session::Session;
use crate::wire::State;
use crate::wire::{Code, Problem};

pub(super) fn api() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::default()
        .routes(routes!(sessions::create_session))
        .routes(routes!(sessions::play_moves))
        .routes(routes!(sessions::get_session, sessions::delete_session))
        .routes(routes!(sessions::run_autopilot))
        .routes(routes!(sessions::get_hint))
        .routes(routes!(sessions::resign))
        .routes(routes!(sessions::get_replay))
        .routes(routes!(watch::watch_state))
        .routes(routes!(watch::watch_replay))
        .routes(routes!(watch::watch_events))
        .routes(routes!(players::create_player))
        .routes(routes!(players::get_player))
        .routes(routes!(players::get_leaderboard))
        .routes(routes!(service::list_maps))
        .routes(routes!(service::check_health))
        .routes(routes!(service::check_readiness))
}

/// The router, and the templates of its paths.
pub(super) fn for_players() -> (Router<Arc<App>>, Vec<String>) {
    let (mut router, spec) = api().split_for_parts();
    let mut templates: Vec<String> = spec.paths.paths.into_keys().collect();
    for (template, route) in pages::all() {
        router = router.route(template, route);
        templates.push(template.into());
    }
    (with_fallbacks(router), templates)
}

pub(super) fn for_metrics() -> (Router<Arc<App>>, Vec<String>) {
    (
        with_fallbacks(Router::new().route("/metrics", get(service::metrics))),
        vec!["/metrics".into()],
    )
}

fn with_fallbacks(router: Router<Arc<App>>) -> Router<Arc<App>> {
    router.fallback(async || no_such_route()).method_not_allowed_fallback(async |method: Method| {
        Code::MethodNotAllowed
            .because(format!("this route does not take {method}; see the Allow header"))
    })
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
