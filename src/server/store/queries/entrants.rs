//! Statements that read all the players of a contest at once.

use std::collections::BTreeMap;

use super::contests::read_grant;
use super::players::{self, read_player};
use super::standings::{COLUMNS, read_attempt};
use super::submissions::{held_attempts_where, read_held_attempts};
use crate::server::store::sql::{Row, Sql};
use crate::server::store::{Entrant, Result, RowId};

/// The players whom the host knows, and any others who have an attempt or a grant, oldest first.
pub async fn possible(sql: &impl Sql, contest: RowId) -> Result<Vec<Entrant>> {
    let statement = "
        SELECT * FROM players WHERE id IN (
            SELECT player FROM attempts WHERE contest = $1
            UNION SELECT player FROM grants WHERE contest = $1)";
    let involved = sql.query(statement, &[&contest], read_player).await?;
    let players = players::known(sql).await?.into_iter().chain(involved);
    let mut entrants = Entrants(players.map(|player| (player.id, Entrant::new(player))).collect());

    let statement = "SELECT * FROM grants WHERE contest = $1";
    let read = |row: Row<'_, '_>| Ok((row.get("player")?, read_grant(row)?));
    entrants.fill(sql.query(statement, &[&contest], read).await?, |it, grant| it.grant = grant);

    let statement = format!(
        "SELECT player, {COLUMNS} FROM attempts WHERE contest = $1 ORDER BY player, attempt"
    );
    let read = |row: Row<'_, '_>| Ok((row.get("player")?, read_attempt(row)?));
    let attempts = sql.query(&statement, &[&contest], read).await?;
    entrants.fill(attempts, |it, attempt| it.attempts.push(attempt));

    let statement = "
        SELECT player, attempt, max(moved_at) AS last_move FROM contest_games
        WHERE contest = $1 AND moved_at IS NOT NULL GROUP BY player, attempt";
    let read = |row: Row<'_, '_>| {
        Ok((row.get("player")?, (row.number("attempt")?, row.get("last_move")?)))
    };
    let last_moves = sql.query(statement, &[&contest], read).await?;
    entrants.fill(last_moves, |it, (attempt, time)| {
        it.last_moves.insert(attempt, time);
    });

    let statement =
        "SELECT player, watch_id FROM contest_games WHERE contest = $1 AND live_id IS NOT NULL";
    let read = |row: Row<'_, '_>| Ok((row.get("player")?, row.get("watch_id")?));
    let live_games = sql.query(statement, &[&contest], read).await?;
    entrants.fill(live_games, |it, watch_id| it.live_game = Some(watch_id));

    let read = |row: Row<'_, '_>| Ok((row.get("player")?, read_held_attempts(row)?));
    let held = sql.query(&held_attempts_where("TRUE"), &[&contest], read).await?;
    entrants.fill(held, |it, held| it.held = held);

    let statement = "
        SELECT player FROM queue WHERE contest = $1
        UNION SELECT player FROM submissions WHERE contest = $1 AND outcome = 'failed'";
    let pending = sql.query(statement, &[&contest], |row| Ok((row.get("player")?, ()))).await?;
    entrants.fill(pending, |it, ()| it.is_pending = true);

    Ok(entrants.0.into_values().collect())
}

struct Entrants(BTreeMap<RowId, Entrant>);

impl Entrants {
    /// Gives each fact to the player whom it is about.
    fn fill<T>(&mut self, facts: Vec<(RowId, T)>, add: impl Fn(&mut Entrant, T)) {
        for (player, fact) in facts {
            if let Some(entrant) = self.0.get_mut(&player) {
                add(entrant, fact);
            }
        }
    }
}
