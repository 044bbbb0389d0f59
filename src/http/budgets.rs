//! The memory that requests and replies in flight may take.

use bytes::Bytes;

use crate::access::{Lease, Shares};

const BUDGET_BYTES: usize = 64 << 20;

pub(super) struct Budgets {
    pub requests: Shares,
}

impl Budgets {
    pub fn new() -> Self {
        Self { requests: Shares::new(BUDGET_BYTES) }
    }
}

/// The same bytes, holding the lease until the last of them is dropped.
pub(super) fn leased(bytes: impl AsRef<[u8]> + Send + 'static, lease: Lease) -> Bytes {
    struct Leased<T> {
        bytes: T,
        _lease: Lease,
    }

    impl<T: AsRef<[u8]>> AsRef<[u8]> for Leased<T> {
        fn as_ref(&self) -> &[u8] {
            self.bytes.as_ref()
        }
    }

    Bytes::from_owner(Leased { bytes, _lease: lease })
}
