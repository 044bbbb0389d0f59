//! Statements about contests themselves.

use super::judged_games;
use super::players::name_key;
use crate::game::Options;
use crate::maze::Size;
use crate::server::store::sql::{Param, Row, Sql, damaged};
use crate::server::store::{
    CodeTerms, Contest, ContestEdit, GeneratedMazes, Grant, Millis, Page, Result, RowId,
};
use crate::wire::Layout;

const SELECT: &str = "
    SELECT *, (SELECT max(closes_at) FROM grants WHERE contest = contests.id) AS granted_until,
        EXISTS (SELECT 1 FROM queue WHERE contest = contests.id) AS has_waiting
    FROM contests";

/// Returns whether the name was free. It needs a transaction.
pub async fn add(sql: &impl Sql, contest: &Contest, layouts: &[Layout]) -> Result<bool> {
    let statement = "
        INSERT INTO contests (
            name, folded_name, title, created_at, opens_at, closes_at, game_time, games, attempts,
            group_names, private, mode, fuel, scan_radius, alarm_slack, walls,
            generators, height, width, secret, own_mazes, bot_time, languages)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16,
            $17, $18, $19, $20, $21, $22, $23)
        ON CONFLICT (folded_name) DO NOTHING RETURNING id";
    let (options, generated) = (contest.options, contest.generated.as_ref());
    let generators = generated.map(|it| it.generators.iter().map(|each| each.name()).collect());
    let params: [&dyn Param; 23] = [
        &contest.name,
        &name_key(&contest.name),
        &contest.title,
        &contest.created_at,
        &contest.opens_at,
        &contest.closes_at,
        &contest.game_time,
        &i64::from(contest.games),
        &i64::from(contest.attempts),
        &group_names(contest),
        &contest.is_private,
        &options.mode.name(),
        &options.fuel.map(i64::from),
        &options.scan_radius.map(i64::from),
        &options.alarm_slack.map(i64::from),
        &options.walls.name(),
        &generators.map(|names: Vec<_>| names.join("\n")),
        &generated.map(|it| it.size.rows() as i64),
        &generated.map(|it| it.size.cols() as i64),
        &generated.map(|it| it.secret.as_str()),
        &contest.has_own_mazes(),
        &bot_time(contest),
        &contest.code.as_ref().and_then(|code| Some(code.languages.as_ref()?.join("\n"))),
    ];
    let added = sql.query_one(statement, &params, |row| row.get::<RowId>("id")).await?;
    let Some(id) = added else { return Ok(false) };
    for (number, Layout { name, text }) in (1_i64..).zip(layouts) {
        let statement = "INSERT INTO layouts (contest, number, name, text) VALUES ($1, $2, $3, $4)";
        sql.execute(statement, &[&id, &number, name, &text.as_bytes()]).await?;
    }
    Ok(true)
}

pub async fn named(sql: &impl Sql, name: &str) -> Result<Option<Contest>> {
    sql.query_one(&format!("{SELECT} WHERE folded_name = $1"), &[&name_key(name)], read_contest)
        .await
}

pub async fn with_id(sql: &impl Sql, id: RowId) -> Result<Option<Contest>> {
    sql.query_one(&format!("{SELECT} WHERE id = $1"), &[&id], read_contest).await
}

/// One page of the contests, newest first, and how many there are.
pub async fn list(sql: &impl Sql, page: Page) -> Result<(Vec<Contest>, u64)> {
    let statement = format!("{SELECT} ORDER BY id DESC LIMIT $1 OFFSET $2");
    let (limit, offset) = (i64::from(page.limit), i64::from(page.offset));
    let contests = sql.query(&statement, &[&limit, &offset], read_contest).await?;
    Ok((contests, sql.count("SELECT count(*) AS total FROM contests", &[]).await?))
}

pub async fn layout(sql: &impl Sql, contest: RowId, number: u32) -> Result<Option<Layout>> {
    let statement = "SELECT name, text FROM layouts WHERE contest = $1 AND number = $2";
    let read = |row: Row<'_, '_>| {
        let text = String::from_utf8(row.get("text")?).map_err(|_| damaged("layout"))?;
        Ok(Layout { name: row.get("name")?, text })
    };
    sql.query_one(statement, &[&contest, &i64::from(number)], read).await
}

