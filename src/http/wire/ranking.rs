//! Players and their scores.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::Time;
use crate::scoring::Tally;
use crate::session::PlayerKey;
use crate::store::{self, RankedResult};

/// How a player stands.
#[derive(Serialize, ToSchema)]
struct Standing {
    name: String,
    /// All finished ranked games.
    games: i64,
    /// How many of them were won.
    wins: i64,
    /// 100 × Σ par ÷ Σ cost over the latest 500 games; null below 100 games.
    #[schema(required)]
    score: Option<f64>,
    /// Half the 95 % interval of the score; null below 100 games.
    #[schema(required)]
    margin: Option<f64>,
}

#[derive(Serialize, ToSchema)]
pub(in crate::http) struct NewPlayer {
    #[serde(flatten)]
    standing: Standing,
    /// The bearer token for ranked games. It is shown only this once.
    key: String,
}

#[derive(Serialize, ToSchema)]
pub(in crate::http) struct Player {
    #[serde(flatten)]
    standing: Standing,
    /// A page of finished games, newest first.
    latest_games: Vec<RankedGame>,
}

#[derive(Serialize, ToSchema)]
struct RankedGame {
    watch_id: Uuid,
    /// `won` or `lost`.
    status: &'static str,
    /// Why the game ended, as in the state.
    reason: &'static str,
    moves: u32,
    /// The moves if won, else the whole fuel.
    cost: u32,
    /// What `scout` costs on the same maze.
    par: u32,
    #[schema(value_type = String, format = DateTime)]
    finished_at: Time,
}

#[derive(Serialize, ToSchema)]
pub(in crate::http) struct Leaderboard {
    /// Best score first; then those with no score yet, most games first.
    players: Vec<Standing>,
}

impl Standing {
    fn new(name: String, tally: Tally) -> Self {
        Self {
            name,
            games: tally.games,
            wins: tally.wins,
            score: tally.score(),
            margin: tally.margin(),
        }
    }
}

impl NewPlayer {
    pub fn new(name: String, key: PlayerKey) -> Self {
        Self { standing: Standing::new(name, Tally::default()), key: key.0 }
    }
}

impl Player {
    pub fn new(player: store::Player, results: Vec<RankedResult>) -> Self {
        let game = |RankedResult { watch_id, reason, moves, cost, par, finished_at }| RankedGame {
            watch_id,
            status: reason.status().name(),
            reason: reason.name(),
            moves,
            cost,
            par,
            finished_at: Time(finished_at),
        };
        Self {
            standing: Standing::new(player.name, player.tally),
            latest_games: results.into_iter().map(game).collect(),
        }
    }
}

impl Leaderboard {
    pub fn new(players: Vec<store::Player>) -> Self {
        Self {
            players: players.into_iter().map(|each| Standing::new(each.name, each.tally)).collect(),
        }
    }
}
