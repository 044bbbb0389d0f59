//! Statements about submissions. A submission's `outcome` says how its judging ended. While it has
//! a row in the queue, its state is that of the row instead.

use super::queue::{self, STATE};
use super::{judged_games, standings};
use crate::record::Record;
use crate::server::store::sql::{Param, Row, Sql, to_json};
use crate::server::store::{
    CountedSource, HeldAttempts, Millis, NewSubmission, Page, Priority, Result, RowId, Subject,
    Submission, SubmissionFilter, SubmissionKey,
};
use crate::wire::{Program, ProgramState};

const REJECTED_TO_KEEP: u32 = 20;
const WITH_QUEUE: &str = "submissions LEFT JOIN queue ON queue.submission = submissions.id";

/// Selects the [`HeldAttempts`] of each player in the contest `$1` who meets the condition.
pub(super) fn held_attempts_where(condition: &str) -> String {
    format!(
        "SELECT submissions.player AS player, count(*) AS held, count(*) - count(attempt) AS waiting,
             max(submissions.id) AS latest_submission
         FROM {WITH_QUEUE}
         WHERE submissions.contest = $1 AND (attempt IS NOT NULL OR queue.id IS NOT NULL) AND {condition}
         GROUP BY submissions.player"
    )
}

pub(super) fn read_held_attempts(row: Row<'_, '_>) -> Result<HeldAttempts> {
    let (count, waiting) = (row.number("held")?, row.number("waiting")?);
    Ok(HeldAttempts { count, waiting, latest: row.get("latest_submission")? })
}

pub async fn held_attempts(sql: &impl Sql, contest: RowId, player: RowId) -> Result<HeldAttempts> {
    let statement = held_attempts_where("submissions.player = $2");
    Ok(sql
        .query_one(&statement, &[&contest, &player], read_held_attempts)
        .await?
        .unwrap_or_default())
}

/// Makes other changes to this player's submissions wait, and so too any change to the contest.
/// Returns the contest's revision, unless the contest or the player is gone.
pub(super) async fn lock_entry<S: Sql>(
    sql: &S,
    contest: RowId,
    player: RowId,
) -> Result<Option<i64>> {
    let statement = format!("SELECT revision FROM contests WHERE id = $1 {}", S::FOR_SHARE);
    let revision = sql.query_one(&statement, &[&contest], |row| row.get("revision")).await?;
    let statement = format!("SELECT id FROM players WHERE id = $1 {}", S::FOR_UPDATE);
    Ok(sql.query_one(&statement, &[&player], |_| Ok(())).await?.and(revision))
}

/// Returns `None` if the contest or the player's held attempts have changed since they were read.
/// It needs a transaction.
pub async fn add(sql: &impl Sql, new: &NewSubmission) -> Result<Option<RowId>> {
    let &NewSubmission { contest, player, now, .. } = new;
    if lock_entry(sql, contest, player).await? != Some(new.revision)
        || held_attempts(sql, contest, player).await? != new.held
    {
        return Ok(None);
    }
    let Program { language, source } = &new.program;
    let statement = "
        INSERT INTO submissions (contest, player, submitted_at, language, source)
        VALUES ($1, $2, $3, $4, $5) RETURNING id";
    let params: [&dyn Param; 5] = [&contest, &player, &now, language, &source.as_bytes()];
    let id = sql.query_one(statement, &params, |row| row.get("id")).await?;
    if let Some(id) = id {
        let subject = Subject::Submission(SubmissionKey { id, contest, player });
        queue::add(sql, subject, language, Priority::FirstCheck, now).await?;
    }
    Ok(id)
}

/// Selects what [`read_submission`] reads, and the `extra` columns, each of which ends in a comma.
fn select(extra: &str) -> String {
    let rejudge = Priority::Rejudge as i64;
    format!(
        "SELECT submissions.id AS id, submissions.player AS player, name, submitted_at, message,
             submissions.language AS language, {STATE} AS state, games_done, {extra}
             attempts.attempt AS attempt, is_best, played, attempts.wins AS contest_wins, points,
             worth_sum, worth_squares,
             CASE WHEN queue.id IS NOT NULL AND lease IS NULL THEN (
                 SELECT count(*) FROM queue AS other WHERE other.submission IS NOT NULL
                     AND (other.priority = {rejudge}, other.turn) < (queue.priority = {rejudge}, queue.turn)
             ) END AS ahead
         FROM {WITH_QUEUE} JOIN players ON players.id = submissions.player
             LEFT JOIN attempts ON attempts.contest = submissions.contest
                 AND attempts.player = submissions.player AND attempts.attempt = submissions.attempt
         WHERE submissions.contest = $1"
    )
}

