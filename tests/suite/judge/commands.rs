//! `judge`, `serve --judge` and `submit`, as a host and a student meet them.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::{HOST_KEY, KEYS, TINY_MAP, judging_server, records, starter, tiny_run};
use crate::support::{
    JUDGE_KEY, JudgeProcess, Ran, Server, assert_has, eventually, is_alive, labyrinth,
    only_languages, run,
};

const WINNER: &str = "print('RIGHT\\nLEFT')";

fn check(wanted: &[&str], more: &str) -> Ran {
    let file = only_languages(wanted, more);
    Ran::of(labyrinth().args(["judge", "--check", "--languages"]).arg(file.path()))
}

fn submit(server: &Server, key: &str, file: &Path, flags: &[&str]) -> Ran {
    let contest = ["--contest", "homework", "--server", &server.url, "--key", key];
    Ran::of(labyrinth().arg("submit").arg(file).args(contest).args(flags))
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_sandbox_nothing_starts_and_the_cure_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for words in ["judge --check", "serve --judge --listen 127.0.0.1:0"] {
        let mut command = labyrinth();
        let ran =
            Ran::of(command.args(words.split(' ')).env("PATH", folder.path()).current_dir(&folder));
        assert_has(&ran.exited(2).stderr, "install the package");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
#[ignore = "needs bubblewrap"]
fn where_namespaces_are_blocked_the_check_names_the_cures() {
    let blocked = ["--dev-bind", "/", "/", "--unshare-user", "--disable-userns", "--uid", "1000"];
    let mut command = std::process::Command::new("bwrap");
    let ran = Ran::of(command.args(blocked).args([crate::support::BINARY, "judge", "--check"]));
    let message = ran.exited(2).stderr;
    for part in ["the sandbox does not work", "bwrap: ", "In Docker", "On Ubuntu"] {
        assert_has(&message, part);
    }
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn the_check_tells_each_version_or_why_there_is_none() {
    let more = r#"
        absent = { version = "absent -v", source = "a.a", run = ["absent"], install = "the package absent" }
        mute = { version = "echo 1", source = "a.a", run = ["true"], sample = "" }
    "#;
    let table = check(&["python"], more).exited(0).stdout;
    for part in
        ["python   Python 3.", "absent: not found; install the package absent", "its sample exited"]
    {
        assert_has(&table, part);
    }
    assert_has(&check(&[], more).exited(2).stderr, "no language works");
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_mistake_in_the_table_of_languages_is_named() {
    for (text, message) in [
        ("python.runs = []", "unknown field `runs`"),
        ("python.run = 'python3'", "`run`"),
        ("python.folders = ['opt']", "must start with /"),
        ("go = { version = 'go version' }", "missing field `source`"),
        ("\n[python", "line 8"),
    ] {
        assert_has(&check(&["python"], text).exited(2).stderr, message);
    }
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn a_judge_needs_the_key_and_outlasts_a_restart_of_the_server() {
    let (server, languages) = (Server::in_memory(&KEYS), only_languages(&["python"], ""));
    let file = languages.path().to_str().unwrap();
    let refused =
        run(&["judge", "--server", &server.url, "--judge-key", HOST_KEY, "--languages", file]);
    assert_has(&refused.exited(2).stderr, "the same --judge-key");

    let judge = JudgeProcess::start(&server, &languages);
    let address = server.address().to_owned();
    drop(server);
    let server = Server::in_memory(&[
        "--listen",
        &address,
        "--admin-key",
        HOST_KEY,
        "--judge-key",
        JUDGE_KEY,
    ]);
    let judges = || server.get("/v1/languages").expect(200)["judges"].clone();
    eventually("the judge is back", || judges() == 1);
    let record = &records(&server.bearing(HOST_KEY), tiny_run("python", WINNER))[0];
    assert_eq!(record["reason"], "escaped");
    judge.stop();
    assert_eq!(judges(), 0);
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn a_killed_judge_takes_its_sandboxes_with_it() {
    let server = Server::in_memory(&KEYS);
    let judge = JudgeProcess::start(&server, &only_languages(&["python"], "python.build = ''"));
    let mut run = tiny_run("python", "import time\ntime.sleep(1000)");
    run["bot_time"] = "1m".into();
    server.bearing(HOST_KEY).start_run(run);
    let child = |id: &str| fs::read_to_string(format!("/proc/{0}/task/{0}/children", id.trim()));
    let mut bot = String::new();
    eventually("the bot runs", || {
        bot = child(&judge.children()).and_then(|init| child(&init)).unwrap_or_default();
        fs::read_to_string(format!("/proc/{}/comm", bot.trim())).is_ok_and(|it| it == "python3\n")
    });
    drop(judge);
    eventually("the bot is gone", || !is_alive(&bot));
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn submit_tells_a_student_what_to_correct() {
    let (server, host) = judging_server(&only_languages(&["python"], ""));
    let layouts = [json!({"name": "tiny", "text": TINY_MAP})];
    host.post("/v1/contests", json!({"name": "homework", "entry": "code", "layouts": layouts}))
        .expect(201);
    let (key, folder) = (host.enrol("ada"), tempfile::tempdir().unwrap());
    let hand_in = |name: &str, bytes: &[u8], flags: &[&str]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        submit(&server, &key, &folder.path().join(name), flags)
    };
    assert_has(&hand_in("bot.docx", b"", &[]).exited(2).stderr, "--language");
    let stranger = submit(&server, HOST_KEY, Path::new("examples/stdio/bot.py"), &[]);
    assert_has(&stranger.exited(2).stderr, "--key is not a player's key");
    for (source, advice) in [
        ("a = 1\nb = = 2", "\"bot.py\", line 2"),
        ("print('thinking')", "write debug text to stderr"),
        ("print()", "print(x, file=sys.stderr)"),
        ("input()\nraise ValueError('\\x1b[2J')", "ValueError: \\u{1b}[2J"),
    ] {
        let text = hand_in("bot.py", source.as_bytes(), &[]).exited(1).stdout;
        assert_has(&text, advice);
        assert_has(&text, "This cost no attempt");
    }

    let good = format!("# Zoë\n{}", starter("bot.py"));
    let text = hand_in("BOT.PY", good.as_bytes(), &[]).exited(0).stdout;
    assert_has(&text, "attempt 1: your program won 1 of 1 games, at an efficiency of 100.0");
    let utf16 = format!("\u{feff}{good}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [utf16, encoding_rs::WINDOWS_1252.encode(&good).0.into_owned()] {
        let again = hand_in("bot.txt", &saved, &["--language", "python", "--json"]).exited(0);
        assert_has(&again.stderr, "already handed in");
        assert_eq!((&again.json()["attempt"], &again.json()["source"]), (&json!(1), &json!(good)));
    }
    assert_has(&hand_in("bot.py", WINNER.as_bytes(), &[]).exited(2).stderr, "contest_done");
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn submit_shows_a_full_queue_at_once() {
    let server = Server::in_memory(&KEYS);
    JudgeProcess::start(&server, &only_languages(&["python"], "")).stop();
    let host = server.bearing(HOST_KEY);
    host.post(
        "/v1/contests",
        json!({"name": "homework", "entry": "code", "games": 1, "attempts": 9}),
    )
    .expect(201);
    let key = host.enrol("ada");
    for number in 0..3 {
        let program = json!({"language": "python", "source": format!("print({number})")});
        server.bearing(&key).post("/v1/contests/homework/submissions", program).expect(202);
    }
    let started = std::time::Instant::now();
    let refused = submit(&server, &key, Path::new("examples/stdio/bot.py"), &[]).exited(2);
    assert_has(&refused.stderr, "rate_limited");
    assert!(started.elapsed().as_secs() < 60, "the refusal was retried");
}
