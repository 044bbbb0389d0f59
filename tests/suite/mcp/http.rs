//! What `/mcp` shares with the API, and what it must not.

use serde_json::json;

use crate::support::{Database, Server, assert_has, handshake, rpc};

on_both_stores!(calls_that_alternate_between_replicas_play_one_game);

fn calls_that_alternate_between_replicas_play_one_game(database: &Database) {
    let servers = database.replicas(&[]);
    let mut replicas = [&servers[0], servers.last().unwrap()].map(|server| server.mcp(""));
    let game = replicas[0].start(json!({"map": "corridor"}));
    for (turn, moves) in "RRRRRRRLLLLLLL".chars().enumerate() {
        let call =
            json!({"game": game, "moves": moves, "turn": turn, "note": format!("note {turn}")});
        assert_eq!(replicas[turn % 2].call("move", call.clone()).json["played"], 1);
        assert_eq!(replicas[1 - turn % 2].call("move", call).json["played"], 0);
    }
    let end = replicas[0].call("look", json!({"game": game})).json;
    assert_eq!(json!([end["status"], end["turn"], end["note"]]), json!(["won", 14, "note 13"]));
}

#[test]
fn the_watch_link_leads_to_the_game_and_its_notes() {
    let server = Server::in_memory(&[]);
    let mut mcp = server.mcp("");
    let first = mcp.call("start_game", json!({"map": "corridor"}));
    mcp.call("move", json!({"game": first.json["game"], "moves": "R", "note": "<b>east</b>"}));

    let link = first.json["watch_url"].as_str().unwrap();
    assert_has(&first.text, link);
    let record = server.get(&format!("/v1{}/replay", link.strip_prefix(&server.url).unwrap()));
    assert_eq!(record.expect(200)["notes"], json!([{"turn": 0, "text": "<b>east</b>"}]));
}

#[test]
fn every_old_revision_is_answered_under_any_host_name_with_no_session() {
    let server = Server::in_memory(&[]);
    for revision in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"] {
        let reply = server.with("host", "maze.example").post_rpc("/mcp", &handshake(revision));
        assert_eq!(reply.header("mcp-session-id"), "");
        assert_eq!(reply.expect(200)["result"]["protocolVersion"], revision);
    }
    assert_eq!(server.get("/mcp").status, 405);
}

#[test]
fn only_the_servers_own_origin_is_let_in() {
    let (server, list) = (Server::in_memory(&[]), rpc("tools/list", json!({})));
    server.with("origin", &server.url).post_rpc("/mcp", &list).expect(200);
    let proxied = server.with("host", "maze.example");
    proxied.with("origin", "https://maze.example").post_rpc("/mcp", &list).expect(200);

    for origin in
        ["https://other.example", "null", "http://maze.example:81", "http://maze.example.test"]
    {
        let page = proxied.with("origin", origin);
        let preflight = page.with("access-control-request-method", "POST").send("OPTIONS", "/mcp");
        for reply in [page.post_rpc("/mcp", &list), preflight] {
            reply.refused(403, "forbidden");
            assert_eq!(reply.header("access-control-allow-origin"), "");
        }
    }
}

#[test]
fn the_keys_and_limits_are_those_of_the_api() {
    let server = Server::in_memory(&["--access-key", "sesame", "--create-rate", "2"]);
    assert_has(&server.mcp("").refused("start_game", json!({}), "unauthorized"), "key");

    let guest = server.bearing("sesame");
    guest.create("");
    let game = guest.mcp("").start(json!({}));
    assert_has(&guest.mcp("").refused("start_game", json!({}), "rate_limited"), "try again in");
    server.mcp("").play(&game, "U");

    let huge = rpc("tools/list", json!({"cursor": "c".repeat(512 << 10)}));
    server.post_rpc("/mcp", &huge).refused(413, "too_large");
    let log = server.stop();
    assert_has(&log, r#""route":"/mcp""#);
    assert!(!log.contains(&game) && !log.contains("sesame"));
}

#[test]
fn a_message_may_have_long_strings_but_not_endless_values() {
    let server = Server::in_memory(&[]);
    let mut mcp = server.mcp("");
    let game = mcp.start(json!({"map": "corridor"}));
    let call = json!({"game": game, "note": "\",".repeat(2000), "moves": "R,L,".repeat(5000)});
    assert_eq!(mcp.call("move", call).json["reason"], "out_of_fuel");

    let padded = rpc("tools/list", json!({"_meta": {"padding": vec![0; 2000]}}));
    assert_has(&server.post_rpc("/mcp", &padded).refused(413, "too_large"), "JSON values");
}

#[test]
fn a_wrong_setting_is_refused_by_name() {
    let (server, hello) = (Server::in_memory(&[]), handshake("2025-11-25"));
    for (query, cure) in [
        ("view=full", "map, scan"),
        ("walls=soft", "lose, block"),
        ("max_moves=0", "from 1 to 10000"),
        ("hints=on", "max_moves"),
    ] {
        let reply = server.post_rpc(&format!("/mcp?{query}"), &hello);
        assert_has(&reply.refused(422, "invalid_request"), cure);
    }
}
