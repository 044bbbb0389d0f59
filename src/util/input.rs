//! The files that a user names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads a file, or standard input for `-`. It stops at the limit, so an endless one does no harm.
pub(crate) fn read_input(path: &Path, max_bytes: usize, kind: &str) -> anyhow::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    let mebibytes = max_bytes >> 20;
    anyhow::ensure!(
        bytes.len() <= max_bytes,
        "it is over {mebibytes} MiB, which is too large for {kind}"
    );
    Ok(bytes)
}
