//! The sandbox in which all handed-in code is built and run.
//!
//! Bubblewrap gives it namespaces of its own and a few read-only folders, `prlimit` and the
//! [seccomp filter](linux) refuse what it must not do, and the [`Meter`] watches its time and
//! memory. Files go in as bytes and come out through a pipe, so the judge never opens a path that
//! a program could have made.

#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "unsupported.rs"
)]
mod linux;
mod meter;
mod running;
mod script;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use anyhow::Context;
use rustix::process::{Resource, Uid, geteuid, getrlimit};

pub(super) use self::meter::{Cancelled, Excess, Meter};
pub(super) use self::running::Running;
pub(super) use self::script::{Ending, Output};

const SYSTEM_PATH: &str = "/usr/bin:/bin:/usr/local/bin";
/// The system's programs and libraries. The rest of `/usr` and `/etc` may hold the host's data.
#[rustfmt::skip]
const SYSTEM_FILES: &[&str] = &[
    "/bin", "/lib", "/lib64", "/usr/bin", "/usr/include", "/usr/lib", "/usr/lib64", "/usr/libexec",
    "/usr/share", "/usr/local/bin", "/usr/local/lib", "/etc/alternatives", "/etc/ld.so.cache",
];
/// The user and group `nobody`.
const NOBODY: u32 = 65534;

pub(super) struct Sandbox {
    /// The command that starts bubblewrap, up to its options.
    launcher: Vec<PathBuf>,
    filter_with_processes: Vec<u8>,
    filter_with_threads_only: Vec<u8>,
}

/// All that a sandbox holds beside the system's files.
#[derive(Default)]
pub(super) struct Contents<'a> {
    /// The host's folders that it may read. Each of them, and its `bin`, is on the `PATH`.
    pub folders: &'a [PathBuf],
    pub variables: BTreeMap<String, String>,
    /// The path and the bytes of each file. Only those under `/tmp` can be changed.
    pub files: Vec<(String, &'a [u8])>,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// Processor time, and time asleep while the judge waits.
    pub time: Duration,
    pub memory_bytes: u64,
    pub tmp_bytes: u64,
    /// The most threads, summed over all processes in the sandbox.
    pub threads: u64,
    pub may_start_processes: bool,
}

impl Sandbox {
    /// Finds the tools. It does not try them.
    pub fn new() -> anyhow::Result<Self> {
        linux::prepare_process()?;
        // If the machine runs out of memory, the kernel is to kill a sandbox first.
        let mut launcher = vec![find("choom", "util-linux")?, "--adjust=1000".into(), "--".into()];
        // Started by root, bubblewrap would leave the program root's powers.
        if geteuid().is_root() {
            launcher.push(find("setpriv", "util-linux")?);
            launcher.extend(["--reuid", "--regid"].map(|flag| format!("{flag}={NOBODY}").into()));
            launcher.push("--clear-groups".into());
        }
        launcher.push(find("bwrap", "bubblewrap")?);
        Ok(Self {
            launcher,
            filter_with_processes: linux::filter(true)?,
            filter_with_threads_only: linux::filter(false)?,
        })
    }

