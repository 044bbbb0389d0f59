//! The judge's dealings with its server: heartbeats, and the jobs that take tasks and report them.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use serde::Serialize;
use uuid::Uuid;

use super::Machine;
use crate::client::{self, Client, Method};
use crate::wire::Code;
use crate::wire::judge::{
    HEARTBEAT_INTERVAL, Heartbeat, HeartbeatReply, Lane, Language, Task, TaskReport, TaskRequest,
};

/// A heartbeat that hangs is given up early, so that the next one can still renew the leases.
const HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(4);
/// The server holds a request for a task for up to 10 seconds.
const TASK_TIMEOUT: Duration = Duration::from_secs(30);
const RETRY_PAUSE: Duration = Duration::from_millis(500);
const MAX_TIME_TO_STOP: Duration = Duration::from_secs(3);

pub(crate) struct Judge {
    id: Uuid,
    machine: Machine,
    languages: Vec<Language>,
    client: Client,
    /// The leases of the tasks under way. Removing one cancels its task.
    leases: Mutex<HashSet<Uuid>>,
    is_stopping: AtomicBool,
}

impl Judge {
    pub fn new(machine: Machine, client: Client) -> anyhow::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            id: Uuid::new_v4(),
            languages: machine.offer()?,
            machine,
            client: client.with_timeout(TASK_TIMEOUT),
            leases: Mutex::default(),
            is_stopping: AtomicBool::new(false),
        }))
    }

    /// Registers with a server that may be down or busy for now. It fails if the server refuses the judge.
    pub fn wait_for_server(&self) -> anyhow::Result<()> {
        let mut has_warned = false;
        while let Err(error) = self.send_heartbeat() {
            if is_final(&error) {
                return Err(error);
            }
            if !std::mem::replace(&mut has_warned, true) {
                tracing::warn!("waiting for the server: {error:#}");
            }
            sleep(RETRY_PAUSE);
        }
        Ok(())
    }

    /// Starts the heartbeats, `jobs` threads for contests, and one for runs and first checks.
    pub fn start(self: &Arc<Self>, jobs: usize) {
        let judge = Arc::clone(self);
        thread::spawn(move || judge.keep_alive());
        for lane in std::iter::repeat_n(Lane::Contest, jobs).chain([Lane::Quick]) {
            let judge = Arc::clone(self);
            thread::spawn(move || judge.work(lane));
        }
        let languages: Vec<&str> = self.languages.iter().map(|it| it.name.as_str()).collect();
        tracing::info!(jobs, languages = languages.join(" "), "judging");
    }

    /// Ends the sandboxes, gives the jobs a moment to report their finished games, and signs off.
    pub fn stop(&self) {
        self.is_stopping.store(true, Relaxed);
        let asked_at = Instant::now();
        while !self.leases().is_empty() && asked_at.elapsed() < MAX_TIME_TO_STOP {
            sleep(Duration::from_millis(10));
        }
        // With no languages and no leases, the server hands the tasks on and counts no failure.
        let _ = self.send(&Heartbeat { judge: self.id, ..Heartbeat::default() });
    }

    fn keep_alive(&self) {
        let mut was_heard = true;
        loop {
            sleep(if was_heard { HEARTBEAT_INTERVAL } else { RETRY_PAUSE });
            if self.is_stopping() {
                return;
            }
            let outcome = self.send_heartbeat();
            match &outcome {
                Err(error) if was_heard => tracing::warn!("the judge lost its server: {error:#}"),
                Ok(()) if !was_heard => tracing::info!("the judge has its server again"),
                _ => {}
            }
            was_heard = outcome.is_ok();
        }
    }

    /// Renews the leases, and cancels the tasks whose leases are lost. The first heartbeat also
    /// registers the judge.
    pub fn send_heartbeat(&self) -> anyhow::Result<()> {
        let leases = self.leases().iter().copied().collect();
        let languages = self.languages.clone();
        let HeartbeatReply { lost } =
            self.send(&Heartbeat { judge: self.id, languages, leases })?;
        self.leases().retain(|lease| !lost.contains(lease));
        Ok(())
    }

    fn send(&self, heartbeat: &Heartbeat) -> anyhow::Result<HeartbeatReply> {
        self.client.clone().with_timeout(HEARTBEAT_TIMEOUT).post("/v1/judge/heartbeat", heartbeat)
    }

    fn work(&self, lane: Lane) {
        while !self.is_stopping() {
            match self.take_task(lane) {
                Ok(Some(task)) => self.complete(task, lane),
                Ok(None) => {}
                // The heartbeats meet the same trouble, and log it.
                Err(_) => sleep(RETRY_PAUSE),
            }
        }
    }

    fn take_task(&self, lane: Lane) -> anyhow::Result<Option<Task>> {
        let request = TaskRequest { judge: self.id, lane: lane.to_string() };
        let reply = self.post("/v1/judge/tasks", &request)?;
        Ok((!reply.is_empty()).then(|| serde_json::from_slice(&reply)).transpose()?)
    }

    fn complete(&self, task: Task, lane: Lane) {
        let lease = task.lease;
        self.leases().insert(lease);
        let is_cancelled = || self.is_stopping() || !self.leases().contains(&lease);
        let outcome =
            catch_unwind(AssertUnwindSafe(|| self.machine.judge(task, lane, &is_cancelled)));
        match outcome.unwrap_or_else(|_| Err(anyhow!("the judge panicked"))) {
            Ok(report) => self.report(lease, &report),
            Err(_) if is_cancelled() => {}
            Err(error) => {
                tracing::error!("a task failed: {error:#}");
                self.report(lease, &TaskReport::Failed(format!("{error:#}")));
            }
        }
        self.leases().remove(&lease);
    }

    /// Tries for as long as the lease may hold. The server counts a report only once.
    fn report(&self, lease: Uuid, report: &TaskReport) {
        while self.leases().contains(&lease) {
            match self.post(&format!("/v1/judge/tasks/{lease}"), report) {
                Ok(_) => return,
                Err(error) if is_final(&error) => {
                    return tracing::warn!("a report was not taken: {error:#}");
                }
                Err(_) => sleep(RETRY_PAUSE),
            }
        }
    }

    fn post(&self, path: &str, body: &impl Serialize) -> anyhow::Result<Vec<u8>> {
        self.client.send(Method::POST, path, Some(("application/json", &serde_json::to_vec(body)?)))
    }

    fn leases(&self) -> MutexGuard<'_, HashSet<Uuid>> {
        self.leases.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_stopping(&self) -> bool {
        self.is_stopping.load(Relaxed)
    }
}

/// Whether the server has refused a request in a way that another try would not change.
fn is_final(error: &anyhow::Error) -> bool {
    let passing = [Code::Unavailable, Code::RateLimited, Code::RequestTimeout];
    client::problem(error).is_some_and(|problem| !passing.iter().any(|&code| problem.is(code)))
}
