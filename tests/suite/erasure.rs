//! What was removed from a SQLite database must not stay readable in its files.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::stand_in_judge::StandInJudge;
use crate::support::{Api, Clock, Database, JUDGE_KEY, eventually, run};

const FLAGS: [&str; 4] = ["--admin-key", "host-key", "--judge-key", JUDGE_KEY];

/// Whether the text is anywhere in the database's folder.
fn is_on_disk(database: &Database, text: &str) -> bool {
    let location = database.location();
    fs::read_dir(Path::new(&location).parent().unwrap()).unwrap().any(|file| {
        String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap()).contains(text)
    })
}

/// Every detail of the player holds `mark`.
fn add_player(host: &Api, mark: &str, number: u32) {
    let name = format!("{mark}{number}");
    let player = json!({
        "name": name,
        "full_name": format!("Student {name}"),
        "email": format!("{name}@example.org"),
        "student_id": name,
    });
    host.post("/v1/players", player).expect(201);
}

#[test]
fn removed_players_are_erased_at_the_next_clean_stop() {
    let database = Database::sqlite();
    let server = database.serve(&FLAGS);
    let (host, game) = (server.bearing("host-key"), server.create(json!({"map": "corridor"})));
    game.play("right");
    // Side by side, so that both kinds share pages, and are moved when those split.
    for number in 0..60 {
        add_player(&host, "leaver", number);
        add_player(&host, "stayer", number);
    }
    for number in 0..60 {
        assert_eq!(host.send("DELETE", &format!("/v1/players/leaver{number}")).status, 204);
    }
    drop(server);
    assert!(is_on_disk(&database, "leaver"), "a kill erases nothing");

    database.serve(&FLAGS).stop();
    assert!(!is_on_disk(&database, "leaver"));
    let server = database.serve(&FLAGS);
    assert_eq!(server.bearing("host-key").get("/v1/players").expect(200)["total"], 60);
    assert_eq!(game.via(&server).state()["turn"], 1);
    assert!(!server.stop().contains("rewriting"), "nothing more was removed");
}

#[test]
fn a_replaced_detail_is_erased() {
    let database = Database::sqlite();
    for field in ["full_name", "email", "student_id"] {
        let (server, old) =
            (database.serve(&FLAGS), format!("mistyped{}@example.org", "-".repeat(150)));
        let host = server.bearing("host-key");
        host.post("/v1/players", json!({"name": field, field: old})).expect(201);
        add_player(&host, field, 2);
        host.patch(&format!("/v1/players/{field}"), json!({field: null})).expect(200);
        assert!(server.stop().contains("rewriting"));
        assert!(!is_on_disk(&database, "mistyped"), "{field}");
    }
}

#[test]
fn a_removed_submission_is_erased() {
    let database = Database::sqlite();
    let server = database.serve(&FLAGS);
    let host = server.bearing("host-key");
    StandInJudge::register(&server);
    host.post("/v1/contests", json!({"name": "cup", "games": 1, "entry": "code"})).expect(201);
    let program = json!({"language": "python", "source": "# my own work\n".repeat(1000)});
    let player = server.bearing(&host.enrol("ada"));
    let id = &player.post("/v1/contests/cup/submissions", program).expect(202)["id"];
    assert!(is_on_disk(&database, "my own work"));
    assert_eq!(host.send("DELETE", &format!("/v1/contests/cup/submissions/{id}")).status, 204);
    server.stop();
    assert!(!is_on_disk(&database, "my own work"));
}

#[test]
fn an_expired_run_is_erased() {
    let (database, clock) = (Database::sqlite(), Clock::new());
    let server = clock.serve(&database, &FLAGS);
    StandInJudge::register(&server);
    let run =
        json!({"language": "python", "source": "# my own work\n".repeat(1000), "games": [{}]});
    server.bearing("host-key").post("/v1/runs", run).expect(202);
    assert!(is_on_disk(&database, "my own work"));
    clock.advance("2h");
    eventually("the run is gone", || database.number("SELECT count(*) FROM runs") == 0);
    drop(server);
    assert!(!is_on_disk(&database, "my own work"));
}

#[test]
fn a_player_removed_with_no_server_running_is_erased_at_once() {
    let database = Database::sqlite();
    let server = database.serve(&FLAGS);
    add_player(&server.bearing("host-key"), "leaver", 1);
    server.stop();
    assert!(is_on_disk(&database, "leaver"));
    run(&["players", "remove", "leaver1", "--database", &database.location()]).exited(0);
    assert!(!is_on_disk(&database, "leaver"));
}

#[test]
fn notes_that_a_killed_server_left_in_its_journal_are_erased() {
    let database = Database::sqlite();
    let server = database.serve(&FLAGS);
    server.bearing("host-key").post("/v1/contests", json!({"name": "cup", "games": 1})).expect(201);
    let player = server.bearing(&server.bearing("host-key").enrol("ada"));
    player
        .create(json!({"contest": "cup"}))
        .play(json!({"direction": "UP", "note": "my own note"}));
    drop(server);
    run(&["players", "remove", "ada", "--force", "--database", &database.location()]).exited(0);
    database.serve(&FLAGS).stop();
    assert!(!is_on_disk(&database, "my own note"));
}

#[test]
fn what_an_earlier_release_removed_is_erased_too() {
    let database = Database::sqlite();
    database.execute(&fs::read_to_string("tests/fixtures/v2/sqlite.sql").unwrap());
    database.execute("PRAGMA foreign_keys = ON; DELETE FROM players WHERE name = 'one'");
    assert!(is_on_disk(&database, "one@example.org"));
    database.serve(&FLAGS).stop();
    assert!(!is_on_disk(&database, "one@example.org") && is_on_disk(&database, "Student Two"));
}
