//! Statements about the games that judges have played for submissions.
//!
//! Each is stored as a finished session as soon as it is reported. Nobody can reach that session
//! until it is counted, which happens to all games of a submission at once.

use uuid::Uuid;

use super::moves::{CHUNK, to_letters};
use super::{queue, setups, standings};
use crate::game::{Reason, Status};
use crate::scoring::worth;
use crate::server::store::sql::{Param, Row, Sql, to_json};
use crate::server::store::{JudgedGame, Metadata, Remarks, Result, RowId, SubmissionKey, Work};

/// Stores games that do not count yet. Returns whether the lease still held. It needs a transaction.
pub async fn stage(
    sql: &impl Sql,
    work: &Work,
    submission: RowId,
    games: &[JudgedGame],
) -> Result<bool> {
    if !queue::lock(sql, work).await? {
        return Ok(false);
    }
    for game in games {
        // An earlier report may have been cut off after it had stored this game.
        let earlier = "
            DELETE FROM sessions WHERE id IN (
                SELECT session FROM judged_games WHERE submission = $1 AND NOT is_counted AND number = $2)";
        let number = i64::from(game.number);
        sql.execute(earlier, &[&submission, &number]).await?;
        let statement = "
            INSERT INTO judged_games (
                session, submission, is_counted, number, optimum, reason, forfeit, moves, cause, notes)
            VALUES ($1, $2, FALSE, $3, $4, $5, $6, $7, $8, $9)";
        let params: [&dyn Param; 9] = [
            &insert_session(sql, game).await?,
            &submission,
            &number,
            &i64::from(game.optimum),
            &game.reason.name(),
            &game.forfeit.map(|it| it.name()),
            &(game.directions.len() as i64),
            &game.remarks.cause.as_deref().map(str::as_bytes),
            &to_json(&game.remarks.notes),
        ];
        sql.execute(statement, &params).await?;
    }
    Ok(true)
}

/// How many rows the game takes.
pub fn rows(game: &JudgedGame) -> usize {
    2 + game.directions.len().div_ceil(CHUNK as usize)
}

async fn insert_session(sql: &impl Sql, game: &JudgedGame) -> Result<RowId> {
    let session = setups::insert(sql, &game.session).await?;
    let start = Metadata::new(game.session.watch_id, game.session.now);
    let end = "UPDATE sessions SET revision = 1, resigned = $2, fingerprint = $3 WHERE id = $1";
    let fingerprint = start.fingerprint_after(&game.directions);
    sql.execute(end, &[&session, &game.forfeit.is_some(), &fingerprint]).await?;
    for (chunk, directions) in (0_i64..).zip(game.directions.chunks(CHUNK as usize)) {
        let statement = "INSERT INTO moves (session, chunk, directions) VALUES ($1, $2, $3)";
        sql.execute(statement, &[&session, &chunk, &to_letters(directions)]).await?;
    }
    Ok(session)
}

/// Makes the submission's staged games this attempt, in place of any that it had before.
pub(super) async fn make_attempt(sql: &impl Sql, key: SubmissionKey, attempt: u32) -> Result<()> {
    let SubmissionKey { id, contest, player } = key;
    remove(sql, id, "is_counted").await?;
    standings::remove_attempt(sql, contest, player, attempt).await?;
    sql.execute("UPDATE judged_games SET is_counted = TRUE WHERE submission = $1", &[&id]).await?;
    let number = i64::from(attempt);
    let judged =
        "UPDATE submissions SET outcome = 'judged', message = NULL, attempt = $2 WHERE id = $1";
    sql.execute(judged, &[&id, &number]).await?;
    let enter = "
        INSERT INTO contest_games (
            contest, player, attempt, number, watch_id, optimum, reason, forfeit, moves, moved_at)
        SELECT contest, submissions.player, attempt, number, watch_id, optimum, reason, forfeit, moves,
            submitted_at
        FROM judged_games JOIN sessions ON sessions.id = session
            JOIN submissions ON submissions.id = submission
        WHERE submission = $1";
    sql.execute(enter, &[&id]).await?;
    let use_up = "
        INSERT INTO last_attempts (contest, player, attempt) VALUES ($1, $2, $3)
        ON CONFLICT (player, contest) DO UPDATE SET attempt = $3 WHERE last_attempts.attempt < $3";
    sql.execute(use_up, &[&contest, &player, &number]).await?;

    let results =
        "SELECT reason, optimum, moves FROM judged_games WHERE submission = $1 ORDER BY number";
    let read = |row: Row<'_, '_>| {
        let status = row.name::<Reason>("reason")?.status();
        Ok((status == Status::Won).then_some(worth(
            status,
            row.number("optimum")?,
            row.number("moves")?,
        )))
    };
    let worths = sql.query(results, &[&id], read).await?;
    standings::add_attempt(sql, contest, player, attempt, &worths).await?;
    standings::choose_best(sql, contest, player).await
}

/// Removes those games of the submission that meet the condition, with their sessions.
pub(super) async fn remove(sql: &impl Sql, submission: RowId, condition: &str) -> Result<()> {
    let statement = format!(
        "DELETE FROM sessions
         WHERE id IN (SELECT session FROM judged_games WHERE submission = $1 AND {condition})"
    );
    sql.execute(&statement, &[&submission]).await.map(drop)
}

/// Stops all judging in a contest that is being removed, and removes what was staged.
pub(super) async fn abandon(sql: &impl Sql, contest: RowId) -> Result<()> {
    let statement = "DELETE FROM queue WHERE contest = $1 RETURNING submission";
    for submission in sql.query(statement, &[&contest], |row| row.get("submission")).await? {
        remove(sql, submission, "NOT is_counted").await?;
    }
    Ok(())
}

pub async fn remarks(sql: &impl Sql, watch_id: Uuid) -> Result<Remarks> {
    let statement =
        "SELECT cause, notes FROM judged_games JOIN sessions ON id = session WHERE watch_id = $1";
    let read = |row: Row<'_, '_>| {
        Ok(Remarks { cause: row.maybe_text("cause")?, notes: row.json("notes")? })
    };
    Ok(sql.query_one(statement, &[&watch_id], read).await?.unwrap_or_default())
}
