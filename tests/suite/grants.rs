//! Grants: what they give, what the host is told, and taking them back.

use serde_json::{Value, json};

use crate::contests::{ADMIN, NEXT, PATH, WIN, entrant, play, quiz};
use crate::homework::Teacher;
use crate::support::{Api, Clock, Database, Ran, assert_has};

on_both_stores!(grants_are_listed_and_taken_back);

const GRANTS: &str = "/v1/contests/quiz/grants";

fn student(server: &Api, name: &str, full_name: &str) -> Api {
    let player = entrant(server, name);
    let path = format!("/v1/players/{name}");
    server.bearing("host-key").patch(&path, json!({"full_name": full_name})).expect(200);
    player
}

fn grants_are_listed_and_taken_back(database: &Database) {
    let clock = Clock::new();
    let server = clock.serve(database, &ADMIN);
    let host = quiz(&server, json!({"closes_at": clock.after("1h")}));
    let ada = student(&server, "ada", "Ada Byron");
    student(&server, "ben", "Ben Okafor");
    let close = clock.after("1d");
    let granted = host.post(GRANTS, json!({"player": "ada", "closes_at": close})).expect(200);
    host.post(GRANTS, json!({"player": "ben", "attempts": 2})).expect(200);
    let second = host.get(&format!("{GRANTS}?offset=1")).expect(200);
    assert_eq!(host.get(GRANTS).expect(200)["grants"][0], granted);
    assert_eq!(second["total"], 2);
    assert_eq!(second["grants"][0]["grant"], json!({"extra_attempts": 2, "closes_at": null}));
    ada.get(GRANTS).refused(401, "unauthorized");
    let refusal = host.patch(PATH, json!({"revealed": true})).refused(409, "contest_open");
    assert_has(&refusal, "Ada Byron (ada), Ben Okafor (ben) can still play");

    clock.advance("2h");
    let game = ada.create(NEXT);
    game.play("right");
    let refusal = host.patch(PATH, json!({"revealed": true})).refused(409, "contest_open");
    assert_has(&refusal, "Ada Byron (ada) can still play");
    assert!(!refusal.contains("Ben"), "{refusal}");

    let revoke = |name| host.send("DELETE", &format!("{GRANTS}/{name}"));
    ada.send("DELETE", &format!("{GRANTS}/ada")).refused(401, "unauthorized");
    revoke("ADA").expect(204);
    game.post("moves", "R L2").refused(409, "game_over");
    ada.post("/v1/sessions", NEXT).refused(409, "contest_closed");
    assert_eq!(revoke("ada").expect(404)["kind"], "no_grant");
    assert_eq!(revoke("nobody").expect(404)["kind"], "no_player");
    assert_eq!(host.get(GRANTS).expect(200)["total"], 1);
    host.patch(PATH, json!({"revealed": true})).expect(200);
}

#[test]
fn a_grant_that_gives_nothing_says_what_is_missing() {
    let (clock, database) = (Clock::new(), Database::sqlite());
    let server = clock.serve(&database, &ADMIN);
    let host = quiz(&server, json!({"closes_at": clock.after("1h")}));
    play(&entrant(&server, "done"), &[WIN, WIN]);
    entrant(&server, "idle");
    let outcome = |grant: Value| {
        let reply = host.post(GRANTS, grant).expect(200);
        json!([reply["can_play"], reply["extended"], reply["lacks"]])
    };
    let (soon, later) = (clock.after("30m"), clock.after("1d"));
    assert_eq!(outcome(json!({"player": "idle", "closes_at": soon})), json!([true, false, []]));
    assert_eq!(
        outcome(json!({"player": "done", "closes_at": later})),
        json!([false, true, ["attempts"]])
    );
    clock.advance("2h");
    assert_eq!(outcome(json!({"player": "idle", "attempts": 1})), json!([false, false, ["time"]]));
    assert_eq!(outcome(json!({"player": "done", "attempts": 1})), json!([true, true, []]));
}

#[test]
fn the_command_adds_up_extensions_and_says_what_the_student_can_do() {
    let (clock, database) = (Clock::new(), Database::sqlite());
    let server = clock.serve(&database, &ADMIN);
    quiz(&server, json!({"closes_at": "2030-01-02T18:00:00+01:00"}));
    play(&student(&server, "ada", "Ada Byron"), &[WIN, WIN]);
    student(&server, "ben", "Ben Okafor");
    let teacher = Teacher::at(&server);

    let first = teacher.runs("contest grant quiz ada --extend 2d");
    assert_has(&first, "2030-01-04 18:00");
    assert_has(&first, "Ada Byron (ada) can do nothing, because they have no game left");
    let second = teacher.runs("contest grant quiz 'ada byron' --extend 2d --attempts 1");
    assert_has(&second, "2030-01-06 18:00");
    assert_has(&second, "Ada Byron (ada) can play, with 1 attempt");
    assert_has(
        &teacher.runs("contest grant quiz ben --closes '2030-01-01 12:00'"),
        "gives nothing",
    );

    clock.advance("2d");
    assert_has(
        &teacher.fails("contest grant quiz ben --extend 1h"),
        "19:00:00 CET (+01:00), which has passed",
    );
    assert_has(&teacher.runs("contest grant quiz ben --attempts 1"), "has closed for them");
    assert_has(&teacher.runs("contest grants quiz"), "Ben Okafor (ben)");
    teacher.runs("contest revoke quiz 'Ben Okafor'");
    assert!(!teacher.runs("contest grants quiz").contains("Ben"));
    let closed = Ran::of(&mut teacher.command("contest close quiz")).exited(0);
    assert_has(&closed.stderr, "ended the extension of Ada Byron (ada)");
}
