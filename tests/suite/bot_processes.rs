//! A bot as a process: what it inherits, how its time is counted, and that nothing outlives it.

#![cfg(target_os = "linux")]

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{BINARY, NOBODY, Ran, assert_has, eventually, labyrinth, run, signal};

/// A referee whose bot is a shell script, in a folder of their own.
struct Running {
    referee: Child,
    folder: TempDir,
}

impl Running {
    fn start(mut command: Command, flags: &str, script: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        command.args(flags.split(' ')).args(["--", "sh", "-c", script]).current_dir(&folder);
        Self { referee: command.stdout(Stdio::piped()).spawn().unwrap(), folder }
    }

    /// Waits until the script has written a line to that file.
    fn line(&self, file: &str) -> String {
        let read = || fs::read_to_string(self.folder.path().join(file)).unwrap_or_default();
        eventually(file, || read().ends_with('\n'));
        read().trim().into()
    }

    fn exited(&mut self, code: i32) -> Value {
        let output = std::io::read_to_string(self.referee.stdout.take().unwrap()).unwrap();
        assert_eq!(self.referee.wait().unwrap().code(), Some(code), "{output}");
        serde_json::from_str(&output).unwrap_or_default()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.referee.kill();
        let _ = self.referee.wait();
    }
}

fn has_gone(process: &str) -> bool {
    !fs::exists(format!("/proc/{process}")).unwrap()
}

#[test]
fn a_bot_inherits_no_key_and_no_database() {
    let mut command = labyrinth();
    for name in
        ["LABYRINTH_KEY", "LABYRINTH_ACCESS_KEY", "LABYRINTH_NEW", "DATABASE_URL", "PGPASSWORD"]
    {
        command.env(name, "s3cret");
    }
    command.env("REPLICA", "postgres://user:s3cret@db.test/games");
    command.env("LABYRINTH_BOT_DEPTH", "kept").env("OTHER", "kept");
    command.args(["run", "--json", "--", "sh", "-c", "env | grep -e s3cret -e =kept | sort >&2"]);
    let shown = Ran::of(&mut command).exited(1).json()["stderr_tail"].take();
    assert_eq!(shown, serde_json::json!(["LABYRINTH_BOT_DEPTH=kept", "OTHER=kept"]));
}

#[test]
fn a_detached_child_ends_with_its_own_game_and_no_other() {
    let script = "if mkdir first 2>/dev/null; then name=waiting; else name=quitting; fi
        (setsid sh -c 'echo $$ > $0; exec sleep 100' $name &)
        until [ -s waiting ] && [ -s quitting ]; do sleep 0.02; done
        [ $name = waiting ] && sleep 100";
    let flags = "eval --generator rooms --games 2 --jobs 2 --timeout 1m";
    let mut running = Running::start(labyrinth(), flags, script);
    let [waiting, quitting] = ["waiting", "quitting"].map(|file| running.line(file));
    eventually("the child of the bot that quit is gone", || has_gone(&quitting));
    assert!(!has_gone(&waiting));
    signal(running.referee.id(), Signal::TERM);
    running.exited(143);
    assert!(has_gone(&waiting));
}

#[test]
fn a_bot_does_not_outlive_a_killed_referee() {
    let script = "setsid sleep 100 & echo $! > child; echo $$ > bot; while :; do sleep 0.1; done";
    let mut running = Running::start(labyrinth(), "run --timeout never", script);
    let processes = ["bot", "child"].map(|file| running.line(file));
    running.referee.kill().unwrap();
    eventually("both are gone", || processes.iter().all(|process| has_gone(process)));
}

#[test]
#[ignore = "needs root and setpriv"]
fn a_bot_that_may_not_be_signalled_does_not_hang_the_referee() {
    for (answer, code) in [("echo UP", 1), (":", 130)] {
        // Without this capability, not even root may signal another user's process.
        let mut command = Command::new("setpriv");
        command.args(["--bounding-set=-kill", "--inh-caps=-kill", BINARY]);
        let script = format!(
            "exec 3> bot; exec setpriv --reuid={NOBODY} sh -c 'echo $$ >&3; {answer}; exec sleep 100'"
        );
        let mut running = Running::start(command, "run --map corridor --timeout never", &script);
        let bot = running.line("bot");
        if code == 130 {
            signal(running.referee.id(), Signal::INT);
        }
        running.exited(code);
        assert!(!has_gone(&bot), "the referee waited for it");
        signal(bot.parse().unwrap(), Signal::KILL);
    }
}

#[test]
fn the_time_of_a_suspension_does_not_count() {
    let script = "echo > asked; until [ -e resumed ]; do sleep 0.02; done; echo UP";
    let flags = "run --json --map corridor --first-timeout 3s";
    let mut running = Running::start(labyrinth(), flags, script);
    running.line("asked");
    sleep(Duration::from_millis(100));
    signal(running.referee.id(), Signal::STOP);
    sleep(Duration::from_millis(3100));
    signal(running.referee.id(), Signal::CONT);
    sleep(Duration::from_millis(100));
    fs::write(running.folder.path().join("resumed"), "").unwrap();
    assert_eq!(running.exited(1)["reason"], "hit_wall");
}

#[test]
fn a_timeout_under_load_names_jobs() {
    let jobs = 4 * std::thread::available_parallelism().unwrap().get();
    let flags = format!(
        "eval --generator rooms --games {jobs} --jobs {jobs} --first-timeout 300ms -- sh -c"
    );
    let args: Vec<&str> = flags.split(' ').chain(["while :; do :; done"]).collect();
    let ran = run(&args).exited(1);
    assert_has(&ran.stdout, "load is the likely cause; lower eval's --jobs");
    assert_has(&ran.stderr, "try --jobs");
}

#[test]
fn an_interrupted_eval_tells_and_keeps_the_games_that_ended() {
    let script =
        "echo >> count; [ $(wc -l < count) -lt 3 ] || { echo > third; sleep 100; }; echo UP";
    let flags = "eval --json --jobs 1 --timeout 1m --record games";
    let mut running = Running::start(labyrinth(), flags, script);
    running.line("third");
    signal(running.referee.id(), Signal::INT);
    let output = running.exited(130);
    assert_eq!(output["games"].as_array().unwrap().len(), 2);
    assert!(output["summary"]["interrupted"] == true && output["summary"]["games"] == 2);
    assert_eq!(fs::read_dir(running.folder.path().join("games")).unwrap().count(), 5);
    assert_has(&running.line("games/index.html"), "interrupted");
}
