//! The tables and the journal, kept in step. The journal's copy in memory changes only after a
//! commit, so a failed one leaves no trace.

use std::collections::HashSet;
use std::fs::File;

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::finish;
use super::journal::Journal;
use crate::store::queries::sessions;
use crate::store::sql::damaged;
use crate::store::{Change, Creation, Millis, NewSession, Progress, Result, Role, RowId};

const FOLDS_IN_A_LULL: usize = 64;
const FOLDS_WHEN_CLOSING: usize = 8192;

pub(in crate::store) struct Database {
    connection: Connection,
    journal: Journal,
    _lock: Option<File>,
}

impl Database {
    pub(super) fn new(connection: Connection, lock: Option<File>, role: Role) -> Result<Self> {
        let journal = match role {
            Role::Server => Journal::replay(&connection)?,
            Role::Operator => Journal::default(),
        };
        Ok(Self { connection, journal, _lock: lock })
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    pub fn progress(&self, session: RowId, turn: u32) -> Result<Option<Progress>> {
        let mut progress = finish(sessions::progress(&self.connection, session, turn))?;
        if let (Some(progress), Some(pending)) = (&mut progress, self.journal.pending(session)) {
            let known = turn.saturating_sub(pending.base_turn) as usize;
            progress.directions.extend(pending.directions.iter().skip(known));
            progress.meta = pending.meta;
        }
        Ok(progress)
    }

    /// Stores it all in one transaction, and says how each creation and each change went.
    pub(super) fn commit(
        &mut self,
        creations: &[NewSession],
        changes: Vec<Change>,
    ) -> Result<(Vec<Creation>, Vec<bool>)> {
        let transaction = self.begin()?;
        let created = creations.iter().map(|new| finish(sessions::create(&*transaction, new)));
        let created = created.collect::<Result<_>>()?;

        let mut swapped = Vec::with_capacity(changes.len());
        let mut accepted = Vec::with_capacity(changes.len());
        let mut touched = HashSet::with_capacity(changes.len());
        for change in changes {
            // Ranked games go straight to the tables, where the idle check and operators read them.
            if change.is_ranked {
                swapped.push(finish(sessions::append(&*transaction, &change))?);
                continue;
            }
            let is_next = self.revision(change.session)? == Some(change.base_revision)
                && touched.insert(change.session);
            swapped.push(is_next);
            accepted.extend(is_next.then_some(change));
        }
        let written = self.journal.write(&transaction, &accepted)?;
        let folded = self.fold_oldest(self.journal.folds_due(written))?;
        transaction.commit()?;

        self.journal.forget(&folded);
        self.journal.remember(accepted, written);
        Ok((created, swapped))
    }

    pub fn delete(&mut self, session: RowId) -> Result<bool> {
        let was_there = finish(sessions::delete(&self.connection, session))?;
        self.journal.forget(&[session]);
        Ok(was_there)
    }

    pub fn sweep(&mut self, cutoff: Millis) -> Result<bool> {
        let due = finish(sessions::due(&self.connection, cutoff))?;
        if due.is_empty() {
            return Ok(false);
        }
        let transaction = self.begin()?;
        // Their rows may be older than their latest moves.
        self.fold(&due)?;
        let is_more_due = finish(sessions::sweep(&*transaction, cutoff))?;
        transaction.commit()?;
        self.journal.forget(&due);
        Ok(is_more_due)
    }

    pub(super) fn has_journal(&self) -> bool {
        !self.journal.is_empty()
    }

    pub(super) fn fold_some(&mut self) -> Result<()> {
        self.fold_and_commit(FOLDS_IN_A_LULL)
    }

    pub(super) fn close(mut self) -> Result<()> {
        while self.has_journal() {
            self.fold_and_commit(FOLDS_WHEN_CLOSING)?;
        }
        Ok(())
    }

    fn fold_and_commit(&mut self, most: usize) -> Result<()> {
        let transaction = self.begin()?;
        let folded = self.fold_oldest(most)?;
        transaction.commit()?;
        self.journal.forget(&folded);
        Ok(())
    }

    fn fold_oldest(&self, most: usize) -> Result<Vec<RowId>> {
        let oldest = self.journal.oldest(most);
        if !oldest.is_empty() {
            self.fold(&oldest)?;
            self.journal.trim(&self.connection, oldest.len())?;
        }
        Ok(oldest)
    }

    /// Writes what the journal holds of these sessions into their rows.
    fn fold(&self, due: &[RowId]) -> Result<()> {
        for change in due.iter().filter_map(|&session| self.journal.pending(session)) {
            let is_stored = finish(sessions::append(&self.connection, change))?;
            // A row that somebody deleted by hand must not hold up all the others.
            if !is_stored && finish(sessions::revision(&self.connection, change.session))?.is_some()
            {
                return Err(damaged("journal"));
            }
        }
        Ok(())
    }

    fn revision(&self, session: RowId) -> Result<Option<i64>> {
        match self.journal.pending(session) {
            Some(pending) => Ok(Some(pending.meta.revision)),
            None => finish(sessions::revision(&self.connection, session)),
        }
    }

    fn begin(&self) -> Result<Transaction<'_>> {
        Ok(Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?)
    }
}
