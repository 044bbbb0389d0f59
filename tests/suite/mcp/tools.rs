//! What each tool does, and what it says to a slip.

use serde_json::{Value, json};

use super::every_way;
use crate::support::{assert_has, rpc};

fn corridor() -> Value {
    json!({"map": "corridor"})
}

#[test]
fn the_first_result_explains_the_game_in_both_forms() {
    every_way(&[], |mcp| {
        let first = mcp.call("start_game", corridor());
        for field in ["game", "goal", "how_to_play", "legend", "observation"] {
            assert_has(&first.text, first.json[field].as_str().unwrap());
        }
        assert_has(&first.text, "reach T within 7 moves");
        assert_eq!(first.json["position"], json!({"row": 6, "col": 5}));
        assert_eq!(first.json["open"], json!(["RIGHT"]));
        assert_eq!(first.json["rules"]["walls"], "block");

        let coverage = mcp.call("start_game", json!({"map": "corridor", "mode": "coverage"}));
        assert_has(&coverage.text, "Stand on every cell");
        assert_has(&coverage.text, "Cells left to visit: 7.");
    });
}

#[test]
fn a_move_says_what_happened_and_why_it_stopped() {
    every_way(&[], |mcp| {
        let game = mcp.start(corridor());
        for (moves, played, stopped, events, words) in [
            (
                "R up R",
                2,
                "wall",
                &["scanned_new_cells"][..],
                "Played 2 of 3 moves: UP hit a wall.",
            ),
            ("L", 1, "done", &[], "Played 1 of 1 move."),
            (
                "east 5",
                5,
                "done",
                &["scanned_new_cells", "saw_control_room"],
                "Saw C at row 6, col 12.",
            ),
            ("RR", 2, "done", &["scanned_new_cells", "alarm_started"], "the alarm started."),
            ("L9", 7, "game_over", &[], "You won (escaped) after 17 moves."),
        ] {
            let result = mcp.play(&game, moves);
            let got = ["played", "stopped", "events"].map(|field| &result.json[field]);
            assert_eq!(json!(got), json!([played, stopped, events]), "{moves}");
            assert_has(result.json["message"].as_str().unwrap(), words);
            assert_has(&result.text, words);
        }
    });
}

#[test]
fn a_repeated_move_with_its_turn_plays_nothing_twice() {
    every_way(&[], |mcp| {
        let game = mcp.start(corridor());
        let call = json!({"game": game, "moves": "R2 U R", "turn": 0, "note": "east"});
        let (first, again) = (mcp.call("move", call.clone()).json, mcp.call("move", call).json);
        assert_eq!((&first["played"], &again["played"]), (&json!(3), &json!(0)));
        assert_eq!(again["stopped"], "already_played");
        assert_has(again["message"].as_str().unwrap(), "send turn 3");
        assert_eq!(again["observation"], first["observation"]);

        let stale = json!({"game": game, "moves": "L", "turn": 0});
        assert_has(&mcp.refused("move", stale, "turn_conflict"), "send turn 3");
    });
}

#[test]
fn look_gives_the_latest_note_and_give_up_the_result() {
    every_way(&[], |mcp| {
        let game = mcp.start(corridor());
        assert_eq!(mcp.call("look", json!({"game": game})).json["note"], Value::Null);
        for note in [json!("first"), json!("C is east"), Value::Null] {
            mcp.call("move", json!({"game": game, "moves": "R", "note": note}));
        }
        let look = mcp.call("look", json!({"game": game}));
        assert_eq!((&look.json["note"], &look.json["turn"]), (&json!("C is east"), &json!(3)));
        assert_has(&look.text, "Your note on turn 1: C is east");

        let end = mcp.call("give_up", json!({"game": game}));
        assert_eq!(
            (&end.json["status"], &end.json["reason"]),
            (&json!("lost"), &json!("resigned"))
        );
        assert_has(&end.text, "You lost (resigned) after 3 moves");
    });
}

