//! Statements about ranked games and their results.

use uuid::Uuid;

use super::players::{self, name_key, read_player, with_id};
use crate::game::Status;
use crate::scoring::Tally;
use crate::server::store::sql::{Row, Sql, damaged};
use crate::server::store::{Millis, Page, Player, RankedResult, Result, RowId};

/// Sorts a player without a score below all who have one.
const NO_SCORE: f64 = -1.0;

/// Holds for a player whose name contains `$1`. Unlike `LIKE`, it gives `_` no special meaning.
const NAME_CONTAINS: &str = "($1 = '' OR replace(folded_name, $1, '') <> folded_name)";

/// One page of the players whose names contain `search`, best first, and how many there are.
pub async fn leaderboard(sql: &impl Sql, search: &str, page: Page) -> Result<(Vec<Player>, u64)> {
    let search = name_key(search);
    let statement = format!(
        "SELECT * FROM players WHERE {NAME_CONTAINS}
         ORDER BY standing DESC, games DESC, id LIMIT $2 OFFSET $3"
    );
    let (limit, offset) = (i64::from(page.limit), i64::from(page.offset));
    let found = sql.query(&statement, &[&search, &limit, &offset], read_player).await?;
    let total = if search.is_empty() {
        players::count(sql).await?
    } else {
        sql.count(
            &format!("SELECT count(*) AS total FROM players WHERE {NAME_CONTAINS}"),
            &[&search],
        )
        .await?
    };
    Ok((found, total))
}

/// All the scores that are higher than `score`, highest first.
pub async fn scores_above(sql: &impl Sql, score: f64) -> Result<Vec<f64>> {
    let statement = "SELECT standing FROM players WHERE standing > $1 ORDER BY standing DESC";
    sql.query(statement, &[&score], |row| row.get("standing")).await
}

pub async fn results(sql: &impl Sql, player: RowId, page: Page) -> Result<Vec<RankedResult>> {
    let statement = "
        SELECT * FROM results
        WHERE player = $1 AND number <= (SELECT games FROM players WHERE id = $1) - $3
        ORDER BY number DESC LIMIT $2";
    let read = |row: Row<'_, '_>| {
        Ok(RankedResult {
            watch_id: row.get("watch_id")?,
            reason: row.name("reason")?,
            moves: row.number("moves")?,
            cost: row.number("cost")?,
            par: row.number("par")?,
            finished_at: row.get("finished_at")?,
        })
    };
    sql.query(statement, &[&player, &i64::from(page.limit), &i64::from(page.offset)], read).await
}

pub async fn idle_games(sql: &impl Sql, cutoff: Millis) -> Result<Vec<(RowId, Uuid)>> {
    let statement = "
        SELECT live_session, watch_id FROM players CROSS JOIN sessions
        WHERE live_session IS NOT NULL AND sessions.id = live_session AND changed_at < $1 LIMIT 100";
    sql.query(statement, &[&cutoff], |row| Ok((row.get("live_session")?, row.get("watch_id")?)))
        .await
}

/// Makes `id` the player's live game unless there is one, and returns whether it did.
/// The row stays locked, so of two that race, the second sees the first.
pub(super) async fn claim_ranked_game(sql: &impl Sql, player: RowId, id: Uuid) -> Result<bool> {
    let statement =
        "UPDATE players SET live_id = $2 WHERE id = $1 AND live_id IS NULL AND NOT disabled";
    Ok(sql.execute(statement, &[&player, &id]).await? > 0)
}

pub(super) async fn set_live_session(sql: &impl Sql, player: RowId, session: RowId) -> Result<()> {
    sql.execute("UPDATE players SET live_session = $2 WHERE id = $1", &[&player, &session]).await?;
    Ok(())
}

/// Stores the result, lets the player start another game, and moves the window of counted games on by one.
pub(super) async fn store_result(
    sql: &impl Sql,
    player: RowId,
    result: &RankedResult,
) -> Result<()> {
    let mut tally = with_id(sql, player).await?.ok_or_else(|| damaged("player"))?.tally;
    let (par, cost) = (i64::from(result.par), i64::from(result.cost));
    tally.games += 1;
    tally.wins += i64::from(result.reason.status() == Status::Won);
    tally.add_to_sums(1, par, cost);
    if let Some((par, cost)) = retire_game(sql, player, tally.games - Tally::WINDOW).await? {
        tally.add_to_sums(-1, par, cost);
    }
    sql.execute(
        "INSERT INTO results (player, number, watch_id, reason, moves, cost, par, finished_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        &[
            &player,
            &tally.games,
            &result.watch_id,
            &result.reason.name(),
            &i64::from(result.moves),
            &cost,
            &par,
            &result.finished_at,
        ],
    )
    .await?;
    sql.execute(
        "UPDATE players SET live_id = NULL, live_session = NULL, games = $2, wins = $3, standing = $4,
             par_sum = $5, cost_sum = $6, par_squares = $7, cost_squares = $8, par_cost_products = $9
         WHERE id = $1",
        &[
            &player,
            &tally.games,
            &tally.wins,
            &tally.score().unwrap_or(NO_SCORE),
            &tally.par,
            &tally.cost,
            &tally.par_squared,
            &tally.cost_squared,
            &tally.par_times_cost,
        ],
    ).await?;
    Ok(())
}

/// This game no longer counts for the score, so its record may now expire. Returns its par and
/// cost.
async fn retire_game(sql: &impl Sql, player: RowId, number: i64) -> Result<Option<(i64, i64)>> {
    let statement = "SELECT watch_id, par, cost FROM results WHERE player = $1 AND number = $2";
    let read =
        |row: Row<'_, '_>| Ok((row.get::<Uuid>("watch_id")?, row.get("par")?, row.get("cost")?));
    let Some((watch_id, par, cost)) = sql.query_one(statement, &[&player, &number], read).await?
    else {
        return Ok(None);
    };
    sql.execute("UPDATE sessions SET sweep_mark = changed_at WHERE watch_id = $1", &[&watch_id])
        .await?;
    Ok(Some((par, cost)))
}

/// Removes some of the ranked games that no longer count for a player who is about to be removed.
/// Returns whether there were any. Without `force`, a player who has contest games is left alone.
pub async fn remove_old_games(sql: &impl Sql, name: &str, force: bool) -> Result<bool> {
    let statement = format!(
        "SELECT player, number FROM players JOIN results ON player = id
         WHERE folded_name = $1 AND number <= games - $3 AND ($2 OR NOT {})
         ORDER BY number LIMIT 500",
        players::IS_IN_CONTEST
    );
    let read = |row: Row<'_, '_>| Ok((row.get::<RowId>("player")?, row.get::<i64>("number")?));
    let mut old =
        sql.query(&statement, &[&players::name_key(name), &force, &Tally::WINDOW], read).await?;
    let Some((player, last)) = old.pop() else { return Ok(false) };
    let results = "FROM results WHERE player = $1 AND number <= $2";
    let sessions = format!("DELETE FROM sessions WHERE watch_id IN (SELECT watch_id {results})");
    sql.execute(&sessions, &[&player, &last]).await?;
    sql.execute(&format!("DELETE {results}"), &[&player, &last]).await?;
    Ok(true)
}
