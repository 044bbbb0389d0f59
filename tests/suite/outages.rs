//! A database that fails, and comes back.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::{Api, Cluster, Database, Game, Server, eventually, run};

/// The game is at turn 1. No failed write may show, then or later.
fn assert_refuses_writes(game: &Game) {
    game.post("moves", json!({"direction": "UP", "turn": 1})).refused(503, "unavailable");
    game.api.post("/v1/sessions", "").refused(503, "unavailable");
    let reply = game.api.get(&game.path);
    assert!(reply.status == 503 || reply.json["turn"] == 1, "{}", reply.text);
    assert_eq!(game.api.get("/healthz").status, 200);
}

fn assert_recovers(game: &Game) {
    eventually("it is ready again", || game.api.get("/readyz").status == 200);
    assert_eq!(game.play(json!({"direction": "RIGHT", "turn": 1}))["turn"], 2);
    game.api.create("");
}

fn started_game(server: &Api) -> Game {
    let game = server.create(json!({"map": "corridor"}));
    game.play("right");
    game
}

/// A limit on the size of files fails writes as a full disk does, and needs no privilege.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let database = Database::sqlite();
    let server = database.serve(&[]);
    let game = started_game(&server);
    let limit_files = |current| {
        prlimit(
            Pid::from_raw(server.pid() as i32),
            Resource::Fsize,
            Rlimit { current, maximum: None },
        )
        .unwrap()
    };
    limit_files(Some(4096));
    assert_refuses_writes(&game);
    assert_eq!(game.state()["turn"], 1);
    limit_files(None);
    assert_recovers(&game);
    drop(server);
    assert_eq!(game.via(&database.serve(&[])).record()["directions"], json!(["RIGHT", "RIGHT"]));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_stops() {
    let mut cluster = Cluster::new();
    let server = Server::on(&cluster.url(), &[]);
    let game = started_game(&server);
    cluster.stop();
    assert_refuses_writes(&game);
    server.get("/readyz").refused(503, "unavailable");
    run(&["healthcheck", "--listen", server.address()]).exited(1);
    cluster.start(&[]);
    assert_recovers(&game);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_hangs() {
    let cluster = Cluster::new();
    let server = Server::on(&cluster.url(), &[]);
    let game = started_game(&server);
    thread::scope(|scope| {
        scope.spawn(|| cluster.psql("BEGIN; LOCK sessions; SELECT pg_sleep(6); COMMIT"));
        let is_locked = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
        eventually("the table is locked", || cluster.psql(is_locked).trim() == "1");
        game.post("moves", json!({"direction": "RIGHT", "turn": 1})).refused(503, "unavailable");
    });
    // The move may have been stored late; either way it is played once.
    assert_recovers(&game);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn replicas_can_start_together() {
    let database = Database::postgres();
    let servers: Vec<Server> = thread::scope(|scope| {
        let starting: Vec<_> = (0..4).map(|_| scope.spawn(|| database.serve(&[]))).collect();
        starting.into_iter().map(|server| server.join().unwrap()).collect()
    });
    assert_eq!(started_game(&servers[0]).via(&servers[3]).state()["turn"], 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_long_lock_adds_no_backends() {
    let cluster = Cluster::new();
    let server = Server::on(&cluster.url(), &[]);
    // Eight seconds are two deadlines, and time enough to see what follows the second.
    assert_survives_a_lock(&cluster, &server, 16, Duration::from_secs(8));
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer"]
fn a_long_lock_leaves_nothing_waiting_behind_pgbouncer() {
    let cluster = Cluster::new();
    let pooler = cluster.pooler();
    assert_survives_a_lock(&cluster, &Server::on(&pooler.url, &[]), 3, Duration::from_secs(2));
}

fn assert_survives_a_lock(cluster: &Cluster, server: &Server, max_backends: i64, time: Duration) {
    let game = started_game(server);
    let api: &Api = server;
    let backends = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'labyrinth'";
    cluster.with_lock("sessions", || {
        let (until, mut most) = (Instant::now() + time, 0);
        thread::scope(|scope| {
            for _ in 0..40 {
                scope.spawn(|| {
                    while Instant::now() < until {
                        api.post("/v1/sessions", "").refused(503, "unavailable");
                    }
                });
            }
            while Instant::now() < until {
                most = most.max(cluster.number(backends));
                thread::sleep(Duration::from_millis(200));
            }
        });
        assert!((2..=max_backends).contains(&most), "{most} backends");
        let waiting = format!("{backends} AND state = 'active' AND query LIKE '%INSERT%'");
        eventually("every statement is cancelled", || cluster.number(&waiting) == 0);
    });
    assert_recovers(&game);
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer"]
fn replicas_share_pgbouncer_in_transaction_mode() {
    let cluster = Cluster::new();
    let pooler = cluster.pooler();
    let servers = [(); 2].map(|()| Server::on(&pooler.url, &[]));
    thread::scope(|scope| {
        for number in 0..8 {
            let (one, other): (&Api, &Api) = (&servers[number % 2], &servers[1 - number % 2]);
            scope.spawn(move || {
                let name = format!("player-{number}");
                let player = one.bearing(&one.enrol(&name));
                for games in 1..=4 {
                    let game = started_game(one).via(other);
                    assert_eq!(game.play("right")["turn"], 2);
                    assert_eq!(one.send("DELETE", &game.path).status, 204);
                    player
                        .create(json!({"ranked": true}))
                        .via(other)
                        .post("resign", "")
                        .expect(200);
                    assert_eq!(one.get(&format!("/v1/players/{name}")).expect(200)["games"], games);
                }
                other.get("/v1/leaderboard").expect(200);
                other.get("/readyz").expect(200);
            });
        }
    });
    run(&["players", "remove", "player-0", "--database", &pooler.url]).exited(0);
}

/// A prepared statement is planned once, so a direct connection must not pass for a pooled one.
#[test]
#[ignore = "needs PostgreSQL"]
fn a_direct_connection_prepares_its_statements() {
    let database = Database::postgres();
    let server = database.serve(&[]);
    database.execute(
        "CREATE TABLE seen (prepared BIGINT);
         CREATE FUNCTION look() RETURNS trigger LANGUAGE plpgsql AS $$
             BEGIN INSERT INTO seen SELECT count(*) FROM pg_prepared_statements; RETURN NULL; END $$;
         CREATE TRIGGER look AFTER INSERT ON sessions EXECUTE FUNCTION look()",
    );
    server.create("");
    assert!(database.number("SELECT prepared FROM seen") > 0);
}
