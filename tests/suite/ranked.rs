//! Ranked play, on both stores.

use std::sync::Barrier;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Api, BINARY, Clock, Database, Ran, Server, assert_has, eventually, run};

on_both_stores!(
    names_are_checked_and_keys_can_be_reset,
    a_live_game_gives_nothing_away,
    only_one_of_many_simultaneous_games_starts,
    the_autopilot_scores_exactly_a_hundred,
    only_the_latest_games_count_and_are_kept,
    an_idle_game_is_resigned_but_not_for_an_outage,
    kills_leave_each_game_counted_once,
    a_game_that_was_left_is_taken_up,
);

const RANKED: &str = r#"{"ranked": true}"#;

fn standing(api: &Api, name: &str) -> Value {
    api.get(&format!("/v1/players/{name}?limit=1000")).expect(200)
}

fn run_ranked(api: &Api, key: &str, games: &str, bot: &[&str]) -> Ran {
    run(&[
        &["run", "--ranked", "--json", "--server", &api.url, "--key", key, "--games", games, "--"],
        bot,
    ]
    .concat())
}

#[test]
fn a_bot_that_cannot_start_costs_no_game() {
    let server = Server::in_memory(&[]);
    let key = server.enrol("team");
    let failed = run_ranked(&server, &key, "50", &["sh", "no-such-file.sh"]).exited(2);
    assert_has(&failed.stderr, "no-such-file.sh");
    assert_has(&failed.stderr, "before its first move");
    assert_eq!(standing(&server, "team")["games"], 0);

    let played = run_ranked(&server, &key, "2", &[BINARY, "bot"]).exited(0);
    let links = [0, 1].map(|game| {
        format!("watch at {}\n", played.json()["games"][game]["watch_url"].as_str().unwrap())
    });
    assert_eq!(played.stderr, links.concat());
    assert!(failed.stderr.starts_with(&links[0]), "the same game is taken up");
}

fn names_are_checked_and_keys_can_be_reset(database: &Database) {
    let server = database.serve(&[]);
    let old_key = server.enrol("Team_1");
    server.post("/v1/players", json!({"name": "team_1"})).refused(409, "name_taken");
    for name in ["", "a b", "é", &"x".repeat(33)] {
        server.post("/v1/players", json!({"name": name})).refused(422, "invalid_request");
    }
    let operate = |action| run(&["players", action, "TEAM_1", "--database", &database.location()]);
    let new_key = operate("reset-key").exited(0).stdout;
    server.bearing(&old_key).post("/v1/sessions", RANKED).refused(401, "unauthorized");
    let game = server.bearing(new_key.trim()).create(RANKED);
    assert_eq!(game.state()["player"], "Team_1");

    operate("remove").exited(0);
    game.post("moves", "up").refused(404, "not_found");
    server.get("/v1/players/Team_1").refused(404, "not_found");
    assert_has(&operate("remove").exited(2).stderr, "no player");
    server.enrol("team_1");
}

fn a_live_game_gives_nothing_away(database: &Database) {
    let server = database.serve(&[]);
    let player = server.bearing(&server.enrol("team"));
    for extra in [json!({"ranked": true, "seed": "1"}), json!({"ranked": true, "scan_radius": 10})]
    {
        player.post("/v1/sessions", extra).refused(422, "invalid_request");
    }
    server.post("/v1/sessions", RANKED).refused(401, "unauthorized");
    let game = player.create(RANKED);
    assert_eq!(game.first["expires_at"], Value::Null);
    for reply in
        [game.post("hint", ""), game.post("autopilot", ""), server.send("DELETE", &game.path)]
    {
        reply.refused(403, "forbidden");
    }
    let shown = [game.state(), game.record(), standing(&server, "team")]
        .map(|reply| reply.to_string())
        .concat();
    game.post("resign", "").expect(200);
    let record = game.record();
    assert!(
        ["seed", "generator"].iter().all(|field| !shown.contains(record[field].as_str().unwrap()))
    );
    let result = &standing(&server, "TEAM")["latest_games"][0];
    assert_eq!((&result["watch_id"], &result["cost"]), (&game.first["watch_id"], &json!(1200)));
    server.send("DELETE", &game.path).refused(403, "forbidden");
}

fn only_one_of_many_simultaneous_games_starts(database: &Database) {
    let servers = database.replicas(&[]);
    let (key, start) = (servers[0].enrol("team"), Barrier::new(8));
    let mut replies: Vec<_> = thread::scope(|scope| {
        let ask = |server: Api| {
            let start = &start;
            scope.spawn(move || (start.wait(), server.post("/v1/sessions", RANKED)).1)
        };
        let asking: Vec<_> =
            servers.iter().cycle().take(8).map(|server| ask(server.bearing(&key))).collect();
        asking.into_iter().map(|reply| reply.join().unwrap()).collect()
    });
    replies.sort_by_key(|reply| reply.status);
    assert_eq!(replies[0].status, 201);
    for refusal in &replies[1..] {
        refusal.refused(409, "ranked_in_progress");
        assert_eq!(refusal.json["id"], replies[0].json["id"]);
    }
}

