//! The games so far, and what they add up to.

use rmcp::model::CallToolResult;
use serde::Serialize;
use serde_json::json;

use super::observation::count;
use super::reply::success;
use crate::game::Status;

#[derive(Default, Serialize)]
pub(crate) struct Scorecard {
    pub played: u64,
    pub wins: u64,
    pub efficiency: f64,
    pub margin: Option<f64>,
    /// The latest [`Self::MAX_LINES`], oldest first.
    pub games: Vec<GameLine>,
}

#[derive(Clone, Serialize)]
pub(crate) struct GameLine {
    pub number: u32,
    pub status: Status,
    pub reason: Option<String>,
    pub moves: u32,
}

impl Scorecard {
    pub const MAX_LINES: usize = 100;

    pub(super) fn to_result(&self) -> CallToolResult {
        let margin = self.margin.map(|margin| format!(" ± {margin:.1}")).unwrap_or_default();
        let mut text = format!(
            "Played {}, won {}. Efficiency: {:.1}{margin} of 100. A win is worth the fewest moves \
             possible ÷ the moves made, and any other game 0.",
            count(self.played, "game"),
            self.wins,
            self.efficiency,
        );
        for GameLine { number, status, reason, moves } in &self.games {
            let reason = reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
            text += &format!("\nGame {number}: {status}{reason}, {}.", count(moves, "move"));
        }
        success(text, json!(self))
    }
}
