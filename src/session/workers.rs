//! Threads for work that takes CPU. They run at a low priority, so moves always come first, and in
//! two lanes, so that a long autopilot run holds up no hint and no new game.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{io, thread};

use crossbeam_channel::Sender;
use tokio::sync::oneshot;

use crate::wire::Problem;

type Job = Box<dyn FnOnce() + Send>;

#[derive(Clone, Copy)]
pub(super) enum Lane {
    /// Milliseconds.
    Quick,
    /// Up to seconds.
    Slow,
}

pub(super) struct Workers {
    quick: Sender<Job>,
    slow: Sender<Job>,
}

impl Workers {
    pub fn start() -> io::Result<Self> {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            quick: start_lane("quick", threads, 2048, 5)?,
            slow: start_lane("slow", threads, 8 * threads.max(2), 15)?,
        })
    }

    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let (reply, answer) = oneshot::channel();
        let job = Box::new(move || {
            if !reply.is_closed() {
                drop(reply.send(work()));
            }
        });
        let queue = match lane {
            Lane::Quick => &self.quick,
            Lane::Slow => &self.slow,
        };
        queue.try_send(job).map_err(|_| Problem::busy("too much work is waiting"))?;
        answer.await.map_err(|_| Problem::busy("the work failed"))
    }
}

fn start_lane(
    name: &str,
    threads: usize,
    queue_length: usize,
    niceness: i32,
) -> io::Result<Sender<Job>> {
    let (jobs, queue) = crossbeam_channel::bounded::<Job>(queue_length);
    for _ in 0..threads {
        let queue = queue.clone();
        thread::Builder::new().name(format!("{name} worker")).spawn(move || {
            // Only Linux gives each thread a priority of its own.
            if cfg!(target_os = "linux") {
                let _ = rustix::process::nice(niceness);
            }
            for job in queue {
                // A panic has been logged by its hook, and must not cost the lane a thread.
                let _ = catch_unwind(AssertUnwindSafe(job));
            }
        })?;
    }
    Ok(jobs)
}
