//! The tables and the journal, kept in step. The journal's copy in memory changes only after a
//! commit, so a failed one leaves no trace.

use std::collections::HashSet;
use std::path::Path;

use rusqlite::{Connection, Transaction, TransactionBehavior};
use uuid::Uuid;

use super::at_once;
use super::erasure::erase_if_due;
use super::guard::{self, Guard};
use super::journal::{Journal, Pending};
use crate::server::store::queries::{ladder, notes, sessions, setups};
use crate::server::store::sql::damaged;
use crate::server::store::{
    Change, Creation, Millis, NewSession, Progress, Result, Role, RowId, Usage,
};

const FOLDS_WHEN_IDLE: usize = 64;
const FOLDS_WHEN_CLOSING: usize = 8192;

/// Lists the sessions that this connection deletes, also by a cascade, so that the journal can drop them.
const LIST_REMOVED: &str = "
    CREATE TEMP TABLE removed_sessions (id INTEGER NOT NULL);
    CREATE TEMP TRIGGER list_removed AFTER DELETE ON main.sessions
        BEGIN INSERT INTO removed_sessions VALUES (old.id); END";

pub(in crate::server::store) struct Database {
    connection: Connection,
    journal: Journal,
    /// SQLite's count of the commits of other processes, when it was last looked at.
    data_version: i64,
    guard: Option<Guard>,
}

