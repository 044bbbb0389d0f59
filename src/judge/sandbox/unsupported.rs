//! Stands in for `linux.rs` on the systems that have no sandbox.

use std::os::fd::OwnedFd;

pub(super) fn prepare_process() -> anyhow::Result<()> {
    unsupported()
}

pub(super) fn memory_file(_: &[u8]) -> anyhow::Result<OwnedFd> {
    unsupported()
}

pub(super) fn filter(_: bool) -> anyhow::Result<Vec<u8>> {
    unsupported()
}

fn unsupported<T>() -> anyhow::Result<T> {
    anyhow::bail!(
        "judging needs Linux, on x86-64 or ARM64; give the server a --judge-key, and run \
         `labyrinth judge` on a Linux machine"
    )
}
