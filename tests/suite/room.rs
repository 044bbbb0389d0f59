//! `--max-storage` and `--max-sessions`: what is refused when the server is full, and what goes on.

use serde_json::{Value, json};

use crate::support::{Api, Clock, Database, Game, Server, assert_has, eventually, run};

on_both_stores!(
    a_full_database_refuses_by_stages_and_recovers,
    expired_games_make_room,
    contests_go_on_past_the_limit_on_sessions,
);

const HALL: &str = "2 3 9 200000\nT.C\n...";
const LIMIT: &str = "3MB";
const LIMIT_BYTES: i64 = 3_000_000;

/// A step down and back, with a note of 1,900 characters that does not compress.
fn noted_moves() -> Value {
    let note: String = (0..59).map(|_| uuid::Uuid::new_v4().simple().to_string()).collect();
    json!({"directions": ["DOWN", "UP"], "note": note})
}

/// Stores notes until the server refuses one, and returns the games that hold them.
fn fill_with_notes(server: &Api) -> Vec<Game> {
    let mut games = Vec::new();
    for _ in 0..40 {
        let reply = server.post("/v1/sessions", HALL);
        if reply.status == 503 {
            return games;
        }
        let game = server.game(reply.expect(201));
        let _ = (0..100).find(|_| game.post("moves", noted_moves()).status != 200);
        games.push(game);
    }
    panic!("more than twice the limit was stored");
}

/// Sets a contest of two games, and returns the API as its player.
fn entrant(server: &Api) -> Api {
    let host = server.bearing("host-key");
    let layouts = vec![json!({"name": "hall", "text": HALL}); 2];
    host.post("/v1/contests", json!({"name": "cup", "layouts": layouts})).expect(201);
    server.bearing(&host.enrol("ada"))
}

fn assert_contest_is_played_out(player: &Api) {
    for _ in 0..2 {
        let game = player.create(json!({"contest": "cup"}));
        game.play(noted_moves());
        assert_eq!(game.play("RRLL")["status"], "won");
    }
    assert_eq!(player.get("/v1/contests/cup/standings").expect(200)["standings"][0]["wins"], 2);
}

fn metric(metrics: &Api, name: &str) -> i64 {
    let (text, start) = (metrics.get("/metrics").text, format!("labyrinth_{name} "));
    text.lines().find_map(|line| line.strip_prefix(&start)).unwrap().parse().unwrap()
}

fn with_metrics(database: &Database, flags: &[&str]) -> (Server, Api) {
    let mut server = database.serve(&[flags, &["--metrics-listen", "127.0.0.1:0"]].concat());
    let metrics = Api::new(server.announced("metrics on ").trim_end_matches("/metrics"));
    (server, metrics)
}

fn a_full_database_refuses_by_stages_and_recovers(database: &Database) {
    let (server, metrics) =
        with_metrics(database, &["--max-storage", LIMIT, "--admin-key", "host-key"]);
    let (player, casual) = (entrant(&server), server.create(HALL));
    let first_move = json!({"directions": ["DOWN", "UP"], "turn": 0, "note": "first"});
    casual.play(&first_move);
    assert_eq!(metric(&metrics, "storage_limit_bytes"), LIMIT_BYTES);
    let games = fill_with_notes(&server);
    eventually("it is logged", || server.log().contains("close to --max-storage"));
    server.stop();

    // A stop compacts SQLite's journal, so from here on the size changes only with the games.
    let used = metric(&with_metrics(database, &[]).1, "storage_bytes");
    assert!((LIMIT_BYTES * 9 / 10..LIMIT_BYTES * 12 / 10).contains(&used), "{used}");
    let serve = |percent: i64| {
        let limit = (used * percent / 100).to_string();
        database.serve(&["--max-storage", &limit, "--admin-key", "host-key"])
    };
    let as_player = |server: &Api| {
        let mut player = player.clone();
        player.url = server.url.clone();
        player
    };

    let server = serve(99);
    let casual = casual.via(&server);
    assert_has(&server.post("/v1/sessions", "").refused(503, "unavailable"), "storage is full");
    as_player(&server).post("/v1/sessions", json!({"ranked": true})).refused(503, "unavailable");
    assert_has(
        &casual.post("moves", noted_moves()).refused(503, "unavailable"),
        "without its note",
    );
    assert_eq!(casual.play(&first_move)["turn"], 2, "a retry stores nothing");
    assert_eq!(casual.play("down up")["turn"], 4);
    server.stop();

    let server = serve(90);
    let casual = casual.via(&server);
    casual.post("moves", "down up").refused(503, "unavailable");
    casual.post("autopilot", "").refused(503, "unavailable");
    assert_eq!(casual.state()["turn"], 4);
    assert_contest_is_played_out(&as_player(&server));

    for game in games {
        assert_eq!(server.send("DELETE", &game.path).status, 204);
    }
    server.create(HALL);
    assert_eq!(casual.play(noted_moves())["turn"], 6);
}

fn expired_games_make_room(database: &Database) {
    let clock = Clock::new();
    let server = clock.serve(database, &["--max-storage", "1500KB", "--retention", "1h"]);
    let games = fill_with_notes(&server);
    clock.advance("2h");
    eventually("they are gone", || database.number("SELECT count(*) FROM sessions") == 0);
    eventually("a game is accepted", || server.post("/v1/sessions", HALL).status == 201);
    assert!(!games.is_empty() && fill_with_notes(&server).len() >= games.len() / 2);
}

fn contests_go_on_past_the_limit_on_sessions(database: &Database) {
    let server = database.serve(&["--max-sessions", "1", "--admin-key", "host-key"]);
    let player = entrant(&server);
    server.create(HALL);
    server.post("/v1/sessions", HALL).refused(503, "unavailable");
    player.post("/v1/sessions", json!({"ranked": true})).refused(503, "unavailable");
    assert_contest_is_played_out(&player);
}

#[test]
fn the_default_limit_follows_the_free_disk() {
    let database = Database::sqlite();
    let (_server, metrics) = with_metrics(&database, &[]);
    let disk = rustix::fs::statvfs(database.location()).unwrap();
    let share =
        metric(&metrics, "storage_limit_bytes") as f64 / (disk.f_bavail * disk.f_frsize) as f64;
    // Other tests write to the same disk meanwhile.
    assert!((0.85..0.95).contains(&share), "{share}");
}

#[test]
fn a_limit_must_be_a_size() {
    for size in ["0", "lots", "20 gigs"] {
        assert_has(&run(&["serve", "--max-storage", size]).exited(2).stderr, "such as 500MB");
    }
}
