//! A database that fails, and comes back.

use std::process::Command;
use std::{fs, thread};

use serde_json::json;

use crate::support::{Cluster, Database, Game, Ran, Server, assert_has, eventually, run};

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

fn started_game(server: &Server) -> Game {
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
#[ignore = "needs PostgreSQL and openssl"]
fn postgres_over_tls() {
    let mut cluster = Cluster::new();
    let certify = |name: &str, more: &str| {
        let mut openssl: Command = cluster.command("openssl");
        let words = format!(
            "req -x509 -nodes -newkey rsa:2048 -subj /CN={name} -keyout {name}.key -out {name}.pem {more}"
        );
        Ran::of(openssl.args(words.split_whitespace())).exited(0);
    };
    certify("issuer", "");
    certify("stranger", "");
    certify(
        "localhost",
        "-CA issuer.pem -CAkey issuer.key -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE",
    );
    cluster.stop();
    fs::write(cluster.folder().join("data/pg_hba.conf"), "hostssl all all all trust\n").unwrap();
    cluster.start(&["ssl=on", "ssl_cert_file=../localhost.pem", "ssl_key_file=../localhost.key"]);

    let url = |host: &str, mode: &str, root: &str| {
        let root = if root.is_empty() {
            root.into()
        } else {
            format!("&sslrootcert={}/{root}.pem", cluster.folder().display())
        };
        format!(
            "postgres://labyrinth:hunter2@{host}:{}/postgres?sslmode={mode}{root}",
            cluster.port
        )
    };
    for url in [
        url("localhost", "verify-full", "issuer"),
        url("127.0.0.1", "verify-ca", "issuer"),
        url("localhost", "require", ""),
    ] {
        started_game(&Server::on(&url, &[]));
    }
    for (url, cause) in [
        (url("127.0.0.1", "verify-full", "issuer"), "not valid for name"),
        (url("localhost", "verify-full", "stranger"), "UnknownIssuer"),
        (url("localhost", "verify-full", ""), "UnknownIssuer"),
        (url("localhost", "disable", ""), "no encryption"),
    ] {
        let complaint =
            run(&["serve", "--listen", "127.0.0.1:0", "--database", &url]).exited(2).stderr;
        assert_has(&complaint, cause);
        assert!(!complaint.contains("hunter2"));
    }
}
