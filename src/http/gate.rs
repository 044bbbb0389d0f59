//! Who may create sessions and players, and how often. Moves are never limited.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

use axum::http::HeaderMap;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::problem::{Code, Problem};

/// After this many creations, addresses that have been quiet for a minute are forgotten.
const TIDY_EVERY: u32 = 16_384;

pub(crate) struct Gate {
    /// Hashed, so that comparing takes the same time whatever the length of a guess.
    access_key: Option<[u8; 32]>,
    limiter: Option<DefaultKeyedRateLimiter<IpAddr>>,
    trusted_proxies: Vec<IpNet>,
    creations: AtomicU32,
}

impl Gate {
    pub fn new(access_key: Option<&str>, per_minute: u32, trusted_proxies: Vec<IpNet>) -> Self {
        Self {
            access_key: access_key.map(|key| Sha256::digest(key).into()),
            limiter: NonZeroU32::new(per_minute)
                .map(|rate| RateLimiter::keyed(Quota::per_minute(rate))),
            trusted_proxies,
            creations: AtomicU32::new(0),
        }
    }

    /// Whether the server is open to all, or `bearer` is its access key.
    pub(super) fn opens_to(&self, bearer: Option<&str>) -> bool {
        self.access_key.is_none_or(|key| {
            bearer.is_some_and(|guess| Sha256::digest(guess)[..].ct_eq(&key).into())
        })
    }

    pub(super) fn count_creation(
        &self,
        peer: SocketAddr,
        headers: &HeaderMap,
    ) -> Result<(), Problem> {
        let Some(limiter) = &self.limiter else { return Ok(()) };
        if self.creations.fetch_add(1, Ordering::Relaxed).is_multiple_of(TIDY_EVERY) {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
        limiter.check_key(&subscriber(self.client(peer.ip(), headers))).map_err(|refusal| {
            let seconds = refusal.wait_time_from(limiter.clock().now()).as_secs() as u32 + 1;
            let detail = format!("this address creates too much; try again in {seconds} s");
            Code::RateLimited.because(detail).retry_after(seconds)
        })
    }

    /// Follows `X-Forwarded-For` back for as long as a trusted proxy wrote it.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let mut client = peer.to_canonical();
        while self.trusted_proxies.iter().any(|proxy| proxy.contains(&client))
            && let Some(earlier) = hops.next().and_then(address)
        {
            client = earlier.to_canonical();
        }
        client
    }
}

fn address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}

/// One IPv6 customer has a whole /64 to choose from.
fn subscriber(client: IpAddr) -> IpAddr {
    match client {
        IpAddr::V4(_) => client,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

pub(super) fn needs_access_key() -> Problem {
    Code::Unauthorized.because("this server needs its access key; send `Authorization: Bearer KEY`")
}
