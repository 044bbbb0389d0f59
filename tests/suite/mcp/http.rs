//! What `/mcp` shares with the API, and what it must not.

use serde_json::json;

use crate::support::{Api, Database, Server, assert_has, handshake, raw, rpc};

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
    let server = Server::in_memory(&["--trusted-proxy", "127.0.0.1"]);
    let list = rpc("tools/list", json!({}));
    let proxied = server.with("host", "maze.example");
    for path in ["/mcp", "/mcp/"] {
        server.with("origin", &server.url).post_rpc(path, &list).expect(200);
        proxied.with("origin", "https://maze.example").post_rpc(path, &list).expect(200);

        for origin in
            ["https://other.example", "null", "http://maze.example:81", "http://maze.example.test"]
        {
            let page = proxied.with("origin", origin);
            let preflight =
                page.with("access-control-request-method", "POST").send("OPTIONS", path);
            for reply in [page.post_rpc(path, &list), preflight] {
                reply.refused(403, "forbidden");
                assert_eq!(reply.header("access-control-allow-origin"), "");
            }
        }
    }
}

#[test]
fn a_server_on_loopback_lets_in_only_local_pages() {
    let ask = |server: &Api, host: &str| {
        let page = server.with("host", host).with("origin", &format!("http://{host}"));
        page.post_rpc("/mcp", &rpc("tools/list", json!({})))
    };
    let local = Server::in_memory(&[]);
    for host in ["localhost:8080", "maze.LOCALHOST", "127.0.0.1", "[::1]:8080"] {
        ask(&local, host).expect(200);
    }
    for host in ["maze.example", "localhost.example:8080", "127.0.0.1.example", "notlocalhost"] {
        assert_has(&ask(&local, host).refused(403, "forbidden"), "--trusted-proxy");
    }

    let public = Server::in_memory(&["--listen", "0.0.0.0:0"]);
    ask(&Api::new(&public.url.replace("0.0.0.0", "127.0.0.1")), "maze.example").expect(200);
}

#[test]
fn any_client_that_accepts_json_is_served() {
    let (server, list) = (Server::in_memory(&[]), rpc("tools/list", json!({})).to_string());
    for (accept, status) in [
        ("", 200),
        ("Accept: */*\r\n", 200),
        ("Accept: application/json\r\n", 200),
        ("Accept: text/html, application/*;q=0.5\r\n", 200),
        ("Accept: text/html\r\n", 406),
        ("Accept: application/json;q=0, */*\r\n", 406),
    ] {
        let headers = format!("Content-Type: application/json\r\n{accept}");
        for path in ["/mcp", "/mcp/?view=scan"] {
            let request = raw::request("POST", path, &headers, &list);
            assert_eq!(raw::status(&raw::send_from(&server, 1, &request)), status, "{accept}");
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
