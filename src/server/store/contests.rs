//! The store's calls about contests.

use uuid::Uuid;

use super::queries::{contest_games, contests, entrants, standings};
use super::sqlite::at_once;
use super::{
    BestAttempt, Contest, ContestEdit, ContestGame, Entrant, GameFilter, Grant, Page, Result,
    RowId, StandingsPage, Store, call, read, run, transact,
};
use crate::util::clock::Millis;
use crate::wire::Layout;

impl Store {
    /// Returns whether the name was free.
    pub async fn add_contest(&self, contest: Contest, layouts: Vec<Layout>) -> Result<bool> {
        transact!(self, |sql| contests::add(sql, &contest, &layouts))
    }

    /// Stores the edit with the new deadlines of live games, unless the contest has changed since
    /// it was read. Returns whether it stored them.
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
        while !transact!(self, |sql| contests::remove_some(sql, contest))? {}
        Ok(())
    }

    pub async fn contest_named(&self, name: String) -> Result<Option<Contest>> {
        run!(self, |sql| contests::named(sql, &name))
    }

    pub async fn contest_with_id(&self, id: RowId) -> Result<Option<Contest>> {
        run!(self, |sql| contests::with_id(sql, id))
    }

    /// One page of the contests, newest first, and how many there are.
    pub async fn contests(&self, page: Page) -> Result<(Vec<Contest>, u64)> {
        read!(self, |sql| contests::list(sql, page))
    }

    pub async fn layout(&self, contest: RowId, number: u32) -> Result<Option<Layout>> {
        run!(self, |sql| contests::layout(sql, contest, number))
    }

    pub async fn layout_names(&self, contest: RowId) -> Result<Vec<String>> {
        read!(self, |sql| contests::layout_names(sql, contest))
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
        read!(self, |sql| contest_games::list(sql, contest, filter, page))
    }

    pub async fn count_contest_games(&self, contest: RowId, filter: GameFilter) -> Result<u64> {
        read!(self, |sql| contest_games::count(sql, contest, filter))
    }

    /// The watch ids of the games that have no result yet, though their time is up.
    pub async fn overdue_games(&self, contest: RowId, now: Millis) -> Result<Vec<Uuid>> {
        read!(self, |sql| contest_games::overdue(sql, contest, now))
    }

    pub async fn standings(&self, contest: RowId, page: Page) -> Result<StandingsPage> {
        read!(self, |sql| standings::page(sql, contest, page))
    }

    /// The player's best attempt, with its rank.
    pub async fn standing(
        &self,
        contest: RowId,
        player: RowId,
    ) -> Result<Option<(BestAttempt, u64)>> {
        read!(self, |sql| standings::of_player(sql, contest, player))
    }

    /// The players whom the host knows, and any others who have an attempt or a grant.
    pub async fn possible_entrants(&self, contest: RowId) -> Result<Vec<Entrant>> {
        read!(self, |sql| entrants::possible(sql, contest))
    }
}
