//! Request ids, CORS, compression and content negotiation.

use std::io::{Read, Write};

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::support::{Server, assert_has};

#[test]
fn a_request_id_is_never_the_clients_own() {
    let server = Server::in_memory(&[]);
    let id = |path| server.with("x-request-id", "mine").get(path).header("x-request-id").to_owned();
    let ids = [id("/healthz"), id("/nope")];
    assert!(ids.iter().all(|id| id.len() == 16 && u64::from_str_radix(id, 16).is_ok()), "{ids:?}");
    assert_ne!(ids[0], ids[1]);
}

#[test]
fn only_a_preflight_is_answered_as_one() {
    let server = Server::in_memory(&[]);
    let browser = server.with("origin", "https://bots.example");
    let plain = browser.send("OPTIONS", "/v1/sessions");
    plain.refused(405, "method_not_allowed");
    assert_eq!((plain.header("allow"), plain.header("access-control-allow-origin")), ("POST", "*"));
    assert_eq!(server.get("/healthz").header("access-control-allow-origin"), "");

    for (method, allowed) in [("POST", "GET, POST, DELETE"), ("PATCH", "PATCH")] {
        let asking = browser.with("access-control-request-method", method);
        let reply = asking.send("OPTIONS", "/v1/sessions");
        assert_eq!((reply.status, reply.header("allow")), (204, ""));
        assert_eq!(reply.header("access-control-allow-methods"), allowed);
        assert_eq!(reply.header("access-control-allow-headers"), "authorization, content-type");
        assert_eq!(reply.header("access-control-max-age"), "86400");
        assert_eq!(asking.send("OPTIONS", "/mcp").header("access-control-allow-origin"), "");
    }
}

#[test]
fn pages_assets_and_records_are_compressed_for_who_asks() {
    let server = Server::in_memory(&[]);
    let game = server.create("");
    let records = [&game.path, &game.watch].map(|path| format!("{path}/replay"));
    for path in ["/", "/assets/lib/style.css", "/openapi.yaml", &records[0], &records[1]] {
        let request = server.agent.get(format!("{}{path}", server.url));
        let response = request.header("accept-encoding", "br, gzip").call().unwrap();
        assert_eq!(response.headers()["content-encoding"], "gzip", "{path}");
        let mut text = String::new();
        GzDecoder::new(response.into_body().into_reader()).read_to_string(&mut text).unwrap();
        for refusal in ["br", "gzip;q=0", "identity;q=0"] {
            let plain = server.with("accept-encoding", refusal).get(path);
            assert_eq!((plain.status, plain.header("vary")), (200, "accept-encoding"));
            assert_eq!(plain.header("content-length"), text.len().to_string());
            assert_eq!(plain.text, text);
        }
    }
    let state = server.with("accept-encoding", "gzip").get(&game.path);
    assert_eq!(state.header("content-encoding"), "");
}

#[test]
fn every_page_has_the_sites_header_with_its_own_link_marked() {
    let server = Server::in_memory(&[]);
    for (path, own_links) in [("/", 1), ("/editor/", 1), ("/contests", 1), ("/contests/cup", 0)] {
        let page = server.get(path).text;
        assert!(page.contains(r#"<nav aria-label="Site">"#), "{path}");
        assert_eq!(page.matches("aria-current").count(), own_links, "{path}");
    }
    assert!(server.get("/editor").text.contains(r#"href="/editor" aria-current="page""#));
}

#[test]
fn a_compressed_body_is_refused_as_that() {
    let server = Server::in_memory(&[]);
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(b"{}").unwrap();
    let gzipped = encoder.finish().unwrap();
    for (encoding, body) in
        [("gzip", &gzipped[..]), ("identity", &gzipped), ("br", b"\x8b\0\x80{}\x03")]
    {
        let reply =
            server.with("content-encoding", encoding).try_send("POST", "/v1/sessions", body);
        assert_has(&reply.unwrap().refused(415, "unsupported_media_type"), "uncompressed");
    }
    server.with("content-encoding", "utf-8").create("{}");
}

#[test]
fn text_is_given_only_to_who_prefers_it() {
    let server = Server::in_memory(&[]);
    let game = server.create("");
    for (accept, is_text) in [
        ("text/plain", true),
        ("text/plain, */*", true),
        ("text/plain, */*; q=0.01", true),
        ("text/plain;q=0.5, application/json;q=0.1, */*", true),
        ("text/plain;q=0.1, */*", false),
        ("text/plain;q=0.1, application/*", false),
        ("text/plain;q=0", false),
        ("*/*", false),
    ] {
        let reply = server.with("accept", accept).get(&game.path);
        assert_eq!(reply.header("content-type").starts_with("text/plain"), is_text, "{accept}");
    }
}

#[test]
fn the_last_of_a_repeated_parameter_counts() {
    let server = Server::in_memory(&[]);
    let game = server.create("");
    assert_eq!(server.get(&format!("{}?format=text&format=json", game.path)).json, game.first);
}
