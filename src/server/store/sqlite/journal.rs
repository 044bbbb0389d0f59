//! The journal, which makes a durable move cheap.
//!
//! Updating a session's row would write a page or two for each move. Instead a commit appends one
//! row with all its changes to the `journal` table. Much later, a session's changes are folded into
//! its rows in one go. Until then their sum is also kept here, in memory.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};

use bytes::{Buf, BufMut};
use rusqlite::Connection;

use super::at_once;
use crate::record::Note;
use crate::server::store::queries::{moves, sessions};
use crate::server::store::sql::damaged;
use crate::server::store::{Change, Metadata, Result, RowId};

/// Folding starts at this length. Longer is cheaper for a move, and slower to start after a crash.
const FOLD_FROM_BYTES: u64 = 12 << 20;
/// Past this many sessions, or twice that length, changes are folded faster than new ones are written.
const MAX_SESSIONS: usize = 50_000;
/// A session with this many notes is folded early, because each note becomes a row of its own.
const MAX_NOTES: usize = if cfg!(test) { 3 } else { 64 };

/// The bytes of a change before its letters.
const HEAD: usize = 8 + 8 + 8 + 4 + 1 + 2;

#[derive(Default)]
pub(super) struct Journal {
    pending: HashMap<RowId, Pending>,
    by_age: BTreeSet<(i64, RowId)>,
    /// A row's position is the number of bytes written before it.
    end: i64,
    /// The limit on the whole database, if its host has set one.
    pub max_storage: Option<u64>,
}

/// The changes of one session that are not folded yet.
pub(super) struct Pending {
    /// The position of the journal's row that has the first of them.
    position: i64,
    pub sum: Change,
    pub notes: Vec<Note>,
}

impl Journal {
    pub fn replay(connection: &Connection) -> Result<Self> {
        let mut journal = Self::default();
        let mut folded_up_to = HashMap::new();
        let mut select =
            connection.prepare("SELECT position, changes FROM journal ORDER BY position")?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let bytes: Vec<u8> = row.get("changes")?;
            let mut unfolded = Vec::new();
            let mut rest = bytes.as_slice();
            while !rest.is_empty() {
                let change = decode(&mut rest)?;
                let revision = match folded_up_to.entry(change.session) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        *new.insert(at_once(sessions::revision(connection, change.session))?)
                    }
                };
                if revision.is_some_and(|revision| revision < change.meta.revision) {
                    unfolded.push(change);
                }
            }
            journal.end = row.get("position")?;
            journal.remember(unfolded, bytes.len());
        }
        Ok(journal)
    }

    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn pending(&self, session: RowId) -> Option<&Pending> {
        self.pending.get(&session)
    }

    /// Appends the changes to the table, and returns the number of bytes written. The copy in
    /// memory is left alone.
    pub fn write(&self, connection: &Connection, changes: &[Change]) -> Result<usize> {
        let mut bytes = Vec::with_capacity(changes.iter().map(encoded_length).sum());
        changes.iter().for_each(|change| encode(change, &mut bytes));
        if !bytes.is_empty() {
            let mut insert = connection.prepare_cached("INSERT INTO journal VALUES (?1, ?2)")?;
            insert.execute((self.end, &bytes))?;
        }
        Ok(bytes.len())
    }

    /// Takes in changes that [`Self::write`] wrote, once they are committed.
    pub fn remember(&mut self, changes: Vec<Change>, written: usize) {
        for mut change in changes {
            let note =
                change.note.take().map(|text| Note { turn: change.base_turn, text: text.into() });
            match self.pending.entry(change.session) {
                Entry::Occupied(entry) => {
                    let Pending { sum, notes, .. } = entry.into_mut();
                    sum.directions.extend(change.directions);
                    sum.meta = change.meta;
                    notes.extend(note);
                }
                Entry::Vacant(entry) => {
                    self.by_age.insert((self.end, change.session));
                    let sum = Change { outcome: None, ..change };
                    entry.insert(Pending { position: self.end, sum, notes: Vec::from_iter(note) });
                }
            }
        }
        self.end += written as i64;
    }

    /// Drops sessions that were folded or deleted, once that is committed.
    pub fn forget(&mut self, sessions: &[RowId]) {
        for session in sessions {
            if let Some(Pending { position, .. }) = self.pending.remove(session) {
                self.by_age.remove(&(position, *session));
            }
        }
    }

    /// Drops the sessions whose rows are gone.
    pub fn forget_removed(&mut self, connection: &Connection) -> Result<()> {
        let mut removed = Vec::new();
        for &session in self.pending.keys() {
            if at_once(sessions::revision(connection, session))?.is_none() {
                removed.push(session);
            }
        }
        self.forget(&removed);
        Ok(())
    }

    /// The sessions that a commit of these changes should fold: a few each time, never a burst.
    pub fn folds_due(&self, changes: &[Change]) -> Vec<RowId> {
        let length = self.by_age.first().map_or(0, |(oldest, _)| self.end - oldest) as u64;
        // The journal also holds what was folded or deleted, which must not fill a small database.
        let fold_from = self.max_storage.map_or(FOLD_FROM_BYTES, |it| FOLD_FROM_BYTES.min(it / 50));
        // A long change counts as the single moves that would fill as many bytes.
        let weight = changes.iter().map(|it| encoded_length(it) / HEAD).sum::<usize>().min(1024);
        let mut due = if length > 2 * fold_from || self.pending.len() > MAX_SESSIONS {
            self.oldest(2 * weight)
        } else if length > fold_from {
            self.oldest(weight.div_ceil(16))
        } else {
            Vec::new()
        };
        let is_full = |it: &RowId| self.pending(*it).is_some_and(|it| it.notes.len() >= MAX_NOTES);
        due.extend(
            changes.iter().filter(|it| it.note.is_some()).map(|it| it.session).filter(is_full),
        );
        due.sort_unstable();
        due.dedup();
        due
    }

    pub fn oldest(&self, count: usize) -> Vec<RowId> {
        self.by_age.iter().take(count).map(|&(_, session)| session).collect()
    }

    /// Deletes the rows that nothing needs once these sessions are folded or removed.
    pub fn trim(&self, connection: &Connection, done: &[RowId]) -> Result<()> {
        let done: HashSet<_> = done.iter().collect();
        let oldest_left = self.by_age.iter().find(|(_, session)| !done.contains(session));
        let needed = oldest_left.map_or(self.end, |&(position, _)| position);
        connection.prepare_cached("DELETE FROM journal WHERE position < ?1")?.execute([needed])?;
        Ok(())
    }
}

