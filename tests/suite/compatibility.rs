//! Databases of each released format, which every later release must open and serve.

use std::fs;

use serde_json::{Value, json};

use crate::support::Database;

on_both_stores!(a_version_1_database_is_served_whole);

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

fn a_version_1_database_is_served_whole(database: &Database) {
    let store = if matches!(database, Database::Sqlite(_)) { "sqlite" } else { "postgres" };
    let read = |ending| fs::read_to_string(format!("tests/fixtures/v1/{store}.{ending}")).unwrap();
    database.execute(&read("sql"));
    let fixture: Value = serde_json::from_str(&read("json")).unwrap();

    // The second round reads what the first one's clean stop wrote.
    for _ in 0..2 {
        let server = database.serve(&["--retention", "never"]);
        for (path, reply) in fixture["replies"].as_object().unwrap() {
            assert_includes(&server.get(path).expect(200), reply);
        }
        server.stop();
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
