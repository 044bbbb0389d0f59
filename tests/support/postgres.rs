use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use rustix::process::Signal;
use tempfile::{NamedTempFile, TempDir};

use super::{NOBODY, Ran, eventually, is_root, signal};

/// A PostgreSQL server of the test's own, from the system's programs.
pub struct Cluster {
    folder: TempDir,
    pub port: u16,
    running: Option<Child>,
}

impl Cluster {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        if is_root() {
            chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut cluster = Self { folder, port, running: None };
        let flags = [
            "-D",
            "data",
            "-U",
            "labyrinth",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ];
        Ran::of(cluster.command(program("initdb")).args(flags)).exited(0);
        cluster.start(&[]);
        cluster
    }

    pub fn url(&self) -> String {
        format!("postgres://labyrinth@127.0.0.1:{}/postgres", self.port)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn start(&mut self, settings: &[&str]) {
        let mut server = self.command(program("postgres"));
        server.args(["-D", "data", "-h", "127.0.0.1", "-k", "", "-p", &self.port.to_string()]);
        server.args(settings.iter().flat_map(|setting| ["-c", setting]));
        self.running = Some(server.stderr(Stdio::null()).spawn().unwrap());
        let mut probe = Command::new(program("pg_isready"));
        probe.args(["-d", &self.url()]);
        eventually("PostgreSQL is up", || Ran::of(&mut probe).code == Some(0));
    }

    /// As in a crash: with no checkpoint, and no goodbye to its clients.
    pub fn stop(&mut self) {
        if let Some(mut server) = self.running.take() {
            signal(server.id(), Signal::QUIT);
            server.wait().unwrap();
        }
    }

    pub fn psql(&self, script: &str) -> String {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, script).unwrap();
        let mut psql = Command::new(program("psql"));
        psql.args(["-XAtq", "-v", "ON_ERROR_STOP=1", "-d", &self.url(), "-f"]).arg(file.path());
        Ran::of(&mut psql).exited(0).stdout
    }

    /// A command that runs as the cluster's owner, in its folder.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.folder());
        if is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Debian keeps the server's programs off the PATH.
fn program(name: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let installed = versions
        .map(|version| version.path().join("bin"))
        .filter(|bin| bin.join("initdb").exists());
    installed.max().unwrap_or_default().join(name)
}
