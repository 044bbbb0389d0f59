//! Erasing removed names, addresses and programs from the file.
//!
//! SQLite leaves the bytes of a deleted row where they were, and leaves copies behind whenever it
//! moves rows between pages. Only rewriting the whole file is sure to drop them all. That would hold
//! up moves, so triggers note in `erasure` that it is due, and it is done at a clean stop.

use rusqlite::Connection;

use crate::server::store::{Result, StoreError};

/// If this is cut short, the database stays as it was, and the next clean stop tries again.
pub(super) fn erase_if_due(connection: &Connection) -> Result<()> {
    if !connection.prepare("SELECT * FROM erasure WHERE is_due")?.exists([])? {
        return Ok(());
    }
    tracing::info!("rewriting the database, to erase what was removed");
    // The copy goes to a temporary file, because it may not fit in memory.
    connection.execute_batch("PRAGMA temp_store = FILE; VACUUM")?;
    // Until the checkpoint, the old pages are still in the file and in the log.
    let is_blocked =
        connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    if is_blocked {
        return Err(StoreError::Failed("another program is reading it".into()));
    }
    // The journal of a killed server may hold a removed player's notes, and only a server empties it.
    Ok(connection.execute_batch("UPDATE erasure SET is_due = EXISTS (SELECT 1 FROM journal)")?)
}
