//! Contests over HTTP: creating, playing, deadlines and standings.

use std::thread;

use serde_json::{Value, json};

use crate::support::{Api, Clock, Database, Game, Server, assert_has, eventually};

on_both_stores!(
    the_best_attempt_counts_and_ties_share_a_rank,
    deadlines_follow_the_close_and_the_grants,
    eight_requests_at_once_start_one_game,
    kills_leave_each_game_counted_once,
    a_contest_and_a_player_go_with_their_games,
);

pub const ADMIN: [&str; 2] = ["--admin-key", "host-key"];
pub const PATH: &str = "/v1/contests/quiz";
pub const NEXT: &str = r#"{"contest": "quiz"}"#;
pub const WIN: &str = "R2 L2";
pub const SLOW_WIN: &str = "R L R L R2 L2";

/// Makes the contest `quiz` on two short corridors, with these fields besides, and returns the host.
pub fn quiz(server: &Api, mut fields: Value) -> Api {
    fields["name"] = "quiz".into();
    fields["layouts"] =
        json!([{"name": "one", "text": "1 3 2\nT.C"}, {"name": "two", "text": "1 4 2\n#T.C"}]);
    let host = server.bearing("host-key");
    host.post("/v1/contests", fields).expect(201);
    host
}

pub fn entrant(server: &Api, name: &str) -> Api {
    server.bearing(&server.bearing("host-key").enrol(name))
}

pub fn play(player: &Api, games: &[&str]) {
    games.iter().for_each(|moves| drop(player.create(NEXT).play(moves)));
}

/// Rank, name, played, wins and efficiency.
pub fn standings(api: &Api, query: &str) -> Value {
    let page = api.get(&format!("{PATH}/standings{query}")).expect(200);
    let row =
        |it: &Value| json!([it["rank"], it["name"], it["played"], it["wins"], it["efficiency"]]);
    page["standings"].as_array().unwrap().iter().map(row).collect()
}

fn the_best_attempt_counts_and_ties_share_a_rank(database: &Database) {
    let server = database.serve(&ADMIN);
    let host = quiz(&server, json!({"attempts": 2}));
    let [slow, better, quitter, twin, _] =
        ["slow", "better", "quitter", "twin", "absent"].map(|name| entrant(&server, name));
    play(&slow, &[SLOW_WIN, SLOW_WIN, WIN, "up"]);
    play(&better, &[WIN, "up", SLOW_WIN, WIN]);
    play(&quitter, &[WIN]);
    play(&twin, &[WIN, SLOW_WIN]);
    assert_has(&slow.post("/v1/sessions", NEXT).refused(409, "contest_done"), "grant");

    let all = json!([
        [1, "better", 2, 2, 75.0],
        [1, "twin", 2, 2, 75.0],
        [3, "slow", 2, 2, 50.0],
        [4, "quitter", 1, 1, 50.0],
    ]);
    assert_eq!(standings(&server, ""), all);
    assert_eq!(standings(&server, "?offset=1&limit=2"), json!([all[1], all[2]]));
    assert_eq!(standings(&server, "?player=SLOW"), json!([all[2]]));
    let page = server.get(&format!("{PATH}/standings?limit=1")).expect(200);
    assert_eq!((&page["total"], &page["standings"][0]["margin"]), (&json!(4), &json!(49.0)));

    host.post(&format!("{PATH}/grants"), json!({"player": "slow", "attempts": 1})).expect(200);
    let game = slow.create(NEXT);
    assert_eq!(
        game.first["contest"],
        json!({"name": "quiz", "attempt": 3, "number": 1, "games": 2})
    );
    for action in ["hint", "autopilot"] {
        game.post(action, "").refused(403, "forbidden");
    }
    server.send("DELETE", &game.path).refused(403, "forbidden");
    game.play("right");
    let live = host.get(&format!("{PATH}/games?live=true")).expect(200);
    assert_eq!((&live["total"], &live["games"][0]["moves"]), (&json!(1), &json!(1)));

    let marks = host.get(&format!("{PATH}/results")).text;
    assert!(marks.ends_with(
        "\n3,slow,,,,2,2,50.00,,100.00,false\n4,quitter,,,,1,1,50.00,,50.00,false\n\
         ,absent,,,,0,0,0.00,,0.00,false\n"
    ));
    let games = host.get(&format!("{PATH}/results?games=true")).text;
    assert_eq!(games.lines().count(), 1 + 12);
    assert_has(&games, &format!("slow,,,,1,2,two,won,escaped,8,4,50.00,{}/watch/", server.url));
}