    /// Starts `words` in a new sandbox, with `streams` as its stdin, stdout and stderr.
    pub fn start(
        &self,
        words: &[impl AsRef<OsStr>],
        contents: &Contents,
        limits: Limits,
        streams: [OwnedFd; 3],
    ) -> anyhow::Result<Running> {
        let mut command = Command::new(&self.launcher[0]);
        // Bubblewrap's own environment can be read from inside, in /proc/1/environ.
        command.args(&self.launcher[1..]).env_clear();
        command.args(["--unshare-all", "--unshare-user", "--new-session", "--die-with-parent"]);
        command.args(["--hostname", "sandbox", "--chdir", "/tmp"]);
        add_mounts(&mut command, contents.folders, limits.tmp_bytes);
        add_variables(&mut command, contents);

        let mut passed = Vec::new();
        let mut pass = |file: OwnedFd| passed.push_mut(file).as_raw_fd().to_string();
        for (path, bytes) in &contents.files {
            command.args(["--perms", "0755", "--file", &pass(linux::memory_file(bytes)?), path]);
        }
        command.args(["--remount-ro", "/"]);
        let filter = match limits.may_start_processes {
            true => &self.filter_with_processes,
            false => &self.filter_with_threads_only,
        };
        command.args(["--seccomp", &pass(linux::memory_file(filter)?)]);
        let (status, its_status) = io::pipe()?;
        command.args(["--json-status-fd", &pass(its_status.into())]);

        // `prlimit` runs inside, because a limit on threads that is set outside would be shared by
        // all sandboxes.
        command.args(["--", "prlimit"]).args(resource_limits(limits)).arg("--").args(words);
        if geteuid().is_root() {
            // Only the owner of a stream can open it by a name such as /dev/stdin.
            for stream in &streams {
                rustix::fs::fchown(stream, Some(Uid::from_raw(NOBODY)), None)?;
            }
        }
        let [stdin, stdout, stderr] = streams;
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        Running::start(command, passed, status)
    }
}

fn add_mounts(command: &mut Command, folders: &[PathBuf], tmp_bytes: u64) {
    command.args(["--size", &tmp_bytes.to_string(), "--tmpfs", "/tmp"]);
    // A program that could write to /proc could lower its own priority there.
    command.args(["--proc", "/proc", "--remount-ro", "/proc"]);
    for device in ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"] {
        command.args(["--dev-bind", device, device]);
    }
    for (number, stream) in ["/dev/stdin", "/dev/stdout", "/dev/stderr"].into_iter().enumerate() {
        command.args(["--symlink", &format!("/proc/self/fd/{number}"), stream]);
    }
    for path in SYSTEM_FILES {
        // Where /bin is a link into /usr, a link is quicker to make than a mount.
        match fs::read_link(path) {
            Ok(target) if target.starts_with("usr") => command.arg("--symlink").arg(target),
            _ => command.args(["--ro-bind-try", path]),
        };
        command.arg(path);
    }
    for folder in folders {
        command.arg("--ro-bind").args([folder, folder]);
    }
}

fn add_variables(command: &mut Command, contents: &Contents) {
    let folders = contents.folders.iter().map(|it| format!("{0}/bin:{0}:", it.display()));
    let path = folders.collect::<String>() + SYSTEM_PATH;
    let own = contents.variables.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    for (name, value) in
        [("PATH", &*path), ("HOME", "/tmp"), ("LANG", "C.UTF-8")].into_iter().chain(own)
    {
        command.args(["--setenv", name, value]);
    }
}

/// The arguments of `prlimit`. Those for time and memory only back up the [`Meter`].
fn resource_limits(limits: Limits) -> impl Iterator<Item = String> {
    [
        ("nproc", Resource::Nproc, limits.threads),
        ("nofile", Resource::Nofile, 512),
        ("stack", Resource::Stack, 8 << 20),
        ("cpu", Resource::Cpu, 2 * limits.time.as_secs() + 10),
        // Runtimes and the stacks of threads reserve far more than they use.
        ("data", Resource::Data, 4 * limits.memory_bytes),
        // Unlike 0, a limit of 1 also stops a core dump that would be piped to a program.
        ("core", Resource::Core, 1),
    ]
    .into_iter()
    .map(|(name, resource, limit)| {
        format!("--{name}={}", limit.min(getrlimit(resource).maximum.unwrap_or(limit)))
    })
}

fn find(program: &str, package: &str) -> anyhow::Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or(SYSTEM_PATH.into());
    let mut places = env::split_paths(&path).map(|folder| folder.join(program));
    places
        .find(|place| place.is_absolute() && Path::is_file(place))
        .with_context(|| format!("the sandbox needs {program}; install the package {package}"))
}
