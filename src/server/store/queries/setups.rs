//! Statements that store a new session, and read back the part of it that never changes.

use uuid::Uuid;

use super::{contest_games, ladder};
use crate::game::Rules;
use crate::maze::{CellSet, Maze, Size};
use crate::server::store::sql::{Row, Sql, damaged};
use crate::server::store::{
    Competition, Creation, Metadata, NewSession, Origin, Participant, Result, RowId, Setup,
};

/// A player's session needs a transaction around this.
pub async fn create(sql: &impl Sql, new: &NewSession) -> Result<Creation> {
    let Some(Participant { player, competition, .. }) = new.setup.participant.as_deref() else {
        return Ok(Creation::Stored(insert(sql, new).await?));
    };
    let is_claimed = match competition {
        Competition::Ladder { .. } => ladder::claim_ranked_game(sql, *player, new.id).await?,
        Competition::Contest(terms) => contest_games::claim(sql, *player, terms, new).await?,
    };
    if !is_claimed {
        return Ok(Creation::Declined);
    }
    let session = insert(sql, new).await?;
    if let Competition::Ladder { .. } = competition {
        ladder::set_live_session(sql, *player, session).await?;
    }
    Ok(Creation::Stored(session))
}

pub(super) async fn insert(sql: &impl Sql, new: &NewSession) -> Result<RowId> {
    let Setup { maze, rules, origin, participant } = &new.setup;
    let (par, deadline) = match participant.as_ref().map(|it| &it.competition) {
        Some(Competition::Ladder { par }) => (Some(i64::from(*par)), None),
        Some(Competition::Contest(terms)) => (None, Some(terms.deadline)),
        None => (None, None),
    };
    let index = |position| rules.size.index(position) as i64;
    let [map, generator, seed] = origin.parts();
    let inserted = sql
        .query_one(
            "INSERT INTO sessions (
             watch_id, mode, height, width, alarm, fuel, scan_radius, floor, start, control_room,
             map, generator, seed, player, par, created_at, changed_at, sweep_mark, fingerprint,
             walls, deadline)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $16, $17, $18,
             $19, $20)
         RETURNING id",
            &[
                &new.watch_id,
                &rules.mode.name(),
                &(rules.size.rows() as i64),
                &(rules.size.cols() as i64),
                &rules.alarm.map(i64::from),
                &i64::from(rules.fuel),
                &i64::from(rules.scan_radius),
                &maze.floor().as_bytes(),
                &index(maze.start()),
                &maze.control_room().map(index),
                &map,
                &generator,
                &seed.map(str::as_bytes),
                &participant.as_ref().map(|it| it.player),
                &par,
                &new.now,
                &participant.is_none().then_some(new.now),
                &Metadata::new(new.watch_id, new.now).fingerprint,
                &rules.walls.name(),
                &deadline,
            ],
            |row| row.get("id"),
        )
        .await?;
    inserted.ok_or_else(|| damaged("session"))
}

pub async fn with_watch_id(sql: &impl Sql, watch_id: Uuid) -> Result<Option<(RowId, Setup)>> {
    let statement = "
        SELECT sessions.id AS id, mode, height, width, alarm, fuel, scan_radius, walls, floor, start,
               control_room, map, generator, seed, player, par, name
        FROM sessions LEFT JOIN players ON players.id = player WHERE watch_id = $1";
    let read = |row: Row<'_, '_>| {
        let player = row.get::<Option<RowId>>("player")?.zip(row.get::<Option<String>>("name")?);
        Ok((row.get("id")?, read_setup(row)?, player, row.maybe_number("par")?))
    };
    let Some((id, mut setup, player, par)) = sql.query_one(statement, &[&watch_id], read).await?
    else {
        return Ok(None);
    };
    if let Some((player, name)) = player {
        let competition = match par {
            Some(par) => Some(Competition::Ladder { par }),
            None => contest_games::terms(sql, watch_id).await?.map(Competition::Contest),
        };
        // With no terms, the contest was removed a moment ago.
        let Some(competition) = competition else { return Ok(None) };
        setup.participant = Some(Box::new(Participant { player, name: name.into(), competition }));
    }
    Ok(Some((id, setup)))
}

fn read_setup(row: Row<'_, '_>) -> Result<Setup> {
    let size =
        Size::new(row.number("height")?, row.number("width")?).ok_or_else(|| damaged("size"))?;
    let start = size.position(row.number("start")?);
    let control_room = row.maybe_number("control_room")?.map(|index| size.position(index));
    let maze = CellSet::from_bytes(size, row.get("floor")?)
        .and_then(|floor| Maze::new(floor, start, control_room))
        .ok_or_else(|| damaged("maze"))?;
    let rules = Rules {
        mode: row.name("mode")?,
        size,
        alarm: row.maybe_number("alarm")?,
        fuel: row.number("fuel")?,
        scan_radius: row.number("scan_radius")?,
        walls: row.name("walls")?,
    };
    let text = |column| {
        Ok::<_, crate::server::store::StoreError>(row.get::<Option<String>>(column)?.map(Box::from))
    };
    let origin = match (text("map")?, text("generator")?) {
        (Some(name), _) => Origin::Map(name),
        (_, Some(generator)) => {
            let seed = String::from_utf8(row.get("seed")?).map_err(|_| damaged("seed"))?;
            Origin::Generated { generator, seed: seed.into() }
        }
        _ => Origin::Layout,
    };
    Ok(Setup { maze, rules, origin, participant: None })
}