pub async fn layout_names(sql: &impl Sql, contest: RowId) -> Result<Vec<String>> {
    let statement = "SELECT name FROM layouts WHERE contest = $1 ORDER BY number";
    sql.query(statement, &[&contest], |row| row.get("name")).await
}

pub async fn grant(sql: &impl Sql, contest: RowId, player: RowId) -> Result<Grant> {
    let statement = "SELECT * FROM grants WHERE contest = $1 AND player = $2";
    Ok(sql.query_one(statement, &[&contest, &player], read_grant).await?.unwrap_or_default())
}

pub(super) fn read_grant(row: Row<'_, '_>) -> Result<Grant> {
    Ok(Grant { extra_attempts: row.number("extra_attempts")?, closes_at: row.get("closes_at")? })
}

/// Returns whether the contest was still at its revision. It needs a transaction.
pub async fn edit(sql: &impl Sql, edit: &ContestEdit) -> Result<bool> {
    let contest = &edit.contest;
    // Once this lock is held, the next statement sees every submission that was accepted.
    lock(sql, contest.id).await?;
    let statement = "
        UPDATE contests SET revision = revision + 1, title = $3, opens_at = $4, closes_at = $5,
            attempts = $6, group_names = $7, private = $8, revealed = $9, bot_time = $10
        WHERE id = $1 AND revision = $2
            AND (revealed = $9 OR NOT EXISTS (SELECT 1 FROM queue WHERE contest = $1))";
    let params: [&dyn Param; 10] = [
        &contest.id,
        &contest.revision,
        &contest.title,
        &contest.opens_at,
        &contest.closes_at,
        &i64::from(contest.attempts),
        &group_names(contest),
        &contest.is_private,
        &contest.is_revealed,
        &bot_time(contest),
    ];
    if sql.execute(statement, &params).await? == 0 {
        return Ok(false);
    }
    if let Some((player, Grant { extra_attempts, closes_at })) = &edit.grant {
        let statement = "
            INSERT INTO grants (contest, player, extra_attempts, closes_at) VALUES ($1, $2, $3, $4)
            ON CONFLICT (contest, player) DO UPDATE SET extra_attempts = $3, closes_at = $4";
        sql.execute(statement, &[&contest.id, player, &i64::from(*extra_attempts), closes_at])
            .await?;
    }
    if edit.ends_grants {
        sql.execute("UPDATE grants SET closes_at = NULL WHERE contest = $1", &[&contest.id])
            .await?;
    }
    let forget_empty =
        "DELETE FROM grants WHERE contest = $1 AND extra_attempts = 0 AND closes_at IS NULL";
    sql.execute(forget_empty, &[&contest.id]).await?;
    move_deadlines(sql, contest, edit.now).await?;
    if contest.is_revealed {
        // The new revision makes every cache learn of the reveal before it takes another move.
        let statement = format!("UPDATE sessions SET revision = revision + 1 WHERE {IS_LIVE}");
        sql.execute(&statement, &[&contest.id]).await?;
    }
    Ok(true)
}

/// The rows of the contest's live games. They are locked in the order that moves lock them in.
pub async fn lock_live_sessions<S: Sql>(sql: &S, contest: RowId) -> Result<Vec<RowId>> {
    let statement =
        format!("SELECT id FROM sessions WHERE {IS_LIVE} ORDER BY id {}", S::FOR_UPDATE);
    sql.query(&statement, &[&contest], |row| row.get("id")).await
}

const IS_LIVE: &str =
    "watch_id IN (SELECT watch_id FROM contest_games WHERE contest = $1 AND live_id IS NOT NULL)";

/// The new revision makes every cache load the new deadline. A game that ran out of time stays so.
async fn move_deadlines(sql: &impl Sql, contest: &Contest, now: Millis) -> Result<()> {
    let close = "COALESCE(
        (SELECT closes_at FROM grants WHERE contest = $1 AND player = sessions.player AND closes_at > $2),
        $2)";
    let deadline =
        format!("CASE WHEN created_at + $3 < {close} THEN created_at + $3 ELSE {close} END");
    let statement = format!(
        "UPDATE sessions SET deadline = {deadline}, revision = revision + 1
         WHERE {IS_LIVE} AND deadline > $4 AND deadline <> {deadline}"
    );
    let closes_at = contest.closes_at.unwrap_or(Millis::MAX);
    lock_live_sessions(sql, contest.id).await?;
    sql.execute(&statement, &[&contest.id, &closes_at, &contest.game_time, &now]).await?;
    Ok(())
}

