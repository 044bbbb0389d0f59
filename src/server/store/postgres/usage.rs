//! How much room the tables take.
//!
//! PostgreSQL's files do not shrink when rows are deleted; later rows fill the gaps. So a table
//! counts with its indexes, but only by the share of its pages that still hold a row.

use super::Postgres;
use crate::server::store::sql::{Row, Sql};
use crate::server::store::tables::quoted;
use crate::server::store::{Result, Usage};

/// The share is taken from at least this many pages, spread evenly over the table.
const SAMPLED_PAGES: i64 = 200;
/// A table of up to this many bytes simply counts in full.
const SMALL_TABLE: i64 = 128 << 10;

const TABLES: &str = "
    SELECT CAST(relname AS TEXT) AS name, pg_total_relation_size(oid) AS bytes,
        pg_relation_size(oid) / CAST(current_setting('block_size') AS BIGINT) AS pages
    FROM pg_class WHERE relkind = 'r' AND relnamespace =
        (SELECT relnamespace FROM pg_class WHERE oid = CAST('sessions' AS regclass))";

impl Postgres {
    pub(in crate::server::store) async fn usage(&self) -> Result<Usage> {
        Ok(Usage { used: self.transact(async |sql| used_bytes(sql).await).await?, free_disk: None })
    }
}

async fn used_bytes(sql: &impl Sql) -> Result<u64> {
    // A plan that was made for a small table must not scan it whole once it has grown.
    sql.execute("SET LOCAL enable_seqscan = off", &[]).await?;
    sql.execute("SET LOCAL jit = off", &[]).await?;
    let read = |row: Row<'_, '_>| {
        Ok((row.get::<String>("name")?, row.get::<i64>("bytes")?, row.get::<i64>("pages")?))
    };
    let mut used = 0.0;
    for (table, bytes, pages) in sql.query(TABLES, &[], read).await? {
        let share = if bytes > SMALL_TABLE { share_in_use(sql, &table, pages).await? } else { 1.0 };
        used += share * bytes as f64;
    }
    Ok(used as u64)
}

async fn share_in_use(sql: &impl Sql, table: &str, pages: i64) -> Result<f64> {
    let statement = format!(
        "SELECT CAST(coalesce(avg(CAST(EXISTS (
             SELECT FROM {} WHERE ctid > CAST(format('(%s,0)', page) AS tid)
                 AND ctid < CAST(format('(%s,0)', page + 1) AS tid)
         ) AS INTEGER)), 0) AS FLOAT8) AS share
         FROM generate_series(0, $1 - 1, $2) AS page",
        quoted(table)
    );
    let step = (pages / SAMPLED_PAGES).max(1);
    Ok(sql.query_one(&statement, &[&pages, &step], |row| row.get("share")).await?.unwrap_or(0.0))
}
