//! What the server says of a contest's players: what each can do next, and who they are.

use serde_json::{Value, json};

use crate::contests::{ADMIN, NEXT, PATH, SLOW_WIN, WIN, entrant, play, quiz};
use crate::support::{Api, Clock, Database, Server};

on_both_stores!(the_host_is_told_who_the_entrants_are_and_which_attempt_counts);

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
    let times =
        json!({"opens_at": clock.after("1h"), "closes_at": clock.after("2h"), "attempts": 2});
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

fn the_host_is_told_who_the_entrants_are_and_which_attempt_counts(database: &Database) {
    let server = database.serve(&ADMIN);
    let host = quiz(&server, json!({"attempts": 2, "groups": ["Équipe"]}));
    let join = |name: &str, group: &str| {
        host.patch(&format!("/v1/players/{name}"), json!({"group": group})).expect(200);
    };
    let [_, ada, moved, _] = ["idle", "ada", "moved", "other"].map(|name| entrant(&server, name));
    server.enrol("stranger");
    for (name, group) in
        [("idle", "équipe"), ("ada", "ÉQUIPE"), ("moved", "Équipe"), ("other", "7b")]
    {
        join(name, group);
    }
    play(&ada, &[WIN, "up", WIN, SLOW_WIN]);
    play(&moved, &[WIN]);
    join("moved", "7b");

    let list = |query: &str| host.get(&format!("{PATH}/entrants?{query}")).expect(200);
    let rows = |query: &str| -> Value {
        let row = |it: &Value| json!([it["name"], it["rank"], it["may_enter"], it["can_play"]]);
        list(query)["entrants"].as_array().unwrap().iter().map(row).collect()
    };
    let all =
        json!([["ada", 1, true, false], ["moved", 2, false, false], ["idle", null, true, true]]);
    assert_eq!(rows(""), all);
    assert_eq!(
        (rows("limit=1&offset=1"), list("limit=1")["total"].clone()),
        (json!([all[1]]), json!(3))
    );
    assert_eq!(rows("can_play=true"), json!([all[2]]));
    assert_eq!(
        list("player=ada")["entrants"][0]["results"],
        json!([
            {"attempt": 1, "played": 2, "wins": 1, "efficiency": 50.0, "late": false, "counts": false},
            {"attempt": 2, "played": 2, "wins": 2, "efficiency": 75.0, "late": false, "counts": true},
        ])
    );
    assert_eq!(server.get(&format!("{PATH}/standings")).expect(200)["standings"][0]["attempt"], 2);
    ada.get(&format!("{PATH}/entrants")).refused(401, "unauthorized");
}
