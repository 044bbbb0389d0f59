//! The database file: opening, locking, migrating and copying it.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

use crate::store::{Role, migrations_due};

const MIGRATIONS: &[&str] = &[include_str!("v1.sql"), include_str!("v2.sql")];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Laby");
const CHOOSE_ANOTHER: &str = "name another path with --database";

pub(super) fn open(path: &Path, role: Role) -> anyhow::Result<(Connection, Option<File>)> {
    ensure!(!path.is_dir(), "it is a folder; name a file in it with --database");
    let lock = match role {
        Role::Server => Some(lock(path)?),
        Role::Operator if path.exists() => None,
        Role::Operator => bail!("there is no such file; name the server's with --database"),
    };
    let flags = OpenFlags::default().difference(OpenFlags::SQLITE_OPEN_URI);
    // In full, so that no name is taken for a URI.
    let opened = Connection::open_with_flags(std::path::absolute(path)?, flags)
        .map_err(anyhow::Error::from)
        .and_then(|connection| prepare(&connection, role).map(|()| connection));
    Ok((opened.map_err(explain)?, lock))
}

/// The journal lives partly in one server's memory, so a second server must stay out.
/// The lock is on a file of its own, to leave SQLite's locks to SQLite.
fn lock(database: &Path) -> anyhow::Result<File> {
    let real = fs::canonicalize(database).unwrap_or_else(|_| database.to_owned());
    let opened = File::options().append(true).create(true).open(with_suffix(&real, ".lock"));
    let file = opened.map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("its folder does not exist; create it, or {CHOOSE_ANOTHER}"),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            anyhow!("its folder is read-only for this user; make it writable, or {CHOOSE_ANOTHER}")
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

fn explain(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
        Some(ErrorCode::NotADatabase) => anyhow!("the file is not a database; {CHOOSE_ANOTHER}"),
        Some(ErrorCode::DatabaseCorrupt) => anyhow!("the file is damaged; restore a backup"),
        Some(ErrorCode::DiskFull) => anyhow!("the disk is full; free some space"),
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => {
            anyhow!("it or its folder is read-only for this user; make both writable")
        }
        _ => error,
    }
}

/// Checks that the file is ours before anything is written to it, then sets it up.
pub(super) fn prepare(connection: &Connection, role: Role) -> anyhow::Result<()> {
    connection.busy_timeout(Duration::from_secs(if role == Role::Server { 3 } else { 30 }))?;
    connection.set_prepared_statement_cache_capacity(64);
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i64>(0));
    let is_ours = number("PRAGMA application_id")? == i64::from(APPLICATION_ID);
    let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
    ensure!(is_ours || is_empty, "it is another program's database; {CHOOSE_ANOTHER}");
    let due = migrations_due(MIGRATIONS, number("PRAGMA user_version")?, role)?;
    ensure!(
        !connection.is_readonly("main")?,
        "the file is read-only for this user; make it writable"
    );

    // FULL, because NORMAL may lose the latest commits when the power fails.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16384;
         PRAGMA journal_size_limit = 67108864;",
    )?;
    if !due.is_empty() {
        let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
        due.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
        transaction.commit()?;
    }
    Ok(())
}

/// Copies one instant of a database that a server may be writing to. `copy` appears whole or not at all.
pub(crate) fn backup(database: &Path, copy: &Path) -> anyhow::Result<()> {
    ensure!(!copy.exists(), "{copy:?} exists already; name a new file");
    let (connection, _) = open(database, Role::Operator)
        .with_context(|| format!("cannot use the database {database:?}"))?;
    let copy = std::path::absolute(copy)?;
    let partial = with_suffix(&copy, &format!(".{}.partial", std::process::id()));
    let write = || -> anyhow::Result<()> {
        connection
            .execute("VACUUM INTO ?1", [partial.to_str().context("its name is not UTF-8")?])?;
        File::open(&partial)?.sync_all()?;
        fs::rename(&partial, &copy)?;
        Ok(File::open(copy.parent().unwrap_or(&copy))?.sync_all()?)
    };
    write().inspect_err(|_| drop(fs::remove_file(&partial))).with_context(|| {
        format!("cannot write {copy:?}; check that its folder exists, is writable and has room")
    })
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