/// Removes some of the contest's games, or the contest once it has none. Returns whether it is gone.
/// It needs a transaction.
pub async fn remove_some<S: Sql>(sql: &S, contest: RowId) -> Result<bool> {
    // Under this lock no game starts, and a second removal waits for its turn.
    lock(sql, contest).await?;
    judged_games::abandon(sql, contest).await?;
    let first_games = "
        SELECT player, attempt, number FROM contest_games WHERE contest = $1
        ORDER BY player, attempt, number LIMIT 500";
    let read_key = |row: Row<'_, '_>| {
        Ok::<[i64; 3], _>([row.get("player")?, row.get("attempt")?, row.get("number")?])
    };
    let Some([player, attempt, number]) =
        sql.query(first_games, &[&contest], read_key).await?.pop()
    else {
        sql.execute("DELETE FROM contests WHERE id = $1", &[&contest]).await?;
        return Ok(true);
    };
    // With a fixed last key, both statements choose the same games even if a player goes meanwhile.
    let games =
        "FROM contest_games WHERE contest = $1 AND (player, attempt, number) <= ($2, $3, $4)";
    let sessions = format!("FROM sessions WHERE watch_id IN (SELECT watch_id {games})");
    let params: [&dyn Param; 4] = [&contest, &player, &attempt, &number];
    // The sessions are locked in the order that moves lock them in, so the two cannot deadlock.
    let lock = format!("SELECT id {sessions} ORDER BY id {}", S::FOR_UPDATE);
    sql.query(&lock, &params, |_| Ok(())).await?;
    sql.execute(&format!("DELETE {sessions}"), &params).await?;
    sql.execute(&format!("DELETE {games}"), &params).await?;
    Ok(false)
}

async fn lock<S: Sql>(sql: &S, contest: RowId) -> Result<()> {
    let statement = format!("SELECT id FROM contests WHERE id = $1 {}", S::FOR_UPDATE);
    sql.query(&statement, &[&contest], |_| Ok(())).await.map(drop)
}

fn bot_time(contest: &Contest) -> Option<Millis> {
    contest.code.as_ref().map(|code| code.bot_time)
}

fn group_names(contest: &Contest) -> Option<String> {
    contest.groups.as_ref().map(|groups| groups.join("\n"))
}

fn read_contest(row: Row<'_, '_>) -> Result<Contest> {
    let lines = |column| {
        let text = row.get::<Option<String>>(column);
        text.map(|text| text.map(|text| text.lines().map(str::to_owned).collect()))
    };
    let languages = lines("languages")?;
    Ok(Contest {
        id: row.get("id")?,
        revision: row.get("revision")?,
        name: row.get("name")?,
        title: row.get("title")?,
        created_at: row.get("created_at")?,
        opens_at: row.get("opens_at")?,
        closes_at: row.get("closes_at")?,
        granted_until: row.get("granted_until")?,
        game_time: row.get("game_time")?,
        games: row.number("games")?,
        attempts: row.number("attempts")?,
        groups: lines("group_names")?,
        is_private: row.get("private")?,
        is_revealed: row.get("revealed")?,
        options: Options {
            mode: row.name("mode")?,
            fuel: row.maybe_number("fuel")?,
            scan_radius: row.maybe_number("scan_radius")?,
            alarm_slack: row.maybe_number("alarm_slack")?,
            walls: row.name("walls")?,
        },
        generated: read_generated(row)?,
        code: row
            .get::<Option<Millis>>("bot_time")?
            .map(|bot_time| CodeTerms { bot_time, languages }),
        has_waiting_submissions: row.get("has_waiting")?,
    })
}

fn read_generated(row: Row<'_, '_>) -> Result<Option<GeneratedMazes>> {
    let Some(names) = row.get::<Option<String>>("generators")? else { return Ok(None) };
    let generators = names.split('\n').map(|name| name.parse().map_err(|_| damaged("generator")));
    let size = Size::new(row.number("height")?, row.number("width")?);
    Ok(Some(GeneratedMazes {
        generators: generators.collect::<Result<_>>()?,
        size: size.ok_or_else(|| damaged("size"))?,
        secret: row.get("secret")?,
        are_own: row.get("own_mazes")?,
    }))
}
