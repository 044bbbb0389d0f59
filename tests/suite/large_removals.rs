//! Large removals go in small transactions, between which moves can be stored.
//!
//! A trigger makes the last row fail, so what is gone afterwards was removed by an earlier transaction.

use serde_json::json;

use crate::support::{Clock, Database, eventually};

on_both_stores!(old_ranked_games_go_before_their_player, long_games_expire_one_at_a_time);

fn refuse_to_delete(database: &Database, table: &str, condition: &str) {
    let trigger =
        format!("CREATE TRIGGER refuse BEFORE DELETE ON {table} FOR EACH ROW WHEN ({condition})");
    database.execute(&match database {
        Database::Sqlite(_) => format!("{trigger} BEGIN SELECT RAISE(ABORT, 'refused'); END"),
        Database::Postgres(_) => format!(
            "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'refused'; END $$;
             {trigger} EXECUTE FUNCTION refuse()"
        ),
    });
}

fn old_ranked_games_go_before_their_player(database: &Database) {
    let server = database.serve(&["--admin-key", "host-key"]);
    let host = server.bearing("host-key");
    let player = server.bearing(&host.enrol("veteran"));
    player.create(json!({"ranked": true})).post("resign", "").expect(200);
    host.post("/v1/contests", json!({"name": "cup", "games": 1})).expect(201);
    player.create(json!({"contest": "cup"}));
    database.execute(
        "WITH RECURSIVE up (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM up WHERE n < 1700)
         INSERT INTO results SELECT player, n, watch_id, reason, moves, cost, par, finished_at
         FROM up, results;
         UPDATE players SET games = 1700",
    );
    let results = || database.number("SELECT count(*) FROM results");
    host.send("DELETE", "/v1/players/veteran").refused(409, "has_contest_games");
    assert_eq!(results(), 1700);

    refuse_to_delete(database, "results", "old.number = 1700");
    host.send("DELETE", "/v1/players/veteran?force=true").refused(503, "unavailable");
    assert_eq!(results(), 500, "the games that count go together with the player");
}

fn long_games_expire_one_at_a_time(database: &Database) {
    let clock = Clock::new();
    let server = clock.serve(database, &["--retention", "1h"]);
    for _ in 0..3 {
        server.create("");
        clock.advance("1s");
    }
    database.execute("UPDATE sessions SET revision = 200000");
    refuse_to_delete(database, "sessions", "old.id = 3");
    clock.advance("2h");
    eventually("two are gone", || database.number("SELECT count(*) FROM sessions") == 1);
}
