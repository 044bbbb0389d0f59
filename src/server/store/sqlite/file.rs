//! The database file: opening and migrating it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

use super::guard::{self, CHOOSE_ANOTHER, Guard};
use crate::server::store::{Role, migrations_due};

const MIGRATIONS: &[&str] =
    &[include_str!("v1.sql"), include_str!("v2.sql"), include_str!("v3.sql")];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Laby");
/// The write-ahead log is cut back when it has grown past this size.
pub(super) const MAX_LOG_BYTES: u64 = 16 << 20;
const CACHED_STATEMENTS: usize = 128;

pub(super) fn open(path: &Path, role: Role) -> anyhow::Result<(Connection, Option<Guard>)> {
    if role == Role::Operator {
        let connection = open_as_it_is(path)?;
        prepare(&connection, role).map_err(explain)?;
        return Ok((connection, None));
    }
    let path = &std::path::absolute(path)?;
    refuse_folder(path)?;
    let lock = guard::lock(path)?;
    if !path.exists() {
        guard::create_private(path).context("cannot create it")?;
    }
    let connection = connect(path).map_err(explain)?;
    prepare(&connection, role).map_err(explain)?;
    // A read opens the write-ahead log, which a restored backup does not have yet.
    due_migrations(&connection, role)?;
    guard::make_private(path);
    Ok((connection, Some(Guard::new(path, lock)?)))
}

/// Opens a database of this release or an earlier one, and changes nothing.
pub(super) fn open_as_it_is(path: &Path) -> anyhow::Result<Connection> {
    refuse_folder(path)?;
    ensure!(path.exists(), "there is no such file; name the server's with --database");
    let connection = connect(path).map_err(explain)?;
    due_migrations(&connection, Role::Server).map_err(explain)?;
    Ok(connection)
}

/// Opens one more connection, which cannot write, to a database that [`open`] has set up.
pub(super) fn open_to_read(path: &Path) -> anyhow::Result<Connection> {
    let connection = connect(path)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    connection.execute_batch("PRAGMA query_only = ON; PRAGMA temp_store = MEMORY")?;
    // SQLite opens the side files at the first read, and they may have been moved by a later time.
    due_migrations(&connection, Role::Server)?;
    Ok(connection)
}

/// Copies the write-ahead log into the database and empties it. If somebody is still reading from
/// the log, it is left as it is, because waiting for them would hold up every write.
pub(super) fn empty_log(connection: &Connection) -> rusqlite::Result<()> {
    let patience: u32 = connection.pragma_query_value(None, "busy_timeout", |row| row.get(0))?;
    connection.busy_timeout(Duration::ZERO)?;
    let outcome = connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
    connection.busy_timeout(Duration::from_millis(patience.into()))?;
    outcome
}

fn refuse_folder(path: &Path) -> anyhow::Result<()> {
    ensure!(!path.is_dir(), "it is a folder; name a file in it with --database");
    Ok(())
}

fn connect(path: &Path) -> anyhow::Result<Connection> {
    let flags = OpenFlags::default().difference(OpenFlags::SQLITE_OPEN_URI);
    // In full, so that no name is taken for a URI.
    Ok(Connection::open_with_flags(std::path::absolute(path)?, flags)?)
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

/// Fails unless the file is empty or ours.
pub(super) fn due_migrations(
    connection: &Connection,
    role: Role,
) -> anyhow::Result<&'static [&'static str]> {
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i64>(0));
    let is_ours = number("PRAGMA application_id")? == i64::from(APPLICATION_ID);
    let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
    ensure!(is_ours || is_empty, "it is another program's database; {CHOOSE_ANOTHER}");
    migrations_due(MIGRATIONS, number("PRAGMA user_version")?, role)
}

/// Checks that the file is ours before anything is written to it, then sets it up.
pub(super) fn prepare(connection: &Connection, role: Role) -> anyhow::Result<()> {
    connection.busy_timeout(Duration::from_secs(if role == Role::Server { 3 } else { 30 }))?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    let due = due_migrations(connection, role)?;
    ensure!(
        !connection.is_readonly("main")?,
        "the file is read-only for this user; make it writable"
    );

    // FULL, because NORMAL may lose the latest commits when the power fails.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16384;",
    )?;
    connection.pragma_update(None, "journal_size_limit", MAX_LOG_BYTES as i64)?;
    if !due.is_empty() {
        let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
        due.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
        transaction.commit()?;
    }
    Ok(())
}
