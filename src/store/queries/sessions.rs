//! Statements about sessions.

use uuid::Uuid;

use super::moves::{self, CHUNK};
use super::{contest_games, ladder, notes};
use crate::game::Rules;
use crate::maze::{CellSet, Maze, Size};
use crate::store::sql::{Row, Sql, damaged};
use crate::store::{
    Change, Competition, Creation, Metadata, Millis, NewSession, Origin, Outcome, Participant,
    Progress, Result, RowId, Setup,
};

/// The sessions that one sweep looks at: few, so that no move waits long behind it.
const SWEEP_SIZE: u64 = 100;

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

async fn insert(sql: &impl Sql, new: &NewSession) -> Result<RowId> {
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

pub async fn setup(sql: &impl Sql, watch_id: Uuid) -> Result<Option<(RowId, Setup)>> {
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
        Ok::<_, crate::store::StoreError>(row.get::<Option<String>>(column)?.map(Box::from))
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

/// One statement, so that the metadata and the moves are of the same instant.
pub async fn progress(sql: &impl Sql, session: RowId, turn: u32) -> Result<Option<Progress>> {
    let statement = "
        SELECT revision, changed_at, resigned, timed_out, assisted, fingerprint, sweep_mark,
               deadline, directions,
               (SELECT name FROM players WHERE players.id = sessions.player) AS name,
               EXISTS (SELECT 1 FROM notes WHERE notes.session = $1 AND turn >= $3) AS has_notes
        FROM sessions LEFT JOIN moves ON session = id AND chunk >= $2 WHERE id = $1 ORDER BY chunk";
    let read = |row: Row<'_, '_>| {
        let meta = Metadata {
            revision: row.get("revision")?,
            changed_at: row.get("changed_at")?,
            resigned: row.get("resigned")?,
            timed_out: row.get("timed_out")?,
            assisted: row.get("assisted")?,
            fingerprint: row.get("fingerprint")?,
        };
        let is_kept = row.get::<Option<Millis>>("sweep_mark")?.is_none();
        let (player, deadline) = (row.get("name")?, row.get("deadline")?);
        let progress =
            Progress { meta, player, deadline, is_kept, directions: Vec::new(), notes: Vec::new() };
        Ok((progress, row.get::<bool>("has_notes")?, row.get::<Option<String>>("directions")?))
    };
    let (first_chunk, first_turn) = (i64::from(turn / CHUNK), i64::from(turn));
    let mut chunks = sql.query(statement, &[&session, &first_chunk, &first_turn], read).await?;
    let letters: String = chunks.iter().filter_map(|(_, _, letters)| letters.as_deref()).collect();
    let Some((mut progress, has_notes, _)) = chunks.pop() else { return Ok(None) };
    let later = letters.as_bytes().get((turn % CHUNK) as usize..).unwrap_or_default();
    progress.directions = moves::from_letters(later)?;
    if has_notes {
        progress.notes = notes::since(sql, session, turn).await?;
    }
    Ok(Some(progress))
}

pub async fn revision(sql: &impl Sql, session: RowId) -> Result<Option<i64>> {
    let statement = "SELECT revision FROM sessions WHERE id = $1";
    sql.query_one(statement, &[&session], |row| row.get("revision")).await
}

/// Writes the moves and the metadata, if the row is at the base revision. It needs a transaction.
pub async fn append(sql: &impl Sql, change: &Change) -> Result<bool> {
    let Metadata { revision, changed_at, resigned, timed_out, assisted, fingerprint } =
        &change.meta;
    let (session, base_revision) = (&change.session, &change.base_revision);
    let statement = "
        UPDATE sessions
        SET revision = $3, changed_at = $4, resigned = $5, timed_out = $6, assisted = $7,
            fingerprint = $8
        WHERE id = $1 AND revision = $2";
    let swapped = sql
        .execute(
            statement,
            &[
                session,
                base_revision,
                revision,
                changed_at,
                resigned,
                timed_out,
                assisted,
                fingerprint,
            ],
        )
        .await?;
    if swapped == 0 {
        return Ok(false);
    }
    for (chunk, letters) in moves::chunks(change) {
        let statement = "
            INSERT INTO moves (session, chunk, directions) VALUES ($1, $2, $3)
            ON CONFLICT (session, chunk) DO UPDATE SET directions = moves.directions || excluded.directions";
        sql.execute(statement, &[&change.session, &chunk, &letters]).await?;
    }
    Ok(true)
}

/// Belongs in the transaction that stores the change.
pub async fn store_outcome(sql: &impl Sql, change: &Change) -> Result<()> {
    match change.outcome.as_deref() {
        Some(Outcome::Ranked { player, result }) => ladder::finish_game(sql, *player, result).await,
        Some(Outcome::Contest { player, result }) => {
            contest_games::finish(sql, *player, result).await
        }
        None => Ok(()),
    }
}

pub async fn delete(sql: &impl Sql, watch_id: Uuid) -> Result<Option<RowId>> {
    let statement = "DELETE FROM sessions WHERE watch_id = $1 RETURNING id";
    sql.query_one(statement, &[&watch_id], |row| row.get("id")).await
}

fn due_statement() -> String {
    format!("SELECT id FROM sessions WHERE sweep_mark < $1 ORDER BY sweep_mark LIMIT {SWEEP_SIZE}")
}

/// The sessions that the next [`sweep`] may remove.
pub async fn due(sql: &impl Sql, cutoff: Millis) -> Result<Vec<RowId>> {
    sql.query(&due_statement(), &[&cutoff], |row| row.get("id")).await
}

/// Of the sessions whose mark is due, removes the expired and moves the mark of the others.
pub async fn sweep<S: Sql>(sql: &S, cutoff: Millis) -> Result<bool> {
    let is_due = format!("id IN ({} {})", due_statement(), S::SKIP_LOCKED);
    let remove = format!("DELETE FROM sessions WHERE changed_at < $1 AND {is_due}");
    let defer =
        format!("UPDATE sessions SET sweep_mark = changed_at WHERE changed_at >= $1 AND {is_due}");
    Ok(sql.execute(&remove, &[&cutoff]).await? + sql.execute(&defer, &[&cutoff]).await?
        >= SWEEP_SIZE)
}

pub async fn count(sql: &impl Sql) -> Result<u64> {
    sql.count("SELECT CAST(SUM(sessions) AS BIGINT) AS total FROM session_counts", &[]).await
}
