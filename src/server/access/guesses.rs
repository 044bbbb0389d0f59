//! The limit on wrong keys. A key that is sent again and again counts once, so that one script with
//! a stale key does not shut out everybody at its address.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, PoisonError};

use super::ClientAddress;
use crate::util::clock::{Clock, Millis};
use crate::wire::{Code, Problem};

const MAX_WRONG_KEYS: usize = 100;
const WINDOW: Millis = 60_000;
/// The most clients whose wrong keys are remembered. Each client takes up to 2 KiB.
const MAX_CLIENTS: usize = 8192;

/// One client's different wrong keys, oldest first: when each was first sent, and its hash.
type WrongKeys = VecDeque<(Millis, u64)>;

pub(super) struct Guesses {
    by_client: quick_cache::sync::Cache<ClientAddress, Arc<Mutex<WrongKeys>>>,
    hasher: RandomState,
    clock: Clock,
}

impl Guesses {
    pub fn new(clock: Clock) -> Self {
        Self {
            by_client: quick_cache::sync::Cache::new(MAX_CLIENTS),
            hasher: RandomState::new(),
            clock,
        }
    }

    /// Refuses a client that is past the limit.
    pub fn check(&self, client: ClientAddress) -> Result<(), Problem> {
        let Some(keys) = self.by_client.get(&client) else { return Ok(()) };
        check(&mut keys.lock().unwrap_or_else(PoisonError::into_inner), self.clock.now())
    }

    /// Counts a wrong key, and refuses a client that is past the limit with it. Nothing is counted
    /// past the limit, so a block always ends within a minute.
    pub fn count(&self, client: ClientAddress, key: &str) -> Result<(), Problem> {
        let Ok(keys) =
            self.by_client.get_or_insert_with(&client, || Ok::<_, Infallible>(Arc::default()));
        let mut keys = keys.lock().unwrap_or_else(PoisonError::into_inner);
        let (now, hash) = (self.clock.now(), self.hasher.hash_one(key));
        check(&mut keys, now)?;
        if keys.iter().all(|&(_, earlier)| earlier != hash) {
            keys.push_back((now, hash));
        }
        check(&mut keys, now)
    }
}

fn check(keys: &mut WrongKeys, now: Millis) -> Result<(), Problem> {
    keys.retain(|&(sent_at, _)| (sent_at..sent_at + WINDOW).contains(&now));
    if keys.len() <= MAX_WRONG_KEYS {
        return Ok(());
    }
    let seconds = ((keys[0].0 + WINDOW - now) as u32).div_ceil(1000);
    let detail = format!("this address has sent too many wrong keys; try again in {seconds} s");
    Err(Code::RateLimited.because(detail).retry_after(seconds))
}