fn encoded_length(change: &Change) -> usize {
    HEAD + change.directions.len() + change.note.as_ref().map_or(0, |note| 2 + note.len())
}

/// Databases hold this form, so it can change only with a migration.
fn encode(change: &Change, bytes: &mut Vec<u8>) {
    bytes.put_i64(change.session);
    bytes.put_i64(change.meta.revision);
    bytes.put_i64(change.meta.changed_at);
    bytes.put_u32(change.base_turn);
    let Metadata { resigned, assisted, timed_out, .. } = change.meta;
    let flags = u8::from(resigned) | u8::from(assisted) << 1 | u8::from(timed_out) << 2;
    bytes.put_u8(flags | u8::from(change.note.is_some()) << 3);
    bytes.put_u16(change.directions.len().try_into().expect("a request has at most 10,000 moves"));
    bytes.put_slice(moves::to_letters(&change.directions).as_bytes());
    if let Some(note) = &change.note {
        bytes.put_u16(note.len().try_into().expect("a note is far shorter than 64 KiB"));
        bytes.put_slice(note.as_bytes());
    }
}

fn decode(bytes: &mut &[u8]) -> Result<Change> {
    let mut take = |length: usize| bytes.split_off(..length).ok_or_else(|| damaged("journal"));
    let mut head = take(HEAD)?;
    let (session, revision, changed_at) = (head.get_i64(), head.get_i64(), head.get_i64());
    let (base_turn, flags, count) = (head.get_u32(), head.get_u8(), head.get_u16());
    let letters = take(count.into())?;
    let mut note = None;
    if flags & 8 != 0 {
        let length = take(2)?.get_u16();
        note = Some(str::from_utf8(take(length.into())?).map_err(|_| damaged("note"))?.into());
    }
    Ok(Change {
        session,
        base_revision: revision - 1,
        base_turn,
        directions: moves::from_letters(letters)?,
        // SQLite has no failover, so any fingerprint will do.
        base_fingerprint: 0,
        meta: Metadata {
            revision,
            changed_at,
            resigned: flags & 1 != 0,
            assisted: flags & 2 != 0,
            timed_out: flags & 4 != 0,
            fingerprint: 0,
        },
        note,
        outcome: None,
    })
}
