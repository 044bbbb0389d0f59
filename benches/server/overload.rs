//! One address overloads the server in each way it can, while a client at another plays.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::net::TcpStream;
use std::thread::{self, sleep};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::raw::{allow_many_files, hear, request, send_from, status};
use crate::support::{Database, Game, Server};
use crate::{process_figure, time, wrk};

const MAX_MEBIBYTES: u64 = 400;
const MAX_GAME_TIME: Duration = Duration::from_secs(1);
const FLAGS: &[&str] = &["--create-rate", "0"];

/// Sets up its games, and returns the requests of the overload, one for each connection.
type Overload = fn(&Server) -> Vec<String>;

const OVERLOADS: [(&str, Overload); 10] = [
    ("1,000 unread records of 190,000 moves", |server| vec![record(server, ""); 1000]),
    ("the same, with gzip", |server| vec![record(server, "accept-encoding: gzip\r\n"); 1000]),
    ("900 hints on 256×256", |server| {
        to_large_games(server, 900, |game| post(&game.path, "hint"))
    }),
    ("900 autopilot runs on 256×256", |server| {
        let run = |game: &Game| {
            request("POST", &format!("{}/autopilot", game.path), "", r#"{"steps": 1000}"#)
        };
        to_large_games(server, 900, run)
    }),
    ("2,000 new 256×256 games", |_| {
        vec![request("POST", "/v1/sessions", "", &large().to_string()); 2000]
    }),
    ("1,500 unread streams of 256×256 games", |server| {
        to_large_games(server, 1500, |game| {
            request("GET", &format!("{}/events", game.watch), "", "")
        })
    }),
    ("8,000 games, with ten requests waiting for each", |server| {
        let moves =
            |game: &Game| request("POST", &format!("{}/moves", game.path), "", "RL").repeat(10);
        wrk::halls(server, 8000).iter().map(moves).collect()
    }),
    ("12,000 connections", |_| vec![request("GET", "/healthz", "", ""); 12_000]),
    ("8,000 headers of 60 KB", |_| {
        vec![request("GET", "/healthz", &format!("cookie: {}\r\n", "x".repeat(60_000)), ""); 8000]
    }),
    ("5,000 wrong keys", |_| {
        let key = |guess| format!("authorization: Bearer lab_{guess:064x}\r\n");
        (0..5000)
            .map(|guess| request("POST", "/v1/sessions", &key(guess), r#"{"ranked": true}"#))
            .collect()
    }),
];

pub fn measure() {
    allow_many_files();
    let mut are_met = Vec::new();
    for (name, prepare) in OVERLOADS {
        let database = Database::sqlite();
        let requests = prepare(&database.serve(FLAGS));
        // After a restart, so that the games must be loaded and the peak is the overload's own.
        let server = database.serve(FLAGS);
        let (statuses, slowest) = beside_a_player(&server, || send_all(&server, &requests));
        let peak = peak_mebibytes(&server);
        println!(
            "{name}: {peak} MiB; another address's game took at most {slowest:.0?}; replies {statuses:?}"
        );
        assert!(!server.log().contains("database is unavailable"));
        are_met.push(peak < MAX_MEBIBYTES && slowest < MAX_GAME_TIME);
    }
    are_met.extend([indented_map() < 100, deleted_games() < 30]);
    assert!(
        cfg!(debug_assertions) || !are_met.contains(&false),
        "a target was missed: {are_met:?}"
    );
}

fn large() -> Value {
    json!({"rows": 256, "cols": 256})
}

fn post(path: &str, action: &str) -> String {
    request("POST", &format!("{path}/{action}"), "", "")
}

fn to_large_games(
    server: &Server,
    count: usize,
    request: impl Fn(&Game) -> String + Sync,
) -> Vec<String> {
    wrk::many(count, || request(&server.create(large())))
}

fn long_game(server: &Server) -> Game {
    let game = server.create(wrk::hall());
    (0..19).for_each(|_| drop(game.play("RL".repeat(5000))));
    game
}

fn record(server: &Server, headers: &str) -> String {
    request("GET", &format!("{}/replay", long_game(server).path), headers, "")
}

/// Holds every connection open, and counts the replies by status. 0 stands for none.
fn send_all(server: &Server, requests: &[String]) -> BTreeMap<u16, usize> {
    let send = |request: &String| {
        let mut stream = send_from(server, 1, "");
        let _ = stream.write_all(request.as_bytes());
        stream
    };
    let streams: Vec<TcpStream> = requests.iter().map(send).collect();
    let mut counts = BTreeMap::new();
    for stream in &streams {
        let has_reply = stream.peek(&mut [0]).is_ok_and(|length| length > 0);
        *counts.entry(if has_reply { status(stream) } else { 0 }).or_default() += 1;
    }
    sleep(Duration::from_secs(1));
    counts
}

/// Also returns the longest that a game from another address took meanwhile.
fn beside_a_player<T: Send>(server: &Server, overload: impl FnOnce() -> T + Send) -> (T, Duration) {
    thread::scope(|scope| {
        let overload = scope.spawn(overload);
        let mut slowest = Duration::ZERO;
        while !overload.is_finished() {
            slowest = slowest.max(time(|| play_from_elsewhere(server)));
            sleep(Duration::from_millis(20));
        }
        (overload.join().unwrap(), slowest)
    })
}

/// Starts a game, ends it and reads its record.
fn play_from_elsewhere(server: &Server) {
    let call = |method, path: &str| -> Value {
        let reply = hear(send_from(server, 2, &request(method, path, "connection: close\r\n", "")));
        assert!(reply.starts_with("HTTP/1.1 20"), "{reply}");
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
    };
    let path = server.game(call("POST", "/v1/sessions")).path;
    call("POST", &format!("{path}/resign"));
    assert_eq!(call("GET", &format!("{path}/replay"))["reason"], "resigned");
}

fn peak_mebibytes(server: &Server) -> u64 {
    process_figure(server, "status", "VmHWM:") >> 10
}

fn indented_map() -> u64 {
    let server = Server::in_memory(FLAGS);
    let map = format!("256 2 5\n{}TC\n{}", " ".repeat(150_000), "\n".repeat(255));
    let status = server.post("/v1/sessions", map).status;
    let peak = peak_mebibytes(&server);
    println!("a map indented by 150,000 spaces: {peak} MiB; reply {status}");
    peak
}

fn deleted_games() -> u64 {
    let database = Database::sqlite();
    let server = database.serve(FLAGS);
    for _ in 0..390 {
        assert_eq!(server.send("DELETE", &long_game(&server).path).status, 204);
    }
    let size = |suffix| fs::metadata(database.location() + suffix).map_or(0, |file| file.len());
    let mebibytes = (size("") + size("-wal")) >> 20;
    println!(
        "390 games of 190,000 moves, each deleted: {mebibytes} MiB on disk, with the write-ahead log"
    );
    mebibytes
}