fn the_autopilot_scores_exactly_a_hundred(database: &Database) {
    let server = database.serve(&[]);
    let [scout, quitter, _] = ["scout", "quitter", "idler"].map(|name| server.enrol(name));
    run_ranked(&server, &scout, "100", &[BINARY, "bot"]).exited(0);
    run_ranked(&server, &quitter, "100", &["echo", "UP"]).exited(1);
    let board = server.get("/v1/leaderboard").expect(200)["players"].take();
    assert_eq!(
        board[0],
        json!({"name": "scout", "games": 100, "wins": 100, "score": 100.0, "margin": 0.0})
    );
    assert!(board[1]["wins"] == 0 && board[1]["score"].as_f64().unwrap() < 30.0);
    assert_eq!(
        board[2],
        json!({"name": "idler", "games": 0, "wins": 0, "score": null, "margin": null})
    );
    assert_eq!(
        server.get("/v1/leaderboard?limit=1&offset=1").expect(200)["players"],
        json!([board[1]])
    );
    assert_eq!(server.get("/v1/leaderboard").expect(200)["ranks"], json!([1, 2, null]));
    assert_eq!(server.get("/v1/players/quitter").expect(200)["rank"], 2);
    assert_eq!(server.get("/v1/players/idler").expect(200)["rank"], json!(null));
    assert_eq!(
        server.get("/v1/leaderboard?search=ER&limit=1").expect(200),
        json!({"players": [board[1]], "ranks": [2], "total": 2})
    );
    for search in ["_", "%25", "%00", "nobody"] {
        assert_eq!(server.get(&format!("/v1/leaderboard?search={search}")).expect(200)["total"], 0);
    }
    server.get("/v1/leaderboard?limit=0").refused(422, "invalid_request");
}

fn only_the_latest_games_count_and_are_kept(database: &Database) {
    let clock = Clock::new();
    let server = clock.serve(database, &["--retention", "1s"]);
    let player = server.bearing(&server.enrol("team"));
    let games: Vec<_> = (0..502)
        .map(|_| player.create(RANKED))
        .inspect(|game| drop(game.post("resign", "")))
        .collect();
    let live = player.create(RANKED);
    clock.advance("2s");
    eventually("two records are swept", || database.number("SELECT count(*) FROM sessions") == 501);
    assert_eq!(
        [&games[1], &games[2], &live].map(|game| server.get(&game.watch).status),
        [404, 200, 200]
    );

    let player = standing(&server, "team");
    let results = player["latest_games"].as_array().unwrap();
    let pars: f64 = results[..500].iter().map(|game| game["par"].as_f64().unwrap()).sum();
    assert_eq!((&player["games"], results.len()), (&json!(502), 502));
    assert!((player["score"].as_f64().unwrap() - 100.0 * pars / (500.0 * 1200.0)).abs() < 1e-9);
}

fn an_idle_game_is_resigned_but_not_for_an_outage(database: &Database) {
    let (clock, flags) = (Clock::new(), ["--ranked-idle", "1h", "--retention", "1d"]);
    let server = clock.serve(database, &flags);
    let game = server.bearing(&server.enrol("team")).create(RANKED);
    server.create("");
    drop(server);

    clock.advance("23h 30m");
    let server = clock.serve(database, &flags);
    clock.advance("59m");
    // The sweep shows that the server has looked at the time.
    eventually("the casual game is swept", || {
        database.number("SELECT count(*) FROM sessions") == 1
    });
    assert_eq!(game.via(&server).state()["status"], "playing");

    eventually("it is resigned", || {
        clock.advance("1m");
        game.via(&server).state()["reason"] == "resigned"
    });
    assert_eq!(standing(&server, "team")["games"], 1);
}

fn kills_leave_each_game_counted_once(database: &Database) {
    let mut server = database.serve(&[]);
    let (key, url) = (server.enrol("team"), Api::clone(&server));
    let flags = ["--listen", url.url.trim_start_matches("http://")];
    thread::scope(|scope| {
        let playing = scope.spawn(|| run_ranked(&url, &key, "150", &["yes", "UP"]));
        let games = || standing(&Api::new(&url.url), "team")["games"].as_u64().unwrap();
        for kill in 1..=10 {
            eventually("more games are over", || games() >= 10 * kill);
            drop(server);
            server = database.serve(&flags);
        }
        assert_eq!(playing.join().unwrap().exited(1).json()["summary"]["games"], 150);
        assert_eq!(games(), 150);
    });
    assert_eq!(
        ["sessions", "results"]
            .map(|table| database.number(&format!("SELECT count(*) FROM {table}"))),
        [150; 2]
    );
}

fn a_game_that_was_left_is_taken_up(database: &Database) {
    let server = database.serve(&[]);
    let key = server.enrol("team");
    let game = server.bearing(&key).create(RANKED);
    let scan = server.get(&format!("{}?view=scan", game.path)).expect(200)["view"].take();
    let ways =
        [(1, 2, "up down "), (3, 2, "down up "), (2, 1, "left right "), (2, 3, "right left ")];
    let (_, _, there_and_back) = ways
        .into_iter()
        .find(|&(row, col, _)| &scan[row].as_str().unwrap()[col..=col] == ".")
        .unwrap();
    game.play(there_and_back.repeat(3));
    let report = run_ranked(&server, &key, "1", &[BINARY, "bot"]).exited(0).json();
    assert_eq!(report["games"][0]["directions"], game.record()["directions"]);
    assert_eq!(standing(&server, "team")["games"], 1);
}
