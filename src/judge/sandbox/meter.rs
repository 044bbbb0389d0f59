//! Measures the time and the memory of a sandbox, by reading `/proc` a hundred times a second.
//!
//! The kernel counts processor time. Sleep is sampled: if a reading finds that no thread wants a
//! core, the time that the judge has waited since the last reading is charged. A program that only
//! waits for a core is therefore never charged, however busy the machine is.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::ensure;
use rustix::process::Pid;

use super::Limits;
use crate::referee::tree;

const INTERVAL: Duration = Duration::from_millis(10);
/// A reading that comes very late must not charge all the delay to the program.
const MAX_SLEEP_PER_READING: Duration = Duration::from_millis(50);
/// A sandbox that lasts this many times its time limit is on a machine too busy to judge it.
const MAX_SLOWDOWN: u32 = 10;

/// Tells whether the work is no longer wanted.
pub(in crate::judge) type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// The limit that a program has passed.
pub(in crate::judge) enum Excess {
    Time,
    Memory,
}

pub(in crate::judge) struct Meter<'a> {
    root: Pid,
    limits: Limits,
    is_cancelled: Cancelled<'a>,
    started_at: Instant,
    read_at: Instant,
    waited_since_reading: Duration,
    asleep: Duration,
}

impl<'a> Meter<'a> {
    pub fn new(root: Pid, limits: Limits, is_cancelled: Cancelled<'a>) -> Self {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Self {
            root,
            limits,
            is_cancelled,
            started_at: now,
            read_at: now,
            waited_since_reading: zero,
            asleep: zero,
        }
    }

    /// Waits for the program by calling `wait`, with the time until the next reading is due.
    pub fn wait(&mut self, wait: impl FnOnce(Duration)) {
        let before = Instant::now();
        wait(INTERVAL.saturating_sub(before - self.read_at));
        self.waited_since_reading += before.elapsed();
    }

    /// Takes a reading if one is due. Sleep is not charged if the program `waits_for_judge`.
    pub fn check(
        &mut self,
        waits_for_judge: impl FnOnce() -> bool,
    ) -> anyhow::Result<Option<Excess>> {
        if self.read_at.elapsed() < INTERVAL {
            return Ok(None);
        }
        ensure!(!(self.is_cancelled)(), "the work was cancelled");
        let usage = Usage::of(self.root);
        let waited = std::mem::take(&mut self.waited_since_reading);
        if !usage.wants_core && !waits_for_judge() {
            self.asleep += waited.min(MAX_SLEEP_PER_READING);
        }
        self.read_at = Instant::now();
        if usage.memory_bytes > self.limits.memory_bytes {
            return Ok(Some(Excess::Memory));
        }
        if usage.processor_time + self.asleep > self.limits.time {
            return Ok(Some(Excess::Time));
        }
        ensure!(
            self.started_at.elapsed() < MAX_SLOWDOWN * self.limits.time,
            "a program took {MAX_SLOWDOWN} times its time limit by the clock, so the machine is \
             overloaded; lower --jobs"
        );
        Ok(None)
    }
}

/// What a process and its descendants have used.
#[derive(Default)]
struct Usage {
    processor_time: Duration,
    memory_bytes: u64,
    wants_core: bool,
}

impl Usage {
    fn of(root: Pid) -> Self {
        let mut usage = Self::default();
        for process in [root].into_iter().chain(tree::descendants(root)) {
            let threads: Vec<_> = tree::threads(process).collect();
            usage.processor_time += processor_time(&tree::folder(process));
            // The main thread may have ended, and then only the others tell the memory.
            usage.memory_bytes += threads.iter().find_map(|it| peak_memory(it)).unwrap_or(0);
            usage.wants_core = usage.wants_core || threads.iter().any(|it| tree::is_runnable(it));
        }
        usage
    }
}

/// The processor time of all the process's threads, and of the children that it has waited for.
fn processor_time(process: &Path) -> Duration {
    let stat = tree::read(process, "stat");
    let after_name = stat.rsplit_once(") ").unwrap_or_default().1;
    // The manual page of proc calls these four fields utime, stime, cutime and cstime.
    let ticks: u64 = after_name.split(' ').skip(11).take(4).flat_map(str::parse::<u64>).sum();
    Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second())
}

/// The most bytes that were ever resident, shared mappings included, plus the page tables.
fn peak_memory(thread: &Path) -> Option<u64> {
    let status = tree::read(thread, "status");
    let kibibytes = |field: &str| -> Option<u64> {
        let value = status.lines().find_map(|line| line.strip_prefix(field))?;
        value.split_whitespace().next()?.parse().ok()
    };
    Some((kibibytes("VmHWM:")? + kibibytes("VmPTE:")?) << 10)
}
