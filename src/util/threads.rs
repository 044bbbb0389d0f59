//! The machine's cores, and threads of low priority for work that must not take them from moves.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{io, thread};

use crossbeam_channel::Sender;
use tokio::sync::oneshot;

/// How many cores this process may use.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The values are the system's niceness.
#[derive(Clone, Copy)]
pub(crate) enum Priority {
    Low = 5,
    Lowest = 15,
}

type Job = Box<dyn FnOnce() + Send>;

/// A fixed number of threads with one queue. The queue has no bound, so its users must set one.
#[derive(Clone)]
pub(crate) struct Threads(Sender<Job>);

impl Threads {
    pub fn start(name: &str, count: usize, priority: Priority) -> io::Result<Self> {
        let (jobs, receiver) = crossbeam_channel::unbounded::<Job>();
        for _ in 0..count {
            let receiver = receiver.clone();
            thread::Builder::new().name(name.into()).spawn(move || {
                // Only Linux gives each thread a priority of its own.
                if cfg!(target_os = "linux") {
                    let _ = rustix::process::nice(priority as i32);
                }
                for job in receiver {
                    // A panic has been logged by its hook, and must not cost a thread.
                    let _ = catch_unwind(AssertUnwindSafe(job));
                }
            })?;
        }
        Ok(Self(jobs))
    }

    /// Returns `None` if the work panicked. Work that nobody waits for any more is skipped.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        let job = move || {
            if !reply.is_closed() {
                drop(reply.send(work()));
            }
        };
        self.0.send(Box::new(job)).ok()?;
        answer.await.ok()
    }
}
