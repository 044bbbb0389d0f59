//! PostgreSQL as the source or the target of a copy.

use anyhow::{Context, bail};
use tokio_postgres::Row;
use tokio_postgres::types::{ToSql, Type};
use uuid::Uuid;

use super::pool::{Pool, PooledConnection};
use super::schema;
use crate::server::store::sql::Sql;
use crate::server::store::tables::{BATCH_ROWS, Table, Tables, Value, Values, quoted};
use crate::server::store::{OPERATOR_DEADLINE, Role};

pub(in crate::server::store) struct Transfer(PooledConnection);

impl Transfer {
    pub async fn source(connection_string: &str) -> anyhow::Result<Self> {
        let pool = Pool::new(connection_string, OPERATOR_DEADLINE)?;
        let pooled = schema::begin(&pool, "ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
        schema::due_migrations(&pooled, Role::Operator).await?;
        Ok(Self(pooled))
    }

    /// The schema is made in the same transaction, so a copy that fails leaves nothing behind.
    pub async fn target(connection_string: &str) -> anyhow::Result<Self> {
        let pool = Pool::new(connection_string, OPERATOR_DEADLINE)?;
        let target = Self(schema::begin_migrated(&pool, Role::Server).await?);
        target.ensure_empty().await?;
        Ok(target)
    }

    /// The column that numbers the table's rows, and its sequence.
    async fn identity(&self, table: &Table) -> anyhow::Result<Option<(String, String)>> {
        let statement = "
            SELECT attname, pg_get_serial_sequence(quote_ident($1), attname) AS sequence
            FROM pg_attribute WHERE attrelid = quote_ident($1)::regclass AND attidentity <> ''";
        let rows = self.0.rows(statement, &[&table.name]).await?;
        rows.first().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).transpose()
    }

    async fn column_types(&self, table: &Table) -> anyhow::Result<Vec<Type>> {
        let statement = "
            SELECT atttypid FROM unnest($2) WITH ORDINALITY AS wanted (name, number), pg_attribute
            WHERE attrelid = quote_ident($1)::regclass AND attname = name ORDER BY number";
        let rows = self.0.rows(statement, &[&table.name, &Vec::from_iter(&table.columns)]).await?;
        rows.iter().map(|row| Type::from_oid(row.try_get(0)?).context("unknown type")).collect()
    }
}

impl Tables for Transfer {
    // The tables that an extension created are left out.
    const TABLE_NAMES: &str = "
        SELECT relname AS name FROM pg_class
        WHERE relkind = 'r' AND relnamespace = quote_ident(current_schema())::regnamespace
            AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
        ORDER BY oid";
    const COLUMN_NAMES: &str = "
        SELECT attname AS name FROM pg_attribute WHERE attrelid = quote_ident($1)::regclass
            AND attnum > 0 AND NOT attisdropped AND attgenerated = ''";
    const PARENT_NAMES: &str = "
        SELECT relname AS name FROM pg_constraint JOIN pg_class ON pg_class.oid = confrelid
        WHERE conrelid = quote_ident($1)::regclass";

    fn sql(&self) -> &impl Sql {
        &self.0
    }

