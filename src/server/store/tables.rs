//! A database as plain tables of plain values, which is all that copying it needs.

use std::collections::BTreeSet;

use anyhow::ensure;
pub(super) use rusqlite::types::Value;

use super::sql::Sql;

/// A batch has so few rows that it takes little memory even if they are the largest.
pub(super) const BATCH_ROWS: usize = 500;

/// Values in the order of the table's columns. A boolean is an integer, and a UUID is its bytes.
pub(super) type Values = Vec<Value>;

pub(super) struct Table {
    pub name: String,
    pub columns: BTreeSet<String>,
    /// The tables that it refers to.
    pub parents: Vec<String>,
}

/// One transaction on a whole database.
pub(super) trait Tables: Sized {
    /// Yields `name` for each table.
    const TABLE_NAMES: &str;
    /// Yields `name` for each stored column of the table `$1`.
    const COLUMN_NAMES: &str;
    /// Yields `name` for each table that the table `$1` refers to.
    const PARENT_NAMES: &str;

    fn sql(&self) -> &impl Sql;

    /// Passes on all the rows, in batches.
    async fn read(
        &self,
        table: &Table,
        each: impl AsyncFnMut(Vec<Values>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()>;

    async fn write(&self, table: &Table, rows: &[Values]) -> anyhow::Result<()>;

    /// The last id that the table gave out, if it gives any.
    async fn last_id(&self, table: &Table) -> anyhow::Result<Option<i64>>;

    /// Makes later ids larger than this one, and than those of the table's rows.
    async fn set_last_id(&self, table: &Table, id: Option<i64>) -> anyhow::Result<()>;

    async fn commit(self) -> anyhow::Result<()>;

    /// Whether a server is using the database.
    async fn is_served(&self) -> anyhow::Result<bool>;

    /// Every table that holds data.
    async fn tables(&self) -> anyhow::Result<Vec<Table>> {
        let (sql, mut tables) = (self.sql(), Vec::new());
        let names: Vec<String> = sql.query(Self::TABLE_NAMES, &[], |row| row.get("name")).await?;
        for name in names.into_iter().filter(|name| !is_bookkeeping(name)) {
            let columns = sql.query(Self::COLUMN_NAMES, &[&name], |row| row.get("name")).await?;
            let parents = sql.query(Self::PARENT_NAMES, &[&name], |row| row.get("name")).await?;
            tables.push(Table { name, columns: columns.into_iter().collect(), parents });
        }
        Ok(tables)
    }

    async fn count(&self, table: &Table) -> anyhow::Result<u64> {
        let statement = format!("SELECT count(*) AS total FROM {}", quoted(&table.name));
        Ok(self.sql().count(&statement, &[]).await?)
    }

    async fn ensure_empty(&self) -> anyhow::Result<()> {
        for table in self.tables().await? {
            ensure!(
                self.count(&table).await? == 0,
                "it is not empty: the table {} has rows; name a new database",
                table.name
            );
        }
        Ok(())
    }
}

/// These tables are not copied, because each database keeps its own. Triggers fill the counts as
/// the rows arrive. A source's journal is folded into its tables before they are read.
fn is_bookkeeping(table: &str) -> bool {
    matches!(table, "schema_version" | "journal" | "erasure") || table.ends_with("_counts")
}

impl Table {
    /// The quoted names of the columns, such as `"a", "b"`.
    pub fn column_list(&self) -> String {
        self.columns.iter().map(|column| quoted(column)).collect::<Vec<_>>().join(", ")
    }

    pub fn select_all(&self) -> String {
        format!("SELECT {} FROM {}", self.column_list(), quoted(&self.name))
    }

    /// One parameter for each column, such as `$1, $2`.
    pub fn placeholders(&self) -> String {
        (1..=self.columns.len()).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
    }
}

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
