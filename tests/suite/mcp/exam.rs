//! A contest, played through the tools.

use serde_json::{Value, json};

use crate::support::{Api, Clock, Database, Mcp, Server, assert_has};

const ADMIN: [&str; 2] = ["--admin-key", "host-key"];

/// Makes the contest `exam` on three short corridors, and returns the host.
fn exam(server: &Api, mut fields: Value) -> Api {
    fields["name"] = "exam".into();
    let layout = |name| json!({"name": name, "text": "1 3 2\nT.C"});
    fields["layouts"] = ["one", "two", "three"].map(layout).into();
    let host = server.bearing("host-key");
    host.post("/v1/contests", fields).expect(201);
    host
}

/// A new player through `/mcp`, and another through `labyrinth mcp`.
fn candidates(host: &Api) -> [Mcp; 2] {
    [
        Api::new(&host.url).bearing(&host.enrol("over-http")).mcp("contest=exam"),
        Mcp::stdio(&["--contest", "exam", "--server", &host.url, "--key", &host.enrol("stdio")]),
    ]
}

#[test]
fn an_exam_gives_the_standings_that_the_same_moves_give_over_the_api() {
    let server = Server::in_memory(&ADMIN);
    let host = exam(&server, json!({"private": true}));
    let games = ["R2 L2", "up", "R L R2 L2"];
    let by_api = server.bearing(&host.enrol("by-api"));
    games.iter().for_each(|moves| drop(by_api.create(json!({"contest": "exam"})).play(moves)));

    for mut mcp in candidates(&host) {
        assert_eq!(mcp.call("scorecard", json!({})).json["played"], 0);
        for (moves, next) in games.into_iter().zip(["start_game", "start_game", "scorecard"]) {
            let game = mcp.start(json!({}));
            assert_has(&mcp.play(&game, moves).text, &format!("Next, call {next}."));
        }
        assert_has(&mcp.refused("start_game", json!({}), "contest_done"), "call scorecard");

        let card = mcp.call("scorecard", json!({}));
        assert_has(&card.text, "Played 3 games, won 2. Efficiency: 55.6");
        assert_has(&card.text, "Game 2 of attempt 1: lost (hit_wall), 1 move.");
    }
    let standings = host.get("/v1/contests/exam/standings").expect(200);
    let figures =
        |row: &Value| ["rank", "played", "wins", "efficiency", "margin"].map(|it| row[it].clone());
    let rows: Vec<_> = standings["standings"].as_array().unwrap().iter().map(figures).collect();
    assert_eq!(rows, vec![rows[0].clone(); 3]);
}

#[test]
fn start_game_takes_no_arguments_and_takes_up_the_live_game() {
    let server = Server::in_memory(&ADMIN);
    for mut mcp in candidates(&exam(&server, json!({}))) {
        assert_eq!(mcp.tools()[0]["inputSchema"]["properties"], json!({}));
        assert_has(
            &mcp.refused("start_game", json!({"seed": 1}), "invalid_request"),
            "no arguments",
        );
        let game = mcp.start(json!({"seed": "", "rows": 0, "sessionId": "a"}));
        mcp.play(&game, "R");

        let again = mcp.call("start_game", json!({}));
        assert_eq!((&again.json["game"], &again.json["turn"]), (&json!(game), &json!(1)));
        assert_has(&again.text, "game 1 of 3");
        assert_has(&again.text, "You began it earlier");
    }
}

#[test]
fn the_close_ends_the_game_and_the_exam() {
    let (clock, database) = (Clock::new(), Database::sqlite());
    let server = clock.serve(&database, &ADMIN);
    let mut candidates = candidates(&exam(&server, json!({"closes_at": clock.after("10m")})));
    let games = candidates.each_mut().map(|mcp| mcp.start(json!({})));
    clock.advance("10m");
    for (mcp, game) in candidates.iter_mut().zip(games) {
        assert_has(&mcp.call("scorecard", json!({})).text, "lost (out_of_time)");
        let late = mcp.refused("move", json!({"game": game, "moves": "R"}), "game_over");
        assert_has(&late, "out_of_time");
        let closed = mcp.refused("start_game", json!({}), "contest_closed");
        assert_has(&closed, "closed at 2030-01-01T00:10:00");
        assert_has(&closed, "call scorecard");
    }
}

#[test]
fn only_an_entrants_key_opens_the_exam() {
    let server = Server::in_memory(&ADMIN);
    let host = exam(&server, json!({}));
    for caller in [&*server, &server.bearing("wrong"), &host] {
        for tool in ["start_game", "scorecard"] {
            assert_has(&caller.mcp("contest=exam").refused(tool, json!({}), "unauthorized"), "key");
        }
    }
    let self_made = server.bearing(&server.enrol("self-made"));
    self_made.mcp("contest=exam").refused("start_game", json!({}), "forbidden");
    assert_has(
        &self_made.mcp("contest=other").refused("start_game", json!({}), "not_found"),
        "contest",
    );
}

#[test]
fn a_long_scorecard_lists_the_latest_games() {
    let server = Server::in_memory(&[ADMIN, ["--create-rate", "0"]].concat());
    let [mut mcp, _] = candidates(&exam(&server, json!({"attempts": 34})));
    for _ in 0..101 {
        let game = mcp.start(json!({}));
        mcp.call("give_up", json!({"game": game}));
    }
    let games = mcp.call("scorecard", json!({})).json["games"].take();
    let round = |index: usize| json!([games[index]["attempt"], games[index]["number"]]);
    assert_eq!(
        [round(0), round(99), games[100].clone()],
        [json!([1, 2]), json!([34, 2]), Value::Null]
    );
}

#[test]
fn a_refusal_advises_the_model_in_its_own_terms() {
    let server = Server::in_memory(&ADMIN);
    let host = exam(&server, json!({}));
    let (entrant, outsider) = (host.enrol("entrant"), server.enrol("outsider"));
    for (contest, key, code, advice) in [
        ("other", &*entrant, "not_found", "ask the user to check the contest's name"),
        ("exam", "wrong", "unauthorized", "ask the user to connect with the player's key"),
        ("exam", &*outsider, "forbidden", "ask the user to speak to the host"),
    ] {
        let over_http = server.bearing(key).mcp(&format!("contest={contest}"));
        let over_stdio = Mcp::stdio(&["--contest", contest, "--server", &server.url, "--key", key]);
        for mut mcp in [over_http, over_stdio] {
            let text = mcp.refused("start_game", json!({}), code);
            assert_has(&text, advice);
            assert!(!text.contains("/v1/") && !text.contains("gives them out"), "{text}");
        }
    }
}
