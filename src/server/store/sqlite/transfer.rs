//! SQLite as the source or the target of a copy.

use std::path::Path;

use anyhow::{Context, ensure};
use rusqlite::{Connection, params_from_iter};

use super::backup::Snapshot;
use super::database::Database;
use super::file;
use super::guard::{self, Guard};
use crate::server::store::Role;
use crate::server::store::sql::Sql;
use crate::server::store::tables::{BATCH_ROWS, Table, Tables, Values, quoted};

pub(in crate::server::store) struct Transfer {
    connection: Connection,
    is_served: bool,
    /// These fields come after the connection, so that they are dropped after it.
    _guard: Option<Guard>,
    _snapshot: Option<Snapshot>,
}

impl Transfer {
    /// The source is never changed. If it must be migrated or its journal folded, a copy of it is.
    pub fn source(path: &Path) -> anyhow::Result<Self> {
        let original = Self::read_only(path)?;
        let connection = &original.connection;
        let is_current = file::due_migrations(connection, Role::Server)?.is_empty();
        if is_current && !connection.prepare("SELECT * FROM journal")?.exists([])? {
            return Ok(original);
        }
        connection.execute_batch("COMMIT")?;
        let snapshot = Snapshot::take(connection, path)
            .context("its folder must be writable, and have room for a temporary copy of it")?;
        let (connection, guard) = file::open(&snapshot.0, Role::Server)?;
        Database::new(connection, guard, Role::Server)?.fold_all()?;
        let folded = Self::read_only(&snapshot.0)?;
        Ok(Self { is_served: original.is_served, _snapshot: Some(snapshot), ..folded })
    }

    pub async fn target(path: &Path) -> anyhow::Result<Self> {
        // Checked before it is opened for writing, which would migrate it.
        if path.exists() {
            Self::read_only(path)?.ensure_empty().await?;
        }
        let (connection, guard) = file::open(path, Role::Server)?;
        connection.execute_batch("BEGIN IMMEDIATE")?;
        Ok(Self { connection, is_served: false, _guard: guard, _snapshot: None })
    }

    fn read_only(path: &Path) -> anyhow::Result<Self> {
        ensure!(path.is_file(), "there is no such file");
        let connection = file::open_as_it_is(path)?;
        connection.execute_batch("BEGIN")?;
        Ok(Self { connection, is_served: guard::is_locked(path), _guard: None, _snapshot: None })
    }
}

impl Tables for Transfer {
    const TABLE_NAMES: &str =
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'";
    const COLUMN_NAMES: &str = "SELECT name FROM pragma_table_info($1)";
    const PARENT_NAMES: &str = r#"SELECT "table" AS name FROM pragma_foreign_key_list($1)"#;

    fn sql(&self) -> &impl Sql {
        &self.connection
    }

    async fn read(
        &self,
        table: &Table,
        mut each: impl AsyncFnMut(Vec<Values>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut select = self.connection.prepare(&table.select_all())?;
        let mut rows =
            select.query_map([], |row| (0..table.columns.len()).map(|at| row.get(at)).collect())?;
        loop {
            let batch: Vec<Values> = rows.by_ref().take(BATCH_ROWS).collect::<Result<_, _>>()?;
            if batch.is_empty() {
                return Ok(());
            }
            each(batch).await?;
        }
    }

    async fn write(&self, table: &Table, rows: &[Values]) -> anyhow::Result<()> {
        let (name, columns) = (quoted(&table.name), table.column_list());
        let statement = format!("INSERT INTO {name} ({columns}) VALUES ({})", table.placeholders());
        let mut insert = self.connection.prepare_cached(&statement)?;
        for row in rows {
            insert.execute(params_from_iter(row))?;
        }
        Ok(())
    }

    async fn last_id(&self, table: &Table) -> anyhow::Result<Option<i64>> {
        let statement = "SELECT seq FROM sqlite_sequence WHERE name = $1";
        Ok(self.sql().query_one(statement, &[&table.name], |row| row.get("seq")).await?)
    }

    async fn set_last_id(&self, table: &Table, id: Option<i64>) -> anyhow::Result<()> {
        let raise = "UPDATE sqlite_sequence SET seq = max(seq, ?2) WHERE name = ?1";
        if id.is_some() && self.connection.execute(raise, (&table.name, id))? == 0 {
            self.connection
                .execute("INSERT INTO sqlite_sequence VALUES (?1, ?2)", (&table.name, id))?;
        }
        Ok(())
    }

    async fn is_served(&self) -> anyhow::Result<bool> {
        Ok(self.is_served)
    }

    async fn commit(self) -> anyhow::Result<()> {
        Ok(self.connection.execute_batch("COMMIT")?)
    }
}
