//! Copies of one instant of a database that a server may be writing to.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rusqlite::Connection;

use super::file;
use super::guard::{create_private, side_file};

/// A private copy under a temporary name. It is removed when dropped, with its side files.
pub(super) struct Snapshot(pub PathBuf);

impl Snapshot {
    pub fn take(connection: &Connection, beside: &Path) -> anyhow::Result<Self> {
        let suffix = format!(".{}.partial", std::process::id());
        let snapshot = Self(std::path::absolute(side_file(beside, &suffix))?);
        create_private(&snapshot.0)?.set_len(0)?;
        connection
            .execute("VACUUM INTO ?1", [snapshot.0.to_str().context("its name is not UTF-8")?])?;
        Ok(snapshot)
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        for suffix in ["-wal", "-shm", ".lock", ""] {
            // An error is ignored, because most of these files do not exist.
            let _ = fs::remove_file(side_file(&self.0, suffix));
        }
    }
}

/// `copy` appears whole or not at all, in the format version that the database has.
pub(crate) fn backup(database: &Path, copy: &Path) -> anyhow::Result<()> {
    ensure!(!copy.exists(), "{copy:?} exists already; name a new file");
    let connection = file::open_as_it_is(database)
        .with_context(|| format!("cannot use the database {database:?}"))?;
    let write = || -> anyhow::Result<()> {
        let snapshot = Snapshot::take(&connection, copy)?;
        File::open(&snapshot.0)?.sync_all()?;
        fs::rename(&snapshot.0, copy)?;
        Ok(File::open(snapshot.0.parent().unwrap_or(copy))?.sync_all()?)
    };
    write().with_context(|| {
        format!("cannot write {copy:?}; check that its folder exists, is writable and has room")
    })
}
