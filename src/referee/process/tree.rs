//! What `/proc` tells of a process and its descendants. On a system without `/proc`, a process
//! seems to have no descendants.

use std::fs;
use std::path::{Path, PathBuf};

use rustix::process::Pid;

/// The children of `root`, their children, and so on.
pub(crate) fn descendants(root: Pid) -> Vec<Pid> {
    let mut found = children(root);
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found.extend(children(parent));
        next += 1;
    }
    found
}

/// Whether the main thread of any descendant is at work, rather than waiting for something.
pub(super) fn is_working(root: Pid) -> bool {
    descendants(root).into_iter().any(|process| is_runnable(&folder(process)))
}

/// Whether a descendant wants a core now, and the descendants have waited for one during over a
/// third of the time in which they wanted one.
pub(super) fn is_short_of_cpu(root: Pid) -> bool {
    let threads: Vec<PathBuf> = descendants(root).into_iter().flat_map(threads).collect();
    let (mut running, mut waiting) = (0, 0);
    for thread in &threads {
        let times = read(thread, "schedstat");
        let mut nanoseconds = times.split(' ').map(|word| word.parse::<u64>().unwrap_or(0));
        running += nanoseconds.next().unwrap_or(0);
        waiting += nanoseconds.next().unwrap_or(0);
    }
    2 * waiting > running && threads.iter().any(|thread| is_runnable(thread))
}

fn children(process: Pid) -> Vec<Pid> {
    let lists: String = threads(process).map(|thread| read(&thread, "children")).collect();
    lists.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}

/// Whether the thread is running, or waits only for a core or a disk. In its `stat`, the state
/// follows the name, which is in brackets and may hold anything.
pub(crate) fn is_runnable(thread: &Path) -> bool {
    read(thread, "stat").rsplit_once(") ").is_some_and(|(_, state)| state.starts_with(['R', 'D']))
}

pub(crate) fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder(process).join("task")).into_iter().flatten().flatten().map(|it| it.path())
}

pub(crate) fn folder(process: Pid) -> PathBuf {
    format!("/proc/{}", process.as_raw_nonzero()).into()
}

/// Reads a file in the folder of a thread or a process. The text is empty if that has gone.
pub(crate) fn read(thread: &Path, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(thread.join(file)).unwrap_or_default()).into()
}
