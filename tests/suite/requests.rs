//! How requests are read, and how replies are shaped.

use serde_json::json;

use crate::support::{Server, assert_has};

#[test]
fn a_session_needs_no_body_and_null_means_absent() {
    let server = Server::in_memory(&[]);
    for body in ["", "{}", "null", "\u{feff} {}", r#"{"map": null, "seed": null, "ranked": false}"#]
    {
        let reply = server.post("/v1/sessions", body);
        assert_eq!(
            reply.header("location"),
            format!("/v1/sessions/{}", reply.json["id"].as_str().unwrap())
        );
        assert_eq!(reply.expect(201)["rules"]["cols"], 30);
    }
}

#[test]
fn an_integer_seed_means_its_digits() {
    let server = Server::in_memory(&[]);
    let record = |seed: &str| {
        let game = server.create(format!(r#"{{"seed": {seed}}}"#));
        game.post("resign", "").expect(200);
        game.record()
    };
    for digits in ["7", "-7", "123456789012345678901234567890"] {
        assert_eq!(record(digits), record(&format!("\"{digits}\"")));
    }
    assert_eq!(record("null")["seed"].as_str().unwrap().len(), 32);
}

#[test]
fn a_bad_creation_names_its_cause() {
    let server = Server::in_memory(&[]);
    let long_seed = json!({"seed": "é".repeat(65)}).to_string();
    for (body, cause) in [
        (r#"{"colour": 1}"#, "colour"),
        (r#"{"menu32": 1}"#, "unknown field `menu32`"),
        (r#"{"rows": "u32"}"#, r#"rows: invalid type: string "u32", expected a whole number"#),
        (r#"{"rows": "x"}"#, "rows"),
        (r#"{"rows": -1}"#, "rows"),
        (r#"{"rows": 6}"#, "7 to 256"),
        (r#"{"cols": 257}"#, "7 to 256"),
        (r#"{"seed": ""}"#, "1 to 128"),
        (&long_seed, "1 to 128"),
        (r#"{"seed": 1.5}"#, "text or an integer"),
        (r#"{"generator": "kruskal"}"#, "corridors"),
        (r#"{"mode": "race"}"#, "coverage"),
        (r#"{"fuel": 0}"#, "fuel"),
        (r#"{"fuel": 200001}"#, "fuel"),
        (r#"{"scan_radius": 11}"#, "scan_radius"),
        (r#"{"mode": "coverage", "alarm_slack": 1}"#, "alarm_slack"),
        (r#"{"map": "corridor", "seed": 1}"#, "one source"),
        (r#"{"map": "corridor", "map": "loops"}"#, "duplicate"),
        ("[1]", "object"),
    ] {
        assert_has(&server.post("/v1/sessions", body).refused(422, "invalid_request"), cause);
    }
    server.post("/v1/sessions", r#"{"map": "#).refused(400, "malformed_request");
    assert_has(
        &server.post("/v1/sessions", r#"{"map": "../x"}"#).refused(422, "unknown_map"),
        "../x",
    );
    assert_has(
        &server.post("/v1/sessions?mode=coverage", "").refused(422, "invalid_request"),
        "mode",
    );
}

#[test]
fn a_problem_gives_its_facts_apart_from_its_advice() {
    let server = Server::in_memory(&[]);
    let problem = server.get("/v1/contests/none").expect(404);
    assert_eq!(problem["kind"], "no_contest");
    assert_eq!(problem["cause"], "there is no contest of that name");
    assert_eq!(problem["detail"], "there is no contest of that name; GET /v1/contests lists them");

    let problem = server.post("/v1/sessions", "#T.C#").expect(422);
    assert_eq!(problem["kind"], "too_few_rows");
    assert!(!problem["cause"].as_str().unwrap().contains("curl"), "{problem}");
    assert_eq!(server.post("/v1/sessions", r#"{"fuel": 2.5}"#).expect(422)["field"], "fuel");
}

#[test]
fn a_bad_move_changes_nothing() {
    let server = Server::in_memory(&[]);
    let game = server.create(json!({"map": "corridor"}));
    for (action, body, status, code) in [
        ("moves", "right sideways", 422, "invalid_direction"),
        ("moves", r#"{"directions": ["RIGHT", "R"]}"#, 422, "invalid_direction"),
        ("moves", "", 422, "invalid_request"),
        ("moves", r#"{"directions": []}"#, 422, "invalid_request"),
        ("moves", r#"{"direction": "UP", "directions": ["UP"]}"#, 422, "invalid_request"),
        ("moves", &"up ".repeat(10_001), 422, "invalid_request"),
        ("moves", "R9999 L2", 422, "invalid_request"),
        ("moves", "right 0", 422, "invalid_direction"),
        ("moves", "{right", 400, "malformed_request"),
        ("moves?turn=x", "right", 422, "invalid_request"),
        ("moves?turn=0", r#"{"direction": "UP", "turn": 1}"#, 422, "invalid_request"),
        ("moves?view=all", "right", 422, "invalid_request"),
        ("autopilot", r#"{"steps": 0}"#, 422, "invalid_request"),
        ("autopilot", r#"{"steps": 10001}"#, 422, "invalid_request"),
        ("autopilot", r#"{"turn": 1}"#, 409, "turn_conflict"),
        ("autopilot", "scout", 400, "malformed_request"),
        ("hint", r#"{"strategy": "luck"}"#, 422, "invalid_request"),
    ] {
        game.post(action, body).refused(status, code);
    }
    assert_eq!(game.state(), game.first);
}

#[test]
fn bare_words_may_be_short() {
    let server = Server::in_memory(&[]);
    assert_eq!(
        server.create(json!({"map": "corridor"})).play("RR east R2, right 2 L7")["status"],
        "won"
    );
}

#[test]
fn unknown_routes_methods_and_ids_are_problems() {
    let server = Server::in_memory(&[]);
    let game = server.create("");
    let watch_id_as_id = game.watch.replace("watch", "sessions");
    let id_as_watch_id = game.path.replace("sessions", "watch");
    for path in [
        "/nope",
        "/v1/sessions/x",
        "/v1/sessions/%ff",
        "/assets/..%2fCargo.toml",
        "/metrics",
        &watch_id_as_id,
        &id_as_watch_id,
    ] {
        server.get(path).refused(404, "not_found");
    }
    let reply = server.get("/v1/sessions");
    reply.refused(405, "method_not_allowed");
    assert_eq!(reply.header("allow"), "POST");
}

#[test]
fn the_scan_view_is_a_square_with_wall_outside_the_grid() {
    let server = Server::in_memory(&[]);
    let state = server.create("1 5 4\nT...C").post("moves?view=scan", "right").expect(200);
    assert_eq!(state["view"], json!(["#####", "#####", "#T...", "#####", "#####"]));
    assert_eq!(state["view_origin"], json!({"row": -2, "col": -1}));
}

#[test]
fn the_picture_marks_the_player_and_hides_the_id_from_spectators() {
    let server = Server::in_memory(&[]);
    let game = server.create("1 5 4\nT...C");
    let picture = game.post("moves?format=text", "right").text;
    for part in [
        game.id(),
        "playing",
        "fuel 1199",
        "\nT@..?\n",
        &format!("{}{}", server.url, &game.watch[3..]),
    ] {
        assert_has(&picture, part);
    }
    let watched = server.with("accept", "text/plain").get(&game.watch).text;
    assert_eq!(watched, picture.split_once('\n').unwrap().1);
    assert!(
        server.with("accept", "application/json, text/plain, */*").get(&game.path).json.is_object()
    );
}

#[test]
fn the_pages_are_served_under_a_strict_policy() {
    let server = Server::in_memory(&[]);
    let pages = [
        "/watch/any",
        "/leaderboard",
        "/players/any",
        "/contests",
        "/contests/any",
        "/contests/any/projector",
        "/contests/any/race",
        "/host",
        "/docs",
    ];
    let with_slash = pages.map(|path| format!("{path}/"));
    let others = ["/", "/docs/swagger-ui-bundle.js"];
    for path in pages.into_iter().chain(with_slash.iter().map(String::as_str)).chain(others) {
        let reply = server.get(path);
        assert_eq!(reply.status, 200, "{path}");
        assert_has(
            reply.header("content-security-policy"),
            "default-src 'none'; script-src 'self';",
        );
    }
    let files = files_below("web".as_ref());
    assert!(files.contains(&"web/play/play.js".to_owned()), "{files:?}");
    for file in files.iter().map(|path| &path["web/".len()..]) {
        assert_eq!(
            server.get(&format!("/assets/{file}")).status == 200,
            !file.ends_with(".d.ts"),
            "{file}"
        );
    }
}

#[test]
fn a_wrong_address_is_a_page_for_a_browser_and_a_problem_for_a_program() {
    let server = Server::in_memory(&[]);
    let browser = server.with("accept", "text/html,application/xhtml+xml,*/*;q=0.8");
    for path in ["/watch/", "/players", "/leaderbord", "/docs/nothing"] {
        let page = browser.get(path);
        assert_eq!((page.status, page.header("vary")), (404, "accept"), "{path}");
        assert_has(&page.text, "<nav aria-label=\"Site\">");
        assert_has(page.header("content-security-policy"), "default-src 'none'");
        server.get(path).refused(404, "not_found");
        server.with("accept", "application/json, text/html").get(path).refused(404, "not_found");
    }
    browser.get("/v1/nothing").refused(404, "not_found");
}

fn files_below(path: &std::path::Path) -> Vec<String> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_below(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_str().unwrap().to_owned()],
    }
}
