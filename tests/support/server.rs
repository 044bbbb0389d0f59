use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::process::{Child, ChildStdout, Command, Stdio};

use rustix::process::Signal;
use tempfile::NamedTempFile;

use super::{Api, labyrinth, signal};

/// `labyrinth serve`, killed when dropped.
pub struct Server {
    api: Api,
    child: Child,
    stdout: BufReader<ChildStdout>,
    log: NamedTempFile,
}

impl Server {
    pub fn in_memory(flags: &[&str]) -> Self {
        Self::on(":memory:", flags)
    }

    pub fn on(database: &str, flags: &[&str]) -> Self {
        let mut command = labyrinth();
        command.arg("serve").env("LABYRINTH_LISTEN", "127.0.0.1:0").args(["--database", database]);
        Self::spawn(command.args(flags))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut child =
            command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self { api: Api::new(""), child, stdout, log };
        server.api.url = server.announced("listening on ");
        server
    }

    /// The rest of the next line of stdout.
    pub fn announced(&mut self, start: &str) -> String {
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        line.trim_end()
            .strip_prefix(start)
            .unwrap_or_else(|| panic!("{line:?}\n{}", self.log()))
            .into()
    }

    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }

    /// Checks that the signal ends it cleanly, and returns its log.
    pub fn stop_by(mut self, how: Signal) -> String {
        signal(self.pid(), how);
        assert_eq!(self.child.wait().unwrap().code(), Some(0), "{}", self.log());
        self.log()
    }

    pub fn stop(self) -> String {
        self.stop_by(Signal::TERM)
    }
}

impl Deref for Server {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
