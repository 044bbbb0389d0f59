//! What only `labyrinth mcp` has: flags that fix the maze, a scorecard of its own, and records.

use std::fs::{self, File};
use std::net::TcpListener;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Mcp, Ran, Server, assert_has, handshake, labyrinth, rpc, run};

/// Runs a test in process, and then on a server.
fn both_ways(test: impl Fn(&[&str])) {
    test(&[]);
    let server = Server::in_memory(&["--access-key", "sesame"]);
    test(&["--server", &server.url, "--key", "sesame"]);
}

#[test]
fn the_scorecard_counts_every_game_of_the_process() {
    both_ways(|place| {
        let mut mcp = Mcp::stdio(&[place, &["--map", "corridor"]].concat());
        assert_eq!(mcp.call("scorecard", json!({})).json["played"], 0);
        for (mode, moves) in [("escape", "R7 L7"), ("coverage", "R L R7"), ("escape", "R")] {
            let game = mcp.start(json!({"mode": mode}));
            mcp.play(&game, moves);
        }
        let card = mcp.call("scorecard", json!({}));
        let efficiency = 100.0 * (1.0 + 7.0 / 9.0 + 0.0) / 3.0;
        assert!((card.json["efficiency"].as_f64().unwrap() - efficiency).abs() < 1e-9);
        assert_has(&card.text, "Played 3 games, won 2. Efficiency: 59.3");
        assert_has(&card.text, "Game 2: won (covered), 9 moves.\nGame 3: playing, 1 move.");
    });
}

#[test]
fn flags_fix_the_maze_and_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("maze.txt");
    fs::write(&file, "1 3 2\nT.C").unwrap();
    both_ways(|place| {
        let flags = ["--map", file.to_str().unwrap(), "--mode", "escape", "--fuel", "9"];
        let mut mcp = Mcp::stdio(&[place, &flags].concat());
        assert_eq!(mcp.tools()[0]["inputSchema"]["properties"], json!({}));
        let other = mcp.refused("start_game", json!({"map": "hall"}), "invalid_request");
        assert_has(&other, "call it with no arguments");
        let first = mcp.call("start_game", json!({}));
        assert_has(&first.text, "Fuel left: 9.");
        assert_has(&first.text, "0 @ . C");
        assert_eq!(first.json["watch_url"].is_null(), place.is_empty());
    });
}

#[test]
fn only_a_seed_makes_every_generated_maze_the_same() {
    let pictures = |seed: &[&str]| {
        let mut mcp = Mcp::stdio(&[&["--rows", "15", "--scan-radius", "10"], seed].concat());
        [(); 2].map(|()| mcp.call("start_game", json!({})).json["observation"].take())
    };
    let ([first, second], [third, fourth]) = (pictures(&["--seed", "1"]), pictures(&[]));
    assert_eq!(first, second);
    assert_ne!(third, fourth);
}

#[test]
fn records_outlive_a_kill_and_later_runs() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games");
    both_ways(|place| {
        let mut mcp = Mcp::stdio(&[place, &["--record", games.to_str().unwrap()]].concat());
        let game = mcp.start(json!({"map": "corridor"}));
        mcp.call("move", json!({"game": game, "moves": "R7 L7", "note": "there and back"}));
    });
    let files = fs::read_dir(games).unwrap().map(|entry| entry.unwrap().path());
    let (records, pages): (Vec<_>, Vec<_>) =
        files.partition(|it| it.extension().unwrap() == "json");
    assert_eq!((records.len(), pages.len()), (2, 2));
    for file in records {
        let record: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        assert_eq!(json!([record["status"], record["map"]]), json!(["won", "corridor"]));
        assert_eq!(record["notes"], json!([{"turn": 0, "text": "there and back"}]));
    }
}

#[test]
fn stdout_holds_nothing_but_the_protocol_and_nothing_is_stored() {
    let (input, folder) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
    let start = rpc("tools/call", json!({"name": "start_game"}));
    fs::write(&input, format!("{}\nnot json\n{start}\n", handshake("2025-06-18"))).unwrap();
    let mut command = labyrinth();
    command.arg("mcp").current_dir(&folder).stdin(File::open(&input).unwrap());
    let stdout = Ran::of(&mut command).exited(0).stdout;
    let replies: Vec<Value> = stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert!(replies.iter().all(|reply| reply["jsonrpc"] == "2.0"));
    assert_eq!(replies.last().unwrap()["result"]["structuredContent"]["status"], "playing");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    assert_eq!(run(&["mcp"]).exited(0).stdout, "");
}

#[test]
fn wrong_flags_stop_it_before_the_protocol_starts() {
    for (flags, cause) in [
        (&["--map", "nowhere"][..], "neither a file nor a bundled map"),
        (&["--map", "-"], "stdin"),
        (&["--map", "corridor", "--fuel", "3"], "cannot be won"),
        (&["--max-moves", "0"], "--max-moves"),
        (&["--contest", "exam"], "--server"),
        (&["--contest", "exam", "--seed", "1"], "cannot be used with"),
        (&["--contest", "exam", "--fuel", "9"], "cannot be used with"),
        (&["--record", "/dev/null/games"], "/dev/null/games"),
    ] {
        let ran = run(&[&["mcp"], flags].concat()).exited(2);
        assert_has(&ran.stderr, cause);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn a_server_that_hangs_up_is_a_tool_error() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || listener.incoming().for_each(drop));
    let error = Mcp::stdio(&["--server", &url]).refused("start_game", json!({}), "unavailable");
    assert_has(&error, "cannot reach the server");
}
