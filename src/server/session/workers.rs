//! Work that takes processor time. It runs on threads of low priority, so moves always come first.
//!
//! Each kind of work has its own queue, in which clients take turns. Work first waits for its turn,
//! holding nothing, and only then copies what it needs.

use std::io;

use crate::server::access::{ClientAddress, Turn, Turns};
use crate::util::threads::{Priority, Threads, cores};
use crate::wire::Problem;

/// Loads are not counted by client. With more places than a server has connections, no one client
/// can fill the queue.
const MAX_WAITING_LOADS: usize = 12_288;
/// A long run takes seconds, so a longer queue would take minutes.
const MAX_LONG_RUNS_PER_CORE: usize = 20;

pub(super) struct Workers {
    /// New games, and checking mazes and class lists.
    pub creating: Queue,
    /// Hints and short autopilot runs.
    pub hints: Queue,
    pub long_runs: Queue,
    /// Writing the records of games.
    pub reading: Queue,
    /// Rebuilding games that are not in the cache.
    pub loading: Queue,
}

impl Workers {
    pub fn start() -> io::Result<Self> {
        let cores = cores();
        // Twice the threads that one client's hints or runs can fill, so that the next client's start at once.
        let quick = Threads::start("quick worker", 2 * cores, Priority::Low)?;
        let slow = Threads::start("slow worker", 2 * cores, Priority::Lowest)?;
        Ok(Self {
            // These take microseconds, so the threads would idle with fewer permits.
            creating: Queue::new(&quick, 8 * cores, Turns::MAX_WAITING),
            hints: Queue::new(&quick, cores, Turns::MAX_WAITING),
            long_runs: Queue::new(&slow, cores, MAX_LONG_RUNS_PER_CORE * cores.max(2)),
            reading: Queue::new(&quick, cores, Turns::MAX_WAITING),
            loading: Queue::new(&quick, 4 * cores, MAX_WAITING_LOADS),
        })
    }
}

pub(super) struct Queue {
    threads: Threads,
    turns: Turns,
}

/// The right to run one job. It ends with the job, even if the request has gone by then.
pub(crate) struct Permit {
    threads: Threads,
    turn: Turn,
}

impl Queue {
    fn new(threads: &Threads, turns_per_client: usize, max_waiting: usize) -> Self {
        Self { threads: threads.clone(), turns: Turns::new(turns_per_client, max_waiting) }
    }

    /// Work that is for no one client passes `None`.
    pub async fn wait(&self, client: impl Into<Option<ClientAddress>>) -> Result<Permit, Problem> {
        Ok(Permit { threads: self.threads.clone(), turn: self.turns.wait(client.into()).await? })
    }
}

impl Permit {
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let Self { threads, turn } = self;
        let job = move || {
            let _held_until_the_work_ends = turn;
            work()
        };
        threads.run(job).await.ok_or_else(|| Problem::busy("the work failed"))
    }
}
