//! Makes sure that no bot, and no child of one, outlives its game.

use std::fs;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustix::process::{
    Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpgid, waitpid,
};

pub(crate) struct Groups {
    running: Vec<Pid>,
    /// Children that this process inherited through `exec`. They are not ours to end.
    inherited: Vec<Pid>,
}

static GROUPS: LazyLock<Mutex<Groups>> = LazyLock::new(|| {
    // Orphans then become our children, so even one that left its group can be found.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    Mutex::new(Groups { running: Vec::new(), inherited: children() })
});

fn groups() -> MutexGuard<'static, Groups> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn start(command: &mut Command) -> io::Result<Child> {
    let mut groups = groups();
    let child = command.process_group(0).spawn()?;
    groups.running.push(Pid::from_child(&child));
    Ok(child)
}

pub(super) fn end(child: &Child) {
    groups().end(Pid::from_child(child));
}

/// For an interrupt. While the guard lives, no bot starts and no game gets a verdict.
pub(crate) fn end_all_bots() -> MutexGuard<'static, Groups> {
    let mut groups = groups();
    while let Some(&leader) = groups.running.last() {
        groups.end(leader);
    }
    groups
}

impl Groups {
    fn end(&mut self, leader: Pid) {
        let _ = kill_process_group(leader, Signal::KILL);
        while waitpgid(leader, WaitOptions::empty()).is_ok() {}
        self.running.retain(|&each| each != leader);
        // A stray cannot be traced to its bot, so it is ended only when no bot runs.
        while self.running.is_empty()
            && let Some(stray) =
                children().into_iter().find(|child| !self.inherited.contains(child))
            && kill_process(stray, Signal::KILL).is_ok()
            && waitpid(Some(stray), WaitOptions::empty()).is_ok()
        {}
    }
}

/// Empty where there is no `/proc`.
fn children() -> Vec<Pid> {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}
