//! A server's hold on its files: no other server may use them, and they must stay where they are.

use std::cell::Cell;
use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use rusqlite::Connection;

use crate::server::store::{Result, StoreError};

pub(super) const CHOOSE_ANOTHER: &str = "name another path with --database";
const CHECK_INTERVAL: Duration = Duration::from_millis(50);

pub(super) struct Guard {
    _lock: File,
    /// Each file that holds games, with its device and inode.
    files: [(PathBuf, (u64, u64)); 2],
    passed_at: Cell<Instant>,
}

impl Guard {
    /// The database must be open, so that its write-ahead log exists.
    pub fn new(database: &Path, lock: File) -> io::Result<Self> {
        let with_identity = |path: PathBuf| identity(&path).map(|identity| (path, identity));
        let files = [with_identity(database.into())?, with_identity(side_file(database, "-wal"))?];
        Ok(Self { _lock: lock, files, passed_at: Cell::new(Instant::now()) })
    }

    /// The size of the write-ahead log.
    pub fn log_bytes(&self) -> u64 {
        let [_, (log, _)] = &self.files;
        fs::metadata(log).map_or(0, |file| file.len())
    }

    /// The bytes that this user may still write to the database's disk.
    pub fn free_disk(&self) -> Option<u64> {
        let [(database, _), _] = &self.files;
        let disk = rustix::fs::statvfs(database).ok()?;
        Some(disk.f_bavail.saturating_mul(disk.f_frsize))
    }

    /// Fails if the next start would not find what is written now.
    pub fn check(&self, connection: &Connection) -> Result<()> {
        if self.passed_at.get().elapsed() < CHECK_INTERVAL {
            return Ok(());
        }
        let is_gone = |(path, then): &&(PathBuf, _)| identity(path).ok().as_ref() != Some(then);
        let Some((path, _)) = self.files.iter().find(is_gone) else {
            self.passed_at.set(Instant::now());
            return Ok(());
        };
        // Empties the log into the open file. A database that was moved is then whole without it, and
        // one that was put in its place is not damaged by it.
        connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
        Err(StoreError::Failed(format!(
            "{path:?} has been removed or replaced; put it back, or restart the server"
        )))
    }
}

fn identity(path: &Path) -> io::Result<(u64, u64)> {
    fs::metadata(path).map(|metadata| (metadata.dev(), metadata.ino()))
}

/// The journal lives partly in one server's memory, so a second server must stay out.
/// The lock is on a file of its own, to leave SQLite's locks to SQLite.
pub(super) fn lock(database: &Path) -> anyhow::Result<File> {
    let file =
        create_private(&side_file(database, ".lock")).map_err(|error| match error.kind() {
            ErrorKind::NotFound => {
                anyhow!("its folder does not exist; create it, or {CHOOSE_ANOTHER}")
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                anyhow!(
                    "its folder is read-only for this user; make it writable, or {CHOOSE_ANOTHER}"
                )
            }
            _ => error.into(),
        })?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(error)) => Err(error).context("cannot lock it"),
        Err(TryLockError::WouldBlock) => bail!(
            "another server has it in use; stop that one, or {CHOOSE_ANOTHER}. \
             Several servers can share a PostgreSQL database"
        ),
    }
}

pub(super) fn is_locked(database: &Path) -> bool {
    File::open(side_file(database, ".lock")).is_ok_and(|file| file.try_lock_shared().is_err())
}

/// Opens the file, and makes it for its owner alone if it is not there.
/// SQLite gives its side files the mode of the database.
pub(super) fn create_private(path: &Path) -> io::Result<File> {
    File::options().append(true).create(true).mode(0o600).open(path)
}

/// Closes files that are open to all, as the first release made them. Access for a group alone
/// was somebody's choice, and stays.
pub(super) fn make_private(database: &Path) {
    for path in ["", "-wal", "-shm", ".lock"].map(|suffix| side_file(database, suffix)) {
        let mode = fs::metadata(&path).map_or(0, |metadata| metadata.mode());
        if mode & 0o007 != 0
            && let Err(error) = fs::set_permissions(&path, Permissions::from_mode(mode & 0o700))
        {
            tracing::warn!(?path, %error, "every user may read this file, and it cannot be made private");
        }
    }
}

/// Like SQLite's own, it is beside the real file if the path is a link.
pub(super) fn side_file(database: &Path, suffix: &str) -> PathBuf {
    let mut name = fs::canonicalize(database).unwrap_or_else(|_| database.into()).into_os_string();
    name.push(suffix);
    name.into()
}
