//! A client with no key stores all that it can under `--max-storage 200MB`, while a contest is played.
//!
//! The client also keeps reading the standings, because reads make SQLite's write-ahead log grow.

use std::thread::{self, sleep};
use std::time::Duration;
use std::{fs, iter};

use serde_json::{Value, json};

use crate::support::{Api, Database, Game, eventually};
use crate::{contests, wrk};

const FLAGS: [&str; 6] =
    ["--max-storage", "200MB", "--create-rate", "0", "--admin-key", "host-key"];
const MAX_BYTES: u64 = 300_000_000;
const WRITERS: usize = 500;
const CONTEST_GAMES: usize = 20;

/// The request for a game, and the requests for moves that fill it.
type Filler = fn() -> (Value, Vec<String>);

const FILLERS: [(&str, Filler); 3] = [
    ("the longest notes", || {
        let noted = json!({"directions": ["RIGHT", "LEFT"], "note": "🧱".repeat(4000)});
        (wrk::hall(), vec![noted.to_string(); 16])
    }),
    ("the longest games", || (wrk::hall(), vec![longest_batch(); 19])),
    ("the largest mazes", || (json!({"generator": "rooms", "rows": 256, "cols": 256}), Vec::new())),
];

fn longest_batch() -> String {
    "RL".repeat(5000)
}

pub fn measure() {
    let peaks = FILLERS.map(|(name, filler)| {
        let (server, database) = contests::filled(Database::sqlite(), 1000, CONTEST_GAMES);
        server.stop();
        let server = database.serve(&FLAGS);
        let api: &Api = &server;
        let fill_up = || peak_bytes(&database, || fill_beside_a_contest(api, filler));
        let standings = "/v1/contests/cup/standings?limit=1000";
        let ((games, peak), _) = wrk::beside_reads(&server, standings, None, fill_up);
        println!("{name}: {} games, and at most {} MB of files", games.len(), peak / 1_000_000);
        for game in games.iter().step_by(2) {
            assert_eq!(server.send("DELETE", &game.path).status, 204);
        }
        eventually("new games are accepted", || server.post("/v1/sessions", "").status == 201);
        peak
    });
    assert!(peaks.iter().all(|&peak| peak < MAX_BYTES), "a target was missed");
}

/// Half of the contest is played while the database fills, and half once it is full.
fn fill_beside_a_contest(server: &Api, filler: Filler) -> Vec<Game> {
    let player = server.bearing(&server.bearing("host-key").enrol("meanwhile"));
    let play_half = || {
        for _ in 0..CONTEST_GAMES / 2 {
            let game = player.create(json!({"contest": "cup"}));
            assert_eq!(
                game.play(json!({"directions": ["RIGHT", "LEFT"], "note": "!"}))["status"],
                "won"
            );
        }
    };
    let games = thread::scope(|scope| {
        let writer = || scope.spawn(|| fill(&Api::new(&server.url), filler));
        let writers: Vec<_> = iter::repeat_with(writer).take(WRITERS).collect();
        play_half();
        writers.into_iter().flat_map(|writer| writer.join().unwrap()).collect()
    });
    play_half();
    games
}

/// Fills games until no new one is accepted, and then moves without notes until that is refused too.
fn fill(api: &Api, filler: Filler) -> Vec<Game> {
    let (setup, moves) = filler();
    let mut games = vec![api.create(wrk::hall())];
    loop {
        let reply = api.post("/v1/sessions", &setup);
        if reply.json["kind"] == "storage_full" {
            break;
        } else if reply.status == 201 {
            let game = api.game(reply.json);
            let _ = moves.iter().find(|body| game.post("moves", body).status != 200);
            games.push(game);
        }
    }
    while games[0].post("moves", longest_batch()).status == 200 {}
    games
}

/// Also returns the most that the database's files took together meanwhile.
fn peak_bytes<T: Send>(database: &Database, work: impl FnOnce() -> T + Send) -> (T, u64) {
    let size = |suffix| fs::metadata(database.location() + suffix).map_or(0, |file| file.len());
    thread::scope(|scope| {
        let (work, mut peak) = (scope.spawn(work), 0);
        while !work.is_finished() {
            peak = peak.max(["", "-wal", "-shm"].map(size).iter().sum());
            sleep(Duration::from_millis(5));
        }
        (work.join().unwrap(), peak)
    })
}
