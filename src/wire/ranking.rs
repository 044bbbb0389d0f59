//! Players and their scores.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::Time;
use crate::scoring::Tally;

/// How a player stands.
#[derive(Serialize, ToSchema)]
pub(crate) struct Standing {
    pub name: String,
    /// All finished ranked games.
    pub games: i64,
    /// How many of them were won.
    pub wins: i64,
    /// 100 × Σ par ÷ Σ cost over the latest 500 games; null below 100 games.
    #[schema(required)]
    pub score: Option<f64>,
    /// Half the 95 % interval of the score; null below 100 games.
    #[schema(required)]
    pub margin: Option<f64>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct NewPlayer {
    #[serde(flatten)]
    pub standing: Standing,
    /// The bearer token for ranked games. It is shown only this once.
    pub key: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Player {
    #[serde(flatten)]
    pub standing: Standing,
    /// The place on the leaderboard, which equal scores share; null without a score.
    #[schema(required)]
    pub rank: Option<u64>,
    /// The ranked game that they are playing, if any.
    #[schema(required)]
    pub live_watch_id: Option<Uuid>,
    /// A page of finished games, newest first.
    pub latest_games: Vec<RankedGame>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct RankedGame {
    pub watch_id: Uuid,
    /// `won` or `lost`.
    pub status: &'static str,
    /// Why the game ended, as in the state.
    pub reason: &'static str,
    pub moves: u32,
    /// The moves if won, else the whole fuel.
    pub cost: u32,
    /// What `scout` costs on the same maze.
    pub par: u32,
    #[schema(value_type = String, format = DateTime)]
    pub finished_at: Time,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Leaderboard {
    /// Best score first; then those with no score yet, most games first.
    pub players: Vec<Standing>,
    /// The rank of each of `players`, in the same order. Equal scores share a rank, and a player
    /// without a score has null.
    pub ranks: Vec<Option<u64>>,
    /// The players on all pages.
    pub total: u64,
}

impl Standing {
    pub fn new(name: String, tally: Tally) -> Self {
        Self {
            name,
            games: tally.games,
            wins: tally.wins,
            score: tally.score(),
            margin: tally.margin(),
        }
    }
}
