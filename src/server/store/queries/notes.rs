//! Statements about notes. They are stored as bytes, as PostgreSQL's text cannot hold a NUL.

use crate::record::Note;
use crate::server::store::sql::{Row, Sql, damaged};
use crate::server::store::{Result, RowId};

/// Belongs in the transaction that stores their moves.
pub async fn insert(sql: &impl Sql, session: RowId, notes: &[Note]) -> Result<()> {
    for Note { turn, text } in notes {
        let statement = "INSERT INTO notes (session, turn, text) VALUES ($1, $2, $3)";
        sql.execute(statement, &[&session, &i64::from(*turn), &text.as_bytes()]).await?;
    }
    Ok(())
}

pub(super) async fn since(sql: &impl Sql, session: RowId, turn: u32) -> Result<Vec<Note>> {
    let statement = "SELECT turn, text FROM notes WHERE session = $1 AND turn >= $2 ORDER BY turn";
    let read = |row: Row<'_, '_>| {
        let text = String::from_utf8(row.get("text")?).map_err(|_| damaged("note"))?;
        Ok(Note { turn: row.number("turn")?, text })
    };
    sql.query(statement, &[&session, &i64::from(turn)], read).await
}
