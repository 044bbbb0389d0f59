//! The habits of real bots, each in process and on a server.

use std::fs;
use std::process::{Command, Stdio};

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{
    BINARY, Database, Ran, Server, assert_has, eventually, is_alive, labyrinth, run, signal,
};

const MAP: &str = "1 5 3\nT..C#\n";
const WIN: &str = "RIGHT RIGHT RIGHT LEFT LEFT LEFT";

/// Checks the verdict and the exit status in process and on a server, and returns the last report.
#[track_caller]
fn check_with(flags: &[&str], bot: &[&str], reason: &str, moves: u32) -> Value {
    let (server, map) = (Server::in_memory(&[]), tempfile::NamedTempFile::new().unwrap());
    fs::write(&map, MAP).unwrap();
    let source =
        if flags.contains(&"--map") { vec![] } else { vec!["--map", map.path().to_str().unwrap()] };
    let mut report = Value::Null;
    for venue in [&[][..], &["--server", &server.url]] {
        let ran = run(&[&["run", "--json"], &source[..], flags, venue, &["--"], bot].concat());
        report = ran.exited(i32::from(reason != "escaped")).json();
        assert_eq!(
            (&report["reason"], &report["moves"]),
            (&json!(reason), &json!(moves)),
            "{report}"
        );
    }
    let watch = report["watch_url"].as_str().unwrap().replace(&server.url, "/v1");
    assert_eq!(server.get(&watch).expect(200)["status"], report["status"]);
    report
}

#[track_caller]
fn check(script: &str, reason: &str, moves: u32) -> Value {
    check_with(&[], &["sh", "-c", &script.replace("WIN", WIN)], reason, moves)
}

#[test]
fn a_record_has_the_true_reason_and_the_cause_that_is_printed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    let flags = ["--timeout", "100ms", "--first-timeout", "1m", "--record", file.to_str().unwrap()];
    for (script, reason, cause) in [
        ("echo RIGHT; exit 3", "bot_exited", "exited with code 3 on turn 1"),
        ("printf 'RIGHT\\nhello\\n'", "bad_command", "write debug text to stderr"),
        ("echo RIGHT; exec sleep 100", "bot_timeout", "line break, or raise --timeout"),
        ("echo UP", "hit_wall", "moved UP off the grid"),
    ] {
        let flags = &flags[if reason == "bot_timeout" { 0 } else { 2 }..];
        let report = check_with(flags, &["sh", "-c", script], reason, 1);
        let record: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        assert_eq!((&record["reason"], &record["cause"]), (&report["reason"], &report["cause"]));
        assert_has(record["cause"].as_str().unwrap(), cause);
    }
}

#[test]
fn the_servers_record_has_a_cause_only_for_a_loss() {
    let server = Server::in_memory(&[]);
    let cause = |moves| {
        let game = server.create(json!({"layout": MAP}));
        game.play(moves);
        game.record()["cause"].clone()
    };
    assert_eq!([cause("R"), cause(WIN)], [Value::Null, Value::Null]);
    assert_eq!(cause("R4"), "moved RIGHT into a wall from row 0, column 3, on move 4");
}

#[test]
fn the_input_is_exact() {
    let script = "echo $LABYRINTH_BOT_FUEL $LABYRINTH_BOT_SCAN_RADIUS >&2; echo RIGHT; head -n 5 | tr '\\n' '|' >&2";
    assert_eq!(
        check(script, "bot_exited", 1)["stderr_tail"],
        json!(["1200 2", "1 5 3|0 0|T..??|0 1|T..C?|"])
    );
}

