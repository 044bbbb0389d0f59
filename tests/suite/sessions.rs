//! A session's life, on both stores. With PostgreSQL, the requests go to two replicas.

use std::sync::Barrier;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Api, Clock, Database, eventually};

on_both_stores!(
    a_retry_is_played_once,
    of_two_raced_moves_one_is_played,
    no_replica_answers_from_a_stale_cache,
    help_is_remembered,
    the_record_tells_all_only_at_the_end,
    sessions_come_back_after_a_restart,
    idle_sessions_expire_and_busy_ones_stay,
    a_full_server_refuses_only_new_sessions,
);

const CORRIDOR: &str = r#"{"map": "corridor"}"#;

fn a_retry_is_played_once(database: &Database) {
    let servers = database.replicas(&[]);
    let game = servers[0].create(CORRIDOR);
    let other = game.via(servers.last().unwrap());
    let moved = game.play(json!({"directions": ["right", "RIGHT"], "turn": 0}));
    assert_eq!(other.play(json!({"directions": ["RIGHT", "RIGHT"], "turn": 0})), moved);
    assert_eq!(game.post("moves?turn=1", "right").expect(200), moved);
    for (turn, moves) in [(0, "left"), (1, "right right"), (3, "right")] {
        let reply = other.post(&format!("moves?turn={turn}"), moves);
        reply.refused(409, "turn_conflict");
        assert_eq!(reply.json["turn"], 2);
    }

    let lost = other.post("moves?turn=2", "right up right").expect(200);
    assert_eq!(game.post("moves?turn=2", "right up right").expect(200), lost);
    game.post("moves?turn=2", "left").refused(409, "turn_conflict");
    game.post("moves?turn=4", "left").refused(409, "game_over");

    // Here the stored moves are the start of the request's, but it was not they that ended the game.
    let resigned = servers[0].create(CORRIDOR);
    resigned.play("right");
    resigned.post("resign", "").expect(200);
    resigned.post("moves?turn=0", "right right").refused(409, "turn_conflict");
}

fn of_two_raced_moves_one_is_played(database: &Database) {
    let servers = database.replicas(&[]);
    let game = servers[0].create(
        json!({"layout": format!("1 201 100\n{0}T{0}", ".".repeat(100)), "mode": "coverage"}),
    );
    for turn in 0..60 {
        let start = Barrier::new(2);
        let statuses = thread::scope(|scope| {
            let racers = [(&servers[0], "LEFT"), (servers.last().unwrap(), "RIGHT")].map(
                |(server, direction)| {
                    let (game, start) = (game.via(server), &start);
                    scope.spawn(move || {
                        start.wait();
                        game.post("moves", json!({"direction": direction, "turn": turn})).status
                    })
                },
            );
            racers.map(|racer| racer.join().unwrap())
        });
        let played = game.record()["directions"].as_array().unwrap()[turn..].to_vec();
        assert!(
            statuses == [200, 409] && played == ["LEFT"]
                || statuses == [409, 200] && played == ["RIGHT"]
        );
    }
}

fn no_replica_answers_from_a_stale_cache(database: &Database) {
    let servers = database.replicas(&[]);
    let a = servers[0].create(CORRIDOR);
    let b = a.via(servers.last().unwrap());
    for (turn, (writer, reader)) in (1..).zip([(&a, &b), (&a, &b), (&b, &a)]) {
        assert_eq!(writer.play("right")["turn"], turn);
        assert_eq!(reader.state()["turn"], turn);
    }
    assert_eq!(
        (a.play("right")["turn"].clone(), b.play("right")["turn"].clone()),
        (json!(4), json!(5))
    );
    assert_eq!(a.api.send("DELETE", &a.path).status, 204);
    b.post("moves", "right").refused(404, "not_found");
    for path in [&b.path, &b.watch] {
        b.api.get(path).refused(404, "not_found");
    }
    b.api.send("DELETE", &b.path).refused(404, "not_found");
}

