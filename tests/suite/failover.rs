//! A real failover, to a standby that lacks the latest commits.

use std::collections::HashSet;

use serde_json::json;

use crate::support::{Api, Cluster, Game, Server, assert_has, eventually, run};

fn wait_until_ready(server: &Api) {
    eventually("it is ready", || server.get("/readyz").status == 200);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_standby_is_not_ready_until_it_is_promoted() {
    let mut primary = Cluster::new();
    let server = Server::on(&primary.url(), &[]);
    let game = server.create(json!({"map": "corridor"}));
    let mut standby = primary.standby();
    primary.stop();
    standby.port = primary.port;
    standby.start(&[]);

    server.get("/readyz").refused(503, "unavailable");
    game.post("moves", "right").refused(503, "unavailable");
    let start = run(&["serve", "--listen", "127.0.0.1:0", "--database", &standby.url()]);
    assert_has(&start.exited(2).stderr, "read-only");
    standby.promote();
    wait_until_ready(&server);
    assert_eq!(game.play("right")["turn"], 1);

    // Here the connections stay open, as they do through a pooler.
    standby.psql("ALTER SYSTEM SET default_transaction_read_only = on; SELECT pg_reload_conf()");
    eventually("it is not ready", || server.get("/readyz").status == 503);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn of_several_hosts_the_primary_is_used() {
    let mut primary = Cluster::new();
    let game = Server::on(&primary.url(), &[]).create(json!({"map": "corridor"}));
    let mut standby = primary.standby();
    standby.start(&[]);
    let server =
        Server::on(&primary.url().replace('@', &format!("@127.0.0.1:{},", standby.port)), &[]);
    server.create("");
    primary.stop();
    standby.promote();
    wait_until_ready(&server);
    assert_eq!(game.via(&server).play("right")["turn"], 1);
}

/// More than the 32 ids that PostgreSQL skips after a crash.
const LOST_GAMES: usize = 70;

fn game_after(server: &Api, moves: &str) -> Game {
    let game = server.create("3 4 9 100\nT...\n....\n...C");
    game.play(moves);
    game
}

fn ids(cluster: &Cluster, table: &str) -> HashSet<String> {
    cluster.psql(&format!("SELECT id FROM {table}")).lines().map(String::from).collect()
}

#[test]
#[ignore = "needs PostgreSQL"]
fn what_a_failover_loses_harms_nothing_else() {
    let mut primary = Cluster::new();
    let (server, other) = (Server::on(&primary.url(), &[]), Server::on(&primary.url(), &[]));
    let [read_ahead, played_ahead, diverged, overtaken] =
        [(); 4].map(|()| game_after(&server, "right"));
    let veteran = server.bearing(&server.enrol("veteran"));
    let ranked = veteran.create(json!({"ranked": true}));
    let mut standby = primary.standby();

    for game in [&read_ahead, &played_ahead, &diverged, &overtaken] {
        game.play("right");
    }
    ranked.post("resign", "").expect(200);
    let lost: Vec<_> = (0..LOST_GAMES).map(|_| game_after(&server, "right")).collect();
    let lost_keys: Vec<_> = (0..LOST_GAMES).map(|it| server.enrol(&format!("lost-{it}"))).collect();
    let last_lost_player = server.bearing(&lost_keys[LOST_GAMES - 1]);
    let lost_ranked = last_lost_player.create(json!({"ranked": true}));
    let mut stream =
        server.agent.get(format!("{}{}/events", server.url, read_ahead.watch)).call().unwrap();
    let old_ids = ["sessions", "players"].map(|table| ids(&primary, table));

    primary.stop();
    standby.port = primary.port;
    standby.start(&[]);
    standby.promote();
    wait_until_ready(&server);
    wait_until_ready(&other);

    // The same maze and moves as the lost games, so that only their identity tells them apart.
    let bystanders: Vec<_> = (0..LOST_GAMES).map(|_| game_after(&other, "right")).collect();
    (0..LOST_GAMES).for_each(|it| drop(other.enrol(&format!("new-{it}"))));
    for (table, old_ids) in ["sessions", "players"].iter().zip(old_ids) {
        assert!(ids(&standby, table).intersection(&old_ids).count() > 30, "{table}");
    }
    let records = || Vec::from_iter(bystanders.iter().map(Game::record));
    let before = (records(), other.get("/v1/leaderboard?limit=100").expect(200));

    for (number, game) in lost.iter().enumerate() {
        let reply = match number % 7 {
            0 => game.post("moves", json!({"direction": "DOWN", "note": "lost"})),
            1 => game.post("resign", ""),
            2 => game.post("autopilot", ""),
            3 => server.send("DELETE", &game.path),
            4 => server.get(&game.watch),
            5 => server.get(&format!("{}/replay", game.path)),
            _ => server.get(&game.path),
        };
        assert_eq!(reply.status, 404, "{number}: {}", reply.text);
    }
    assert_eq!(lost_ranked.post("resign", "").status, 404);
    assert_eq!(last_lost_player.post("/v1/sessions", json!({"ranked": true})).status, 401);
    assert!(before == (records(), other.get("/v1/leaderboard?limit=100").expect(200)));

    // A stream that showed a lost move ends, so that its reader starts afresh.
    assert_has(&stream.body_mut().read_to_string().unwrap(), r#""turn":2"#);
    assert_eq!(read_ahead.state()["turn"], 1);
    assert_eq!(played_ahead.play("down")["turn"], 2);
    diverged.via(&other).play("down");
    overtaken.via(&other).play("down");
    overtaken.via(&other).play("down");
    assert_eq!(diverged.play("left")["turn"], 3);
    for (game, moves) in [
        (played_ahead, json!(["RIGHT", "DOWN"])),
        (diverged, json!(["RIGHT", "DOWN", "LEFT"])),
        (overtaken, json!(["RIGHT", "DOWN", "DOWN"])),
    ] {
        assert_eq!(game.record()["directions"], moves);
        assert_eq!(game.state(), game.via(&other).state());
    }
    assert_eq!(ranked.state()["status"], "playing");
    ranked.post("resign", "").expect(200);
    assert_eq!(other.get("/v1/players/veteran").expect(200)["games"], 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_lost_contest_harms_no_other() {
    let mut primary = Cluster::new();
    let server = Server::on(&primary.url(), &["--admin-key", "host-key"]);
    let host = server.bearing("host-key");
    let player = server.bearing(&host.enrol("entrant"));
    let enter_new_contest = |text: &str| {
        let layouts = json!([{"name": "only", "text": text}]);
        host.post("/v1/contests", json!({"name": "quiz", "layouts": layouts})).expect(201);
        player.create(json!({"contest": "quiz"}))
    };
    // The standby's sequences are unused, so it gives out the very same ids.
    let mut standby = primary.standby();
    let lost = enter_new_contest("1 2 1\nTC");
    primary.stop();
    standby.port = primary.port;
    standby.start(&[]);
    standby.promote();
    wait_until_ready(&server);

    let game = enter_new_contest("2 1 1\nT\nC");
    assert_eq!(lost.post("moves", "right left").status, 404);
    assert_eq!(game.play("down up")["status"], "won");
    let standings = host.get("/v1/contests/quiz/standings").expect(200);
    assert_eq!(standings["standings"][0]["efficiency"], 100.0);
}