#[test]
#[ignore = "needs Python, Perl and a C compiler"]
fn a_bot_need_not_flush() {
    let folder = tempfile::tempdir().unwrap();
    let source = r#"#include <stdio.h>
        int main(void) { scanf("%*d %*d %*d"); for (int t = 0; scanf("%*d %*d %*s") != EOF; t++) puts(t < 3 ? "RIGHT" : "LEFT"); }"#;
    fs::write(folder.path().join("bot.c"), source).unwrap();
    Ran::of(Command::new("cc").current_dir(&folder).args(["bot.c", "-o", "bot"])).exited(0);
    let python = format!(
        "import sys\nsys.stdin.readline()\nfor way in '{WIN}'.split(): sys.stdin.readline(); sys.stdin.readline(); print(way)"
    );
    let perl = format!(r#"<STDIN>; for $way (qw({WIN})) {{ <STDIN>; <STDIN>; print "$way\n" }}"#);
    for bot in [
        &[folder.path().join("bot").to_str().unwrap()][..],
        &["python3", "-Ec", &python],
        &["perl", "-e", &perl],
    ] {
        check_with(&[], bot, "escaped", 6);
    }
}

#[test]
fn a_flood_on_stderr_is_drained() {
    let report =
        check("for way in WIN; do yes noise | head -c 200000 >&2; echo $way; done", "escaped", 6);
    assert_eq!(report["stderr_tail"].as_array().unwrap().len(), 20);
}

#[test]
fn commands_written_ahead_count_whatever_the_exit_code() {
    check("printf '%s\\n' WIN; exit 3", "escaped", 6);
    check("printf 'RIGHT\\nRIGHT'", "bot_exited", 2);
}

#[test]
fn a_bot_need_never_read_and_a_loop_is_named() {
    let bot = ["sh", "-c", "echo RIGHT; while :; do echo RIGHT; echo LEFT; done"];
    let report = check_with(&["--map", "corridor"], &bot, "out_of_fuel", 1200);
    assert_eq!(report["cause"], "paced between two cells from turn 1");
}

#[test]
fn trailing_blanks_and_a_slow_start_are_forgiven() {
    check_with(
        &["--timeout", "1s"],
        &["sh", "-c", &format!("sleep 1.2; printf '%s \\r\\n' {WIN}")],
        "escaped",
        6,
    );
}

#[test]
fn terminal_codes_around_a_move_are_ignored() {
    check(r"printf '\357\273\277\033[?1h\033='; printf '\033[32m%s\033[0m\n' WIN", "escaped", 6);
    check(r"printf '\033[?1h\033=RIGHT\n\033[?1l\033>'", "bot_exited", 1);
}

#[test]
fn the_way_that_a_bot_ended_is_named() {
    for (ending, cause) in [
        ("exit 3", "exited with code 3 on turn 1"),
        ("kill -KILL $$", "killed by SIGKILL (signal 9) on turn 1"),
        ("exec sleep 100 >&-", "closed its stdout on turn 1"),
    ] {
        assert_has(
            &check(&format!("echo RIGHT; {ending}"), "bot_exited", 1)["cause"].to_string(),
            cause,
        );
    }
}

#[test]
fn the_first_answer_has_a_limit_of_its_own_and_either_can_be_lifted() {
    let slow = ["sh", "-c", &format!("sleep 0.3; printf '%s\\n' {WIN}")];
    let report =
        check_with(&["--timeout", "never", "--first-timeout", "50ms"], &slow, "bot_timeout", 0);
    assert_has(&report["cause"].to_string(), "within 50ms on turn 0");
    assert_has(&report["repeat"].to_string(), "--timeout never --first-timeout 50ms --");
    let slow = ["sh", "-c", "sleep 0.3; echo UP"];
    check_with(&["--timeout", "10ms", "--first-timeout", "never"], &slow, "hit_wall", 1);
    check_with(&["--timeout", "never"], &["sh", "-c", "sleep 100 & echo RIGHT"], "bot_exited", 1);
}

#[test]
fn walls_can_block_instead_of_lose() {
    let bot = ["sh", "-c", &format!("echo $LABYRINTH_BOT_WALLS >&2; printf '%s\\n' UP LEFT {WIN}")];
    let report = check_with(&["--walls", "block"], &bot, "escaped", 8);
    assert_eq!([&report["stderr_tail"][0], &report["rules"]["walls"]], ["block"; 2]);
    assert_has(&report["repeat"].to_string(), "--walls block");
    let report = check_with(&["--walls", "block", "--fuel", "9"], &["yes", "UP"], "out_of_fuel", 9);
    assert_eq!(report["cause"], "kept walking into a wall from turn 0");
    // The autopilot goes on from a move that was not its own.
    let script = format!("{BINARY} bot | {{ read first; echo UP; cat; }}");
    check_with(&["--walls", "block"], &["sh", "-c", &script], "escaped", 7);
}

#[test]
fn silence_times_out() {
    let report = check_with(
        &["--timeout", "500ms"],
        &["sh", "-c", "echo RIGHT; sleep 100"],
        "bot_timeout",
        1,
    );
    assert_has(&report["cause"].to_string(), "line break");
}

#[test]
fn debug_text_and_endless_lines_are_bad_commands() {
    let cause = check("echo RIGHT; echo at 1,2", "bad_command", 1)["cause"].to_string();
    assert!(cause.contains("at 1,2") && cause.contains("stderr"), "{cause}");
    assert!(check("yes | tr -d '\\n'", "bad_command", 0)["cause"].to_string().len() < 300);
}

#[test]
fn a_loss_is_explained_without_a_control_character_and_can_be_repeated() {
    let told =
        run(&["run", "--", "sh", "-c", "printf '\\033[2J\\302\\233oops' >&2; echo '\x1b]0;x\x07'"])
            .exited(1)
            .stdout;
    assert!(!told.contains(|c: char| c.is_control() && c != '\n'), "{told:?}");
    for part in ["The last view", "The whole maze", "oops", "bad_command"] {
        assert_has(&told, part);
    }
    let repeat = told.lines().find_map(|line| line.strip_prefix("repeat: ")).unwrap();
    assert_eq!(Ran::of(Command::new("bash").args(["-c", repeat])).exited(1).stdout, told);
}

#[test]
fn entering_too_early_is_explained() {
    let out = "UP UP ".to_owned()
        + &"RIGHT ".repeat(16)
        + "DOWN RIGHT RIGHT UP UP UP "
        + &"LEFT ".repeat(20)
        + "DOWN DOWN DOWN LEFT LEFT ";
    let moves =
        out + &"UP ".repeat(5) + &"RIGHT ".repeat(24) + &"DOWN ".repeat(5) + &"UP DOWN ".repeat(16);
    let report = check_with(
        &["--map", "shortcut"],
        &["sh", "-c", &format!("printf '%s\\n' {moves}")],
        "alarm_expired",
        114,
    );
    assert_eq!(report["cause"], "entered C knowing a way back of 83 moves; the alarm was 31");
}

#[test]
fn children_end_with_the_game() {
    let detached = if cfg!(target_os = "linux") { "setsid" } else { "" };
    let script = format!(
        "trap '' TERM; sleep 100 & echo $! >&2; {detached} sleep 100 & echo $! >&2; sleep 0.2; printf '%s\\n' WIN; wait"
    );
    let children = check(&script, "escaped", 6)["stderr_tail"].take();
    assert_eq!([0, 1].map(|child| is_alive(children[child].as_str().unwrap())), [false; 2]);
}

#[test]
fn an_interrupt_ends_the_bot_and_its_children() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut referee = labyrinth();
    referee
        .args(["run", "--timeout", "1m", "--", "sh", "-c", "sleep 100 & echo $! > $0; wait"])
        .arg(file.path());
    let mut referee = referee.spawn().unwrap();
    eventually("the bot runs", || fs::read_to_string(&file).unwrap().ends_with('\n'));
    signal(referee.id(), Signal::INT);
    assert_eq!(referee.wait().unwrap().code(), Some(130));
    assert!(!is_alive(&fs::read_to_string(&file).unwrap()));
}

