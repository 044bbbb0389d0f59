//! Statements about players.

use crate::scoring::Tally;
use crate::server::store::sql::{Param, Row, Sql};
use crate::server::store::{KeyHash, Millis, NewPlayer, Page, Player, Removal, Result, RowId};
use crate::wire::Details;

const ROWS_PER_STATEMENT: usize = 100;

/// Returns how many of the names were free.
pub async fn add(sql: &impl Sql, players: &[NewPlayer], now: Millis) -> Result<u64> {
    let mut added = 0;
    for players in players.chunks(ROWS_PER_STATEMENT) {
        let derived =
            |it: &NewPlayer| (name_key(&it.name), it.key.to_vec(), group_lines(&it.details));
        let derived: Vec<_> = players.iter().map(derived).collect();
        let mut params: Vec<&dyn Param> = vec![&now];
        let mut rows = Vec::new();
        for (player, (folded_name, key, groups)) in players.iter().zip(&derived) {
            let Details { full_name, email, student_id, .. } = &player.details;
            let first = params.len() + 1;
            params.extend::<[&dyn Param; 4]>([
                &player.name,
                folded_name,
                key,
                &player.is_made_by_host,
            ]);
            params.extend::<[&dyn Param; 4]>([full_name, email, student_id, groups]);
            let places: String = (first..=params.len()).map(|at| format!(", ${at}")).collect();
            rows.push(format!("($1{places})"));
        }
        let statement = format!(
            "INSERT INTO players (created_at, name, folded_name, key_hash, made_by_host,
                 full_name, email, student_id, group_name)
             VALUES {} ON CONFLICT (folded_name) DO NOTHING",
            rows.join(", ")
        );
        added += sql.execute(&statement, &params).await?;
    }
    Ok(added)
}

/// Until the transaction ends, nobody else adds, edits or removes a player.
pub async fn lock_roster(sql: &impl Sql) -> Result<()> {
    sql.execute("UPDATE player_counts SET players = players", &[]).await.map(drop)
}

/// Oldest first.
pub async fn all(sql: &impl Sql) -> Result<Vec<Player>> {
    sql.query("SELECT * FROM players ORDER BY id", &[], read_player).await
}

/// Stores the player's name, details and whether they are disabled. Returns false if another
/// player has that name.
pub async fn update(sql: &impl Sql, player: &Player) -> Result<bool> {
    let statement = "
        UPDATE players
        SET name = $2, folded_name = $3, disabled = $4,
            full_name = $5, email = $6, student_id = $7, group_name = $8
        WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE folded_name = $3 AND id <> $1)";
    let Player { id, name, is_disabled, details, .. } = player;
    let Details { full_name, email, student_id, .. } = details;
    let params: [&dyn Param; 8] = [
        id,
        name,
        &name_key(name),
        is_disabled,
        full_name,
        email,
        student_id,
        &group_lines(details),
    ];
    Ok(sql.execute(statement, &params).await? > 0)
}

pub async fn set_details(sql: &impl Sql, players: &[(RowId, Details)]) -> Result<()> {
    for players in players.chunks(ROWS_PER_STATEMENT) {
        let groups: Vec<_> = players.iter().map(|(_, details)| group_lines(details)).collect();
        let mut params: Vec<&dyn Param> = Vec::new();
        let mut rows = Vec::new();
        for ((id, Details { full_name, email, student_id, .. }), groups) in
            players.iter().zip(&groups)
        {
            let first = params.len() + 1;
            params.extend::<[&dyn Param; 5]>([id, full_name, email, student_id, groups]);
            let texts: String = (first + 1..=params.len()).map(|at| format!(", ${at}")).collect();
            rows.push(format!("(CAST(${first} AS BIGINT){texts})"));
        }
        let statement = format!(
            "WITH listed (id, full_name, email, student_id, group_name) AS (VALUES {})
             UPDATE players SET full_name = listed.full_name, email = listed.email,
                 student_id = listed.student_id, group_name = listed.group_name
             FROM listed WHERE players.id = listed.id",
            rows.join(", ")
        );
        sql.execute(&statement, &params).await?;
    }
    Ok(())
}

pub async fn set_keys(sql: &impl Sql, players: &[(RowId, KeyHash)]) -> Result<()> {
    for (id, key) in players {
        sql.execute("UPDATE players SET key_hash = $2 WHERE id = $1", &[id, &key.as_slice()])
            .await?;
    }
    Ok(())
}

/// Those that the host made or put in a group, oldest first.
pub async fn known(sql: &impl Sql) -> Result<Vec<Player>> {
    let statement =
        "SELECT * FROM players WHERE made_by_host OR group_name IS NOT NULL ORDER BY id";
    sql.query(statement, &[], read_player).await
}

/// Whether a row of `players` has contest games or a waiting submission, and so is removed only by force.
pub(super) const IS_IN_CONTEST: &str = "EXISTS (
    SELECT 1 FROM contest_games WHERE contest_games.player = players.id
    UNION ALL SELECT 1 FROM queue WHERE queue.player = players.id)";

pub async fn remove(sql: &impl Sql, name: &str, force: bool) -> Result<Removal> {
    lock_roster(sql).await?;
    let statement =
        format!("DELETE FROM players WHERE folded_name = $1 AND ($2 OR NOT {IS_IN_CONTEST})");
    if sql.execute(&statement, &[&name_key(name), &force]).await? > 0 {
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

/// One page of them, oldest first.
pub async fn page(sql: &impl Sql, page: Page) -> Result<Vec<Player>> {
    let statement = "SELECT * FROM players ORDER BY id LIMIT $1 OFFSET $2";
    sql.query(statement, &[&i64::from(page.limit), &i64::from(page.offset)], read_player).await
}

fn group_lines(details: &Details) -> Option<String> {
    (!details.groups.is_empty()).then(|| details.groups.join("\n"))
}

pub(super) fn name_key(name: &str) -> String {
    name.to_ascii_lowercase()
}

pub(super) fn read_player(row: Row<'_, '_>) -> Result<Player> {
    let groups: Option<String> = row.get("group_name")?;
    Ok(Player {
        id: row.get("id")?,
        name: row.get("name")?,
        is_made_by_host: row.get("made_by_host")?,
        is_disabled: row.get("disabled")?,
        details: Details {
            full_name: row.get("full_name")?,
            email: row.get("email")?,
            student_id: row.get("student_id")?,
            groups: groups.unwrap_or_default().lines().map(str::to_owned).collect(),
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
