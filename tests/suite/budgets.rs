//! The memory of requests and replies in flight: one address has a share, and the rest are served.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::net::TcpStream;

use serde_json::json;

use crate::support::raw::{allow_many_files, hear, request, send_from, status};
use crate::support::{Api, Server, assert_has, eventually};

/// A server, on which the `Api` is another client than the server's own.
fn server_and_other_client() -> (Server, Api) {
    allow_many_files();
    let server = Server::in_memory(&["--trusted-proxy", "127.0.0.1"]);
    let other = server.with("x-forwarded-for", "203.0.113.1");
    (server, other)
}

/// Asks without reading, until it is refused.
fn ask_until_refused(server: &Server, path: &str) -> Vec<TcpStream> {
    let ask =
        || Some(send_from(server, 1, &request("GET", path, "", ""))).filter(|it| status(it) == 200);
    std::iter::from_fn(ask).take(1000).collect()
}

#[test]
fn unread_records_stop_neither_a_game_nor_another_address() {
    let (server, other) = server_and_other_client();
    let game = server.create(json!({"layout": "1 10 5\nC....T....", "fuel": 200_000}));
    for _ in 0..16 {
        let moves =
            json!({"directions": (["RIGHT", "LEFT"].repeat(2000)), "note": "\u{1}x".repeat(2000)});
        game.play(moves);
    }
    let path = format!("{}/replay", game.path);
    let length = server.get(&path).text.len();

    let unread = ask_until_refused(&server, &path);
    assert_eq!(unread.len(), (64 << 20) * 4 / 5 / length);
    assert_has(&server.get(&path).refused(503, "unavailable"), "waiting to be read");
    assert_eq!(other.get(&path).text.len(), length);
    game.play("right");
    server.create("").record();
    drop(unread);
    eventually("there is room again", || server.get(&path).status == 200);
}

#[test]
fn other_large_replies_share_a_budget() {
    let (server, other) = server_and_other_client();
    let row = ".".repeat(256);
    let game = server.create(format!("T{}C\n{}", &row[2..], format!("{row}\n").repeat(255)));
    // Three at a time, which is more than the sockets take in.
    let states = request("GET", &game.path, "", "").repeat(3);
    let mut unread = Vec::new();
    eventually("the budget is used up", || {
        unread.extend((0..100).map(|_| send_from(&server, 1, &states)));
        server.get(&game.path).status == 503
    });
    assert_eq!(game.via(&other).state(), game.first);
    game.post("moves?view=scan", "right").expect(200);
    assert_eq!(server.get("/docs/swagger-ui-bundle.js").status, 200);
}

#[test]
fn unfinished_bodies_stop_no_other_address() {
    let (server, other) = server_and_other_client();
    let whole = request("POST", "/v1/sessions", "connection: close\r\n", &" ".repeat(512 << 10));
    let send = |text: &str| {
        let mut stream = send_from(&server, 1, "");
        // A refused body may be cut off.
        let _ = stream.write_all(text.as_bytes());
        stream
    };
    let mut unfinished = Vec::new();
    eventually("the budget is used up", || {
        unfinished.extend((0..35).map(|_| send(&whole[..whole.len() - 1])));
        // A short body for `/mcp` counts as what it may take once it is parsed.
        let replies = [hear(send(&whole)), server.post("/mcp", " ".repeat(16 << 10)).text];
        replies.iter().all(|reply| reply.contains("too many large bodies"))
    });
    assert!(unfinished.len() > 100);
    other.create(" ".repeat(512 << 10));
    server.create("{}");
}
