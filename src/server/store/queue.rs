//! The store's calls about the queue and the judges.

use uuid::Uuid;

use super::queries::{judged_games, judges, queue};
use super::{
    Backlog, JudgedGame, LiveJudge, Result, RowId, Store, Work, WorkStep, read, run, transact,
};
use crate::util::clock::Millis;
use crate::wire::ListedLanguage;
use crate::wire::judge::{Lane, Language};

/// About how many rows one transaction stores for judged games, so that no move waits long.
const ROWS_AT_ONCE: usize = 400;

impl Store {
    /// Notes that the judge is alive, and registers it if it is new.
    pub async fn greet_judge(&self, judge: Uuid, offers: Vec<Language>, now: Millis) -> Result<()> {
        transact!(self, |sql| judges::greet(sql, judge, &offers, now))
    }

    /// Removes the judge, and gives its work back to the queue.
    pub async fn forget_judge(&self, judge: Uuid) -> Result<()> {
        transact!(self, |sql| judges::forget(sql, judge))
    }

    pub async fn forget_judges_unseen_since(&self, time: Millis) -> Result<()> {
        run!(self, |sql| judges::forget_unseen_since(sql, time))
    }

    pub async fn judges_seen_since(&self, time: Millis) -> Result<Vec<LiveJudge>> {
        run!(self, |sql| judges::seen_since(sql, time))
    }

    /// Every language that a judge has ever offered.
    pub async fn languages(&self) -> Result<Vec<ListedLanguage>> {
        run!(self, |sql| judges::languages(sql))
    }

    pub async fn has_ready_work(&self, lane: Lane, languages: Vec<String>) -> Result<bool> {
        run!(self, |sql| queue::has_ready(sql, lane, &languages))
    }

    pub async fn lease_work(
        &self,
        judge: LiveJudge,
        lane: Lane,
        until: Millis,
    ) -> Result<Option<Work>> {
        run!(self, |sql| queue::lease(sql, judge.id, lane, &judge.languages, until))
    }

    /// Returns whether the lease still holds.
    pub async fn renew_lease(&self, lease: Uuid, until: Millis) -> Result<bool> {
        run!(self, |sql| queue::renew(sql, lease, until))
    }

    pub async fn leased_work(&self, lease: Uuid) -> Result<Option<Work>> {
        run!(self, |sql| queue::leased(sql, lease))
    }

    pub async fn expired_work(&self, now: Millis) -> Result<Vec<Work>> {
        run!(self, |sql| queue::expired(sql, now))
    }

    pub async fn backlog(&self) -> Result<Vec<Backlog>> {
        read!(self, |sql| queue::backlog(sql))
    }

    /// Stores a submission's games without counting them. Returns whether the lease still held.
    pub async fn stage_games(
        &self,
        work: Work,
        submission: RowId,
        mut games: Vec<JudgedGame>,
    ) -> Result<bool> {
        while !games.is_empty() {
            let mut rows = 0;
            let fitting = games.iter().take_while(|game| {
                rows += judged_games::rows(game);
                rows <= ROWS_AT_ONCE
            });
            let count = fitting.count().max(1);
            let some: Vec<_> = games.drain(..count).collect();
            if !transact!(self, |sql| judged_games::stage(sql, &work, submission, &some))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Ends the lease with this step. Returns whether the lease still held.
    pub async fn take_step(&self, work: Work, step: WorkStep) -> Result<bool> {
        transact!(self, |sql| queue::take_step(sql, &work, &step))
    }
}