    async fn read(
        &self,
        table: &Table,
        mut each: impl AsyncFnMut(Vec<Values>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        // Each cursor has its own name, because a prepared `FETCH` remembers the columns of its
        // cursor.
        let cursor = quoted(&table.name);
        self.0
            .script(&format!("DECLARE {cursor} NO SCROLL CURSOR FOR {}", table.select_all()))
            .await?;
        loop {
            let rows = self.0.rows(&format!("FETCH {BATCH_ROWS} FROM {cursor}"), &[]).await?;
            if rows.is_empty() {
                return Ok(());
            }
            let values = |row: &Row| (0..row.len()).map(|at| value(row, at)).collect();
            each(rows.iter().map(values).collect::<anyhow::Result<_>>()?).await?;
        }
    }

    async fn write(&self, table: &Table, rows: &[Values]) -> anyhow::Result<()> {
        let types = self.column_types(table).await?;
        let arrays = types.iter().enumerate().map(|(at, kind)| array(rows, at, kind));
        let arrays = arrays.collect::<anyhow::Result<Vec<_>>>()?;
        let statement = format!(
            "INSERT INTO {} ({}) OVERRIDING SYSTEM VALUE SELECT * FROM unnest({})",
            quoted(&table.name),
            table.column_list(),
            table.placeholders()
        );
        self.0.rows(&statement, &Vec::from_iter(arrays.iter().map(Box::as_ref))).await?;
        Ok(())
    }

    async fn last_id(&self, table: &Table) -> anyhow::Result<Option<i64>> {
        let Some((_, sequence)) = self.identity(table).await? else { return Ok(None) };
        let statement = format!("SELECT last_value FROM {sequence} WHERE is_called");
        Ok(self.0.query_one(&statement, &[], |row| row.get("last_value")).await?)
    }

    async fn set_last_id(&self, table: &Table, id: Option<i64>) -> anyhow::Result<()> {
        let Some((column, sequence)) = self.identity(table).await? else { return Ok(()) };
        let (column, name) = (quoted(&column), quoted(&table.name));
        let statement =
            format!("SELECT setval($1::regclass, greatest(max({column}), $2)) FROM {name}");
        self.0.execute(&statement, &[&sequence, &id]).await?;
        Ok(())
    }

    async fn is_served(&self) -> anyhow::Result<bool> {
        // A running server sends a query every half second. A connection that has been idle for
        // longer belongs to a pooler.
        let statement = "
            SELECT FROM pg_stat_activity WHERE datname = current_database()
                AND application_name = current_setting('application_name')
                AND pid <> pg_backend_pid() AND state_change > now() - INTERVAL '5 seconds'";
        Ok(self.0.execute(statement, &[]).await? > 0)
    }

    async fn commit(self) -> anyhow::Result<()> {
        // Without statistics, the first plans would be made for empty tables.
        for table in self.tables().await? {
            self.0.script(&format!("ANALYZE {}", quoted(&table.name))).await?;
        }
        Ok(self.0.script("COMMIT").await?)
    }
}

fn value(row: &Row, at: usize) -> anyhow::Result<Value> {
    Ok(match *row.columns()[at].type_() {
        Type::INT8 => row.try_get::<_, Option<i64>>(at)?.into(),
        Type::BOOL => row.try_get::<_, Option<bool>>(at)?.into(),
        Type::FLOAT8 => row.try_get::<_, Option<f64>>(at)?.into(),
        Type::TEXT => row.try_get::<_, Option<String>>(at)?.into(),
        Type::BYTEA => row.try_get::<_, Option<Vec<u8>>>(at)?.into(),
        Type::UUID => row.try_get::<_, Option<Uuid>>(at)?.into(),
        ref other => bail!("a column of type {other} cannot be copied"),
    })
}

/// One column of the rows, as an array of that type.
fn array(rows: &[Values], at: usize, kind: &Type) -> anyhow::Result<Box<dyn ToSql + Sync>> {
    fn of<T: rusqlite::types::FromSql + ToSql + Sync + 'static>(
        rows: &[Values],
        at: usize,
    ) -> anyhow::Result<Box<dyn ToSql + Sync>> {
        let convert = |row: &Values| rusqlite::types::FromSql::column_result((&row[at]).into());
        Ok(Box::new(rows.iter().map(convert).collect::<Result<Vec<Option<T>>, _>>()?))
    }
    match *kind {
        Type::INT8 => of::<i64>(rows, at),
        Type::BOOL => of::<bool>(rows, at),
        Type::FLOAT8 => of::<f64>(rows, at),
        Type::TEXT => of::<String>(rows, at),
        Type::BYTEA => of::<Vec<u8>>(rows, at),
        Type::UUID => of::<Uuid>(rows, at),
        _ => bail!("a column of type {kind} cannot be copied"),
    }
}