fn deadlines_follow_the_close_and_the_grants(database: &Database) {
    let clock = Clock::new();
    let flags = [ADMIN, ["--retention", "1s"]].concat();
    let server = clock.serve(database, &flags);
    let times =
        json!({"opens_at": clock.after("1h"), "closes_at": clock.after("4h"), "game_time": "2h"});
    let host = quiz(&server, times);
    let [staller, late, granted] = ["staller", "late", "granted"].map(|it| entrant(&server, it));
    assert_has(&late.post("/v1/sessions", NEXT).refused(409, "contest_closed"), "opens");

    clock.advance("1h");
    let stalled = staller.create(NEXT);
    stalled.play("right");
    clock.advance("2h");
    let [late_game, granted_game] = [&late, &granted].map(|player| player.create(NEXT));
    granted_game.play("right");
    assert_eq!(granted_game.first["deadline"], clock.after("1h"));
    let grant = |player, wait| {
        host.post(
            &format!("{PATH}/grants"),
            json!({"player": player, "closes_at": clock.after(wait)}),
        )
    };
    grant("granted", "2d").expect(200);
    grant("staller", "2d").expect(200);
    assert_eq!(granted_game.state()["deadline"], clock.after("2h"));

    clock.advance("1h");
    assert_eq!(server.get(PATH).expect(200)["state"], "closed");
    assert_has(&late_game.post("moves", WIN).refused(409, "game_over"), "out_of_time");
    late.post("/v1/sessions", NEXT).refused(409, "contest_closed");
    assert_eq!(granted_game.play("R L2")["status"], "won");
    assert_eq!(staller.create(NEXT).first["contest"]["number"], 2);
    assert_eq!(stalled.state()["reason"], "out_of_time");

    let last = granted.create(NEXT);
    host.patch(PATH, json!({"revealed": true})).refused(409, "contest_open");
    host.patch(PATH, json!({"closes_at": "now"})).expect(200);
    host.patch(PATH, json!({"closes_at": null})).expect(200);
    last.post("moves", WIN).refused(409, "game_over");
    host.patch(PATH, json!({"closes_at": clock.after("0s"), "revealed": true})).expect(200);
    grant("late", "1d").refused(409, "contest_revealed");
    host.patch(PATH, json!({"closes_at": clock.after("1d")})).refused(409, "contest_revealed");

    let before = standings(&server, "");
    assert_eq!(before[0], json!([1, "granted", 2, 1, 50.0]));
    drop(server);
    clock.advance("1y");
    let server = clock.serve(database, &flags);
    assert_eq!(standings(&server, ""), before);
    assert_eq!(server.get(&format!("{PATH}/games?live=true")).expect(200)["total"], 0);
    assert_eq!(last.via(&server.bearing("")).record()["map"], "two");
}

fn eight_requests_at_once_start_one_game(database: &Database) {
    let servers = database.replicas(&ADMIN);
    let key = quiz(&servers[0], json!({"attempts": 5})).enrol("team");
    for _ in 0..10 {
        let replies = thread::scope(|scope| {
            let players = (0..8).map(|index| servers[index % servers.len()].bearing(&key));
            let asking: Vec<_> =
                players.map(|it| scope.spawn(move || it.post("/v1/sessions", NEXT))).collect();
            asking.into_iter().map(|reply| reply.join().unwrap()).collect::<Vec<_>>()
        });
        assert_eq!(replies.iter().filter(|reply| reply.status == 201).count(), 1);
        assert!(replies.iter().all(|reply| reply.json["id"] == replies[0].json["id"]));
        servers[0].game(replies[0].json.clone()).play(WIN);
    }
    assert_eq!(database.number("SELECT count(*) FROM sessions"), 10);
}

fn kills_leave_each_game_counted_once(database: &Database) {
    let mut server = database.serve(&ADMIN);
    let layouts = vec![json!({"name": "same", "text": "1 3 2\nT.C"}); 120];
    server
        .bearing("host-key")
        .post("/v1/contests", json!({"name": "quiz", "layouts": layouts}))
        .expect(201);
    let (player, address) = (entrant(&server, "team"), server.address().to_owned());
    let play_one = || -> Option<bool> {
        let reply = player.try_send("POST", "/v1/sessions", NEXT.as_bytes()).ok()?;
        if let Some(id) = reply.json["id"].as_str() {
            player
                .try_send("POST", &format!("/v1/sessions/{id}/moves?turn=0"), WIN.as_bytes())
                .ok()?;
        }
        Some(reply.json["code"] == "contest_done")
    };
    let wins = || standings(&Api::new(&player.url), "")[0][3].as_u64().unwrap_or(0);
    thread::scope(|scope| {
        let playing = scope.spawn(|| eventually("all are played", || play_one() == Some(true)));
        for kill in 1..=10 {
            eventually("more games are won", || wins() >= 10 * kill);
            drop(server);
            server = database.serve(&[&ADMIN[..], &["--listen", &address]].concat());
        }
        playing.join().unwrap();
        assert_eq!(standings(&server, ""), json!([[1, "team", 120, 120, 100.0]]));
    });
    assert_eq!(database.number("SELECT count(*) FROM sessions"), 120);
}

