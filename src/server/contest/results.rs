//! The marks, as CSV for the host.

use std::collections::{HashMap, HashSet};

use super::standings::ranked;
use super::{Contests, games};
use crate::server::access::Host;
use crate::server::spreadsheet::Sheet;
use crate::server::store::{GameFilter, Page, Player};
use crate::wire::{ContestName, Problem};

const ALL: Page = Page { limit: u32::MAX, offset: 0 };
/// Games are read this many at a time, so that no move waits long for the database.
const BATCH: Page = Page { limit: 1000, offset: 0 };

impl Contests {
    /// A row for each who played, by rank, then one for each other player that the contest is for.
    pub async fn results(&self, _: Host, name: &ContestName) -> Result<Vec<u8>, Problem> {
        let contest = self.named(name).await?;
        let attempts = self.store.best_attempts(contest.id, ALL).await?;
        let mut sheet =
            Sheet::new("rank,name,full_name,email,group,played,wins,efficiency".split(','));
        for (row, attempt) in ranked(&contest, &attempts, 1, 0).zip(&attempts) {
            let marks = [row.played.to_string(), row.wins.to_string(), mark(row.efficiency)];
            sheet.add(
                [row.rank.to_string()].into_iter().chain(person(&attempt.player)).chain(marks),
            );
        }
        let entrants: HashSet<_> = attempts.iter().map(|attempt| attempt.player.id).collect();
        for player in self.store.known_players().await? {
            if contest.is_for(&player) && !entrants.contains(&player.id) {
                let marks = ["0".into(), "0".into(), mark(0.0)];
                sheet.add([String::new()].into_iter().chain(person(&player)).chain(marks));
            }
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
        let attempts = self.store.best_attempts(contest.id, ALL).await?;
        let players: HashMap<_, _> = attempts.iter().map(|it| (it.player.id, &it.player)).collect();
        let headings = "name,full_name,email,group,attempt,number,maze,status,reason,moves,optimum,efficiency,replay";
        let mut sheet = Sheet::new(headings.split(','));
        let mut filter = GameFilter::default();
        loop {
            let batch = self.current_games(contest.id, filter, BATCH).await?;
            let Some(last) = batch.last() else { return Ok(sheet.into_csv()) };
            filter.after = Some((last.player, last.round));
            for game in &batch {
                // A player who has only just begun is left for the next export.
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
                    shown.efficiency.map(mark).unwrap_or_default(),
                    format!("{origin}/watch/{}", shown.watch_id),
                ]));
            }
        }
    }
}

fn person(player: &Player) -> [String; 4] {
    let details = player.details.clone();
    let (name, group) = (Some(player.name.clone()), details.group());
    [name, details.full_name, details.email, group].map(Option::unwrap_or_default)
}

/// With three decimals, a spreadsheet in some languages would take the point for that of thousands.
fn mark(efficiency: f64) -> String {
    format!("{efficiency:.2}")
}