pub async fn with_id(sql: &impl Sql, contest: RowId, id: RowId) -> Result<Option<Submission>> {
    let statement = format!("{} AND submissions.id = $2", select("source, record,"));
    let read = |row: Row<'_, '_>| {
        let record =
            row.get::<Option<Vec<u8>>>("record")?.map(|_| row.json("record")).transpose()?;
        Ok(Submission { source: Some(row.text("source")?), record, ..read_submission(row)? })
    };
    sql.query_one(&statement, &[&contest, &id], read).await
}

/// One page of them, newest first, and how many there are.
pub async fn list(
    sql: &impl Sql,
    contest: RowId,
    filter: SubmissionFilter,
    page: Page,
) -> Result<(Vec<Submission>, u64)> {
    let filters = format!("submissions.player BETWEEN $2 AND $3 AND $4 IN ('', {STATE})");
    let (first, last) = filter.player.map_or((0, RowId::MAX), |player| (player, player));
    let state = filter.state.map_or("", ProgramState::name);
    let (limit, offset) = (i64::from(page.limit), i64::from(page.offset));
    let params: [&dyn Param; 6] = [&contest, &first, &last, &state, &limit, &offset];
    let rows =
        format!("{} AND {filters} ORDER BY submissions.id DESC LIMIT $5 OFFSET $6", select(""));
    let total = format!(
        "SELECT count(*) AS total FROM {WITH_QUEUE} WHERE submissions.contest = $1 AND {filters}"
    );
    Ok((sql.query(&rows, &params, read_submission).await?, sql.count(&total, &params[..4]).await?))
}

pub async fn program(sql: &impl Sql, id: RowId) -> Result<Option<Program>> {
    let read = |row: Row<'_, '_>| {
        Ok(Program { language: row.get("language")?, source: row.text("source")? })
    };
    sql.query_one("SELECT language, source FROM submissions WHERE id = $1", &[&id], read).await
}

/// The attempt that the submission is, or that it will be once it is judged.
pub async fn attempt(sql: &impl Sql, id: RowId) -> Result<Option<u32>> {
    let statement = "
        SELECT coalesce(submissions.attempt, last_attempts.attempt + 1, 1) AS attempt
        FROM submissions LEFT JOIN last_attempts USING (contest, player) WHERE id = $1";
    sql.query_one(statement, &[&id], |row| row.number("attempt")).await
}

/// The next hundred programs that are in the standings, by player. They begin after the player
/// whose id is `after`.
pub async fn counted_sources(
    sql: &impl Sql,
    contest: RowId,
    after: RowId,
) -> Result<Vec<CountedSource>> {
    let statement = "
        SELECT player, players.name AS name, extension, source
        FROM attempts JOIN submissions USING (contest, player, attempt)
            JOIN players ON players.id = player JOIN languages ON languages.name = language
        WHERE contest = $1 AND is_best AND player > $2 ORDER BY player LIMIT 100";
    let read = |row: Row<'_, '_>| {
        Ok(CountedSource {
            player: row.get("player")?,
            player_name: row.get("name")?,
            extension: row.get("extension")?,
            source: row.get("source")?,
        })
    };
    sql.query(statement, &[&contest, &after], read).await
}

