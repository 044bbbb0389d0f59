//! Threads for work that takes CPU. They run at a low priority, so moves always come first.
//!
//! Work first waits for a permit, holding nothing, and only then copies what it needs. Each kind of
//! work has its own queue, in which a client holds only a few permits at a time, so clients take turns.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{io, thread};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::server::access::{ClientAddress, Reservation, Shares};
use crate::util::threads::{Priority, Threads};
use crate::wire::Problem;

/// The places in a queue. One address may hold 2,048 of them.
const MAX_WAITING: usize = 2560;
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
    /// Records.
    pub reading: Queue,
    /// Rebuilding games that are not in the cache.
    pub loading: Queue,
}

impl Workers {
    pub fn start() -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        // Twice the threads that one client's hints or runs can fill, so that the next client's start at once.
        let quick = Threads::start("quick worker", 2 * cores, Priority::Low)?;
        let slow = Threads::start("slow worker", 2 * cores, Priority::Lowest)?;
        Ok(Self {
            // These take microseconds, so the threads would idle with fewer permits.
            creating: Queue::new(&quick, 8 * cores, MAX_WAITING),
            hints: Queue::new(&quick, cores, MAX_WAITING),
            long_runs: Queue::new(&slow, cores, MAX_LONG_RUNS_PER_CORE * cores.max(2)),
            reading: Queue::new(&quick, cores, MAX_WAITING),
            loading: Queue::new(&quick, 4 * cores, MAX_WAITING_LOADS),
        })
    }
}

pub(super) struct Queue {
    threads: Threads,
    waiting: Shares,
    permits: Arc<Semaphore>,
    permits_per_client: usize,
    by_client: Mutex<HashMap<Option<ClientAddress>, Weak<Semaphore>>>,
}

/// The right to run one job. It ends with the job, even if the request has gone by then.
pub(crate) struct Permit {
    threads: Threads,
    held: (Reservation, OwnedSemaphorePermit, OwnedSemaphorePermit),
}

impl Queue {
    fn new(threads: &Threads, permits_per_client: usize, max_waiting: usize) -> Self {
        Self {
            threads: threads.clone(),
            waiting: Shares::new(max_waiting),
            permits: Arc::new(Semaphore::new(2 * permits_per_client)),
            permits_per_client,
            by_client: Mutex::default(),
        }
    }

    /// Work that is for no one client passes `None`.
    pub async fn wait(&self, client: impl Into<Option<ClientAddress>>) -> Result<Permit, Problem> {
        let client = client.into();
        let place = match client {
            Some(client) => self.waiting.take(client, 1),
            None => self.waiting.take_unassigned(1),
        };
        let place = place.ok_or_else(|| Problem::busy("too much work is waiting"))?;
        let own = self.permits_of(client).acquire_owned().await.expect("it is never closed");
        let shared = self.permits.clone().acquire_owned().await.expect("it is never closed");
        Ok(Permit { threads: self.threads.clone(), held: (place, own, shared) })
    }

    fn permits_of(&self, client: Option<ClientAddress>) -> Arc<Semaphore> {
        let mut by_client = self.by_client.lock().unwrap_or_else(PoisonError::into_inner);
        if by_client.len() == by_client.capacity() {
            by_client.retain(|_, permits| permits.strong_count() > 0);
        }
        let known = by_client.entry(client).or_default();
        known.upgrade().unwrap_or_else(|| {
            let permits = Arc::new(Semaphore::new(self.permits_per_client));
            *known = Arc::downgrade(&permits);
            permits
        })
    }
}

impl Permit {
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let Self { threads, held } = self;
        let job = move || {
            let _held_until_it_ends = held;
            work()
        };
        threads.run(job).await.ok_or_else(|| Problem::busy("the work failed"))
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use futures_util::FutureExt;

    use super::*;

    fn client(number: u8) -> ClientAddress {
        IpAddr::from([192, 0, 2, number]).into()
    }

    #[tokio::test]
    async fn a_newcomer_waits_behind_only_a_few_of_another_clients_jobs() {
        let queue = Queue::new(&Threads::start("test", 1, Priority::Low).unwrap(), 1, 1000);
        let order = Mutex::new(Vec::new());
        let job = async |number| {
            let permit = queue.wait(client(number)).await.unwrap();
            order.lock().unwrap().push(number);
            tokio::task::yield_now().await;
            permit.run(|| ()).await.unwrap();
        };
        let clients = [[1; 10], [2; 10], [3; 10]].concat();
        futures_util::future::join_all(clients.into_iter().map(job)).await;
        let order = order.into_inner().unwrap();
        assert!(order[..5].contains(&3), "{order:?}");
    }

    #[tokio::test]
    async fn a_client_that_fills_its_share_of_the_queue_leaves_room() {
        let queue = Queue::new(&Threads::start("test", 1, Priority::Low).unwrap(), 1, 10);
        let mut waiting: Vec<_> = (0..9).map(|_| Box::pin(queue.wait(client(1)))).collect();
        let first_polls: Vec<_> = waiting.iter_mut().map(|permit| permit.now_or_never()).collect();
        assert!(matches!(first_polls[..], [Some(Ok(_)), None, .., None, Some(Err(_))]));
        assert!(matches!(queue.wait(client(2)).now_or_never(), Some(Ok(_))));
    }
}
