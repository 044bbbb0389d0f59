//! Statements about stored sessions: their moves, their removal and their count.

use uuid::Uuid;

use super::moves::{self, CHUNK};
use super::{contest_games, ladder, notes};
use crate::server::store::sql::{Row, Sql};
use crate::server::store::{Change, Metadata, Millis, Outcome, Progress, Result, RowId};

/// One sweep looks at no more than this many sessions, so that no move waits long behind it.
const SWEEP_SIZE: i64 = 100;
/// For the same reason it stops once those have this many revisions, as each may have left a note.
const SWEEP_REVISIONS: i64 = 50_000;
const DUE: &str = "FROM sessions WHERE sweep_mark < $1 ORDER BY sweep_mark LIMIT $2";

/// One statement, so that the metadata and the moves are of the same instant.
pub async fn progress(sql: &impl Sql, session: RowId, turn: u32) -> Result<Option<Progress>> {
    let statement = "
        SELECT revision, changed_at, resigned, timed_out, assisted, fingerprint, sweep_mark,
               deadline, directions,
               (SELECT name FROM players WHERE players.id = sessions.player) AS name,
               (SELECT disabled FROM players WHERE players.id = sessions.player) AS disabled,
               (SELECT revealed FROM contest_games JOIN contests ON contests.id = contest
                WHERE deadline IS NOT NULL AND watch_id = sessions.watch_id) AS revealed,
               EXISTS (SELECT 1 FROM notes WHERE notes.session = $1 AND turn >= $3) AS has_notes
        FROM sessions LEFT JOIN moves ON session = id AND chunk >= $2 WHERE id = $1 ORDER BY chunk";
    let read = |row: Row<'_, '_>| {
        let meta = Metadata {
            revision: row.get("revision")?,
            changed_at: row.get("changed_at")?,
            resigned: row.get("resigned")?,
            timed_out: row.get("timed_out")?,
            assisted: row.get("assisted")?,
            fingerprint: row.get("fingerprint")?,
        };
        let progress = Progress {
            meta,
            directions: Vec::new(),
            notes: Vec::new(),
            player: row.get("name")?,
            is_player_disabled: row.get::<Option<bool>>("disabled")? == Some(true),
            is_revealed: row.get::<Option<bool>>("revealed")? == Some(true),
            deadline: row.get("deadline")?,
            is_kept: row.get::<Option<Millis>>("sweep_mark")?.is_none(),
        };
        Ok((progress, row.get::<bool>("has_notes")?, row.get::<Option<String>>("directions")?))
    };
    let (first_chunk, first_turn) = (i64::from(turn / CHUNK), i64::from(turn));
    let mut chunks = sql.query(statement, &[&session, &first_chunk, &first_turn], read).await?;
    let letters: String = chunks.iter().filter_map(|(_, _, letters)| letters.as_deref()).collect();
    let Some((mut progress, has_notes, _)) = chunks.pop() else { return Ok(None) };
    let later = letters.as_bytes().get((turn % CHUNK) as usize..).unwrap_or_default();
    progress.directions = moves::from_letters(later)?;
    if has_notes {
        progress.notes = notes::since(sql, session, turn).await?;
    }
    Ok(Some(progress))
}

pub async fn revision(sql: &impl Sql, session: RowId) -> Result<Option<i64>> {
    let statement = "SELECT revision FROM sessions WHERE id = $1";
    sql.query_one(statement, &[&session], |row| row.get("revision")).await
}

/// Writes the moves and the metadata, if the row is at the base revision. It needs a transaction.
pub async fn append(sql: &impl Sql, change: &Change) -> Result<bool> {
    let Metadata { revision, changed_at, resigned, timed_out, assisted, fingerprint } =
        &change.meta;
    let (session, base_revision) = (&change.session, &change.base_revision);
    let statement = "
        UPDATE sessions
        SET revision = $3, changed_at = $4, resigned = $5, timed_out = $6, assisted = $7,
            fingerprint = $8
        WHERE id = $1 AND revision = $2";
    let swapped = sql
        .execute(
            statement,
            &[
                session,
                base_revision,
                revision,
                changed_at,
                resigned,
                timed_out,
                assisted,
                fingerprint,
            ],
        )
        .await?;
    if swapped == 0 {
        return Ok(false);
    }
    for (chunk, letters) in moves::chunks(change) {
        let statement = "
            INSERT INTO moves (session, chunk, directions) VALUES ($1, $2, $3)
            ON CONFLICT (session, chunk) DO UPDATE SET directions = moves.directions || excluded.directions";
        sql.execute(statement, &[&change.session, &chunk, &letters]).await?;
    }
    Ok(true)
}

/// Belongs in the transaction that stores the change.
pub async fn store_outcome(sql: &impl Sql, change: &Change) -> Result<()> {
    match change.outcome.as_deref() {
        Some(Outcome::Ranked { player, result }) => {
            ladder::store_result(sql, *player, result).await
        }
        Some(Outcome::Contest { player, result }) => {
            contest_games::store_result(sql, *player, result).await
        }
        None => Ok(()),
    }
}

pub async fn delete(sql: &impl Sql, watch_id: Uuid) -> Result<Option<RowId>> {
    let statement = "DELETE FROM sessions WHERE watch_id = $1 RETURNING id";
    sql.query_one(statement, &[&watch_id], |row| row.get("id")).await
}

/// The sessions that the next [`sweep`] may remove.
pub async fn due(sql: &impl Sql, cutoff: Millis) -> Result<Vec<RowId>> {
    sql.query(&format!("SELECT id {DUE}"), &[&cutoff, &SWEEP_SIZE], |row| row.get("id")).await
}

/// Of some sessions whose mark is due, removes the expired ones and moves the mark of the others.
/// Returns whether more may be due.
pub async fn sweep<S: Sql>(sql: &S, cutoff: Millis) -> Result<bool> {
    let statement = format!("SELECT revision {DUE}");
    let revisions: Vec<i64> =
        sql.query(&statement, &[&cutoff, &SWEEP_SIZE], |row| row.get("revision")).await?;
    let mut total = 0;
    let last = revisions.iter().position(|revision| {
        total += revision;
        total >= SWEEP_REVISIONS
    });
    let size = last.map_or(SWEEP_SIZE, |last| last as i64 + 1);

    let is_due = format!("id IN (SELECT id {DUE} {})", S::SKIP_LOCKED);
    let remove = format!("DELETE FROM sessions WHERE changed_at < $1 AND {is_due}");
    let defer =
        format!("UPDATE sessions SET sweep_mark = changed_at WHERE changed_at >= $1 AND {is_due}");
    let removed = sql.execute(&remove, &[&cutoff, &size]).await?;
    let deferred = sql.execute(&defer, &[&cutoff, &size]).await?;
    Ok(removed + deferred >= size as u64)
}

pub async fn count(sql: &impl Sql) -> Result<u64> {
    sql.count("SELECT CAST(SUM(sessions) AS BIGINT) AS total FROM session_counts", &[]).await
}
