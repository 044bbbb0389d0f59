//! How much room the database takes.

use super::{Backend, Result, Store, call};

pub(crate) struct Usage {
    /// The bytes that hold data. The room that deleted rows have left is not counted.
    pub used: u64,
    /// The free bytes of the disk. They are known only for a SQLite file.
    pub free_disk: Option<u64>,
}

impl Store {
    pub async fn usage(&self) -> Result<Usage> {
        call!(self, |db| db.call(|db| db.usage()), db.usage())
    }

    /// Keeps SQLite's journal to a small share of this many bytes.
    pub async fn fit_journal_to(&self, max_storage: u64) -> Result<()> {
        let Backend::Sqlite(db) = &self.backend else { return Ok(()) };
        db.call(move |db| {
            db.fit_journal_to(max_storage);
            Ok(())
        })
        .await
    }
}
