//! What the tests and the benchmarks share: the real binary, its databases and a client.

#![allow(dead_code, unused_imports, reason = "the tests and the benchmarks each use a part")]

mod api;
mod clock;
mod database;
mod judge;
mod mcp;
mod postgres;
pub mod raw;
mod server;
pub mod stand_in_judge;

use std::process::{Command, Output};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

pub use self::api::{Api, Game, Reply};
pub use self::clock::{Clock, ClockedServer};
pub use self::database::Database;
pub use self::judge::{JUDGE_KEY, JudgeProcess, only_languages};
pub use self::mcp::{Mcp, ToolResult, handshake, rpc};
pub use self::postgres::{Cluster, program};
pub use self::server::Server;

pub const BINARY: &str = env!("CARGO_BIN_EXE_labyrinth");
/// Root may write anywhere and PostgreSQL refuses it, so some things run as `nobody`.
pub const NOBODY: u32 = 65534;

/// The binary, without any setting from the environment.
pub fn labyrinth() -> Command {
    without_settings(Command::new(BINARY))
}

pub fn without_settings(mut command: Command) -> Command {
    for (name, _) in std::env::vars_os() {
        let starts = ["LABYRINTH_", "PG", "DATABASE_URL"];
        if name == "PORT" || starts.iter().any(|start| name.to_string_lossy().starts_with(start)) {
            command.env_remove(name);
        }
    }
    command
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } =
            command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: status.code(), stdout: text(&stdout), stderr: text(&stderr) }
    }

    #[track_caller]
    pub fn exited(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout: {}\nstderr: {}", self.stdout, self.stderr);
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }
}

pub fn run(args: &[&str]) -> Ran {
    Ran::of(labyrinth().args(args))
}

pub fn signal(process: u32, signal: Signal) {
    kill_process(Pid::from_raw(process as i32).unwrap(), signal).unwrap();
}

/// The process is given by its id, as a shell prints it.
pub fn is_alive(process: &str) -> bool {
    test_kill_process(Pid::from_raw(process.trim().parse().unwrap()).unwrap()).is_ok()
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Waits for something that must happen by itself. The deadline only turns a hang into a failure.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
