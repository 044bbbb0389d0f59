//! Notes on moves, and walls that only block.

use serde_json::json;

use crate::support::{Database, Server, assert_has};

on_both_stores!(
    a_batch_that_bumps_is_retried_and_survives_a_kill,
    notes_are_stored_once_and_up_to_their_limits,
);

const ROOM: &str = "2 4 9 500\nT..C\n.#..";

fn a_batch_that_bumps_is_retried_and_survives_a_kill(database: &Database) {
    let server = database.serve(&[]);
    let game = server.create(json!({"layout": ROOM, "walls": "block"}));
    assert_eq!(game.first["rules"]["walls"], "block");
    let batch = json!({"directions": ["RIGHT", "DOWN", "RIGHT"], "turn": 0});
    let bumped = game.play(&batch);
    assert_eq!((&bumped["turn"], &bumped["bumped"]), (&json!(2), &json!(true)));
    assert_eq!((&bumped["status"], &bumped["fuel_left"]), (&json!("playing"), &json!(498)));
    assert_eq!(game.play(&batch), bumped);

    drop(server);
    let server = database.serve(&[]);
    let game = game.via(&server);
    assert_eq!(game.play(&batch), bumped);
    let later = game.play("left");
    assert_eq!((&later["turn"], &later["bumped"]), (&json!(3), &json!(false)));
    assert_eq!(game.play(&batch), later);
    for (directions, turn) in [(["RIGHT", "RIGHT"], 0), (["LEFT", "RIGHT"], 2)] {
        let other = json!({"directions": directions, "turn": turn});
        game.post("moves", other).refused(409, "turn_conflict");
    }
    assert_eq!(game.play("R3 L3")["status"], "won");
}

fn notes_are_stored_once_and_up_to_their_limits(database: &Database) {
    let servers = database.replicas(&[]);
    let game = servers[0].create(ROOM);
    let odd = "\0 </script> \u{1b}[2J é";
    let first = json!({"directions": ["RIGHT", "LEFT"], "turn": 0, "note": odd});
    game.play(&first);
    game.via(servers.last().unwrap()).play(&first);
    game.play(json!({"direction": "RIGHT", "note": ""}));
    assert_eq!(game.record()["notes"], json!([{"turn": 0, "text": odd}]));

    let noted = |turn: usize, note: String| json!({"direction": (["RIGHT", "LEFT"][turn % 2]), "turn": turn, "note": note});
    let refusal = game.post("moves", noted(3, "x".repeat(4001))).refused(422, "invalid_request");
    assert_has(&refusal, "4000 characters");
    for turn in 3..35 {
        game.via(&servers[turn % servers.len()]).play(noted(turn, "é".repeat(4000)));
    }
    drop(servers);
    let server = database.serve(&[]);
    let game = game.via(&server);
    let refusal = game.post("moves", noted(35, "é".repeat(4000))).refused(422, "invalid_request");
    assert_has(&refusal, "256 KiB");
    assert_eq!(game.play(noted(35, "short".into()))["turn"], 36);
    let notes = game.record()["notes"].take();
    assert_eq!(notes.as_array().unwrap().len(), 34);
    assert_eq!(notes[33], json!({"turn": 35, "text": "short"}));
}

#[test]
fn walls_is_checked_like_any_option() {
    let server = Server::in_memory(&[]);
    let refusal = |body| server.post("/v1/sessions", body).refused(422, "invalid_request");
    assert_has(&refusal(json!({"walls": "bounce"})), "lose, block");
    assert_has(&refusal(json!({"ranked": true, "walls": "block"})), "only ranked");
}
