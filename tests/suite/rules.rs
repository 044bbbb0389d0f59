//! The rules, through the real router.

use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::support::{Server, assert_has};

/// Plays the moves as one batch, and compares the fields that `expected` names.
#[track_caller]
fn check(request: Value, moves: &str, expected: Value) {
    let state = Server::in_memory(&[]).create(request).play(moves);
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&state[field], value, "{field} in {state}");
    }
}

#[test]
fn the_reference_game() {
    let server = Server::in_memory(&[]);
    let game = server.create(json!({"map": "corridor"}));
    for turn in 0..=14_usize {
        let state = if turn == 0 {
            game.state()
        } else {
            game.play(if turn <= 7 { "RIGHT" } else { "left" })
        };
        let symbol = |row: usize, col: usize| match (row, col) {
            _ if !(4..=8).contains(&row) || !(3..=7 + turn.min(7)).contains(&col) => '?',
            (6, 5) => 'T',
            (6, 12) => 'C',
            (6, 6..12) => '.',
            _ => '#',
        };
        let view: Vec<String> =
            (0..15).map(|row| (0..30).map(|col| symbol(row, col)).collect()).collect();
        assert_eq!(state["view"], json!(view));
        assert_eq!(state["position"], json!({"row": 6, "col": 12 - turn.abs_diff(7)}));
        assert_eq!(state["alarm_left"], json!((turn >= 7).then(|| 14 - turn)));
    }
    let end = game.state();
    assert_eq!(
        (&end["status"], &end["reason"], &end["fuel_left"]),
        (&json!("won"), &json!("escaped"), &json!(1186))
    );
}

#[test]
fn a_wall_loses_costs_a_move_and_ends_the_batch() {
    let expected = json!({"reason": "hit_wall", "status": "lost", "turn": 1, "fuel_left": 1199, "position": {"row": 6, "col": 5}});
    check(json!({"map": "corridor"}), "up right right", expected);
}

#[test]
fn off_the_grid_is_wall() {
    for moves in ["up", "down", "left", "right right right"] {
        check(json!({"layout": "1 3 2\nT.C"}), moves, json!({"reason": "hit_wall"}));
    }
}

#[test]
fn a_wall_ticks_the_alarm_and_outranks_it() {
    check(
        json!({"layout": "1 2 1\nTC"}),
        "right up",
        json!({"reason": "hit_wall", "alarm_left": 0}),
    );
}

#[test]
fn the_fuel_runs_out() {
    check(
        json!({"layout": "1 3 2 4\nT.C"}),
        "right left right left",
        json!({"reason": "out_of_fuel", "fuel_left": 0}),
    );
}

#[test]
fn the_alarm_runs_out_and_outranks_the_fuel() {
    check(
        json!({"layout": "1 3 2 4\nT.C"}),
        "right right left right",
        json!({"reason": "alarm_expired"}),
    );
}

#[test]
fn exactly_the_alarm_and_the_last_fuel_win() {
    let expected = json!({"reason": "escaped", "alarm_left": 0, "fuel_left": 0});
    check(json!({"layout": "1 3 2 4\nT.C"}), "right right left left", expected);
}

#[test]
fn entering_the_control_room_again_changes_nothing() {
    check(
        json!({"layout": "1 3 9\nT.C"}),
        "right right left right",
        json!({"status": "playing", "alarm_left": 7}),
    );
}

#[test]
fn crossing_the_start_before_the_alarm_does_nothing() {
    check(
        json!({"layout": "1 3 2\nT.C"}),
        "right left",
        json!({"status": "playing", "alarm_left": null}),
    );
}

#[test]
fn coverage_counts_reachable_cells_and_has_no_alarm() {
    let request = json!({"layout": "1 6 1 5\n.TC.#.", "mode": "coverage"});
    check(
        request.clone(),
        "right left",
        json!({"status": "playing", "cells_left": 2, "alarm_left": null, "fuel_left": 1198}),
    );
    check(
        request,
        "left right right right",
        json!({"reason": "covered", "status": "won", "cells_left": 0}),
    );
}

#[test]
fn options_replace_the_maps_figures() {
    let server = Server::in_memory(&[]);
    let rules = |request: Value| server.create(request).first["rules"].clone();
    let expected = json!({"mode": "escape", "rows": 1, "cols": 3, "alarm": 7, "fuel": 9, "scan_radius": 1, "walls": "lose"});
    assert_eq!(
        rules(json!({"layout": "1 3 1 2\nT.C", "alarm_slack": 5, "fuel": 9, "scan_radius": 1})),
        expected
    );
    assert_eq!(rules(json!({"rows": 40, "cols": 50}))["fuel"], 4000);
    assert_eq!(rules(json!({"mode": "coverage"}))["alarm"], Value::Null);
}

#[test]
fn a_game_that_nobody_could_win_is_refused() {
    let server = Server::in_memory(&[]);
    for (request, cause) in [
        (json!({"layout": "1 3 9\nT#C"}), "cannot be reached"),
        (json!({"layout": "1 3 1\nT.C"}), "the alarm is 1"),
        (json!({"layout": "1 3 2\nT.C", "fuel": 3}), "the fuel is 3"),
        (json!({"layout": "1 3 0\nT#.", "mode": "coverage"}), "nothing to visit"),
        (json!({"layout": "1 3 0\nT..", "mode": "coverage", "fuel": 1}), "2 cells to visit"),
    ] {
        assert_has(&server.post("/v1/sessions", request).refused(422, "unwinnable"), cause);
    }
}

#[test]
fn replies_show_exactly_the_scanned_cells_and_the_record_replays_to_the_state() {
    let server = Server::in_memory(&[]);
    let cases = (0..4_usize, 1..4_u64, 0..1000_u32, 1..40_usize);
    let outcome =
        TestRunner::new(crate::seeded(16)).run(&cases, |(generator, radius, seed, steps)| {
            let generator = labyrinth::maze::Generator::ALL[generator].name();
            let request = json!({"generator": generator, "seed": seed, "scan_radius": radius});
            let (game, twin) = (server.create(&request), server.create(&request));
            let state =
                game.post("autopilot", json!({"strategy": "bfs", "steps": steps})).expect(200);
            let record = game.record();
            assert!(
                ["maze", "seed", "generator", "optimum"]
                    .iter()
                    .all(|field| record[field].is_null())
            );

            let mut states = vec![twin.first.clone()];
            states.extend(
                record["directions"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|it| twin.play(json!({"direction": it}))),
            );
            for field in ["view", "position", "turn", "fuel_left", "alarm_left", "status"] {
                assert_eq!(states[steps][field], state[field]);
            }
            for (row, col) in (0..15).flat_map(|row| (0..30).map(move |col| (row, col))) {
                let is_near = |state: &Value, axis, to: u64| {
                    state["position"][axis].as_u64().unwrap().abs_diff(to) <= radius
                };
                let is_scanned = states
                    .iter()
                    .any(|state| is_near(state, "row", row) && is_near(state, "col", col));
                for reply in [&state, &record] {
                    assert_eq!(
                        reply["view"][row as usize].as_str().unwrap().as_bytes()[col as usize]
                            != b'?',
                        is_scanned
                    );
                }
            }
            Ok(())
        });
    outcome.unwrap();
}
