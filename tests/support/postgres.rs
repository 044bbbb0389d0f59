use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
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
        let mut cluster = Self::without_data();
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

    /// A standby that holds what this cluster holds now, and gets nothing later. It is not started.
    pub fn standby(&self) -> Self {
        let standby = Self::without_data();
        let mut copy = standby.command(program("pg_basebackup"));
        copy.args(["-D", "data", "--checkpoint=fast", "--no-sync", "-d", &self.url()]);
        Ran::of(&mut copy).exited(0);
        fs::write(standby.folder().join("data/standby.signal"), "").unwrap();
        standby
    }

    pub fn promote(&self) {
        assert_eq!(self.psql("SELECT pg_promote()").trim(), "t");
    }

    fn without_data() -> Self {
        let folder = TempDir::new().unwrap();
        if is_root() {
            chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        Self { folder, port: free_port(), running: None }
    }

    /// PgBouncer in transaction mode, with so few backends that all its clients share them.
    pub fn pooler(&self) -> Pooler {
        let port = free_port();
        let settings = format!(
            "[databases]\npostgres = host=127.0.0.1 port={} user=labyrinth\n[pgbouncer]\n\
             listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n\
             pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n",
            self.port
        );
        fs::write(self.folder().join("pgbouncer.ini"), settings).unwrap();
        let mut command = self.command("/usr/sbin/pgbouncer");
        let process = command.arg("pgbouncer.ini").stderr(Stdio::null()).spawn().unwrap();
        let pooler =
            Pooler { process, url: format!("postgres://labyrinth@127.0.0.1:{port}/postgres") };
        eventually("PgBouncer is up", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        pooler
    }

    /// Holds a lock on the table, while `work` runs.
    pub fn with_lock(&self, table: &str, work: impl FnOnce()) {
        let mut psql = Command::new(program("psql"));
        psql.args(["-XAtq", "-d", &self.url()]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut psql = psql.spawn().unwrap();
        writeln!(psql.stdin.as_ref().unwrap(), "BEGIN; LOCK {table}; SELECT 1;").unwrap();
        psql.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        work();
        // Waiting closes its input, which ends it.
        psql.wait().unwrap();
    }

    pub fn number(&self, query: &str) -> i64 {
        self.psql(query).trim().parse().unwrap()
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

/// A running PgBouncer, killed when dropped.
pub struct Pooler {
    process: Child,
    pub url: String,
}

impl Drop for Pooler {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Debian keeps the server's programs off the PATH.
pub fn program(name: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let installed = versions
        .map(|version| version.path().join("bin"))
        .filter(|bin| bin.join("initdb").exists());
    installed.max().unwrap_or_default().join(name)
}
