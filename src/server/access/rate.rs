//! The limit of `--create-rate`.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::ClientAddress;
use crate::wire::{Code, Problem};

/// After this many creations, clients that have been quiet for a minute are forgotten.
const PRUNE_EVERY: u32 = 16_384;

pub(super) struct CreateRate {
    limiter: Option<DefaultKeyedRateLimiter<ClientAddress>>,
    creations: AtomicU32,
}

impl CreateRate {
    /// A rate of 0 means that there is no limit.
    pub fn per_minute(limit: u32) -> Self {
        let limiter = NonZeroU32::new(limit).map(|it| RateLimiter::keyed(Quota::per_minute(it)));
        Self { limiter, creations: AtomicU32::new(0) }
    }

    pub fn count(&self, client: ClientAddress) -> Result<(), Problem> {
        let Some(limiter) = &self.limiter else { return Ok(()) };
        if self.creations.fetch_add(1, Ordering::Relaxed).is_multiple_of(PRUNE_EVERY) {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
        limiter.check_key(&client).map_err(|refusal| {
            let seconds = refusal.wait_time_from(limiter.clock().now()).as_secs() as u32 + 1;
            let detail = format!("this address creates too much; try again in {seconds} s");
            Code::RateLimited.because(detail).retry_after(seconds)
        })
    }
}
