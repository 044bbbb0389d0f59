//! Group commit: all waiting changes go to PostgreSQL as one statement. The results of the games
//! that they end follow in the same transaction.

use std::collections::HashSet;
use std::sync::Arc;

use tokio::sync::{Semaphore, mpsc, oneshot};

use super::pool::{Pool, PooledConnection};
use crate::server::store::queries::{moves, sessions};
use crate::server::store::{Change, Result, RowId};

pub(super) type Job = (Change, oneshot::Sender<Result<bool>>);

pub(super) const BATCHES_IN_FLIGHT: usize = 2;
const MAX_BATCH: usize = 512;

/// A compare-and-swap for each change. Rows are locked in order, so that replicas cannot deadlock.
/// `= ANY` keeps the plan on the primary key, however small the table was when it was made.
const APPEND_ALL: &str = "
    WITH locked AS MATERIALIZED (
        SELECT id FROM sessions WHERE id = ANY($1) ORDER BY id FOR NO KEY UPDATE
    ), swapped AS (
        UPDATE sessions SET revision = change.revision, changed_at = change.changed_at,
            resigned = change.resigned, timed_out = change.timed_out, assisted = change.assisted,
            fingerprint = change.fingerprint
        FROM unnest(
            $1::BIGINT[], $2::BIGINT[], $3::BIGINT[], $4::BIGINT[], $5::BIGINT[],
            $6::BOOLEAN[], $7::BOOLEAN[], $8::BOOLEAN[], $9::BIGINT[]
        ) AS change (
            id, base_revision, base_fingerprint, revision, changed_at,
            resigned, timed_out, assisted, fingerprint
        )
        WHERE sessions.id = ANY(ARRAY(SELECT id FROM locked)) AND sessions.id = change.id
            AND sessions.revision = change.base_revision
            AND sessions.fingerprint = change.base_fingerprint
        RETURNING sessions.id
    ), appended AS (
        INSERT INTO moves (session, chunk, directions)
        SELECT * FROM unnest($10::BIGINT[], $11::BIGINT[], $12::TEXT[]) AS part (session, chunk, directions)
        WHERE session IN (SELECT id FROM swapped)
        ON CONFLICT (session, chunk) DO UPDATE SET directions = moves.directions || excluded.directions
    ), noted AS (
        INSERT INTO notes (session, turn, text)
        SELECT * FROM unnest($1::BIGINT[], $13::BIGINT[], $14::BYTEA[]) AS note (session, turn, text)
        WHERE text IS NOT NULL AND session IN (SELECT id FROM swapped)
    )
    SELECT id FROM swapped";

pub(super) async fn write(pool: Pool, mut queue: mpsc::Receiver<Job>) {
    let in_flight = Arc::new(Semaphore::new(BATCHES_IN_FLIGHT));
    while let Ok(permit) = in_flight.clone().acquire_owned().await {
        let mut jobs = Vec::new();
        if queue.recv_many(&mut jobs, MAX_BATCH).await == 0 {
            return;
        }
        let pool = pool.clone();
        tokio::spawn(async move {
            commit(&pool, jobs).await;
            drop(permit);
        });
    }
}

async fn commit(pool: &Pool, mut jobs: Vec<Job>) {
    // A request that has given up was told to retry; it need not be stored late.
    jobs.retain(|(_, reply)| !reply.is_closed());
    let mut touched = HashSet::new();
    let (jobs, rivals): (Vec<_>, Vec<_>) =
        jobs.into_iter().partition(|(change, _)| touched.insert(change.session));
    let (changes, replies): (Vec<_>, Vec<_>) = jobs.into_iter().unzip();
    let store = async |pooled: &PooledConnection| {
        let swapped = append_all(pooled, &changes).await?;
        for change in changes.iter().filter(|change| swapped.contains(&change.session)) {
            sessions::store_outcome(pooled, change).await?;
        }
        Ok(swapped)
    };
    let swapped = match changes.iter().any(|change| change.outcome.is_some()) {
        true => pool.transact(store).await,
        false => pool.run(store).await,
    };
    for (change, reply) in changes.iter().zip(replies) {
        let is_swapped = swapped.as_ref().map(|ids| ids.contains(&change.session));
        drop(reply.send(is_swapped.map_err(Clone::clone)));
    }
    for (_, reply) in rivals {
        drop(reply.send(Ok(false)));
    }
}

async fn append_all(pooled: &PooledConnection, changes: &[Change]) -> Result<HashSet<RowId>> {
    fn column<'a, T>(changes: &'a [Change], field: fn(&'a Change) -> T) -> Vec<T> {
        changes.iter().map(field).collect()
    }
    let (mut sessions, mut chunks, mut letters) = (Vec::new(), Vec::new(), Vec::new());
    for change in changes {
        for (chunk, part) in moves::chunks(change) {
            sessions.push(change.session);
            chunks.push(chunk);
            letters.push(part);
        }
    }
    let rows = pooled
        .rows(
            APPEND_ALL,
            &[
                &column(changes, |change| change.session),
                &column(changes, |change| change.base_revision),
                &column(changes, |change| change.base_fingerprint),
                &column(changes, |change| change.meta.revision),
                &column(changes, |change| change.meta.changed_at),
                &column(changes, |change| change.meta.resigned),
                &column(changes, |change| change.meta.timed_out),
                &column(changes, |change| change.meta.assisted),
                &column(changes, |change| change.meta.fingerprint),
                &sessions,
                &chunks,
                &letters,
                &column(changes, |change| i64::from(change.base_turn)),
                &column(changes, |change| change.note.as_deref().map(str::as_bytes)),
            ],
        )
        .await?;
    rows.iter().map(|row| Ok(row.try_get("id")?)).collect()
}
