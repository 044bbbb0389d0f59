//! When a request is sent again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Reply;

const MAX_WAIT: Duration = Duration::from_secs(120);
/// A server that has never answered is more likely a wrong address than a restart.
const MAX_WAIT_FOR_FIRST_REPLY: Duration = Duration::from_secs(3);
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const MAX_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub(super) struct Retries {
    has_answered: Arc<AtomicBool>,
}

impl Retries {
    /// Returns the first outcome that another try would not change, or the last one in time.
    pub fn run(&self, send: impl Fn() -> Result<Reply, ureq::Error>) -> Result<Reply, ureq::Error> {
        let started = Instant::now();
        let mut pause = FIRST_PAUSE;
        loop {
            let outcome = send();
            let has_answered =
                self.has_answered.fetch_or(outcome.is_ok(), Relaxed) || outcome.is_ok();
            let max_wait = if has_answered { MAX_WAIT } else { MAX_WAIT_FOR_FIRST_REPLY };
            let wait = match &outcome {
                Ok(reply) if matches!(reply.status().as_u16(), 408 | 429 | 502..=504) => {
                    retry_after(reply).unwrap_or(pause)
                }
                Ok(_) => return outcome,
                Err(_) => pause,
            };
            if wait >= max_wait.saturating_sub(started.elapsed()) {
                return outcome;
            }
            sleep(wait);
            pause = MAX_PAUSE.min(2 * pause);
        }
    }
}

fn retry_after(reply: &Reply) -> Option<Duration> {
    reply.headers().get("retry-after")?.to_str().ok()?.parse().ok().map(Duration::from_secs)
}
