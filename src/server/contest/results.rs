//! The marks, as CSV for the host.

use std::collections::HashMap;

use super::entrants::ranked;
use super::grading::two_decimals;
use super::standings::efficiency;
use super::{Contests, Grading, games};
use crate::server::access::Host;
use crate::server::spreadsheet::Sheet;
use crate::server::store::{ContestGame, GameFilter, Page, Player, RowId};
use crate::wire::{ContestName, Problem};

const ALL: Page = Page { limit: u32::MAX, offset: 0 };
/// Games are read this many at a time, so that no one call holds the database for long.
const BATCH: Page = Page { limit: 1000, offset: 0 };

impl Contests {
    /// Writes a row for each player who has played, by rank, and then one for each other player who
    /// may enter.
    pub async fn results(
        &self,
        _: Host,
        name: &ContestName,
        grading: Grading,
    ) -> Result<Vec<u8>, Problem> {
        let contest = self.named(name).await?;
        let mut entrants = self.entrants(&contest).await?;
        entrants.retain(|it| it.best().is_some() || contest.is_for(&it.player));
        let headings =
            "rank,name,full_name,email,group,played,wins,efficiency,student_id,grade,late";
        let mut sheet = Sheet::new(headings.split(','));
        for (entrant, rank) in ranked(&entrants) {
            let (best, grade) = (entrant.best(), grading.grade(&contest, entrant));
            let rank = rank.map(|rank| rank.to_string()).unwrap_or_default();
            sheet.add([rank].into_iter().chain(person(&entrant.player)).chain([
                best.map_or(0, |it| it.played).to_string(),
                best.map_or(0, |it| it.wins).to_string(),
                two_decimals(best.map_or(0.0, |it| efficiency(&contest, it).percent())),
                entrant.player.details.student_id.clone().unwrap_or_default(),
                two_decimals(grade.value),
                grade.is_late.to_string(),
            ]));
        }
        Ok(sheet.into_csv())
    }

    /// A row for each game. `origin` is the server's address, for the links.
    pub async fn game_results(
        &self,
        _: Host,
        name: &ContestName,
        origin: &str,
    ) -> Result<Vec<u8>, Problem> {
        let contest = self.named(name).await?;
        let maze_names = self.maze_names(&contest).await?;
        let games = self.all_games(contest.id).await?;
        // The players are read last. One who was removed meanwhile then loses all their rows, and
        // one who was renamed has the same name in each.
        let attempts = self.store.standings(contest.id, ALL).await?.attempts;
        let players: HashMap<_, _> = attempts.iter().map(|it| (it.player.id, &it.player)).collect();
        let headings = "name,full_name,email,group,attempt,number,maze,status,reason,moves,optimum,efficiency,replay";
        let mut sheet = Sheet::new(headings.split(','));
        for game in &games {
            let Some(player) = players.get(&game.player) else { continue };
            let shown = games::shown(game, Some(&maze_names));
            sheet.add(person(player).into_iter().chain([
                shown.attempt.to_string(),
                shown.number.to_string(),
                shown.maze.unwrap_or_default(),
                shown.status.to_string(),
                shown.reason.unwrap_or_default(),
                shown.moves.to_string(),
                game.optimum.to_string(),
                shown.efficiency.map(two_decimals).unwrap_or_default(),
                format!("{origin}/watch/{}", shown.watch_id),
            ]));
        }
        Ok(sheet.into_csv())
    }

    async fn all_games(&self, contest: RowId) -> Result<Vec<ContestGame>, Problem> {
        let (mut games, mut filter) = (Vec::new(), GameFilter::default());
        loop {
            let batch = self.store.contest_games(contest, filter, BATCH).await?;
            let Some(last) = batch.last() else { return Ok(games) };
            filter.after = Some((last.player, last.round));
            games.extend(self.current_games(batch).await?);
        }
    }
}

fn person(player: &Player) -> [String; 4] {
    let details = player.details.clone();
    let (name, group) = (Some(player.name.clone()), details.group());
    [name, details.full_name, details.email, group].map(Option::unwrap_or_default)
}
