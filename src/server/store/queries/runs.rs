//! Statements about runs.

use uuid::Uuid;

use super::queue::{self, STATE};
use crate::server::store::sql::{Param, Row, Sql, to_json};
use crate::server::store::{Millis, NewRun, Priority, Result, RowId, Run, RunSetup, Subject};
use crate::wire::judge::PlayedGame;
use crate::wire::{Program, ProgramState};

/// Returns whether one of the caller's slots was free. It needs a transaction.
pub async fn add(sql: &impl Sql, run: &NewRun) -> Result<bool> {
    let Program { language, source } = &run.program;
    for slot in &run.slots {
        let statement = "
            INSERT INTO runs (public_id, player, slot, created_at, language, bot_time, source)
            VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (slot) DO NOTHING RETURNING id";
        let params: [&dyn Param; 7] =
            [&run.id, &run.player, slot, &run.now, language, &run.bot_time, &source.as_bytes()];
        let Some(id) = sql.query_one(statement, &params, |row| row.get("id")).await? else {
            continue;
        };
        for (number, setup) in (1_i64..).zip(&run.games) {
            let statement = "INSERT INTO run_games (run, number, setup) VALUES ($1, $2, $3)";
            sql.execute(statement, &[&id, &number, &to_json(setup)]).await?;
        }
        queue::add(sql, Subject::Run(id), language, Priority::Run, run.now).await?;
        return Ok(true);
    }
    Ok(false)
}

pub async fn created_since(sql: &impl Sql, public_id: Uuid, time: Millis) -> Result<Option<Run>> {
    let statement = format!(
        "SELECT runs.id AS id, {STATE} AS state, message FROM runs LEFT JOIN queue ON run = runs.id
         WHERE public_id = $1 AND created_at >= $2"
    );
    let read = |row: Row<'_, '_>| {
        let (state, message) = (row.name("state")?, row.maybe_text("message")?);
        Ok((row.get::<RowId>("id")?, Run { state, message, games: Vec::new() }))
    };
    let Some((id, mut run)) = sql.query_one(&statement, &[&public_id, &time], read).await? else {
        return Ok(None);
    };
    if run.state == ProgramState::Judged {
        let statement = "SELECT setup, played FROM run_games WHERE run = $1 ORDER BY number";
        let read = |row: Row<'_, '_>| Ok((row.json("setup")?, row.json("played")?));
        run.games = sql.query(statement, &[&id], read).await?;
    }
    Ok(Some(run))
}

/// The run's program and its `bot_time`.
pub async fn program(sql: &impl Sql, run: RowId) -> Result<Option<(Program, Millis)>> {
    let read = |row: Row<'_, '_>| {
        let program = Program { language: row.get("language")?, source: row.text("source")? };
        Ok((program, row.get("bot_time")?))
    };
    sql.query_one("SELECT language, source, bot_time FROM runs WHERE id = $1", &[&run], read).await
}

pub async fn games_after(sql: &impl Sql, run: RowId, number: u32) -> Result<Vec<RunSetup>> {
    let statement = "SELECT setup FROM run_games WHERE run = $1 AND number > $2 ORDER BY number";
    sql.query(statement, &[&run, &i64::from(number)], |row| row.json("setup")).await
}

pub(super) async fn lock<S: Sql>(sql: &S, run: RowId) -> Result<()> {
    let statement = format!("SELECT id FROM runs WHERE id = $1 {}", S::FOR_UPDATE);
    sql.query(&statement, &[&run], |_| Ok(())).await.map(drop)
}

pub(super) async fn store_games(
    sql: &impl Sql,
    run: RowId,
    after: u32,
    games: &[PlayedGame],
) -> Result<()> {
    for (number, played) in (i64::from(after) + 1..).zip(games) {
        let statement = "UPDATE run_games SET played = $3 WHERE run = $1 AND number = $2";
        sql.execute(statement, &[&run, &number, &to_json(played)]).await?;
    }
    Ok(())
}

pub(super) async fn end(
    sql: &impl Sql,
    run: RowId,
    outcome: ProgramState,
    message: Option<&str>,
) -> Result<()> {
    let statement = "UPDATE runs SET outcome = $2, message = $3, slot = NULL WHERE id = $1";
    sql.execute(statement, &[&run, &outcome.name(), &message.map(str::as_bytes)]).await.map(drop)
}

/// Removes a few runs that were created before that time, and returns whether it found any.
pub async fn remove_some_before<S: Sql>(sql: &S, time: Millis) -> Result<bool> {
    let statement = format!(
        "DELETE FROM runs WHERE id IN (SELECT id FROM runs WHERE created_at < $1 LIMIT 10 {})",
        S::SKIP_LOCKED
    );
    Ok(sql.execute(&statement, &[&time]).await? > 0)
}
