//! The store's calls about contests.

use uuid::Uuid;

use super::queries::{contest_games, contests, entrants, standings};
use super::sqlite::at_once;
use super::{
    Attempt, BestAttempt, Contest, ContestEdit, ContestGame, Entrant, GameFilter, Grant, Page,
    Result, RowId, Store, call, run,
};
use crate::util::clock::Millis;
use crate::wire::Layout;

impl Store {
    /// Returns whether the name was free.
    pub async fn add_contest(&self, contest: Contest, layouts: Vec<Layout>) -> Result<bool> {
        call!(
            self,
            |db| db.call(move |db| {
                db.with_folded(&[], |sql| at_once(contests::add(sql, &contest, &layouts)))
            }),
            db.transact(async |sql| contests::add(sql, &contest, &layouts).await)
        )
    }

    /// Stores the edit with the new deadlines of live games, unless the contest has changed since.
    pub async fn edit_contest(&self, edit: ContestEdit) -> Result<bool> {
        call!(
            self,
            |db| db.call(move |db| {
                let live = at_once(contests::lock_live_sessions(db.connection(), edit.contest.id))?;
                db.with_folded(&live, |sql| at_once(contests::edit(sql, &edit)))
            }),
            db.transact(async |sql| contests::edit(sql, &edit).await)
        )
    }

    /// Makes every cache load the player's live games again before it takes another move in them.
    pub async fn reload_live_games(&self, player: RowId) -> Result<()> {
        call!(
            self,
            |db| db.call(move |db| {
                let live = at_once(contest_games::lock_live_sessions_of(db.connection(), player))?;
                db.with_folded(&live, |sql| at_once(contest_games::raise_revisions(sql, &live)))
            }),
            db.transact(async |sql| {
                let live = contest_games::lock_live_sessions_of(sql, player).await?;
                contest_games::raise_revisions(sql, &live).await
            })
        )
    }

    /// Removes a closed contest in small steps, so that no move waits long.
    pub async fn remove_contest(&self, contest: RowId) -> Result<()> {
        loop {
            let is_gone = call!(
                self,
                |db| db.call(move |db| {
                    db.remove_many(|sql| at_once(contests::remove_some(sql, contest)))
                }),
                db.transact(async |sql| contests::remove_some(sql, contest).await)
            );
            if is_gone? {
                return Ok(());
            }
        }
    }

    pub async fn contest_named(&self, name: String) -> Result<Option<Contest>> {
        run!(self, |sql| contests::named(sql, &name))
    }

    /// One page of them, newest first, and how many there are.
    pub async fn contests(&self, page: Page) -> Result<(Vec<Contest>, u64)> {
        run!(self, |sql| contests::list(sql, page))
    }

    pub async fn layout(&self, contest: RowId, number: u32) -> Result<Option<Layout>> {
        run!(self, |sql| contests::layout(sql, contest, number))
    }

    pub async fn layout_names(&self, contest: RowId) -> Result<Vec<String>> {
        run!(self, |sql| contests::layout_names(sql, contest))
    }

    pub async fn grant(&self, contest: RowId, player: RowId) -> Result<Grant> {
        run!(self, |sql| contests::grant(sql, contest, player))
    }

    pub async fn latest_game(&self, contest: RowId, player: RowId) -> Result<Option<ContestGame>> {
        run!(self, |sql| contest_games::latest(sql, contest, player))
    }

    pub async fn contest_games(
        &self,
        contest: RowId,
        filter: GameFilter,
        page: Page,
    ) -> Result<Vec<ContestGame>> {
        run!(self, |sql| contest_games::list(sql, contest, filter, page))
    }

    pub async fn count_contest_games(&self, contest: RowId, filter: GameFilter) -> Result<u64> {
        run!(self, |sql| contest_games::count(sql, contest, filter))
    }

    /// The watch ids of the games that have no result yet, though their time is up.
    pub async fn overdue_games(&self, contest: RowId, now: Millis) -> Result<Vec<Uuid>> {
        run!(self, |sql| contest_games::overdue(sql, contest, now))
    }

    /// Best first.
    pub async fn best_attempts(&self, contest: RowId, page: Page) -> Result<Vec<BestAttempt>> {
        run!(self, |sql| standings::page(sql, contest, page))
    }

    pub async fn best_attempt(&self, contest: RowId, player: RowId) -> Result<Option<BestAttempt>> {
        run!(self, |sql| standings::of_player(sql, contest, player))
    }

    /// One more than the number of players who did better.
    pub async fn rank(&self, contest: RowId, attempt: &Attempt) -> Result<u64> {
        let (wins, worth_billionths) = (attempt.wins.into(), attempt.worth_billionths);
        Ok(1 + run!(self, |sql| standings::count_above(sql, contest, wins, worth_billionths))?)
    }

    /// The players whom the host knows, and any others who have an attempt or a grant.
    pub async fn possible_entrants(&self, contest: RowId) -> Result<Vec<Entrant>> {
        run!(self, |sql| entrants::possible(sql, contest))
    }

    pub async fn count_standings(&self, contest: RowId) -> Result<u64> {
        run!(self, |sql| standings::count(sql, contest))
    }
}