fn a_contest_and_a_player_go_with_their_games(database: &Database) {
    let server = database.serve(&ADMIN);
    let host = quiz(&server, json!({}));
    let [one, two] = ["one", "two"].map(|name| entrant(&server, name).create(NEXT));
    let is_gone = |game: &Game| game.post("moves", "left").refused(404, "not_found");
    one.play("right");
    two.play("right");

    host.send("DELETE", "/v1/players/one").refused(409, "has_contest_games");
    assert_eq!(host.send("DELETE", "/v1/players/one?force=true").status, 204);
    is_gone(&one);
    assert_eq!(standings(&server, ""), json!([[1, "two", 1, 0, 0.0]]));

    assert_eq!(host.send("DELETE", PATH).status, 204);
    is_gone(&two);
    server.get(PATH).refused(404, "not_found");
    assert_eq!(database.number("SELECT count(*) FROM sessions"), 0);
}

#[test]
fn only_the_players_that_the_host_chose_may_enter() {
    let server = Server::in_memory(&ADMIN);
    let host = quiz(&server, json!({}));
    let stranger = server.bearing(&server.enrol("stranger"));
    stranger.post("/v1/sessions", NEXT).refused(403, "forbidden");
    host.post("/v1/sessions", NEXT).refused(401, "unauthorized");

    host.patch("/v1/players/stranger", json!({"group": "7b"})).expect(200);
    host.patch(PATH, json!({"groups": ["7B"]})).expect(200);
    entrant(&server, "outsider").post("/v1/sessions", NEXT).refused(403, "forbidden");
    stranger
        .post("/v1/sessions", json!({"contest": "quiz", "fuel": 9}))
        .refused(422, "invalid_request");
    stranger.create(NEXT);
    assert_eq!(stranger.get(PATH).expect(200)["entrant"]["live"], true);
}

#[test]
fn generated_mazes_are_shared_unless_they_are_own() {
    let server = Server::in_memory(&ADMIN);
    let host = server.bearing("host-key");
    let players = ["one", "two"].map(|name| entrant(&server, name));
    for (name, own_mazes, distinct) in [("shared", false, 2), ("own", true, 8)] {
        let contest = json!({"name": name, "games": 2, "attempts": 2, "own_mazes": own_mazes});
        assert_eq!(
            host.post("/v1/contests", contest).expect(201)["mazes"],
            json!(["corridors", "backtracker"])
        );
        let maze = |player: &Api| {
            let game = player.create(json!({"contest": name}));
            game.post("resign", "").expect(200);
            assert_eq!(game.record()["maze"], Value::Null);
            game.via(&host).record()["maze"].to_string()
        };
        let mazes: std::collections::HashSet<_> =
            players.iter().cycle().take(8).map(maze).collect();
        assert_eq!(mazes.len(), distinct);
    }
}

#[test]
fn a_bad_contest_names_its_fault_and_makes_nothing() {
    let server = Server::in_memory(&ADMIN);
    let host = quiz(&server, json!({}));
    let layouts =
        |text| json!([{"name": "fine", "text": "T\nC"}, {"name": "odd.txt", "text": text}]);
    for (mut fields, code, cause) in [
        (json!({}), "invalid_request", "give layouts"),
        (json!({"layouts": layouts("1 3 5\nT#C")}), "unwinnable", "maze \"odd.txt\""),
        (json!({"layouts": layouts("#T#\n#T#\n#C#")}), "invalid_map", "\"odd.txt\": line 2"),
        (json!({"layouts": layouts("T\nC"), "own_mazes": true}), "invalid_request", "own_mazes"),
        (json!({"layouts": layouts("T\nC"), "games": 2}), "invalid_request", "one source"),
        (json!({"games": 1001}), "invalid_request", "games must be from 1 to 1000"),
        (json!({"games": 3, "rows": 257}), "invalid_request", "256"),
        (json!({"games": 3, "fuel": 2}), "unwinnable", "maze 1: "),
        (json!({"games": 3, "fuel": 1199, "own_mazes": true}), "invalid_request", "at least 1200"),
        (json!({"games": 3, "closes_at": "2031-01-01"}), "invalid_request", "with its zone"),
        (
            json!({"games": 3, "closes_at": "2001-01-01T00:00:00+01:00"}),
            "invalid_request",
            "passed",
        ),
        (json!({"games": 3, "game_time": "0s"}), "invalid_request", "game_time"),
    ] {
        fields["name"] = "other".into();
        assert_has(&host.post("/v1/contests", fields).refused(422, code), cause);
    }
    host.post("/v1/contests", json!({"name": "QUIZ", "games": 1})).refused(409, "name_taken");
    assert_eq!(server.get("/v1/contests").expect(200)["total"], 1);

    let times = ["2001-01-01T00:00:00Z", "2001-01-02T00:00:00Z"];
    let past = json!({"name": "past", "games": 1, "opens_at": times[0], "closes_at": times[1]});
    assert_eq!(host.post("/v1/contests", past).expect(201)["state"], "closed");
}
