//! The store's calls about submissions and runs.

use uuid::Uuid;

use super::queries::{judged_games, runs, submissions};
use super::{
    CountedSource, HeldAttempts, NewRun, NewSubmission, Page, Remarks, Result, RowId, Run,
    RunSetup, Store, Submission, SubmissionFilter, SubmissionKey, read, run, transact,
};
use crate::util::clock::Millis;
use crate::wire::Program;

impl Store {
    /// Stores and queues the submission, unless the contest or the player's held attempts have
    /// changed since they were read.
    pub async fn add_submission(&self, new: NewSubmission) -> Result<Option<RowId>> {
        transact!(self, |sql| submissions::add(sql, &new))
    }

    pub async fn held_attempts(&self, contest: RowId, player: RowId) -> Result<HeldAttempts> {
        run!(self, |sql| submissions::held_attempts(sql, contest, player))
    }

    pub async fn submission(&self, contest: RowId, id: RowId) -> Result<Option<Submission>> {
        read!(self, |sql| submissions::with_id(sql, contest, id))
    }

    /// One page of them, newest first, and how many there are.
    pub async fn submissions(
        &self,
        contest: RowId,
        filter: SubmissionFilter,
        page: Page,
    ) -> Result<(Vec<Submission>, u64)> {
        read!(self, |sql| submissions::list(sql, contest, filter, page))
    }

    pub async fn submitted_program(&self, submission: RowId) -> Result<Option<Program>> {
        run!(self, |sql| submissions::program(sql, submission))
    }

    /// The attempt that the submission is, or that it will be once it is judged.
    pub async fn attempt_of(&self, submission: RowId) -> Result<Option<u32>> {
        run!(self, |sql| submissions::attempt(sql, submission))
    }

    /// The next batch of the programs that are in the standings, by player. It begins after the
    /// player whose id is `after`.
    pub async fn counted_sources(
        &self,
        contest: RowId,
        after: RowId,
    ) -> Result<Vec<CountedSource>> {
        read!(self, |sql| submissions::counted_sources(sql, contest, after))
    }

    pub async fn remarks(&self, watch_id: Uuid) -> Result<Remarks> {
        read!(self, |sql| judged_games::remarks(sql, watch_id))
    }

    /// Returns whether it was there.
    pub async fn remove_submission(&self, key: SubmissionKey) -> Result<bool> {
        transact!(self, |sql| submissions::remove(sql, key))
    }

    pub async fn players_to_rejudge(&self, contest: RowId) -> Result<Vec<RowId>> {
        read!(self, |sql| submissions::players_to_rejudge(sql, contest))
    }

    /// Returns how many of the player's submissions it queued.
    pub async fn rejudge(
        &self,
        contest: RowId,
        player: RowId,
        attempts_allowed: u32,
        now: Millis,
    ) -> Result<u64> {
        transact!(self, |sql| submissions::rejudge(sql, contest, player, attempts_allowed, now))
    }

    /// Stores and queues the run. Returns whether one of its caller's slots was free.
    pub async fn add_run(&self, new: NewRun) -> Result<bool> {
        transact!(self, |sql| runs::add(sql, &new))
    }

    pub async fn run_created_since(&self, id: Uuid, time: Millis) -> Result<Option<Run>> {
        read!(self, |sql| runs::created_since(sql, id, time))
    }

    /// The run's program and its `bot_time`.
    pub async fn run_program(&self, id: RowId) -> Result<Option<(Program, Millis)>> {
        run!(self, |sql| runs::program(sql, id))
    }

    pub async fn run_games_after(&self, id: RowId, number: u32) -> Result<Vec<RunSetup>> {
        read!(self, |sql| runs::games_after(sql, id, number))
    }

    /// It works in small steps, so that no move waits long.
    pub async fn remove_runs_before(&self, time: Millis) -> Result<()> {
        while run!(self, |sql| runs::remove_some_before(sql, time))? {}
        Ok(())
    }
}
