//! Copies a whole database into an empty one, of either kind.
//!
//! Tables, columns and references are read from the databases themselves, so nothing that a later
//! migration adds can be forgotten: what has no place in the target stops the copy.

use anyhow::{Context, bail, ensure};

use super::tables::{Table, Tables};
use super::{Location, postgres, sqlite};

/// After each batch, this is called with the number of rows copied so far and the number in all.
pub(crate) type OnProgress<'a> = &'a dyn Fn(u64, u64);

pub(crate) struct Copied {
    /// Each table with its number of rows.
    pub tables: Vec<(String, u64)>,
    /// Whether a server was using the source, so that the copy may be behind already.
    pub was_served: bool,
}

/// Copies one instant of `from`, in one transaction.
pub(crate) async fn copy(
    from: &Location,
    to: &Location,
    on_progress: OnProgress<'_>,
) -> anyhow::Result<Copied> {
    const CANNOT: &str = "cannot read the database to copy from";
    match from {
        Location::Memory => bail!("a :memory: database cannot be copied"),
        Location::File(path) => {
            let source = sqlite::Transfer::source(path);
            copy_to(&source.with_context(|| format!("{CANNOT}, {path:?}"))?, to, on_progress).await
        }
        Location::Postgres(text) => {
            copy_to(&postgres::Transfer::source(text).await.context(CANNOT)?, to, on_progress).await
        }
    }
}

async fn copy_to(
    source: &impl Tables,
    to: &Location,
    on_progress: OnProgress<'_>,
) -> anyhow::Result<Copied> {
    const CANNOT: &str = "cannot use the database to copy to";
    match to {
        Location::Memory => bail!("a copy in :memory: would be lost at once"),
        Location::File(path) => {
            let target = sqlite::Transfer::target(path).await;
            copy_tables(source, target.with_context(|| format!("{CANNOT}, {path:?}"))?, on_progress)
                .await
        }
        Location::Postgres(text) => {
            copy_tables(
                source,
                postgres::Transfer::target(text).await.context(CANNOT)?,
                on_progress,
            )
            .await
        }
    }
}

async fn copy_tables(
    source: &impl Tables,
    target: impl Tables,
    on_progress: OnProgress<'_>,
) -> anyhow::Result<Copied> {
    let was_served = source.is_served().await?;
    let tables = plan(source.tables().await?, target.tables().await?)?;
    let mut counts = Vec::new();
    for table in &tables {
        counts.push((table.name.clone(), source.count(table).await?));
    }
    let (mut copied, total) = (0, counts.iter().map(|(_, rows)| rows).sum());
    for table in &tables {
        let reading = source.read(table, async |rows| {
            target.write(table, &rows).await?;
            copied += rows.len() as u64;
            on_progress(copied, total);
            // SQLite never waits, and the caller must be able to stop the copy.
            tokio::task::yield_now().await;
            Ok(())
        });
        reading.await.with_context(|| format!("cannot copy the table {}", table.name))?;
        // The ids of deleted rows stay used up.
        target.set_last_id(table, source.last_id(table).await?).await?;
    }
    target.commit().await?;
    Ok(Copied { tables: counts, was_served })
}

/// The source's tables as the target has them, each after those that it refers to.
fn plan(source: Vec<Table>, mut target: Vec<Table>) -> anyhow::Result<Vec<Table>> {
    for table in &source {
        let name = &table.name;
        let Some(twin) = target.iter().find(|it| it.name == *name) else {
            bail!("the table {name} is not Labyrinth's, so it cannot be copied; drop or move it");
        };
        if let Some(column) = table.columns.symmetric_difference(&twin.columns).next() {
            bail!("only one of the databases has the column {name}.{column}");
        }
    }
    target.retain(|table| source.iter().any(|it| it.name == table.name));
    let mut ordered = Vec::new();
    while !target.is_empty() {
        let is_ready = |table: &Table| !target.iter().any(|it| table.parents.contains(&it.name));
        let next = target.iter().position(is_ready).context("the tables refer to each other")?;
        ordered.push(target.remove(next));
    }
    ensure!(!ordered.is_empty(), "the database to copy from has no tables");
    Ok(ordered)
}
