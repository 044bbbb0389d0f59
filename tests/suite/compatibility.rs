//! Databases of each released format, which every later release must open and serve.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::support::stand_in_judge::{StandInJudge, win};
use crate::support::{Clock, Database, JUDGE_KEY, eventually, labyrinth, run};

on_both_stores!(
    a_version_1_database_is_served_whole,
    a_version_1_file_can_be_copied_without_changing_it,
    a_version_2_database_is_served_whole,
    games_that_version_2_stored_can_be_late,
    a_version_3_database_is_served_whole,
);

/// A later release may add fields, and nothing else.
#[track_caller]
fn assert_includes(actual: &Value, expected: &Value) {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().for_each(|(field, value)| assert_includes(&actual[field], value))
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            actual
                .iter()
                .zip(expected)
                .for_each(|(actual, expected)| assert_includes(actual, expected));
        }
        _ => assert_eq!(actual, expected),
    }
}

/// Fills the database as that version left it, and returns what its release answered.
fn load(database: &Database, version: u32) -> Value {
    let store = if matches!(database, Database::Sqlite(_)) { "sqlite" } else { "postgres" };
    let read =
        |ending| fs::read_to_string(format!("tests/fixtures/v{version}/{store}.{ending}")).unwrap();
    database.execute(&read("sql"));
    serde_json::from_str(&read("json")).unwrap()
}

fn assert_answers_as_before(database: &Database, fixture: &Value) {
    let server = database.serve(&["--retention", "never", "--admin-key", "host-key"]);
    for (path, reply) in fixture["replies"].as_object().unwrap() {
        assert_includes(&server.bearing("host-key").get(path).expect(200), reply);
    }
    server.stop();
}

fn a_version_1_database_is_served_whole(database: &Database) {
    assert_served_whole(database, &load(database, 1));
}

fn a_version_2_database_is_served_whole(database: &Database) {
    let fixture = load(database, 2);
    assert_served_whole(database, &fixture);

    let server = database.serve(&[]);
    let live = fixture["live_in_contest"].as_str().unwrap();
    assert_eq!(server.post(&format!("{live}/moves"), "R L2").expect(200)["status"], "won");
    let standings = server.get("/v1/contests/homework/standings?player=two").expect(200);
    assert_eq!(standings["standings"][0]["efficiency"], 40.0);
    let entrant = server.bearing(fixture["entrant_key"].as_str().unwrap());
    assert_eq!(entrant.create(json!({"contest": "homework"})).first["contest"]["attempt"], 3);
    assert_eq!(entrant.create(json!({"contest": "cup"})).first["view"], fixture["next_own_view"]);
}

fn games_that_version_2_stored_can_be_late(database: &Database) {
    load(database, 2);
    database.execute("UPDATE contests SET closes_at = created_at WHERE folded_name = 'homework'");
    let server = database.serve(&["--admin-key", "host-key"]);
    let marks = server.bearing("host-key").get("/v1/contests/homework/results").text;
    assert!(marks.lines().nth(1).unwrap().ends_with(",100.00,true"), "{marks}");
}

