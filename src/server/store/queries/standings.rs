//! Statements about attempts. Their sums are kept up to date, so that no page has to add up games.
//! The column `points` is the attempt's worth in billionths. It has nothing to do with a grade.

use super::players::read_player;
use crate::server::store::sql::{Param, Row, Sql};
use crate::server::store::{
    Attempt, BestAttempt, ContestResult, Page, Result, Round, RowId, StandingsPage,
};

/// The columns that [`read_attempt`] reads. `players` has a `wins` of its own.
pub(super) const COLUMNS: &str =
    "attempt, is_best, played, attempts.wins AS contest_wins, points, worth_sum, worth_squares";
const FROM: &str = "FROM attempts JOIN players ON id = player WHERE contest = $1 AND is_best";

pub(super) async fn count_start(
    sql: &impl Sql,
    contest: RowId,
    player: RowId,
    round: Round,
) -> Result<()> {
    let statement = "
        INSERT INTO attempts (contest, player, attempt, is_best, played) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (contest, player, attempt) DO UPDATE SET played = $5";
    let (attempt, played) = (i64::from(round.attempt), i64::from(round.number));
    sql.execute(statement, &[&contest, &player, &attempt, &(attempt == 1), &played]).await?;
    Ok(())
}

/// Adds the win to its attempt, which becomes the best if that takes it past the one before.
pub(super) async fn count_win(sql: &impl Sql, player: RowId, win: &ContestResult) -> Result<()> {
    let (contest, attempt) = (&win.contest, i64::from(win.round.attempt));
    let add = "
        UPDATE attempts SET wins = wins + 1, worth_sum = worth_sum + $4,
            worth_squares = worth_squares + $5, points = CAST(round((worth_sum + $4) * 1e9) AS BIGINT)
        WHERE contest = $1 AND player = $2 AND attempt = $3 RETURNING is_best, wins, points";
    let read = |row: Row<'_, '_>| {
        Ok((row.get::<bool>("is_best")?, row.get::<i64>("wins")?, row.get::<i64>("points")?))
    };
    let square = win.worth * win.worth;
    let sums = sql.query_one(add, &[contest, &player, &attempt, &win.worth, &square], read).await?;
    let Some((false, wins, worth)) = sums else { return Ok(()) };
    let demote = "
        UPDATE attempts SET is_best = FALSE
        WHERE contest = $1 AND player = $2 AND is_best AND (wins, points) < ($3, $4)";
    if sql.execute(demote, &[contest, &player, &wins, &worth]).await? > 0 {
        let promote = "UPDATE attempts SET is_best = TRUE WHERE contest = $1 AND player = $2 AND attempt = $3";
        sql.execute(promote, &[contest, &player, &attempt]).await?;
    }
    Ok(())
}

/// Stores a whole attempt. `worths` has the worth of each game that was won, and `None` for the others.
pub(super) async fn add_attempt(
    sql: &impl Sql,
    contest: RowId,
    player: RowId,
    attempt: u32,
    worths: &[Option<f64>],
) -> Result<()> {
    let statement = "
        INSERT INTO attempts (
            contest, player, attempt, is_best, played, wins, points, worth_sum, worth_squares)
        VALUES ($1, $2, $3, FALSE, $4, $5, $6, $7, $8)";
    let wins = worths.iter().flatten();
    let (sum, squares) =
        wins.clone().fold((0.0, 0.0), |(sum, squares), it| (sum + it, squares + it * it));
    let [attempt, played, wins] =
        [attempt as usize, worths.len(), wins.count()].map(|it| it as i64);
    let billionths = f64::round(sum * 1e9) as i64;
    let params: [&dyn Param; 8] =
        [&contest, &player, &attempt, &played, &wins, &billionths, &sum, &squares];
    sql.execute(statement, &params).await.map(drop)
}

/// Removes the attempt with its list of games. [`choose_best`] must follow.
pub(super) async fn remove_attempt(
    sql: &impl Sql,
    contest: RowId,
    player: RowId,
    attempt: u32,
) -> Result<()> {
    for table in ["contest_games", "attempts"] {
        let statement =
            format!("DELETE FROM {table} WHERE contest = $1 AND player = $2 AND attempt = $3");
        sql.execute(&statement, &[&contest, &player, &i64::from(attempt)]).await?;
    }
    Ok(())
}

/// Puts the player's best attempt in the standings, and of equal ones the earliest.
pub(super) async fn choose_best(sql: &impl Sql, contest: RowId, player: RowId) -> Result<()> {
    let statement = "
        UPDATE attempts SET is_best = (attempt = (
            SELECT attempt FROM attempts WHERE contest = $1 AND player = $2
            ORDER BY wins DESC, points DESC, attempt LIMIT 1))
        WHERE contest = $1 AND player = $2";
    sql.execute(statement, &[&contest, &player]).await.map(drop)
}

pub async fn page(sql: &impl Sql, contest: RowId, page: Page) -> Result<StandingsPage> {
    let statement = format!(
        "SELECT players.*, {COLUMNS} {FROM}
         ORDER BY attempts.wins DESC, points DESC, player LIMIT $2 OFFSET $3"
    );
    let (limit, offset) = (i64::from(page.limit), i64::from(page.offset));
    let attempts = sql.query(&statement, &[&contest, &limit, &offset], read_best).await?;
    let first_rank = match attempts.first() {
        Some(first) if offset > 0 => rank(sql, contest, &first.attempt).await?,
        _ => 1,
    };
    let count = "SELECT count(*) AS total FROM attempts WHERE contest = $1 AND is_best";
    Ok(StandingsPage { attempts, first_rank, total: sql.count(count, &[&contest]).await? })
}

/// The player's best attempt, with its rank.
pub async fn of_player(
    sql: &impl Sql,
    contest: RowId,
    player: RowId,
) -> Result<Option<(BestAttempt, u64)>> {
    let statement = format!("SELECT players.*, {COLUMNS} {FROM} AND player = $2");
    let Some(best) = sql.query_one(&statement, &[&contest, &player], read_best).await? else {
        return Ok(None);
    };
    let rank = rank(sql, contest, &best.attempt).await?;
    Ok(Some((best, rank)))
}

/// One more than the number of players who did better.
async fn rank(sql: &impl Sql, contest: RowId, attempt: &Attempt) -> Result<u64> {
    let statement = "
        SELECT count(*) AS total FROM attempts
        WHERE contest = $1 AND is_best AND wins >= $2 AND (wins > $2 OR points > $3)";
    let wins = i64::from(attempt.wins);
    Ok(1 + sql.count(statement, &[&contest, &wins, &attempt.worth_billionths]).await?)
}

fn read_best(row: Row<'_, '_>) -> Result<BestAttempt> {
    Ok(BestAttempt { player: read_player(row)?, attempt: read_attempt(row)? })
}

pub(super) fn read_attempt(row: Row<'_, '_>) -> Result<Attempt> {
    Ok(Attempt {
        number: row.number("attempt")?,
        is_best: row.get("is_best")?,
        played: row.number("played")?,
        wins: row.number("contest_wins")?,
        worth_billionths: row.get("points")?,
        worth_sum: row.get("worth_sum")?,
        worth_squares: row.get("worth_squares")?,
    })
}
