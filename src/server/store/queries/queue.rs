//! Statements about the queue, which has a row for each submission or run that awaits a judge.
//!
//! The column `turn` is a row's place in the queue, and has nothing to do with the turns of a game.
//! A judge holds a row by a lease. Every change that a judge causes first locks the row by that
//! lease, so a judge that has lost it changes nothing.

use uuid::Uuid;

use super::{judged_games, runs, submissions};
use crate::server::store::sql::{Param, Row, Sql};
use crate::server::store::{
    Backlog, Millis, Priority, Result, RowId, Subject, SubmissionKey, Work, WorkStep,
};
use crate::wire::ProgramState;
use crate::wire::judge::Lane;

const LAST_TURN: &str = "(SELECT coalesce(max(turn), 0) + 1 FROM queue)";
const NO_LEASE: &str = "lease = NULL, judge = NULL, leased_until = NULL";
/// The state of a submission or a run that is joined to the queue.
pub(super) const STATE: &str = "
    CASE WHEN queue.id IS NULL THEN outcome WHEN lease IS NULL THEN 'queued' ELSE 'judging' END";

/// Puts the subject at the end of the queue. If it is there already, its judging begins again.
pub(super) async fn add(
    sql: &impl Sql,
    subject: Subject,
    language: &str,
    priority: Priority,
    now: Millis,
) -> Result<()> {
    let (run, key) = match subject {
        Subject::Run(run) => (Some(run), None),
        Subject::Submission(key) => (None, Some(key)),
    };
    let statement = format!(
        "INSERT INTO queue (run, submission, contest, player, language, queued_at, priority, turn,
             needs_check)
         VALUES ($1, $2, $3, $4, $5, $6, $7, {LAST_TURN}, $8)
         ON CONFLICT (submission) DO UPDATE
         SET needs_check = $8, games_done = 0, failures = 0, {NO_LEASE}"
    );
    let params: [&dyn Param; 8] = [
        &run,
        &key.map(|it| it.id),
        &key.map(|it| it.contest),
        &key.map(|it| it.player),
        &language,
        &now,
        &(priority as i64),
        &key.is_some(),
    ];
    sql.execute(&statement, &params).await.map(drop)
}

/// Begins the judging of the player's new submissions again. They keep their places in the queue.
pub(super) async fn restart_new(sql: &impl Sql, contest: RowId, player: RowId) -> Result<()> {
    let games = Priority::Games as i64;
    let statement = format!(
        "UPDATE queue SET games_done = 0, failures = 0, {NO_LEASE}
         WHERE contest = $1 AND player = $2 AND priority <= {games}"
    );
    sql.execute(&statement, &[&contest, &player]).await.map(drop)
}

/// Selects the next row that is ready for this lane. The languages are the parameters from `first` on.
fn next_ready(lane: Lane, languages: usize, first: usize) -> String {
    let (from, to) = match lane {
        Lane::Quick => (Priority::FirstCheck as i64, Priority::Run as i64),
        Lane::Contest => (Priority::Games as i64, Priority::Rejudge as i64),
    };
    let languages: Vec<_> = (first..first + languages).map(|number| format!("${number}")).collect();
    let (languages, games) = (languages.join(", "), Priority::Games as i64);
    // A player's new submissions become attempts in the order in which they came.
    format!(
        "SELECT id FROM queue AS candidate
         WHERE priority BETWEEN {from} AND {to} AND lease IS NULL AND language IN ({languages})
             AND NOT (priority = {games} AND EXISTS (
                 SELECT 1 FROM queue AS earlier
                 WHERE earlier.contest = candidate.contest AND earlier.player = candidate.player
                     AND earlier.id < candidate.id AND earlier.priority <= {games}))
         ORDER BY priority, turn, id LIMIT 1"
    )
}

pub async fn has_ready(sql: &impl Sql, lane: Lane, languages: &[String]) -> Result<bool> {
    let params: Vec<_> = languages.iter().map(|it| it as &dyn Param).collect();
    let statement = next_ready(lane, languages.len(), 1);
    Ok(sql.query_one(&statement, &params, |_| Ok(())).await?.is_some())
}

pub async fn lease<S: Sql>(
    sql: &S,
    judge: Uuid,
    lane: Lane,
    languages: &[String],
    until: Millis,
) -> Result<Option<Work>> {
    let statement = format!(
        "UPDATE queue SET lease = $1, judge = $2, leased_until = $3 WHERE id = ({} {}) RETURNING *",
        next_ready(lane, languages.len(), 4),
        S::SKIP_LOCKED
    );
    let lease = Uuid::new_v4();
    let mut params: Vec<&dyn Param> = vec![&lease, &judge, &until];
    params.extend(languages.iter().map(|it| it as &dyn Param));
    sql.query_one(&statement, &params, read_work).await
}

/// Returns whether the lease still holds.
pub async fn renew(sql: &impl Sql, lease: Uuid, until: Millis) -> Result<bool> {
    let statement = "UPDATE queue SET leased_until = $2 WHERE lease = $1";
    Ok(sql.execute(statement, &[&lease, &until]).await? > 0)
}

pub(super) async fn release_all_of(sql: &impl Sql, judge: Uuid) -> Result<()> {
    sql.execute(&format!("UPDATE queue SET {NO_LEASE} WHERE judge = $1"), &[&judge]).await.map(drop)
}