fn a_version_3_database_is_served_whole(database: &Database) {
    let fixture = load(database, 3);
    assert_served_whole(database, &fixture);

    let clock = Clock::new();
    let server = clock.serve(database, &["--admin-key", "host-key", "--judge-key", JUDGE_KEY]);
    let read = |name: &str| server.bearing("host-key").get(fixture[name].as_str().unwrap()).json;
    assert_includes(&read("judging"), &json!({"state": "judging", "games_judged": 1}));
    clock.advance("11s");
    eventually("the stored lease has expired", || read("judging")["state"] == "queued");
    let judge = StandInJudge::register(&server);
    judge.play("contest", win);
    judge.judge(win);
    for name in ["judging", "queued"] {
        assert_includes(&read(name), &json!({"state": "judged", "attempt": 1, "wins": 2}));
    }
    let entrant = server.bearing(fixture["entrant_key"].as_str().unwrap());
    let program = json!({"language": "python", "source": "print()"});
    entrant.post("/v1/contests/homework/submissions", program).expect(202);
    judge.judge(win);
    let standings = entrant.get("/v1/contests/homework/standings").expect(200);
    assert_includes(&standings["standings"][0], &json!({"name": "one", "attempt": 2, "wins": 2}));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_upgrade_removes_sessions_that_a_removed_contest_left_behind() {
    let database = Database::postgres();
    load(&database, 2);
    database.execute("DELETE FROM contests WHERE folded_name = 'over'");
    let sessions = || database.number("SELECT count(*) FROM sessions");
    let before = sessions();
    let _server = database.serve(&["--retention", "never"]);
    assert_eq!(sessions(), before - 1);
}

fn a_version_1_file_can_be_copied_without_changing_it(to: &Database) {
    let from = Database::sqlite();
    let fixture = load(&from, 1);
    assert!(from.number("SELECT count(*) FROM journal") > 0);
    let before = fs::read(from.location()).unwrap();
    run(&["copy-database", &from.location(), &to.location()]).exited(0);
    assert!(fs::read(from.location()).unwrap() == before);
    assert_served_whole(to, &fixture);
}

#[test]
fn a_backup_before_the_upgrade_is_of_version_1() {
    let (database, copy) = (Database::sqlite(), Database::sqlite());
    let fixture = load(&database, 1);
    run(&["backup", &copy.location(), "--database", &database.location()]).exited(0);
    assert_eq!([&database, &copy].map(|it| it.number("PRAGMA user_version")), [1, 1]);
    assert_served_whole(&copy, &fixture);
}

/// The migration writes only to the write-ahead log, so a kill leaves some first part of that.
#[test]
fn a_kill_at_any_point_of_sqlites_migration_loses_nothing() {
    let database = Database::sqlite();
    let fixture = load(&database, 1);
    drop(database.serve(&["--retention", "never"]));
    let [file, log] = ["", "-wal"].map(|end| fs::read(database.location() + end).unwrap());
    let mut versions = BTreeSet::new();
    for length in (0..log.len()).step_by(4096).chain([log.len()]) {
        let [killed, inspected] = [(); 2].map(|()| Database::sqlite());
        for database in [&killed, &inspected] {
            fs::write(database.location(), &file).unwrap();
            fs::write(database.location() + "-wal", &log[..length]).unwrap();
        }
        versions.insert(inspected.number("PRAGMA user_version"));
        assert_answers_as_before(&killed, &fixture);
    }
    assert_eq!((versions.len(), versions.first()), (2, Some(&1)));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_kill_during_postgresqls_migration_loses_nothing() {
    let database = Database::postgres();
    let fixture = load(&database, 1);
    let Database::Postgres(cluster) = &database else { unreachable!() };
    // This lock lets the migration do everything but its last step.
    cluster.with_lock("schema_version IN SHARE MODE", || {
        let mut serve = labyrinth();
        serve.args(["serve", "--listen", "127.0.0.1:0", "--database", &cluster.url()]);
        let mut server = serve.spawn().unwrap();
        let waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted";
        eventually("the migration waits", || cluster.number(waiting) == 1);
        server.kill().unwrap();
        server.wait().unwrap();
    });
    assert_eq!(database.number("SELECT version FROM schema_version"), 1);
    assert_served_whole(&database, &fixture);
}

fn assert_served_whole(database: &Database, fixture: &Value) {
    // The second round reads what the first one's clean stop wrote.
    for _ in 0..2 {
        assert_answers_as_before(database, fixture);
    }

    let server = database.serve(&["--retention", "never"]);
    for path in fixture["live"].as_array().unwrap() {
        assert_eq!(
            server.post(&format!("{}/autopilot", path.as_str().unwrap()), "").expect(200)["status"],
            "won"
        );
    }
    let player = server.bearing(fixture["key"].as_str().unwrap());
    let refusal = player.post("/v1/sessions", json!({"ranked": true}));
    refusal.refused(409, "ranked_in_progress");
    server
        .post(&format!("/v1/sessions/{}/resign", refusal.json["id"].as_str().unwrap()), "")
        .expect(200);
    assert_eq!(server.get("/v1/players/veteran").expect(200)["games"], 3);
    player.create(json!({"ranked": true}));
}
