//! Statements about players.

use crate::scoring::Tally;
use crate::server::store::sql::{Param, Row, Sql};
use crate::server::store::{KeyHash, Millis, NewPlayer, Page, Player, Removal, Result, RowId};
use crate::wire::Details;

const ROWS_PER_INSERT: usize = 100;

/// Returns how many of the names were free.
pub async fn add(sql: &impl Sql, players: &[NewPlayer], now: Millis) -> Result<u64> {
    let mut added = 0;
    for players in players.chunks(ROWS_PER_INSERT) {
        let derived: Vec<_> =
            players.iter().map(|it| (name_key(&it.name), it.key.as_slice())).collect();
        let mut params: Vec<&dyn Param> = vec![&now];
        let mut rows = Vec::new();
        for (player, (folded_name, key)) in players.iter().zip(&derived) {
            let NewPlayer {
                name,
                details: Details { full_name, email, group },
                is_made_by_host,
                ..
            } = player;
            let first = params.len() + 1;
            params.extend::<[&dyn Param; 7]>([
                name,
                folded_name,
                key,
                is_made_by_host,
                full_name,
                email,
                group,
            ]);
            let places: String = (first..=params.len()).map(|at| format!(", ${at}")).collect();
            rows.push(format!("($1{places})"));
        }
        let statement = format!(
            "INSERT INTO players
                 (created_at, name, folded_name, key_hash, made_by_host, full_name, email, group_name)
             VALUES {} ON CONFLICT (folded_name) DO NOTHING",
            rows.join(", ")
        );
        added += sql.execute(&statement, &params).await?;
    }
    Ok(added)
}

/// Every player. No other is added or removed until the transaction ends.
pub async fn lock_all(sql: &impl Sql) -> Result<Vec<Player>> {
    sql.execute("UPDATE player_counts SET players = players", &[]).await?;
    sql.query("SELECT * FROM players ORDER BY id", &[], read_player).await
}

/// Returns false if the player is gone, or another has that name.
pub async fn update(sql: &impl Sql, player: &Player) -> Result<bool> {
    let statement = "
        UPDATE players
        SET name = $2, folded_name = $3, disabled = $4, full_name = $5, email = $6, group_name = $7
        WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE folded_name = $3 AND id <> $1)";
    let Player { id, name, is_disabled, details: Details { full_name, email, group }, .. } = player;
    let params: [&dyn Param; 7] = [id, name, &name_key(name), is_disabled, full_name, email, group];
    Ok(sql.execute(statement, &params).await? > 0)
}

/// Those that the host made or put in a group, oldest first.
pub async fn known(sql: &impl Sql) -> Result<Vec<Player>> {
    let statement =
        "SELECT * FROM players WHERE made_by_host OR group_name IS NOT NULL ORDER BY id";
    sql.query(statement, &[], read_player).await
}

pub async fn remove(sql: &impl Sql, name: &str, force: bool) -> Result<Removal> {
    let statement = "
        DELETE FROM players WHERE folded_name = $1
            AND ($2 OR NOT EXISTS (SELECT 1 FROM contest_games WHERE player = players.id))";
    if sql.execute(statement, &[&name_key(name), &force]).await? > 0 {
        return Ok(Removal::Removed);
    }
    Ok(named(sql, name).await?.map_or(Removal::NotFound, |_| Removal::HasContestGames))
}

pub async fn replace_key(sql: &impl Sql, name: &str, key: KeyHash) -> Result<bool> {
    let statement = "UPDATE players SET key_hash = $2 WHERE folded_name = $1";
    Ok(sql.execute(statement, &[&name_key(name), &key.as_slice()]).await? > 0)
}

pub async fn with_key(sql: &impl Sql, key: KeyHash) -> Result<Option<Player>> {
    let statement = "SELECT * FROM players WHERE key_hash = $1";
    sql.query_one(statement, &[&key.as_slice()], read_player).await
}

pub async fn with_id(sql: &impl Sql, id: RowId) -> Result<Option<Player>> {
    sql.query_one("SELECT * FROM players WHERE id = $1", &[&id], read_player).await
}

pub async fn named(sql: &impl Sql, name: &str) -> Result<Option<Player>> {
    sql.query_one("SELECT * FROM players WHERE folded_name = $1", &[&name_key(name)], read_player)
        .await
}

pub async fn count(sql: &impl Sql) -> Result<u64> {
    sql.count("SELECT players AS total FROM player_counts", &[]).await
}

/// One page of them, oldest first, and how many there are.
pub async fn list(sql: &impl Sql, group: Option<&str>, page: Page) -> Result<(Vec<Player>, u64)> {
    let from = "FROM players WHERE CAST($1 AS TEXT) IS NULL OR lower(group_name) = lower($1)";
    let statement = format!("SELECT * {from} ORDER BY id LIMIT $2 OFFSET $3");
    let (limit, offset) = (i64::from(page.limit), i64::from(page.offset));
    let players = sql.query(&statement, &[&group, &limit, &offset], read_player).await?;
    Ok((players, sql.count(&format!("SELECT count(*) AS total {from}"), &[&group]).await?))
}

pub(super) fn name_key(name: &str) -> String {
    name.to_ascii_lowercase()
}

pub(super) fn read_player(row: Row<'_, '_>) -> Result<Player> {
    Ok(Player {
        id: row.get("id")?,
        name: row.get("name")?,
        is_made_by_host: row.get("made_by_host")?,
        is_disabled: row.get("disabled")?,
        details: Details {
            full_name: row.get("full_name")?,
            email: row.get("email")?,
            group: row.get("group_name")?,
        },
        live_game: row.get("live_id")?,
        tally: Tally {
            games: row.get("games")?,
            wins: row.get("wins")?,
            par: row.get("par_sum")?,
            cost: row.get("cost_sum")?,
            par_squared: row.get("par_squares")?,
            cost_squared: row.get("cost_squares")?,
            par_times_cost: row.get("par_cost_products")?,
        },
    })
}
