//! Requests a second, against the bare handler.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::support::{Database, Game};
use crate::wrk::{self, side_by_side};
use crate::{bare, compare, percentile, time};

pub fn moves() {
    single_moves(&Database::sqlite());
}

pub fn others() {
    batches_and_creation(&Database::sqlite());
}

pub fn postgres() {
    single_moves(&Database::postgres());
    batches_and_creation(&Database::postgres());
}

fn single_moves(database: &Database) {
    let server = database.serve(&["--create-rate", "0"]);
    for connections in [64, 1, 1024] {
        // New games each time, as a round may leave a player one step nearer to the wall.
        let games = wrk::halls(&server, wrk::LIVE_GAMES);
        let (bare, requests) = (bare::like(&games[0]), wrk::pacing(&games));
        let [limit, real] = side_by_side(connections, [(&bare, &requests), (&server, &requests)]);
        limit.print(&format!("bare, {connections} connections"), limit);
        real.print(&format!("moves, {connections} connections"), limit);
    }
}

fn batches_and_creation(database: &Database) {
    let server = database.serve(&["--create-rate", "0"]);
    let games = wrk::halls(&server, wrk::LIVE_GAMES);
    let (bare, batches) = (bare::like(&games[0]), wrk::moves(&games, &[&"RIGHT LEFT ".repeat(10)]));
    let loads = [(&*bare, &*batches), (&server, &batches), (&server, "/v1/sessions {}")];
    let [limit, batched, created] = side_by_side(64, loads);
    limit.print("bare, 64 connections", limit);
    batched.print("batches of 20 moves", limit);
    created.print("new generated sessions", limit);
}

/// The time of each of 3,000 moves, with a short rest before each.
pub fn paced_moves(game: &Game) -> Vec<Duration> {
    let step = |direction| {
        thread::sleep(Duration::from_millis(2));
        time(|| drop(game.play(direction)))
    };
    ["RIGHT", "LEFT"].repeat(1500).into_iter().map(step).collect()
}

/// One player's moves while eight others run the autopilot on the largest mazes.
pub fn beside_autopilots() {
    let database = Database::sqlite();
    let server = database.serve(&[]);
    let game = server.create(wrk::hall());
    let alone = paced_moves(&game);
    let is_done = AtomicBool::new(false);
    let crowded = thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    let large = server
                        .create(json!({"generator": "backtracker", "rows": 256, "cols": 256}));
                    large.post("autopilot", "").expect(200);
                }
            });
        }
        let times = paced_moves(&game);
        is_done.store(true, Relaxed);
        times
    });
    for percent in [50, 99, 100] {
        let times = [percentile(alone.clone(), percent), percentile(crowded.clone(), percent)];
        compare(&format!("a move beside eight autopilots, against alone, at {percent}%"), times);
    }
}
