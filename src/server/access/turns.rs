//! A queue in which a client has only a few turns at a time, so that a newcomer waits behind few others.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{ClientAddress, Reservation, Shares};
use crate::wire::Problem;

pub(crate) struct Turns {
    waiting: Shares,
    permits: Arc<Semaphore>,
    permits_per_client: usize,
    by_client: Mutex<HashMap<Option<ClientAddress>, Weak<Semaphore>>>,
}

/// A turn, which ends when this is dropped.
pub(crate) struct Turn {
    _held: (Reservation, OwnedSemaphorePermit, OwnedSemaphorePermit),
}

impl Turns {
    /// The usual number of places in a queue. One address may hold 2,048 of them.
    pub const MAX_WAITING: usize = 2560;

    /// All clients together have twice as many turns at a time as one has.
    pub fn new(permits_per_client: usize, max_waiting: usize) -> Self {
        Self {
            waiting: Shares::new(max_waiting),
            permits: Arc::new(Semaphore::new(2 * permits_per_client)),
            permits_per_client,
            by_client: Mutex::default(),
        }
    }

    /// Work that is for no one client passes `None`.
    pub async fn wait(&self, client: Option<ClientAddress>) -> Result<Turn, Problem> {
        let place = match client {
            Some(client) => self.waiting.take(client, 1),
            None => self.waiting.take_unassigned(1),
        };
        let place = place.ok_or_else(|| Problem::busy("too much work is waiting"))?;
        let own = self.permits_of(client).acquire_owned().await.expect("it is never closed");
        let shared = self.permits.clone().acquire_owned().await.expect("it is never closed");
        Ok(Turn { _held: (place, own, shared) })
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

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use futures_util::FutureExt;

    use super::*;

    fn client(number: u8) -> Option<ClientAddress> {
        Some(IpAddr::from([192, 0, 2, number]).into())
    }

    #[tokio::test]
    async fn a_newcomer_waits_behind_only_a_few_of_another_clients_jobs() {
        let queue = Turns::new(1, 1000);
        let order = Mutex::new(Vec::new());
        let job = async |number| {
            let permit = queue.wait(client(number)).await.unwrap();
            order.lock().unwrap().push(number);
            tokio::task::yield_now().await;
            drop(permit);
        };
        let clients = [[1; 10], [2; 10], [3; 10]].concat();
        futures_util::future::join_all(clients.into_iter().map(job)).await;
        let order = order.into_inner().unwrap();
        assert!(order[..5].contains(&3), "{order:?}");
    }

    #[tokio::test]
    async fn a_client_that_fills_its_share_of_the_queue_leaves_room() {
        let queue = Turns::new(1, 10);
        let mut waiting: Vec<_> = (0..9).map(|_| Box::pin(queue.wait(client(1)))).collect();
        let first_polls: Vec<_> = waiting.iter_mut().map(|permit| permit.now_or_never()).collect();
        assert!(matches!(first_polls[..], [Some(Ok(_)), None, .., None, Some(Err(_))]));
        assert!(matches!(queue.wait(client(2)).now_or_never(), Some(Ok(_))));
    }
}
