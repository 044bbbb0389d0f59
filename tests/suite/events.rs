//! Event streams.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::raw::{allow_many_files, request, send_from, status};
use crate::support::{Database, Game, Server, eventually};

on_both_stores!(a_stream_carries_every_move_and_closes_at_the_end, a_deleted_game_ends_its_stream);

fn events(game: &Game) -> impl Iterator<Item = Value> + use<> {
    let response =
        game.api.agent.get(format!("{}{}/events", game.api.url, game.watch)).call().unwrap();
    assert_eq!(response.headers()["content-type"], "text/event-stream");
    let lines = BufReader::new(response.into_body().into_reader()).lines().map(Result::unwrap);
    lines.filter_map(|line| Some(serde_json::from_str(line.strip_prefix("data: ")?).unwrap()))
}

fn all_played(events: &[Value]) -> Value {
    events.iter().flat_map(|event| event["played"].as_array().unwrap().clone()).collect()
}

fn a_stream_carries_every_move_and_closes_at_the_end(database: &Database) {
    let servers = database.replicas(&[]);
    let game = servers[0].create(json!({"map": "loops"}));
    let watched = game.via(servers.last().unwrap());
    let mut stream = events(&watched);
    assert_eq!(stream.next().unwrap()["played"], json!([]));
    game.play(json!({"direction": "up", "note": "why not"}));
    let mut seen = vec![stream.next().unwrap()];
    assert_eq!(seen[0]["notes"], json!([{"turn": 0, "text": "why not"}]));
    assert_eq!(seen[0]["played"], json!(["UP"]));

    let mut states = vec![game.first.clone(), game.state()];
    while states.last().unwrap()["status"] == "playing" {
        states.push(game.post("autopilot", json!({"steps": 1})).expect(200));
    }
    seen.extend(stream);
    assert_eq!(all_played(&seen), game.record()["directions"]);
    for event in &seen {
        assert_eq!(event["view"], states[event["turn"].as_u64().unwrap() as usize]["view"]);
        assert!(!event.to_string().contains(game.id()));
    }
    assert_eq!(events(&watched).map(|event| event["status"].clone()).collect::<Vec<_>>(), ["won"]);
}

fn a_deleted_game_ends_its_stream(database: &Database) {
    let servers = database.replicas(&[]);
    let game = servers[0].create("");
    let stream = events(&game.via(servers.last().unwrap()));
    assert_eq!(game.api.send("DELETE", &game.path).status, 204);
    assert_eq!(stream.count(), 1);
}

/// A game, and a stream of it that is behind by far more than the sockets' buffers hold.
fn stalled_spectator(server: &Server) -> (Game, impl Iterator<Item = Value> + use<>) {
    let row = ".".repeat(256);
    let game = server.create(format!("T{}C\n{}", &row[2..], format!("{row}\n").repeat(255)));
    let stream = events(&game);
    (0..400).for_each(|_| drop(game.post("moves?view=scan", "right left").expect(200)));
    (game, stream)
}

#[test]
fn a_spectator_who_does_not_read_holds_nobody_up_and_still_gets_the_end() {
    let server = Server::in_memory(&[]);
    let (game, stream) = stalled_spectator(&server);
    game.play("up");
    let seen: Vec<Value> = stream.collect();
    assert_eq!(all_played(&seen), game.record()["directions"]);
    assert_eq!(seen.last().unwrap()["reason"], "hit_wall");
}

#[test]
fn shutdown_closes_open_streams() {
    let server = Server::in_memory(&[]);
    let _stalled = stalled_spectator(&server);
    let stream = events(&server.create(""));
    assert!(!server.stop().contains("cutting off"));
    assert_eq!(stream.count(), 1);
}

#[test]
fn streams_are_bounded() {
    allow_many_files();
    let server = Server::in_memory(&["--trusted-proxy", "127.0.0.1"]);
    let game = server.create("");
    let open = || {
        let mut stream = TcpStream::connect(server.address()).unwrap();
        write!(stream, "GET {}/events HTTP/1.1\r\nhost: test\r\n\r\n", game.watch).unwrap();
        let mut status = String::new();
        BufReader::new(&stream).read_line(&mut status).unwrap();
        status.contains("200").then_some(stream)
    };
    let streams: Vec<_> = std::iter::from_fn(open).take(2000).collect();
    assert_eq!(streams.len(), 1024);
    let elsewhere =
        request("GET", &format!("{}/events", game.watch), "x-forwarded-for: 203.0.113.1\r\n", "");
    assert_eq!(status(&send_from(&server, 1, &elsewhere)), 200);
    drop(streams);
    eventually("a seat is free again", || open().is_some());
}
