//! The access key, the rate limits and CORS.

use crate::support::{Api, Clock, Database, Server, assert_has};

#[test]
fn the_access_key_guards_only_creation() {
    let server = Server::in_memory(&["--access-key", "sesame"]);
    let player_key = server.bearing("sesame").enrol("team");
    for stranger in
        [Api::clone(&server), server.bearing("sesam"), server.with("authorization", "sesame")]
    {
        let reply = stranger.post("/v1/sessions", "");
        reply.refused(401, "unauthorized");
        assert_eq!(reply.header("www-authenticate"), "Bearer");
    }
    server
        .bearing(&player_key)
        .post("/v1/players", r#"{"name": "twin"}"#)
        .refused(401, "unauthorized");
    server
        .bearing("sesame")
        .post("/v1/sessions", r#"{"ranked": true}"#)
        .refused(401, "unauthorized");
    for key in ["sesame", &player_key] {
        server.bearing(key).create(r#"{"map": "corridor"}"#).via(&server).play("right");
    }
    assert_eq!(server.bearing(&player_key).create(r#"{"ranked": true}"#).first["player"], "team");
}

#[test]
fn the_rate_limit_is_on_creation_and_ignores_forged_addresses() {
    let server = Server::in_memory(&["--create-rate", "2"]);
    let game = server.create(r#"{"map": "corridor"}"#);
    server.enrol("team");
    server
        .with("x-forwarded-for", "203.0.113.9")
        .post("/v1/sessions", "")
        .refused(429, "rate_limited");
    server.post("/v1/players", r#"{"name": "more"}"#).refused(429, "rate_limited");
    (0..5).for_each(|_| drop(game.play("right left")));
}

#[test]
fn behind_a_trusted_proxy_each_client_has_its_own_limit() {
    let server =
        Server::in_memory(&["--create-rate", "1", "--trusted-proxy", "127.0.0.1,192.0.2.0/24"]);
    for (forwarded, status) in [
        ("203.0.113.1", 201),
        ("203.0.113.2", 201),
        ("203.0.113.3, 203.0.113.1", 429),
        ("203.0.113.2:4711, 192.0.2.7", 429),
        ("2001:db8::1", 201),
        ("2001:db8::2", 429),
    ] {
        assert_eq!(
            server.with("x-forwarded-for", forwarded).post("/v1/sessions", "").status,
            status,
            "{forwarded}"
        );
    }
}

#[test]
fn past_a_hundred_wrong_keys_an_address_learns_nothing_for_a_minute() {
    let (clock, database) = (Clock::new(), Database::sqlite());
    let flags = "--access-key sesame --admin-key host --create-rate 0 --trusted-proxy 127.0.0.1";
    let server = clock.serve(&database, &flags.split(' ').collect::<Vec<_>>());
    let create = |key: &str| server.bearing(key).post("/v1/sessions", "");
    let player_key = server.bearing("sesame").enrol("team");
    let game = server.bearing("sesame").create(r#"{"map": "corridor"}"#);
    for guess in 0..50 {
        create(&format!("guess {guess}")).refused(401, "unauthorized");
        create(&format!("lab_{guess:064x}")).refused(401, "unauthorized");
    }
    create("sesame").expect(201);

    clock.advance("20s");
    let [wrong, right] = ["one too many", "sesame"].map(create);
    wrong.refused(429, "rate_limited");
    assert_eq!((&wrong.text, wrong.header("retry-after")), (&right.text, "40"));
    assert_eq!(server.bearing("host").get("/v1/players").text, wrong.text);
    game.play("right");
    create(&player_key).expect(201);
    server.with("x-forwarded-for", "203.0.113.1").bearing("sesame").create("");

    clock.advance("40s");
    create("sesame").expect(201);
}

#[test]
fn a_loop_with_one_stale_key_shuts_nobody_out() {
    let server = Server::in_memory(&["--access-key", "sesame"]);
    for _ in 0..250 {
        server.bearing("last term's").post("/v1/sessions", "").refused(401, "unauthorized");
    }
    server.bearing("sesame").create("");
}

#[test]
fn past_the_bound_on_players_only_the_host_adds_more() {
    let database = Database::sqlite();
    database.serve(&[]).stop();
    database.execute("UPDATE player_counts SET players = 199999");
    let server = database.serve(&["--admin-key", "host"]);
    server.enrol("last");
    let refusal = server.post("/v1/players", r#"{"name": "more"}"#).refused(503, "unavailable");
    assert_has(&refusal, "full");
    server.bearing("host").enrol("more");
}

#[test]
fn a_browser_on_another_origin_can_play() {
    let server = Server::in_memory(&[]);
    let browser = server.with("origin", "https://bots.example");
    let asking = browser
        .with("access-control-request-method", "DELETE")
        .with("access-control-request-headers", "authorization");
    let preflight = asking.send("OPTIONS", "/v1/sessions/any");
    assert_eq!(
        (preflight.status, preflight.header("access-control-allow-headers")),
        (204, "authorization")
    );
    assert_has(preflight.header("access-control-allow-methods"), "DELETE");
    for reply in [preflight, browser.post("/v1/sessions", ""), browser.get("/nope")] {
        assert_eq!(reply.header("access-control-allow-origin"), "*");
        assert_has(reply.header("access-control-expose-headers"), "Retry-After");
    }
}