fn help_is_remembered(database: &Database) {
    let server = database.serve(&[]);
    let game = server.create(CORRIDOR);
    game.play("right ".repeat(5));
    let expected = json!({"directions": ["RIGHT", "RIGHT"], "target": {"row": 6, "col": 12}, "goal": "control_room"});
    assert_eq!(game.post("hint", "").expect(200), expected);
    assert_eq!((&game.state()["assisted"], &game.state()["turn"]), (&json!(true), &json!(5)));
    assert_eq!(
        game.post("autopilot", json!({"steps": 3})).expect(200)["played"],
        json!(["RIGHT", "RIGHT", "LEFT"])
    );
    assert_eq!(
        game.post("autopilot", json!({"strategy": "bfs", "turn": 8})).expect(200)["status"],
        "won"
    );
    for action in ["hint", "autopilot"] {
        game.post(action, "").refused(409, "game_over");
    }
    let won = game.state();
    assert_eq!(game.post("resign", "").expect(200), won);
}

fn the_record_tells_all_only_at_the_end(database: &Database) {
    let server = database.serve(&[]);
    let game = server.create("1 5 4\nT.C..");
    game.play("right right");
    let mut expected = json!({
        "rules": game.first["rules"], "start": {"row": 0, "col": 0}, "directions": ["RIGHT", "RIGHT"],
        "status": "playing", "reason": null, "cause": null, "assisted": false, "player": null, "alarm_started_at": 2,
        "view": ["T.C.."], "maze": null, "map": null, "generator": null, "seed": null, "optimum": null,
        "notes": [],
    });
    assert_eq!(game.record(), expected);
    let mut resigned = game.post("resign", "").expect(200);
    (expected["status"], expected["reason"], expected["maze"]) =
        (json!("lost"), json!("resigned"), json!(["T.C.."]));
    expected["cause"] = "the game was resigned on turn 2".into();
    expected["optimum"] = json!({"moves": 4, "directions": ["RIGHT", "RIGHT", "LEFT", "LEFT"]});
    assert_eq!(server.get(&format!("{}/replay", game.watch)).expect(200), expected);
    resigned.as_object_mut().unwrap().remove("id");
    assert_eq!(server.get(&game.watch).expect(200), resigned);
}

fn sessions_come_back_after_a_restart(database: &Database) {
    let mut server = database.serve(&[]);
    let requests = [
        json!({"seed": "a\u{0}'; --é"}),
        json!({"map": "hall", "mode": "coverage"}),
        json!({"rows": 256, "cols": 256}),
    ];
    let games = requests.map(|request| server.create(request));
    let snapshot =
        |api: &Api| games.each_ref().map(|game| [game.via(api).state(), game.via(api).record()]);
    for is_clean in [false, true, false] {
        for game in &games {
            game.via(&server).post("autopilot", json!({"strategy": "junctions", "steps": 300}));
        }
        games[0].via(&server).post("resign", "").expect(200);
        let before = snapshot(&server);
        if is_clean {
            drop(server.stop())
        } else {
            drop(server)
        }
        server = database.serve(&[]);
        assert_eq!(snapshot(&server), before);
    }
    assert_eq!(games[0].via(&server).record()["seed"], "a\u{0}'; --é");
}

fn idle_sessions_expire_and_busy_ones_stay(database: &Database) {
    let clock = Clock::new();
    let server = clock.serve(database, &["--retention", "1h"]);
    let (busy, idle) =
        (server.create(json!({"map": "corridor", "fuel": 200_000})), server.create(CORRIDOR));
    idle.play("right");
    clock.advance("1h");
    assert_eq!(idle.state()["expires_at"], clock.after("0s"));
    busy.play("right left");
    clock.advance("1s");
    server.get(&idle.path).refused(404, "not_found");
    eventually("the idle one is swept", || database.number("SELECT count(*) FROM sessions") == 1);
    let before = busy.state();
    drop(server);
    let after = busy.via(&database.serve(&["--retention", "never"])).state();
    assert_eq!((&after["turn"], &after["expires_at"]), (&before["turn"], &Value::Null));
}

fn a_full_server_refuses_only_new_sessions(database: &Database) {
    let first = database.serve(&[]).create(CORRIDOR);
    let server = database.serve(&["--max-sessions", "2"]);
    let second = server.create(CORRIDOR);
    server.post("/v1/sessions", "").refused(503, "unavailable");
    first.via(&server).play("right");
    assert_eq!(server.send("DELETE", &second.path).status, 204);
    server.create(CORRIDOR);
}
