//! Statements about the games of contests.

use uuid::Uuid;

use super::standings;
use crate::game::Status;
use crate::server::store::sql::{Param, Row, Sql};
use crate::server::store::{
    ContestGame, ContestResult, ContestTerms, GameFilter, Millis, NewSession, Page, Result, Round,
    RowId,
};

const SELECT: &str = "SELECT contest_games.*, name FROM contest_games JOIN players ON id = player";

/// Adds the game to its contest. Returns false if the contest has changed, the player is disabled
/// or gone, or another request was first.
pub(super) async fn claim<S: Sql>(
    sql: &S,
    player: RowId,
    terms: &ContestTerms,
    new: &NewSession,
) -> Result<bool> {
    // The lock makes an edit wait for this game, so that the edit moves its deadline too.
    let unchanged = format!(
        "SELECT revision FROM contests, players
         WHERE contests.id = $1 AND revision = $2 AND players.id = $3 AND NOT disabled {}",
        S::FOR_SHARE
    );
    if sql
        .query_one(&unchanged, &[&terms.contest, &terms.revision, &player], |_| Ok(()))
        .await?
        .is_none()
    {
        return Ok(false);
    }
    let statement = "
        INSERT INTO contest_games (contest, player, attempt, number, watch_id, live_id, optimum)
        VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING";
    let [attempt, number, optimum] =
        [terms.round.attempt, terms.round.number, terms.optimum].map(i64::from);
    let params: [&dyn Param; 7] =
        [&terms.contest, &player, &attempt, &number, &new.watch_id, &new.id, &optimum];
    if sql.execute(statement, &params).await? == 0 {
        return Ok(false);
    }
    standings::count_start(sql, terms.contest, player, terms.round).await?;
    Ok(true)
}

pub(super) async fn store_result(
    sql: &impl Sql,
    player: RowId,
    result: &ContestResult,
) -> Result<()> {
    let statement = "
        UPDATE contest_games SET live_id = NULL, reason = $5, moves = $6, moved_at = $7
        WHERE contest = $1 AND player = $2 AND attempt = $3 AND number = $4";
    let [attempt, number, moves] =
        [result.round.attempt, result.round.number, result.moves].map(i64::from);
    let reason = result.reason.name();
    let params: [&dyn Param; 7] =
        [&result.contest, &player, &attempt, &number, &reason, &moves, &result.moved_at];
    sql.execute(statement, &params).await?;
    if result.reason.status() == Status::Won {
        standings::count_win(sql, player, result).await?;
    }
    Ok(())
}

pub(super) async fn terms(sql: &impl Sql, watch_id: Uuid) -> Result<Option<ContestTerms>> {
    let statement = "
        SELECT contest, contests.revision AS revision, name, games, attempt, number, optimum, deadline,
            bot_time IS NOT NULL AS is_judged, forfeit
        FROM contest_games JOIN contests ON contests.id = contest JOIN sessions USING (watch_id)
        WHERE watch_id = $1";
    let read = |row: Row<'_, '_>| {
        Ok(ContestTerms {
            contest: row.get("contest")?,
            revision: row.get("revision")?,
            name: row.get::<String>("name")?.into(),
            games: row.number("games")?,
            round: read_round(row)?,
            optimum: row.number("optimum")?,
            deadline: row.get("deadline")?,
            is_judged: row.get("is_judged")?,
            forfeit: row.maybe_name("forfeit")?,
        })
    };
    sql.query_one(statement, &[&watch_id], read).await
}

pub async fn latest(sql: &impl Sql, contest: RowId, player: RowId) -> Result<Option<ContestGame>> {
    let statement = format!(
        "{SELECT} WHERE contest = $1 AND player = $2 ORDER BY attempt DESC, number DESC LIMIT 1"
    );
    sql.query_one(&statement, &[&contest, &player], read_game).await
}

pub async fn list(
    sql: &impl Sql,
    contest: RowId,
    filter: GameFilter,
    page: Page,
) -> Result<Vec<ContestGame>> {
    let (condition, [player, attempt, number, last_player]) = condition(filter);
    let statement =
        format!("{SELECT} WHERE {condition} ORDER BY player, attempt, number LIMIT $6 OFFSET $7");
    let (limit, offset) = (i64::from(page.limit), i64::from(page.offset));
    let params: [&dyn Param; 7] =
        [&contest, &player, &attempt, &number, &last_player, &limit, &offset];
    sql.query(&statement, &params, read_game).await
}

pub async fn count(sql: &impl Sql, contest: RowId, filter: GameFilter) -> Result<u64> {
    let (condition, [player, attempt, number, last_player]) = condition(filter);
    let statement = format!("SELECT count(*) AS total FROM contest_games WHERE {condition}");
    sql.count(&statement, &[&contest, &player, &attempt, &number, &last_player]).await
}

/// A range of the primary key, with its parameters after the contest.
fn condition(filter: GameFilter) -> (String, [i64; 4]) {
    let (player, after) = filter.after.unwrap_or((filter.player.unwrap_or(0), Round::default()));
    let is_live = if filter.is_live { "AND contest_games.live_id IS NOT NULL" } else { "" };
    (
        format!(
            "contest = $1 AND (player, attempt, number) > ($2, $3, $4) AND player <= $5 {is_live}"
        ),
        [player, after.attempt.into(), after.number.into(), filter.player.unwrap_or(RowId::MAX)],
    )
}

/// The games that have no result yet, though their time is up.
pub async fn overdue(sql: &impl Sql, contest: RowId, now: Millis) -> Result<Vec<Uuid>> {
    let statement = "
        SELECT watch_id FROM contest_games JOIN sessions USING (watch_id)
        WHERE contest = $1 AND live_id IS NOT NULL AND deadline <= $2";
    sql.query(statement, &[&contest, &now], |row| row.get("watch_id")).await
}

/// The rows of the player's live games, in contests and on the ladder, locked as moves lock them.
pub async fn lock_live_sessions_of<S: Sql>(sql: &S, player: RowId) -> Result<Vec<RowId>> {
    let statement = format!(
        "SELECT id FROM sessions WHERE player = $1 AND (
             id IN (SELECT live_session FROM players WHERE id = $1) OR watch_id IN
                 (SELECT watch_id FROM contest_games WHERE player = $1 AND live_id IS NOT NULL))
         ORDER BY id {}",
        S::FOR_UPDATE
    );
    sql.query(&statement, &[&player], |row| row.get("id")).await
}

pub async fn raise_revisions(sql: &impl Sql, sessions: &[RowId]) -> Result<()> {
    for session in sessions {
        sql.execute("UPDATE sessions SET revision = revision + 1 WHERE id = $1", &[session])
            .await?;
    }
    Ok(())
}

fn read_round(row: Row<'_, '_>) -> Result<Round> {
    Ok(Round { attempt: row.number("attempt")?, number: row.number("number")? })
}

fn read_game(row: Row<'_, '_>) -> Result<ContestGame> {
    Ok(ContestGame {
        player: row.get("player")?,
        player_name: row.get("name")?,
        round: read_round(row)?,
        watch_id: row.get("watch_id")?,
        live_id: row.get("live_id")?,
        optimum: row.number("optimum")?,
        reason: row.maybe_name("reason")?,
        forfeit: row.maybe_name("forfeit")?,
        moves: row.number("moves")?,
    })
}