pub async fn leased(sql: &impl Sql, lease: Uuid) -> Result<Option<Work>> {
    sql.query_one("SELECT * FROM queue WHERE lease = $1", &[&lease], read_work).await
}

pub async fn expired(sql: &impl Sql, now: Millis) -> Result<Vec<Work>> {
    let statement = "SELECT * FROM queue WHERE lease IS NOT NULL AND leased_until < $1";
    sql.query(statement, &[&now], read_work).await
}

pub async fn backlog(sql: &impl Sql) -> Result<Vec<Backlog>> {
    let statement = "
        SELECT language, count(*) AS total, min(queued_at) AS oldest FROM queue GROUP BY language";
    let read = |row: Row<'_, '_>| {
        let (language, length) = (row.get("language")?, row.number("total")?);
        Ok(Backlog { language, length, oldest: row.get("oldest")? })
    };
    sql.query(statement, &[], read).await
}

/// Locks the work, and returns whether its lease still holds. It needs a transaction.
pub(super) async fn lock<S: Sql>(sql: &S, work: &Work) -> Result<bool> {
    // A removal locks the run, or the contest and the player, before the queue. This keeps the same
    // order, so that the two cannot deadlock.
    match work.subject {
        Subject::Run(run) => runs::lock(sql, run).await?,
        Subject::Submission(key) => {
            submissions::lock_entry(sql, key.contest, key.player).await.map(drop)?
        }
    }
    let statement = format!("SELECT id FROM queue WHERE lease = $1 {}", S::FOR_UPDATE);
    Ok(sql.query_one(&statement, &[&work.lease], |_| Ok(())).await?.is_some())
}

/// Returns whether the lease still held. It needs a transaction.
pub async fn take_step(sql: &impl Sql, work: &Work, step: &WorkStep) -> Result<bool> {
    if !lock(sql, work).await? {
        return Ok(false);
    }
    let give_back = async |changes: String| {
        let statement = format!("UPDATE queue SET {changes}, {NO_LEASE} WHERE id = $1");
        sql.execute(&statement, &[&work.id]).await.map(drop)
    };
    let remove = async || sql.execute("DELETE FROM queue WHERE id = $1", &[&work.id]).await;
    match (step, work.subject) {
        (WorkStep::Retry, _) => give_back("failures = failures + 1".into()).await?,
        (WorkStep::PassCheck, _) => {
            let (check, games) = (Priority::FirstCheck as i64, Priority::Games as i64);
            let priority = format!("CASE priority WHEN {check} THEN {games} ELSE priority END");
            give_back(format!("needs_check = FALSE, failures = 0, priority = {priority}")).await?;
        }
        (WorkStep::Advance { games_done }, Subject::Submission(key)) => {
            advance(sql, work.id, *games_done).await?;
            give_way(sql, key).await?;
        }
        (WorkStep::MakeAttempt { attempt }, Subject::Submission(key)) => {
            remove().await?;
            judged_games::make_attempt(sql, key, *attempt).await?;
            give_way(sql, key).await?;
        }
        (WorkStep::PlayRun { games, is_last }, Subject::Run(run)) => {
            runs::store_games(sql, run, work.games_done, games).await?;
            if *is_last {
                remove().await?;
                runs::end(sql, run, ProgramState::Judged, None).await?;
            } else {
                advance(sql, work.id, work.games_done + games.len() as u32).await?;
            }
        }
        (WorkStep::Stop { outcome, message, .. }, Subject::Run(run)) => {
            remove().await?;
            runs::end(sql, run, *outcome, Some(message)).await?;
        }
        (WorkStep::Stop { outcome, message, record }, Subject::Submission(key)) => {
            remove().await?;
            submissions::stop(sql, key, *outcome, message, record.as_deref()).await?;
        }
        _ => unreachable!("a step is made for its kind of subject"),
    }
    Ok(true)
}

async fn advance(sql: &impl Sql, work: RowId, games_done: u32) -> Result<()> {
    let statement = format!(
        "UPDATE queue SET games_done = $2, failures = 0, turn = {LAST_TURN}, {NO_LEASE} WHERE id = $1"
    );
    sql.execute(&statement, &[&work, &i64::from(games_done)]).await.map(drop)
}

/// Moves all of a player's work behind that of the others, since the player has just had a turn.
async fn give_way(sql: &impl Sql, key: SubmissionKey) -> Result<()> {
    let statement =
        format!("UPDATE queue SET turn = {LAST_TURN} WHERE contest = $1 AND player = $2");
    sql.execute(&statement, &[&key.contest, &key.player]).await.map(drop)
}

fn read_work(row: Row<'_, '_>) -> Result<Work> {
    let subject = match row.get("run")? {
        Some(run) => Subject::Run(run),
        None => Subject::Submission(SubmissionKey {
            id: row.get("submission")?,
            contest: row.get("contest")?,
            player: row.get("player")?,
        }),
    };
    Ok(Work {
        id: row.get("id")?,
        lease: row.get("lease")?,
        subject,
        needs_check: row.get("needs_check")?,
        games_done: row.number("games_done")?,
        failures: row.number("failures")?,
    })
}
