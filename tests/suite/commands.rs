//! The smaller subcommands.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::{BINARY, Ran, Server, assert_has, run};

#[test]
fn generate_prints_the_maze_that_the_server_makes() {
    let text = run(&[
        "maps",
        "generate",
        "--generator",
        "rooms",
        "--rows",
        "30",
        "--cols",
        "41",
        "--seed",
        "-5",
    ])
    .exited(0)
    .stdout;
    let server = Server::in_memory(&[]);
    let game = server.create(json!({"generator": "rooms", "rows": 30, "cols": 41, "seed": -5}));
    game.post("resign", "").expect(200);
    let (header, rows) = text.split_once('\n').unwrap();
    assert_eq!(header, format!("30 41 {} 2460", game.first["rules"]["alarm"]));
    assert_eq!(json!(rows.lines().collect::<Vec<_>>()), game.record()["maze"]);
}

#[test]
fn check_tells_a_bad_map_from_a_missing_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let check = |text| {
        fs::write(&file, text).unwrap();
        run(&["maps", "check", file.path().to_str().unwrap()])
    };
    let without_room = check("T.\n..").exited(0);
    assert_eq!(without_room.stdout, "2 2 0\nT.\n..\n");
    assert_has(&without_room.stderr, "coverage");
    assert_has(&check("T#\n#C").exited(1).stderr, "cannot be reached");
    assert_has(&check("T.\n.").exited(1).stderr, "line 2, column 2");
    assert_has(&run(&["maps", "check", "missing.txt"]).exited(2).stderr, "missing.txt");
    assert_has(&run(&["maps", "check", "maps"]).exited(0).stderr, "maps/spiral.txt");
}

#[test]
fn list_names_every_file_in_the_maps_folder() {
    let listed = run(&["maps", "list"]).exited(0).stdout;
    for file in fs::read_dir("maps").unwrap() {
        assert_has(
            &listed,
            &format!("\n  {} ", file.unwrap().path().file_stem().unwrap().display()),
        );
    }
}

#[test]
fn eval_sums_up_and_says_how_to_repeat_each_loss() {
    let args = ["eval", "--games", "3", "--seed", "x", "--", "true"];
    let told = run(&args).exited(1).stdout;
    assert_has(&told, "13 bot_exited");
    assert_has(&told, "run --generator rooms --rows 15 --cols 30 --seed x-3 -- true");
    let summary = run(&["eval", "maps/corridor.txt", "--json", "--strategy", "bfs"])
        .exited(0)
        .json()["summary"]
        .take();
    assert_eq!(
        ["games", "won", "lost", "moves", "optimum"].map(|field| summary[field].clone()),
        [1, 1, 0, 14, 14]
    );
}

#[test]
fn the_bot_ends_quietly_with_its_input_and_names_bad_input() {
    let feed = |input| {
        Ran::of(Command::new("sh").args(["-c", r#"printf "$1" | "$0" bot"#, BINARY, input]))
    };
    for (input, answers) in
        [("", ""), ("1 3 2\n0 0\nT.C\n", "RIGHT\n"), ("1 3 2\n0 0\nT.C\n0 1\n", "RIGHT\n")]
    {
        let ran = feed(input).exited(0);
        assert_eq!((&*ran.stdout, &*ran.stderr), (answers, ""));
    }
    assert_has(&feed("hello\n").exited(2).stderr, "ROWS COLS ALARM");
    assert_has(&feed("1 3 2\n0 9\nT.C\n").exited(2).stderr, "outside");
}

#[test]
fn a_wrong_source_cannot_run() {
    assert_has(&run(&["run", "--map", "nowhere", "--", "true"]).exited(2).stderr, "nowhere");
    assert_has(
        &run(&["run", "--map", "loops", "--seed", "1", "--", "true"]).exited(2).stderr,
        "--seed",
    );
    assert_has(&run(&["run", "--ranked", "--", "true"]).exited(2).stderr, "--server");
    assert_has(&run(&["play"]).exited(2).stderr, "terminal");
}

#[test]
fn a_slip_in_the_command_line_is_told_its_cure() {
    for (args, cure) in [
        (&["eval", "python3", "bot.py"][..], "labyrinth eval -- python3 bot.py"),
        (&["run", "--map", "corridor", "python3", "bot.py"], "labyrinth run -- python3 bot.py"),
        (&["run", "--", "python3 bot.py"], "without quotes"),
        (&["run", "--timeout", "0.5", "--", "true"], "a number with its unit"),
        (&["eval", "corridor", "--", "true"], "maps generate --map corridor"),
        (&["maps", "check", "corridor"], "maps generate --map corridor"),
    ] {
        assert_has(&run(args).exited(2).stderr, cure);
    }
    let unknown_flag = run(&["eval", "--map", "corridor", "--", "true"]).exited(2).stderr;
    assert!(!unknown_flag.contains("-- --map"), "{unknown_flag}");
}

#[test]
fn eval_says_when_a_flag_for_generated_mazes_has_no_effect() {
    for flag in ["--games=3", "--seed=x", "--rows=9", "--generator=caves"] {
        let ran = run(&["eval", "maps/corridor.txt", flag, "--strategy", "bfs"]).exited(0);
        assert_has(&ran.stderr, "no maze is generated");
    }
}

#[test]
fn completions_know_the_flags() {
    assert_has(&run(&["completions", "bash"]).exited(0).stdout, "--ranked-idle");
}
