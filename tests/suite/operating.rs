//! Starting, stopping, logs and metrics.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::Signal;
use serde_json::Value;

use crate::support::{
    Api, BINARY, Database, NOBODY, Ran, Server, assert_has, is_root, labyrinth, run,
};

on_both_stores!(a_newer_schema_stops_the_start);

#[track_caller]
fn refusal(database: &str, flags: &[&str]) -> String {
    let mut serve = labyrinth();
    serve
        .env("LABYRINTH_LISTEN", "127.0.0.1:0")
        .args(["serve", "--database", database])
        .args(flags);
    Ran::of(&mut serve).exited(2).stderr
}

fn a_newer_schema_stops_the_start(database: &Database) {
    database.serve(&[]).stop();
    database.execute(match database {
        Database::Sqlite(_) => "PRAGMA user_version = 99",
        Database::Postgres(_) => "UPDATE schema_version SET version = 99",
    });
    assert_has(&refusal(&database.location(), &[]), "newer than this binary");
}

#[test]
fn start_up_faults_say_what_to_do() {
    let (taken, foreign, text) = (Database::sqlite(), Database::sqlite(), Database::sqlite());
    let server = taken.serve(&[]);
    foreign.execute("CREATE TABLE recipes (name)");
    fs::write(text.location(), "my notes ".repeat(100)).unwrap();
    assert_has(&refusal(":memory:", &["--listen", server.address()]), "already in use");
    assert_has(&refusal(&taken.location(), &[]), "another server");
    assert_has(&refusal(&foreign.location(), &[]), "another program's");
    assert_has(&refusal(&text.location(), &[]), "not a database");
    assert_eq!(fs::read_to_string(text.location()).unwrap(), "my notes ".repeat(100));
    assert_has(&refusal("no/such/folder.db", &[]), "does not exist");
    assert_has(&refusal("mysql://db", &[]), "postgres://");
    assert_has(&refusal(":memory:", &["--retention", "soon"]), "30d");
    assert_has(&refusal(":memory:", &["--access-key", ""]), "empty");
    assert_has(&refusal(":memory:", &["--listen", "8080"]), "HOST[:PORT]");
}

#[test]
fn a_read_only_folder_stops_the_start() {
    let folder = tempfile::tempdir().unwrap();
    // A copy, as the build may be where `nobody` cannot look.
    Ran::of(Command::new("cp").arg(BINARY).arg(folder.path())).exited(0);
    fs::set_permissions(&folder, Permissions::from_mode(0o555)).unwrap();
    let mut serve = Command::new(folder.path().join("labyrinth"));
    serve.env_clear().current_dir(&folder).args(["serve", "--listen", "127.0.0.1:0"]);
    if is_root() {
        serve.uid(NOBODY);
    }
    assert_has(&Ran::of(&mut serve).exited(2).stderr, "read-only");
    fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_folder_adds_maps_and_a_bad_one_stops_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--maps", folder.path().to_str().unwrap()];
    fs::write(folder.path().join("mine.txt"), "; Tiny.\n1 2 1\nTC").unwrap();
    let server = Server::in_memory(&flags);
    let listed = server.get("/v1/maps").expect(200)["maps"].as_array().unwrap().last().cloned();
    assert_eq!(
        listed,
        Some(serde_json::json!({"name": "mine", "description": "Tiny.", "rows": 1, "cols": 2}))
    );
    assert_eq!(server.create(r#"{"map": "mine"}"#).play("right left")["status"], "won");

    fs::write(folder.path().join("loops.txt"), "1 2 1\nTC").unwrap();
    assert_has(&refusal(":memory:", &flags), "is taken");
    fs::write(folder.path().join("broken.txt"), "1 2 1\nTx").unwrap();
    assert_has(&refusal(":memory:", &flags), "broken.txt: line 2, column 2");
}

#[test]
fn the_port_comes_from_the_environment_and_the_healthcheck_finds_it() {
    let server = Server::spawn(
        labyrinth().env("PORT", "0").env("LABYRINTH_DATABASE", ":memory:").arg("serve"),
    );
    let (host, port) = server.address().split_once(':').unwrap();
    assert!(host == "127.0.0.1" && port != "8080");
    let mut healthcheck = labyrinth();
    healthcheck.env("PORT", port).env("LABYRINTH_LISTEN", "0.0.0.0").arg("healthcheck");
    Ran::of(&mut healthcheck).exited(0);
    server.stop_by(Signal::INT);
    Ran::of(&mut healthcheck).exited(1);
}

#[test]
fn logs_and_metrics_count_requests_and_hold_no_secret() {
    let mut server = Server::in_memory(&[
        "--log",
        "debug",
        "--access-key",
        "sesame",
        "--metrics-listen",
        "127.0.0.1:0",
    ]);
    let metrics = Api::new(&server.announced("metrics on "));
    let key = server.bearing("sesame").enrol("team");
    let game = server.bearing(&key).create(r#"{"map": "corridor"}"#);
    let request_id = game.post("moves", "right up").header("x-request-id").to_owned();
    server.get(&format!("{}/nope", game.path)).refused(404, "not_found");

    let counts = metrics.get("").text;
    assert_has(
        &counts,
        r#"labyrinth_http_requests_total{method="POST",route="/v1/sessions/{id}/moves",status="200"} 1"#,
    );
    assert_has(&counts, "labyrinth_moves_total 2");
    assert_has(&counts, r#"labyrinth_games_finished_total{reason="hit_wall"} 1"#);
    let log = server.stop();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        lines.iter().find(|line| line["request_id"] == *request_id).unwrap()["route"],
        "/v1/sessions/{id}/moves"
    );
    for secret in [game.id(), &key, "sesame"] {
        assert!(!log.contains(secret) && !counts.contains(secret));
    }
}

#[test]
fn a_move_that_skips_the_router_is_answered_like_one_that_does_not() {
    let mut server = Server::in_memory(&["--metrics-listen", "127.0.0.1:0"]);
    let metrics = Api::new(server.announced("metrics on ").trim_end_matches("/metrics"));
    let game = server.create(r#"{"map": "corridor"}"#);
    // Only the router decodes a path.
    let paths = [game.path.clone(), game.path.replacen('-', "%2D", 1)];
    for (query, body) in [("turn=0", "right"), ("turn=9", "right"), ("turn=1", "x"), ("x=1", "")] {
        let [direct, routed] =
            paths.each_ref().map(|path| server.post(&format!("{path}/moves?{query}"), body));
        assert_eq!((direct.status, &direct.text), (routed.status, &routed.text));
        for name in ["content-type", "content-length", "cache-control"] {
            assert_eq!(direct.header(name), routed.header(name));
        }
    }
    server.get(&format!("{}/moves", game.path)).refused(405, "method_not_allowed");
    metrics.post(&format!("{}/moves", game.path), "right").refused(404, "not_found");
}

#[test]
fn backup_names_the_tool_for_postgres() {
    assert_has(
        &run(&["backup", "copy", "--database", "postgres://db/games"]).exited(2).stderr,
        "pg_dump",
    );
}