/// Ends a judging that gave no results. A submission that was judged before keeps what it has.
pub(super) async fn stop(
    sql: &impl Sql,
    key: SubmissionKey,
    outcome: ProgramState,
    message: &str,
    record: Option<&Record>,
) -> Result<()> {
    judged_games::remove(sql, key.id, "NOT is_counted").await?;
    let rejudged = "UPDATE submissions SET message = $2 WHERE id = $1 AND attempt IS NOT NULL";
    let kept = format!("the earlier results stand, since the rejudge gave none: {message}");
    if sql.execute(rejudged, &[&key.id, &kept.as_bytes()]).await? > 0 {
        return Ok(());
    }
    let statement = "UPDATE submissions SET outcome = $2, message = $3, record = $4 WHERE id = $1";
    let params: [&dyn Param; 4] =
        [&key.id, &outcome.name(), &message.as_bytes(), &record.map(to_json)];
    sql.execute(statement, &params).await?;
    let rejected = "FROM submissions WHERE contest = $1 AND player = $2 AND outcome = 'rejected'";
    let forget_old = format!(
        "DELETE {rejected} AND id NOT IN (SELECT id {rejected} ORDER BY id DESC LIMIT {REJECTED_TO_KEEP})"
    );
    sql.execute(&forget_old, &[&key.contest, &key.player]).await.map(drop)
}

/// Removes it with its games and its attempt. Returns whether it was there. It needs a transaction.
pub async fn remove(sql: &impl Sql, key: SubmissionKey) -> Result<bool> {
    lock_entry(sql, key.contest, key.player).await?;
    judged_games::remove(sql, key.id, "TRUE").await?;
    let statement = "DELETE FROM submissions WHERE id = $1 RETURNING attempt";
    let removed = sql.query_one(statement, &[&key.id], |row| row.maybe_number("attempt")).await?;
    if let Some(Some(attempt)) = removed {
        standings::remove_attempt(sql, key.contest, key.player, attempt).await?;
        standings::choose_best(sql, key.contest, key.player).await?;
    }
    Ok(removed.is_some())
}

/// The players who have a submission that a rejudge may take up.
pub async fn players_to_rejudge(sql: &impl Sql, contest: RowId) -> Result<Vec<RowId>> {
    let statement = "
        SELECT DISTINCT player FROM submissions
        WHERE contest = $1 AND (outcome IS NULL OR outcome <> 'rejected') ORDER BY player";
    sql.query(statement, &[&contest], |row| row.get("player")).await
}

/// Queues the player's judged submissions again, and as many of their latest failed ones as they
/// have attempts left. Returns how many that is. It needs a transaction.
pub async fn rejudge(
    sql: &impl Sql,
    contest: RowId,
    player: RowId,
    attempts_allowed: u32,
    now: Millis,
) -> Result<u64> {
    lock_entry(sql, contest, player).await?;
    // Otherwise a half-judged submission would keep the games that it played under an old setting.
    queue::restart_new(sql, contest, player).await?;
    let attempts_left =
        attempts_allowed.saturating_sub(held_attempts(sql, contest, player).await?.count);
    let statement = "
        SELECT id, language FROM submissions WHERE contest = $1 AND player = $2 AND outcome = $3
        ORDER BY id DESC LIMIT $4";
    let mut queued = 0;
    for (outcome, most, priority) in [
        (ProgramState::Judged, u32::MAX, Priority::Rejudge),
        (ProgramState::Failed, attempts_left, Priority::FirstCheck),
    ] {
        let params: [&dyn Param; 4] = [&contest, &player, &outcome.name(), &i64::from(most)];
        let read = |row: Row<'_, '_>| Ok((row.get("id")?, row.get::<String>("language")?));
        for (id, language) in sql.query(statement, &params, read).await?.into_iter().rev() {
            let subject = Subject::Submission(SubmissionKey { id, contest, player });
            queue::add(sql, subject, &language, priority, now).await?;
            let reopen = "
                UPDATE submissions SET message = NULL, outcome = nullif(outcome, 'failed') WHERE id = $1";
            sql.execute(reopen, &[&id]).await?;
            queued += 1;
        }
    }
    Ok(queued)
}

fn read_submission(row: Row<'_, '_>) -> Result<Submission> {
    let is_judged = row.get::<Option<i64>>("attempt")?.is_some();
    Ok(Submission {
        id: row.get("id")?,
        player: row.get("player")?,
        player_name: row.get("name")?,
        submitted_at: row.get("submitted_at")?,
        language: row.get("language")?,
        state: row.name("state")?,
        message: row.maybe_text("message")?,
        attempt: is_judged.then(|| standings::read_attempt(row)).transpose()?,
        games_done: row.maybe_number("games_done")?,
        ahead: row.maybe_number("ahead")?,
        source: None,
        record: None,
    })
}
