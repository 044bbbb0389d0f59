//! What the server says of a contest's players: what each can do next, and who they are.

use serde_json::{Value, json};

use crate::contests::{ADMIN, NEXT, PATH, WIN, entrant, play, quiz};
use crate::support::{Api, Clock, Database, Server};

/// The player's `next`, or else the kind of their refusal, which asking for a game must bear out.
#[track_caller]
fn next(player: &Api) -> Value {
    let entrant = &player.get(PATH).expect(200)["entrant"];
    if !entrant["next"].is_null() {
        assert_eq!(entrant["refusal"], Value::Null);
        return entrant["next"].clone();
    }
    let problem = player.post("/v1/sessions", NEXT).json;
    let refusal =
        json!({"code": problem["code"], "kind": problem["kind"], "cause": problem["cause"]});
    assert_eq!(entrant["refusal"], refusal);
    problem["kind"].clone()
}

fn fact(player: &Api, name: &str) -> Value {
    player.get(PATH).expect(200)["entrant"][name].clone()
}

#[test]
fn a_player_is_told_what_they_can_do_next_or_why_not() {
    let (clock, database) = (Clock::new(), Database::sqlite());
    let server = clock.serve(&database, &ADMIN);
    let times = json!({"opens_at": clock.after("1h"), "closes_at": clock.after("2h"), "attempts": 2});
    let host = quiz(&server, times);
    let player = entrant(&server, "ada");
    assert_eq!(next(&player), "contest_not_open");
    clock.advance("1h");
    assert_eq!(next(&server.bearing(&server.enrol("stranger"))), "not_an_entrant");

    assert_eq!((next(&player), fact(&player, "attempts_left")), (json!("start_game"), json!(2)));
    let game = player.create(NEXT);
    assert_eq!((next(&player), fact(&player, "attempts_left")), (json!("resume_game"), json!(1)));
    game.play(WIN);
    play(&player, &[WIN, WIN]);
    assert_eq!(next(&player), "start_game");

    host.patch(PATH, json!({"attempts": 1})).expect(200);
    assert_eq!((next(&player), fact(&player, "attempts_left")), (json!("contest_done"), json!(0)));

    clock.advance("1h");
    assert_eq!((next(&player), fact(&player, "state")), (json!("contest_closed"), json!("closed")));
    let grant = json!({"player": "ada", "attempts": 1, "closes_at": clock.after("1d")});
    host.post(&format!("{PATH}/grants"), grant).expect(200);
    assert_eq!((next(&player), fact(&player, "state")), (json!("start_game"), json!("open")));
    assert_eq!(player.get(PATH).expect(200)["state"], "closed");
}

#[test]
fn a_contest_says_whether_anyone_may_list_its_games() {
    let server = Server::in_memory(&ADMIN);
    let host = server.bearing("host-key");
    for (name, own_mazes, private, before, after) in [
        ("shared", false, false, false, true),
        ("own", true, false, true, true),
        ("private", true, true, false, false),
    ] {
        let path = format!("/v1/contests/{name}");
        let check = |is_public: bool| {
            assert_eq!(server.get(&path).expect(200)["public_games"], is_public, "{name}");
            assert_eq!(server.get(&format!("{path}/games")).status == 200, is_public, "{name}");
        };
        let contest = json!({"name": name, "games": 1, "own_mazes": own_mazes, "private": private});
        host.post("/v1/contests", contest).expect(201);
        check(before);
        host.patch(&path, json!({"closes_at": "now", "revealed": true})).expect(200);
        check(after);
    }
}
