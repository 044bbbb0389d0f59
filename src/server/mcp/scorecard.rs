//! The games so far, and what they add up to.

use rmcp::model::CallToolResult;
use serde::Serialize;
use serde_json::json;

use super::reply::success;
use crate::game::Status;
use crate::narration::count;
use crate::scoring::text_with_margin;
use crate::server::store::Page;
use crate::wire::{Code, Contest, ContestGame, ContestGames, Problem, Standings};

/// In a contest, the figures are the player's row of the standings.
#[derive(Default, Serialize)]
pub(crate) struct Scorecard {
    pub contest: Option<ContestLine>,
    pub played: u64,
    pub wins: u64,
    pub efficiency: f64,
    pub margin: Option<f64>,
    /// The latest [`Self::MAX_LINES`], oldest first.
    pub games: Vec<GameLine>,
}

#[derive(Serialize)]
pub(crate) struct ContestLine {
    name: String,
    /// In one attempt.
    games: u32,
    attempts: u32,
}

#[derive(Clone, Serialize)]
pub(crate) struct GameLine {
    pub attempt: Option<u32>,
    pub number: u32,
    pub status: Status,
    pub reason: Option<String>,
    pub moves: u32,
}

impl Scorecard {
    pub const MAX_LINES: usize = 100;

    /// The name of the player who asked for the contest, and the page that holds their latest
    /// games.
    pub fn games_to_list(contest: &Contest) -> Result<(String, Page), Problem> {
        let no_player = || Code::Unauthorized.because("a contest's scorecard needs a player's key");
        let entrant = contest.entrant.as_ref().ok_or_else(no_player)?;
        let earlier = entrant.attempt.saturating_sub(1).saturating_mul(contest.games);
        let limit = Self::MAX_LINES as u32;
        let offset = earlier.saturating_add(entrant.played).saturating_sub(limit);
        Ok((entrant.name.clone(), Page { limit, offset }))
    }

    /// `standings` and `games` are the one player's.
    pub fn of_contest(contest: Contest, standings: Standings, games: ContestGames) -> Self {
        let attempts = contest.entrant.map_or(contest.attempts, |entrant| entrant.attempts);
        let line = |ContestGame { attempt, number, status, reason, moves, .. }| GameLine {
            attempt: Some(attempt),
            number,
            status,
            reason,
            moves,
        };
        let mut card = Self {
            contest: Some(ContestLine { name: contest.name, games: contest.games, attempts }),
            games: games.games.into_iter().map(line).collect(),
            ..Self::default()
        };
        if let Some(row) = standings.standings.first() {
            (card.played, card.wins) = (row.played.into(), row.wins.into());
            (card.efficiency, card.margin) = (row.efficiency, row.margin);
        }
        card
    }

    pub(super) fn to_result(&self) -> CallToolResult {
        let totals = format!(
            "Played {}, won {}. Efficiency: {} of 100. A win is worth the fewest moves \
             possible ÷ the moves made, and any other game 0.",
            count(self.played, "game"),
            self.wins,
            text_with_margin(self.efficiency, self.margin),
        );
        let contest = self.contest.iter().map(|ContestLine { name, games, attempts }| {
            let (games, attempts) = (count(games, "game"), count(attempts, "attempt"));
            format!("The contest {name} has {games}, and you have {attempts}. Your best counts.")
        });
        let lines: Vec<_> =
            contest.chain([totals]).chain(self.games.iter().map(GameLine::to_text)).collect();
        success(lines.join("\n"), json!(self))
    }
}

impl GameLine {
    fn to_text(&self) -> String {
        let Self { attempt, number, status, reason, moves } = self;
        let attempt = attempt.map(|attempt| format!(" of attempt {attempt}")).unwrap_or_default();
        let reason = reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
        format!("Game {number}{attempt}: {status}{reason}, {}.", count(moves, "move"))
    }
}
