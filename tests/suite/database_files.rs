//! The SQLite files: who may read them, how large they grow, and what happens when they go.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use serde_json::json;

use crate::support::{Clock, Database, Game, Server, assert_has, eventually, run};

const SUFFIXES: [&str; 4] = ["", "-wal", "-shm", ".lock"];

fn mode(path: &str) -> u32 {
    fs::metadata(path).unwrap().mode() & 0o777
}

#[test]
fn the_database_and_its_backups_are_private() {
    let (database, copy) = (Database::sqlite(), Database::sqlite());
    let files = SUFFIXES.map(|suffix| database.location() + suffix);
    let modes_while_serving = || {
        let _server = database.serve(&[]);
        files.each_ref().map(|file| mode(file))
    };
    assert_eq!(modes_while_serving(), [0o600; 4]);
    for (before, after) in [(0o644, 0o600), (0o660, 0o660)] {
        for file in &files {
            fs::set_permissions(file, Permissions::from_mode(before)).unwrap();
        }
        assert_eq!(modes_while_serving(), [after; 4]);
    }
    run(&["backup", &copy.location(), "--database", &database.location()]).exited(0);
    assert_eq!(mode(&copy.location()), 0o600);
}

#[test]
fn a_backup_is_not_written_to_a_url() {
    let database = Database::sqlite();
    database.serve(&[]).stop();
    for url in ["postgres://me:hunter2@db/x", "host=db password=hunter2", "mysql://me:hunter2@db"] {
        let complaint = run(&["backup", url, "--database", &database.location()]).exited(2).stderr;
        assert_has(&complaint, "copy-database");
        assert!(!complaint.contains("hunter2"));
    }
    let complaint = run(&["backup", "copy.db", "postgres://me:hunter2@db/x"]).exited(2).stderr;
    assert_has(&complaint, "unexpected argument");
    assert!(!complaint.contains("hunter2"));
}

fn game_at_turn_1(server: &Server) -> Game {
    let game = server.create(json!({"map": "corridor"}));
    game.play("right");
    game
}

fn assert_stops_acknowledging(server: &Server, game: &Game) {
    eventually("it is noticed", || server.get("/readyz").status == 503);
    game.post("moves", "right").refused(503, "unavailable");
    server.post("/v1/sessions", "").refused(503, "unavailable");
    server.post("/v1/players", json!({"name": "late"})).refused(503, "unavailable");
    eventually("it is logged", || server.log().contains("removed or replaced"));
}

#[test]
fn a_removed_database_acknowledges_nothing() {
    let database = Database::sqlite();
    let server = database.serve(&[]);
    let game = game_at_turn_1(&server);
    fs::remove_file(database.location()).unwrap();
    assert_stops_acknowledging(&server, &game);
}

#[test]
fn a_removed_log_loses_nothing_once_noticed() {
    let database = Database::sqlite();
    let server = database.serve(&[]);
    let game = game_at_turn_1(&server);
    fs::remove_file(database.location() + "-wal").unwrap();
    assert_stops_acknowledging(&server, &game);
    drop(server);
    assert_eq!(game.via(&database.serve(&[])).state()["turn"], 1);
}

#[test]
fn a_database_that_is_put_back_is_served_again() {
    let (database, elsewhere) = (Database::sqlite(), Database::sqlite());
    let server = database.serve(&[]);
    let game = game_at_turn_1(&server);
    fs::rename(database.location(), elsewhere.location()).unwrap();
    assert_stops_acknowledging(&server, &game);
    fs::rename(elsewhere.location(), database.location()).unwrap();
    assert_eq!(game.play("right")["turn"], 2);
    drop(server);
    assert_eq!(game.via(&database.serve(&[])).state()["turn"], 2);
}

#[test]
fn swapping_the_database_damages_neither_file() {
    let [database, other, kept] = [(); 3].map(|()| Database::sqlite());
    let (server, other_server) = (database.serve(&[]), other.serve(&[]));
    let (game, other_game) = (game_at_turn_1(&server), game_at_turn_1(&other_server));
    other_server.stop();
    fs::hard_link(database.location(), kept.location()).unwrap();
    fs::rename(other.location(), database.location()).unwrap();
    assert_stops_acknowledging(&server, &game);
    drop(server);
    assert_eq!(other_game.via(&database.serve(&[])).state()["turn"], 1);
    assert_eq!(game.via(&kept.serve(&[])).state()["turn"], 1);
}

/// The overload benchmark does this with 390 games.
#[test]
fn deleted_and_expired_games_give_their_room_back() {
    let (database, clock) = (Database::sqlite(), Clock::new());
    let server = clock.serve(&database, &["--retention", "1h"]);
    let mut sizes = Vec::new();
    for round in 0..8 {
        let game = server.create("2 3 9 200000\nT.C\n...");
        for _ in 0..4 {
            game.play("RDLU".repeat(2500));
        }
        match round % 2 {
            0 => assert_eq!(server.send("DELETE", &game.path).status, 204),
            _ => clock.advance("2h"),
        }
        eventually("it is gone", || database.number("SELECT count(*) FROM sessions") == 0);
        assert_eq!(database.number("SELECT count(*) FROM journal"), 0);
        sizes.push(database.number("PRAGMA page_count"));
    }
    assert_eq!(sizes[1], sizes[7], "{sizes:?}");
}