#[test]
fn a_missing_command_is_no_lost_game() {
    for command in ["run", "eval"] {
        assert_has(&run(&[command, "--", "no-such-bot"]).exited(2).stderr, "no-such-bot");
    }
}

#[test]
fn a_game_goes_on_through_a_rate_limit_and_a_restart() {
    let (database, folder) = (Database::sqlite(), tempfile::tempdir().unwrap());
    let server = database.serve(&["--create-rate", "60"]);
    while server.post("/v1/sessions", "").status == 201 {}
    let script = "echo RIGHT; head -n 33 > /dev/null; touch moved; until [ -e stopped ]; do sleep 0.05; done; yes RIGHT | head -n 6; yes LEFT";
    let mut referee = labyrinth();
    referee.args([
        "run",
        "--json",
        "--map",
        "corridor",
        "--timeout",
        "1m",
        "--server",
        &server.url,
        "--",
        "sh",
        "-c",
        script,
    ]);
    let referee =
        referee.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    eventually("a move is made", || folder.path().join("moved").exists());
    let address = server.address().to_owned();
    drop(server);
    fs::write(folder.path().join("stopped"), "").unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    let _server = database.serve(&["--listen", &address]);
    let report: Value =
        serde_json::from_slice(&referee.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((&report["status"], &report["moves"]), (&json!("won"), &json!(14)));
}

#[test]
fn the_autopilot_plays_the_same_over_stdio_in_process_and_over_http() {
    let server = Server::in_memory(&[]);
    for (strategy, mode, radius) in
        [("scout", "escape", 2), ("bfs", "escape", 1), ("junctions", "coverage", 3)]
    {
        let moves = |contender: &[&str]| -> Vec<Value> {
            let flags = [
                "eval",
                "--json",
                "--games",
                "4",
                "--mode",
                mode,
                "--scan-radius",
                &radius.to_string(),
            ];
            let games = run(&[&flags, contender].concat()).exited(0).json()["games"].take();
            games.as_array().unwrap().iter().map(|game| game["directions"].clone()).collect()
        };
        let in_process = moves(&["--strategy", strategy]);
        assert_eq!(
            moves(&["--timeout", "1m", "--", BINARY, "bot", "--strategy", strategy]),
            in_process
        );
        let game = server.create(json!({"map": "loops", "mode": mode, "scan_radius": radius}));
        assert_eq!(
            game.post("autopilot", json!({"strategy": strategy})).expect(200)["played"],
            in_process[2]
        );
    }
}
