//! Statements about judges and their languages.

use uuid::Uuid;

use crate::server::store::sql::{Row, Sql};
use crate::server::store::{LiveJudge, Millis, Result};
use crate::wire::ListedLanguage;
use crate::wire::judge::Language;

/// Notes that the judge is alive, and registers it if it is new. It needs a transaction.
pub async fn greet(sql: &impl Sql, judge: Uuid, offers: &[Language], now: Millis) -> Result<()> {
    let names = offers.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join("\n");
    let known = "UPDATE judges SET seen_at = $2 WHERE id = $1 AND languages = $3";
    if sql.execute(known, &[&judge, &now, &names]).await? > 0 {
        return Ok(());
    }
    let register = "
        INSERT INTO judges (id, seen_at, languages) VALUES ($1, $2, $3)
        ON CONFLICT (id) DO UPDATE SET seen_at = $2, languages = $3";
    sql.execute(register, &[&judge, &now, &names]).await?;
    // Judges that start together lock these rows in the same order, so they cannot deadlock.
    let mut offers: Vec<_> = offers.iter().collect();
    offers.sort_by_key(|it| &it.name);
    for Language { name, version, extension } in offers {
        let offer = "
            INSERT INTO languages (name, version, extension) VALUES ($1, $2, $3)
            ON CONFLICT (name) DO UPDATE SET version = $2, extension = $3";
        sql.execute(offer, &[name, version, extension]).await?;
    }
    Ok(())
}

/// Removes the judge, and gives its work back to the queue. It needs a transaction.
pub async fn forget(sql: &impl Sql, judge: Uuid) -> Result<()> {
    sql.execute("DELETE FROM judges WHERE id = $1", &[&judge]).await?;
    super::queue::release_all_of(sql, judge).await
}

pub async fn forget_unseen_since(sql: &impl Sql, time: Millis) -> Result<()> {
    sql.execute("DELETE FROM judges WHERE seen_at < $1", &[&time]).await.map(drop)
}

pub async fn seen_since(sql: &impl Sql, time: Millis) -> Result<Vec<LiveJudge>> {
    let read = |row: Row<'_, '_>| {
        let languages = row.get::<String>("languages")?.lines().map(str::to_owned).collect();
        Ok(LiveJudge { id: row.get("id")?, languages })
    };
    sql.query("SELECT id, languages FROM judges WHERE seen_at >= $1", &[&time], read).await
}

pub async fn languages(sql: &impl Sql) -> Result<Vec<ListedLanguage>> {
    let read = |row: Row<'_, '_>| {
        Ok(ListedLanguage { name: row.get("name")?, version: row.get("version")? })
    };
    sql.query("SELECT name, version FROM languages ORDER BY name", &[], read).await
}