#[test]
fn a_slip_gets_a_tool_error_that_says_what_to_send() {
    every_way(&[("max_moves", "5")], |mcp| {
        let (game, finished) = (mcp.start(corridor()), mcp.start(corridor()));
        mcp.call("give_up", json!({"game": finished}));
        let unknown = "00000000-0000-4000-8000-000000000000";
        for (change, code, cure) in [
            (json!({"moves": "R sideways"}), "invalid_direction", "UP, DOWN, LEFT, RIGHT"),
            (json!({"moves": "R6"}), "invalid_request", "at most 5 moves"),
            (json!({"moves": "R99999999999"}), "invalid_request", "at most 5 moves"),
            (json!({"moves": " "}), "invalid_request", "\"RRD\""),
            (json!({"moves": 3}), "invalid_request", "\"RRD\""),
            (json!({"turn": -1}), "invalid_request", "turn must be a whole number"),
            (json!({"note": "n".repeat(4001)}), "invalid_request", "000 characters"),
            (json!({"direction": "UP"}), "invalid_request", "only game, moves, note, turn"),
            (json!({"game": null}), "invalid_request", "that start_game returned"),
            (json!({"game": "1"}), "not_found", "that start_game returned"),
            (json!({"game": unknown}), "not_found", "that start_game returned"),
            (json!({"game": finished}), "game_over", "lost, resigned; call start_game"),
        ] {
            let mut arguments = json!({"game": game, "moves": "R"});
            arguments.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
            assert_has(&mcp.refused("move", arguments, code), cure);
        }
        assert_eq!(mcp.call("look", json!({"game": game})).json["turn"], 0);

        for (arguments, code, cure) in [
            (json!({"map": "nowhere"}), "unknown_map", "one of: corridor, branches"),
            (json!({"rows": 2}), "invalid_request", "7"),
            (json!({"rows": 11.5}), "invalid_request", "rows must be a whole number"),
            (json!({"colums": 11}), "invalid_request", "no argument \"colums\""),
            (json!({"sead": ""}), "invalid_request", "no argument \"sead\""),
            (json!({"walls": "lose"}), "invalid_request", "no argument \"walls\""),
        ] {
            assert_has(&mcp.refused("start_game", arguments, code), cure);
        }
        let hint = mcp.send(&rpc("tools/call", json!({"name": "hint"})));
        assert_eq!(hint["error"]["code"], -32602);
    });
}

#[test]
fn arguments_are_taken_as_models_write_them() {
    every_way(&[], |mcp| {
        let game = mcp.start(json!({"map": "corridor", "seed": null}));
        mcp.call("move", json!({"game": game, "moves": ["right", "R2"], "turn": "0"}));
        assert_eq!(
            mcp.call("move", json!({"game": game, "moves": "L", "turn": 3.0})).json["turn"],
            4
        );

        let mut picture =
            |seed| mcp.call("start_game", json!({"seed": seed})).json["observation"].take();
        assert_eq!(picture(json!(7)), picture(json!("7")));
        assert_eq!(picture(json!(7.0)), picture(json!("7")));
        assert_eq!(picture(json!(0)), picture(json!("0")));
    });
}

#[test]
fn a_model_may_fill_in_every_argument() {
    every_way(&[], |mcp| {
        let blanks =
            json!({"map": "", "generator": "", "rows": 0, "cols": "0", "seed": "", "mode": ""});
        let added = json!({"rows": 11.0, "cols": "9.0", "sessionId": "a", "toolCallId": 1});
        for (arguments, size) in [(blanks, [15, 30]), (Value::Null, [15, 30]), (added, [11, 9])] {
            let first = mcp.call("start_game", arguments).json;
            assert_eq!(json!([first["rules"]["rows"], first["rules"]["cols"]]), json!(size));
            assert_eq!(first["message"], Value::Null);

            let call = json!({"game": first["game"], "moves": "R", "note": "", "turn": ""});
            assert_eq!(mcp.call("move", call).json["turn"], 1);
            let look = mcp.call("look", json!({"game": first["game"], "sessionId": "a"}));
            assert_eq!(look.json["note"], Value::Null);
        }
    });
}

#[test]
fn a_map_wins_over_the_generator_and_the_result_says_so() {
    every_way(&[], |mcp| {
        let plain = mcp.call("start_game", json!({"map": "loops"}));
        let filled = json!({
            "map": "loops", "generator": "corridors", "rows": 0, "cols": 1, "seed": "", "mode": "",
        });
        let filled = mcp.call("start_game", filled);
        assert_eq!(filled.json["observation"], plain.json["observation"]);
        assert_has(&filled.text, "ignored: generator, cols.");
        assert_has(filled.json["message"].as_str().unwrap(), "ignored: generator, cols.");
    });
}

#[test]
fn walls_can_be_set_to_lose() {
    every_way(&[("walls", "lose")], |mcp| {
        let first = mcp.call("start_game", corridor());
        assert_has(&first.text, "loses the game at once");
        assert_eq!(mcp.play(first.json["game"].as_str().unwrap(), "U").json["reason"], "hit_wall");
    });
}
