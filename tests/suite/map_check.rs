//! `POST /v1/maps/check` and `POST /v1/maps/read`.

use serde_json::{Value, json};

use crate::support::{Api, Server, assert_has};

const PATH: &str = "/v1/maps/check";
const READ: &str = "/v1/maps/read";

fn check(api: &Api, body: impl ToString) -> Value {
    api.post(PATH, body).expect(200)
}

#[test]
fn it_tells_what_the_game_would_be() {
    let server = Server::in_memory(&[]);
    let request = json!({"layout": "; Tiny\n#####\n#t c#\n#####", "alarm_slack": 3, "fuel": 40});
    let expected = json!({
        "text": "; Tiny\n3 5 5 40\n#####\n#T.C#\n#####\n",
        "maze": ["#####", "#T.C#", "#####"],
        "rules": server.create(&request).first["rules"],
        "optimum": {"moves": 4, "directions": ["RIGHT", "RIGHT", "LEFT", "LEFT"]},
        "fuel_needed": 1200,
        "unwinnable": null,
    });
    assert_eq!(check(&server, &request), expected);

    let request = json!({"generator": "caves", "rows": 41, "cols": 41, "seed": "monday"});
    let (checked, game) = (check(&server, &request), server.create(&request));
    game.post("resign", "").expect(200);
    assert_eq!(checked["maze"], game.record()["maze"]);
    assert_eq!(checked["fuel_needed"], game.first["rules"]["fuel"]);
}

#[test]
fn it_says_why_a_game_cannot_be_won() {
    let server = Server::in_memory(&[]);
    for (text, cause, optimum) in [
        ("T#C\n.#.", "C cannot be reached", json!(null)),
        ("T..\n...", "the map has no C", json!(null)),
        ("1 3 1\nT.C", "the alarm is 1", json!(4)),
        ("1 3 2 3\nT.C", "the fuel is 3", json!(4)),
    ] {
        let checked = check(&server, text);
        assert_has(checked["unwinnable"].as_str().unwrap(), cause);
        assert_eq!((&checked["rules"], &checked["optimum"]["moves"]), (&json!(null), &optimum));
    }
    let covered = check(&server, json!({"layout": "T..\n...", "mode": "coverage"}));
    assert_eq!(covered["unwinnable"], json!(null));
}

#[test]
fn it_refuses_what_is_no_maze() {
    let server = Server::in_memory(&[]);
    assert_has(&server.post(PATH, "T.C\n.!.").refused(422, "invalid_map"), "line 2, column 2");
    server.post(PATH, json!({"map": "nowhere"})).refused(422, "unknown_map");
    for body in [json!({"ranked": true}), json!({"fuel": 0}), json!({"rows": 257})] {
        server.post(PATH, body).refused(422, "invalid_request");
    }
}

#[test]
fn it_needs_the_key_and_counts_as_a_creation() {
    let server = Server::in_memory(&["--access-key", "sesame", "--create-rate", "2"]);
    server.post(PATH, "").refused(401, "unauthorized");
    let guest = server.bearing("sesame");
    check(&guest, "");
    guest.create("");
    guest.post(PATH, "").refused(429, "rate_limited");
    server.post(READ, "TC\n##").refused(401, "unauthorized");
    guest.post(READ, "TC\n##").refused(429, "rate_limited");
}

#[test]
fn the_text_has_the_alarm_that_was_asked_for_even_with_too_little_fuel() {
    let request = json!({"layout": "1 3 0\nT.C", "alarm_slack": 1, "fuel": 3});
    assert_eq!(check(&Server::in_memory(&[]), request)["text"], "1 3 3 3\nT.C\n");
}

#[test]
fn reading_a_file_fills_nothing_in() {
    let server = Server::in_memory(&[]);
    let read = |text: &str| server.post(READ, text).expect(200);
    let expected = json!({
        "rows": ["####", "#.C#", "####"], "description": "No start", "alarm": null, "fuel": null,
        "fuel_needed": 1200, "assumptions": ["1 is the wall", "'E' is the goal"],
    });
    assert_eq!(read("; No start\n1111\n10E1\n1111"), expected);
    assert_eq!(read("1 3 2 1200\nT.C")["fuel"], 1200);
    assert_eq!(read("1 3 2\nT.C")["fuel"], json!(null));
    assert_has(&server.post(READ, "").refused(422, "invalid_map"), "it is empty");
    assert_has(&server.post(READ, "T.C\n.T.").refused(422, "invalid_map"), "a second T");
}
