//! What must not get slower as a database, or a game, grows.

use std::cell::Cell;

use labyrinth::autopilot::Strategy;
use serde_json::json;

use crate::support::{Database, Game};
use crate::wrk::{self, side_by_side};
use crate::{compare, process_figure, race, time};

/// Copies of one real session of 120 moves, each under a random id.
fn filled(sessions: usize) -> Database {
    let database = Database::sqlite();
    let server = database.serve(&[]);
    server.create(wrk::hall()).play("RIGHT LEFT ".repeat(60));
    server.stop();
    let columns = "revision, created_at, changed_at, sweep_mark, mode, height, width, alarm, fuel, \
                   scan_radius, start, control_room, floor";
    database.execute(&format!(
        "PRAGMA cache_size = -262144;
         WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < {sessions})
         INSERT INTO sessions (watch_id, {columns}) SELECT randomblob(16), {columns} FROM copies, sessions WHERE id = 1;
         INSERT INTO moves SELECT id, 0, (SELECT directions FROM moves WHERE session = 1) FROM sessions WHERE id > 1;"
    ));
    database
}

pub fn million_sessions() {
    let (small, large) = (filled(2), filled(1_000_000));
    let start = |database: &Database| time(|| drop(database.serve(&[])));
    compare(
        "start-up with a million sessions, against two",
        race(9, || start(&small), || start(&large)),
    );

    let [usual, tenfold] = [&small, &large].map(|database| database.serve(&["--create-rate", "0"]));
    let (few, many) =
        (wrk::pacing(&wrk::halls(&usual, 2000)), wrk::pacing(&wrk::halls(&tenfold, 20_000)));
    let [baseline, measured] = side_by_side(64, [(&usual, &few), (&tenfold, &many)]);
    baseline.print("2,000 live", baseline);
    measured.print("20,000 live, a million stored", baseline);
    drop(tenfold);
    println!("start-up after a kill under that load: {:.2?}", start(&large));
}

pub fn late_moves() {
    const MOVES: usize = 1000;
    for database in [Database::sqlite(), Database::postgres()] {
        let server = database.serve(&[]);
        let [early, late] = [10, 100_000].map(|turn| {
            let game = server.create(wrk::hall());
            (0..10).for_each(|_| drop(game.play("RIGHT LEFT ".repeat((turn / 20).max(1)))));
            game
        });
        let pace = |game: &Game, turn: &Cell<usize>| {
            let direction = ["RIGHT", "LEFT"][turn.replace(turn.get() + 1) % 2];
            time(|| drop(game.play(direction)))
        };
        let (early_turn, late_turn) = (Cell::new(0), Cell::new(0));
        let written = || match database {
            Database::Sqlite(_) => process_figure(&server, "io", "write_bytes:"),
            Database::Postgres(_) => {
                database.number("SELECT (pg_current_wal_lsn() - '0/0')::BIGINT") as u64
            }
        };
        let bytes = |game, turn| {
            let before = written();
            (0..MOVES).for_each(|_| _ = pace(game, turn));
            (written() - before) / MOVES as u64
        };
        let store = if matches!(database, Database::Sqlite(_)) { "SQLite" } else { "PostgreSQL" };
        let (early_bytes, late_bytes) = (bytes(&early, &early_turn), bytes(&late, &late_turn));
        println!(
            "{store}: bytes written by a late move: {late_bytes} against {early_bytes} by an early one"
        );
        let times = race(MOVES, || pace(&early, &early_turn), || pace(&late, &late_turn));
        compare(&format!("{store}: a late move, against an early one"), times);
    }
}

/// A hint before each move on the largest maze. Late is nine tenths of the way to the control room.
pub fn late_hints() {
    let database = Database::sqlite();
    let server = database.serve(&[]);
    for strategy in Strategy::ALL.iter().map(|it| it.name()) {
        let after = |moves: u64| {
            let recipe = json!({"generator": "backtracker", "rows": 256, "cols": 256, "seed": 1});
            let game = server.create(recipe);
            for done in (0..moves).step_by(10_000) {
                let steps = (moves - done).min(10_000);
                game.post("autopilot", json!({"strategy": strategy, "steps": steps}));
            }
            game
        };
        let late_turn = after(200_000).record()["alarm_started_at"].as_u64().unwrap() * 9 / 10;
        let hint = |game: &Game| {
            let mut advice = json!(null);
            let took =
                time(|| advice = game.post("hint", json!({"strategy": strategy})).expect(200));
            game.post("moves?view=scan", json!({"direction": advice["directions"][0]})).expect(200);
            took
        };
        let (early, late) = (after(10), after(late_turn));
        let times = race(300, || hint(&early), || hint(&late));
        compare(&format!("{strategy}: a hint at turn {late_turn}, against an early one"), times);
    }
}
