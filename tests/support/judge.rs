use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command};

use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::{Api, eventually, labyrinth, signal};

pub const JUDGE_KEY: &str = "key-of-the-judges";
const BUILT_IN: [&str; 7] = ["c", "cpp", "csharp", "java", "javascript", "python", "rust"];

/// A file for `--languages` that turns off the other built-in languages, as each takes time to try.
pub fn only_languages(wanted: &[&str], more: &str) -> NamedTempFile {
    let unwanted = BUILT_IN.iter().filter(|name| !wanted.contains(name));
    let text: String = unwanted.map(|name| format!("{name}.enabled = false\n")).collect();
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, text + more).unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o644)).unwrap();
    file
}

/// `labyrinth judge`, killed when dropped.
pub struct JudgeProcess(Child);

impl JudgeProcess {
    /// Starts a judge with one job, and waits until the server knows it.
    pub fn start(server: &Api, languages: &NamedTempFile) -> Self {
        Self::spawn(&mut labyrinth(), server, languages)
    }

    /// The same, where `command` is the binary with whatever else the test needs.
    pub fn spawn(command: &mut Command, server: &Api, languages: &NamedTempFile) -> Self {
        let judges = || server.get("/v1/languages").expect(200)["judges"].as_u64();
        let before = judges();
        let mut judge = Self::begin_with(command, &server.url, languages);
        eventually("the judge registers", || {
            assert_eq!(judge.0.try_wait().unwrap(), None, "the judge has exited");
            judges() > before
        });
        judge
    }

    /// Starts a judge with one job, and does not wait for it.
    pub fn begin(url: &str, languages: &NamedTempFile) -> Self {
        Self::begin_with(&mut labyrinth(), url, languages)
    }

    fn begin_with(command: &mut Command, url: &str, languages: &NamedTempFile) -> Self {
        command.args(["judge", "--jobs", "1", "--server", url, "--judge-key", JUDGE_KEY]);
        Self(command.arg("--languages").arg(languages.path()).spawn().unwrap())
    }

    pub fn pid(&self) -> u32 {
        self.0.id()
    }

    /// The ids of its children. A judge adopts orphans, so with none it has no descendant at all.
    pub fn children(&self) -> String {
        let threads = fs::read_dir(format!("/proc/{}/task", self.pid())).unwrap().flatten();
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect()
    }

    /// Checks that SIGTERM ends it cleanly.
    pub fn stop(mut self) {
        signal(self.pid(), Signal::TERM);
        assert_eq!(self.0.wait().unwrap().code(), Some(0));
    }
}

impl Drop for JudgeProcess {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Api {
    /// Starts a run, and returns its path.
    #[track_caller]
    pub fn start_run(&self, run: Value) -> String {
        format!("/v1/runs/{}", self.post("/v1/runs", run).expect(202)["id"].as_str().unwrap())
    }

    /// Waits until the run or the submission at that path has its result.
    #[track_caller]
    pub fn result_of(&self, path: &str) -> Value {
        let mut latest = Value::Null;
        eventually("the judge has finished", || {
            latest = self.get(path).expect(200);
            ![json!("queued"), json!("judging")].contains(&latest["state"])
        });
        latest
    }
}
