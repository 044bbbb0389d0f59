//! How long this server has had its database without a break.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const LOG_AT_MOST_EVERY: Duration = Duration::from_secs(1);

pub(super) struct Health(Mutex<Times>);

struct Times {
    healthy_since: Instant,
    logged_at: Option<Instant>,
}

impl Health {
    pub fn new() -> Self {
        Self(Mutex::new(Times { healthy_since: Instant::now(), logged_at: None }))
    }

    pub fn note_outage(&self, cause: &str) {
        let mut times = self.times();
        times.healthy_since = Instant::now();
        if times.logged_at.is_none_or(|at| at.elapsed() > LOG_AT_MOST_EVERY) {
            times.logged_at = Some(times.healthy_since);
            tracing::error!(cause, "the database is unavailable");
        }
    }

    pub fn start_over(&self) {
        self.times().healthy_since = Instant::now();
    }

    pub fn unbroken_for(&self) -> Duration {
        self.times().healthy_since.elapsed()
    }

    fn times(&self) -> MutexGuard<'_, Times> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
