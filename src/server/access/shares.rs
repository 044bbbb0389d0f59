//! Dividing something limited, such as connections or bytes, so that no client can take it all.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::ClientAddress;

/// A limited amount that clients share. Each may hold four fifths of what the others have left, so
/// there is always some for whoever comes next.
#[derive(Clone)]
pub(crate) struct Shares(Arc<Mutex<Ledger>>);

struct Ledger {
    free: usize,
    /// What each client holds. The key `None` is for what is not yet assigned to a client.
    held: HashMap<Option<ClientAddress>, usize>,
}

/// An amount that is given back when this is dropped.
pub(crate) struct Reservation {
    shares: Shares,
    client: Option<ClientAddress>,
    amount: usize,
}

impl Shares {
    pub fn new(total: usize) -> Self {
        Self(Arc::new(Mutex::new(Ledger { free: total, held: HashMap::new() })))
    }

    /// Reserves the amount, or returns `None` if the client would then hold more than its share.
    pub fn take(&self, client: ClientAddress, amount: usize) -> Option<Reservation> {
        self.reserve(Some(client), amount)
    }

    /// Reserves the amount for no client in particular, so all that is free may be taken.
    pub fn take_unassigned(&self, amount: usize) -> Option<Reservation> {
        self.reserve(None, amount)
    }

    /// A reservation to resize later.
    pub fn empty_reservation(&self, client: ClientAddress) -> Reservation {
        Reservation { shares: self.clone(), client: Some(client), amount: 0 }
    }

    pub fn free(&self) -> usize {
        self.ledger().free
    }

    fn reserve(&self, client: Option<ClientAddress>, amount: usize) -> Option<Reservation> {
        let is_granted = self.ledger().change(client, 0, amount);
        is_granted.then(|| Reservation { shares: self.clone(), client, amount })
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger {
    /// Changes one of the client's reservations from `old` to `new`, and returns whether it may.
    fn change(&mut self, client: Option<ClientAddress>, old: usize, new: usize) -> bool {
        let held = self.held.get(&client).copied().unwrap_or(0);
        let (left_by_others, wanted) = (self.free + held, held - old + new);
        let reserve = client.map_or(0, |_| left_by_others / 5);
        if new > old && wanted > left_by_others - reserve {
            return false;
        }
        self.free = left_by_others - wanted;
        match wanted {
            0 => self.held.remove(&client),
            _ => self.held.insert(client, wanted),
        };
        true
    }
}

impl Reservation {
    /// Returns whether the new amount is within the client's share. If not, the old one stays.
    #[must_use]
    pub fn resize(&mut self, amount: usize) -> bool {
        let is_granted = self.shares.ledger().change(self.client, self.amount, amount);
        if is_granted {
            self.amount = amount;
        }
        is_granted
    }

    pub fn clear(&mut self) {
        if self.amount > 0 {
            self.shares.ledger().change(self.client, std::mem::take(&mut self.amount), 0);
        }
    }

    /// Assigns the reservation to this client, and returns whether it fits the client's share. If
    /// it does not, it is left unassigned.
    #[must_use]
    pub fn assign(&mut self, client: ClientAddress) -> bool {
        if self.client != Some(client) {
            let mut ledger = self.shares.ledger();
            ledger.change(self.client, self.amount, 0);
            self.client = ledger.change(Some(client), 0, self.amount).then_some(client);
            if self.client.is_none() {
                ledger.change(None, 0, self.amount);
            }
        }
        self.client.is_some()
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    fn client(number: u8) -> ClientAddress {
        IpAddr::from([192, 0, 2, number]).into()
    }

    fn take_all(shares: &Shares, number: u8) -> Vec<Reservation> {
        std::iter::from_fn(|| shares.take(client(number), 1)).collect()
    }

    #[test]
    fn each_greedy_client_leaves_a_reserve_and_all_of_it_can_be_used() {
        let shares = Shares::new(1280);
        let held: Vec<_> = (0..7).map(|number| take_all(&shares, number)).collect();
        assert_eq!(held.iter().map(Vec::len).collect::<Vec<_>>(), [1024, 205, 41, 8, 2, 0, 0]);
        drop(held);
        assert!(shares.ledger().held.is_empty());
        assert_eq!(take_all(&shares, 9).len(), 1024);
    }

    #[test]
    fn a_reservation_grows_within_its_share_and_may_always_shrink() {
        let shares = Shares::new(100);
        let mut reservation = shares.take(client(1), 10).unwrap();
        assert!(reservation.resize(80) && !reservation.resize(81));
        let _other = shares.take(client(2), 16).unwrap();
        assert!(reservation.resize(79) && !reservation.resize(80));
        assert_eq!(shares.free(), 5);
    }

    #[test]
    fn a_reservation_is_assigned_only_within_the_share() {
        let shares = Shares::new(10);
        let mut reservations: Vec<_> = std::iter::from_fn(|| shares.take_unassigned(1)).collect();
        assert_eq!(reservations.len(), 10);
        let mut last = reservations.pop().unwrap();
        reservations.clear();
        let _greedy = take_all(&shares, 1);
        assert!(!last.assign(client(1)) && last.assign(client(2)));
        drop(last);
        assert_eq!(shares.free(), 2);
    }
}