impl Database {
    pub(super) fn new(connection: Connection, guard: Option<Guard>, role: Role) -> Result<Self> {
        connection.execute_batch(LIST_REMOVED)?;
        let data_version = data_version(&connection)?;
        let journal = match role {
            Role::Server => Journal::replay(&connection)?,
            Role::Operator => Journal::default(),
        };
        Ok(Self { connection, journal, data_version, guard })
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Fails if the file has been removed or replaced.
    pub(super) fn checked(&mut self) -> Result<&mut Self> {
        self.guard.as_ref().map_or(Ok(()), |guard| guard.check(&self.connection))?;
        Ok(self)
    }

    pub(super) fn log_bytes(&self) -> u64 {
        self.guard.as_ref().map_or(0, Guard::log_bytes)
    }

    pub fn fit_journal_to(&mut self, max_storage: u64) {
        self.journal.max_storage = Some(max_storage);
    }

    pub fn usage(&self) -> Result<Usage> {
        let number = |pragma| {
            self.connection.prepare_cached(pragma)?.query_row([], |row| row.get::<_, i64>(0))
        };
        let pages = number("PRAGMA page_count")? - number("PRAGMA freelist_count")?;
        Ok(Usage {
            used: (pages * number("PRAGMA page_size")?).try_into().unwrap_or(0),
            free_disk: self.guard.as_ref().and_then(Guard::free_disk),
        })
    }

    pub fn progress(&self, session: RowId, turn: u32) -> Result<Option<Progress>> {
        let mut progress = at_once(sessions::progress(&self.connection, session, turn))?;
        if let (Some(progress), Some(pending)) = (&mut progress, self.journal.pending(session)) {
            let Pending { sum, notes, .. } = pending;
            let known = turn.saturating_sub(sum.base_turn) as usize;
            progress.directions.extend(sum.directions.iter().skip(known));
            progress.notes.extend(notes.iter().filter(|note| note.turn >= turn).cloned());
            progress.meta = sum.meta;
        }
        Ok(progress)
    }

    /// Stores it all in one transaction, and says how each creation and each change went.
    pub(super) fn commit(
        &mut self,
        creations: &[NewSession],
        changes: Vec<Change>,
    ) -> Result<(Vec<Creation>, Vec<bool>)> {
        let transaction = begin(&self.connection)?;
        // An operator may have removed a player, with games that the journal still holds.
        let version = data_version(&transaction)?;
        if version != self.data_version {
            self.journal.forget_removed(&transaction)?;
            self.data_version = version;
        }
        let created = creations.iter().map(|new| at_once(setups::create(&*transaction, new)));
        let created = created.collect::<Result<_>>()?;

        let mut swapped = Vec::with_capacity(changes.len());
        let mut accepted = Vec::with_capacity(changes.len());
        let mut touched = HashSet::with_capacity(changes.len());
        for change in changes {
            let is_next = self.revision(change.session)? == Some(change.base_revision)
                && touched.insert(change.session);
            swapped.push(is_next);
            if is_next {
                at_once(sessions::store_outcome(&*transaction, &change))?;
                accepted.push(change);
            }
        }
        let due = self.journal.folds_due(&accepted);
        self.fold(&due)?;
        let written = self.journal.write(&transaction, &accepted)?;
        transaction.commit()?;

        self.journal.forget(&due);
        self.journal.remember(accepted, written);
        Ok((created, swapped))
    }

    /// Runs `task` in a transaction, in which the rows of these sessions hold their latest moves.
    pub fn with_folded<T>(
        &mut self,
        sessions: &[RowId],
        task: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        let transaction = begin(&self.connection)?;
        self.fold(sessions)?;
        let outcome = task(&transaction)?;
        let mut done = take_removed(&transaction)?;
        done.extend(sessions);
        if done.len() > sessions.len() && self.has_journal() {
            self.journal.trim(&transaction, &done)?;
        }
        transaction.commit()?;
        self.journal.forget(&done);
        Ok(outcome)
    }

    pub fn sweep(&mut self, cutoff: Millis) -> Result<bool> {
        let due = at_once(sessions::due(&self.connection, cutoff))?;
        Ok(!due.is_empty()
            && self.with_folded(&due, |sql| at_once(sessions::sweep(sql, cutoff)))?)
    }

    pub fn idle_games(&mut self, cutoff: Millis) -> Result<Vec<(RowId, Uuid)>> {
        let games = at_once(ladder::idle_games(&self.connection, cutoff))?;
        // Some only look idle. Once folded, they make way for others in the next call.
        let rows: Vec<RowId> = games.iter().map(|&(row, _)| row).collect();
        self.with_folded(&rows, |_| Ok(games))
    }

    pub(super) fn has_journal(&self) -> bool {
        !self.journal.is_empty()
    }

    pub(super) fn fold_some(&mut self) -> Result<()> {
        self.with_folded(&self.journal.oldest(FOLDS_WHEN_IDLE), |_| Ok(()))
    }

    /// Folds the journal, and then erases what was removed. An operator leaves that to the server,
    /// if one is running.
    pub(super) fn close(mut self) -> Result<()> {
        self.fold_all()?;
        let path = self.connection.path().filter(|path| !path.is_empty()).map(Path::new);
        if path.is_some_and(|path| self.guard.is_some() || !guard::is_locked(path))
            && let Err(error) = erase_if_due(&self.connection)
        {
            tracing::warn!(%error, "what was removed stays in the file until the next clean stop");
        }
        Ok(())
    }

    pub(super) fn fold_all(&mut self) -> Result<()> {
        while self.has_journal() {
            self.with_folded(&self.journal.oldest(FOLDS_WHEN_CLOSING), |_| Ok(()))?;
        }
        // What is left belongs to games that an operator has removed.
        self.journal.trim(&self.connection, &[])
    }

    /// Moves what the journal holds of these sessions into their rows.
    fn fold(&self, due: &[RowId]) -> Result<()> {
        let mut pending = due.iter().filter_map(|&it| self.journal.pending(it)).peekable();
        if pending.peek().is_none() {
            return Ok(());
        }
        for Pending { sum, notes, .. } in pending {
            // A row that somebody deleted by hand is skipped, so that it holds up no others.
            if at_once(sessions::append(&self.connection, sum))? {
                at_once(notes::insert(&self.connection, sum.session, notes))?;
            } else if at_once(sessions::revision(&self.connection, sum.session))?.is_some() {
                return Err(damaged("journal"));
            }
        }
        self.journal.trim(&self.connection, due)
    }

    fn revision(&self, session: RowId) -> Result<Option<i64>> {
        match self.journal.pending(session) {
            Some(pending) => Ok(Some(pending.sum.meta.revision)),
            None => at_once(sessions::revision(&self.connection, session)),
        }
    }
}

fn begin(connection: &Connection) -> Result<Transaction<'_>> {
    Ok(Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?)
}

fn take_removed(connection: &Connection) -> Result<Vec<RowId>> {
    let mut take = connection.prepare_cached("DELETE FROM removed_sessions RETURNING id")?;
    Ok(take.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

fn data_version(connection: &Connection) -> Result<i64> {
    Ok(connection.prepare_cached("PRAGMA data_version")?.query_row([], |row| row.get(0))?)
}
