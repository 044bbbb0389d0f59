//! An example for every request and reply. The replies come from a real game, through the real
//! wire types, so they cannot drift.

use axum::http::Method;
use serde_json::{Value, json};
use utoipa::openapi::path::Operation;
use utoipa::openapi::{Content, RefOr};

use super::samples::{ID, NOW, PLAYER, value};
use super::{contest_examples, player_examples, program_examples};
use crate::autopilot::Strategy;
use crate::game::{GameOver, Options, Reason, Rules};
use crate::maze::{Catalogue, Direction, Limits, Map, Sketch};
use crate::scoring::Tally;
use crate::server::access::needs_access_key;
use crate::server::http::body::compressed;
use crate::server::http::problem::{ProblemBody, internal_error, wrong_method};
use crate::server::http::reply;
use crate::server::ranking::with_games;
use crate::server::session::{Disclosure, Session, no_session};
use crate::server::store::{self, Metadata, Origin, Progress, RankedResult, Setup, StoreError};
use crate::wire::{
    Code, Extent, Hint, Leaderboard, MapCheck, MapReading, Maps, NewPlayer, Problem, Standing,
    State,
};

pub(super) const LAYOUT: &str = "######\n#T..C#\n######";

pub(super) fn add(operation: &mut Operation) {
    let name = operation.operation_id.clone().unwrap_or_default();
    if let Some(RefOr::T(body)) = &mut operation.request_body {
        body.content.values_mut().for_each(|content| set_example(content, request(&name)));
    }
    let Some(reply) = success_reply(&name) else { return };
    // Problems are references, so these are the successes.
    for response in operation.responses.responses.values_mut() {
        if let RefOr::T(response) = response {
            for (media_type, content) in &mut response.content {
                // A report that holds CSV can also be had as that CSV alone.
                let csv = reply.get("csv").filter(|_| media_type == "text/csv");
                set_example(content, csv.unwrap_or(&reply).clone());
            }
        }
    }
}

fn set_example(content: &mut RefOr<Content>, example: Value) {
    if let RefOr::T(content) = content {
        content.example = Some(example);
    }
}

fn request(operation: &str) -> Value {
    match operation {
        "create_session" => json!({"map": "corridor"}),
        "play_moves" => json!({"direction": "RIGHT", "turn": 0}),
        "run_autopilot" => json!({"strategy": "scout", "steps": 100}),
        "check_map" => json!({"layout": LAYOUT}),
        "get_hint" => json!({"strategy": "scout"}),
        "read_map" => LAYOUT.into(),
        _ => player_examples::request(operation)
            .or_else(|| contest_examples::request(operation))
            .or_else(|| program_examples::request(operation))
            .unwrap_or_else(|| json!({"name": PLAYER})),
    }
}

fn success_reply(operation: &str) -> Option<Value> {
    use Direction::{Left, Right};
    let round_trip = [Right, Right, Right, Left, Left, Left];
    let (new, moved) = (session(&[], false), session(&[Right], false));
    let (won, resigned) = (session(&round_trip, false), session(&[Right], true));
    let state = |session| Session::to_state(session, Some(NOW), Extent::Full);
    let player = || store::Player { name: PLAYER.into(), tally: one_win(), ..Default::default() };
    let key = player_examples::key();
    Some(match operation {
        "create_session" => value(&state(&new).for_player(ID.0)),
        "get_session" | "play_moves" => value(&state(&moved).for_player(ID.0)),
        "run_autopilot" => value(
            &State { assisted: true, ..state(&won) }.for_player(ID.0).after(round_trip.into()),
        ),
        "resign" => value(&state(&resigned).for_player(ID.0)),
        "watch_state" => value(&state(&moved)),
        "watch_events" => {
            let data = reply::to_json(&moved.to_event(state(&moved), [Right].into()), 0);
            format!("event: state\ndata: {}\n", String::from_utf8_lossy(&data)).into()
        }
        "get_hint" => value(&Hint::from(Strategy::Scout.advise(moved.game().observation())?)),
        "get_replay" | "watch_replay" => value(&won.to_record(Disclosure::Everything)),
        "list_maps" => value(&Maps::new(Catalogue::bundled().iter().take(1))),
        "check_map" => value(&MapCheck::new(Map::read(LAYOUT).ok()?, Options::default()).ok()?),
        "read_map" => {
            value(&MapReading::from(Sketch::read(LAYOUT.as_bytes(), Limits::Server).ok()?))
        }
        "create_player" => {
            value(&NewPlayer { standing: Standing::new(PLAYER.into(), Tally::default()), key })
        }
        "get_player" => {
            let (watch_id, reason) = (ID.watch_id().0, Reason::Escaped);
            let result =
                RankedResult { watch_id, reason, moves: 96, cost: 96, par: 88, finished_at: NOW };
            value(&with_games(player(), None, vec![result]))
        }
        "get_leaderboard" => value(&Leaderboard {
            players: vec![Standing::new(PLAYER.into(), one_win())],
            ranks: vec![None],
            total: 1,
        }),
        _ => player_examples::success_reply(operation)
            .or_else(|| contest_examples::success_reply(operation))
            .or_else(|| program_examples::success_reply(operation))?,
    })
}

pub(super) fn problem(code: Code) -> Value {
    let problem: Problem = match code {
        Code::MalformedRequest => code.because("the body must be a JSON object, such as {}"),
        Code::Unauthorized => needs_access_key(),
        Code::Forbidden => code.because("a ranked game allows no hint; play it out, or resign"),
        Code::NotFound => no_session(),
        Code::MethodNotAllowed => wrong_method(&Method::PUT),
        Code::UnsupportedMediaType => compressed(),
        Code::InternalError => internal_error(),
        Code::GameOver => GameOver(Reason::HitWall).into(),
        Code::RequestTimeout => code.because("the body took over 8 seconds; send it at once"),
        Code::TooLarge => code.because("the body is over 512 KiB; send a smaller one"),
        Code::RateLimited => code.because("this address creates too much; try again in 1 s"),
        Code::Unavailable => StoreError::Failed(String::new()).into(),
        _ => code.because("scan_radius must be from 1 to 10, not 11"),
    };
    value(&ProblemBody::from(problem))
}

fn session(directions: &[Direction], resigned: bool) -> Session {
    let map = Map::read(LAYOUT).expect("a clean map");
    let rules = Rules::settle(&map, Options::default()).expect("a winnable map");
    let setup =
        Setup { maze: map.maze().clone(), rules, origin: Origin::Layout, participant: None };
    let mut session = Session::new(1, ID.watch_id(), setup, NOW);
    let meta = Metadata { resigned, ..Metadata::new(ID.watch_id().0, NOW) };
    session.catch_up(Progress {
        meta,
        directions: directions.into(),
        notes: Vec::new(),
        player: None,
        deadline: None,
        is_kept: false,
        is_player_disabled: false,
        is_revealed: false,
    });
    session
}

fn one_win() -> Tally {
    let mut tally = Tally::default();
    (tally.games, tally.wins) = (1, 1);
    tally
}
