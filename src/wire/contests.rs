//! Replies about contests.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Entrant, Entry, Time};
use crate::game::{Mode, Status, Walls};
use crate::util::named::named_enum;

named_enum! {
    #[derive(Default)]
    pub(crate) enum ContestState as "state" {
        Upcoming = "upcoming",
        #[default]
        Open = "open",
        Closed = "closed",
    }
}

/// A fixed list of games that each entrant plays once for each attempt.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Contest {
    pub name: String,
    pub title: String,
    /// `upcoming`, `open` or `closed`. A player with a grant may play on after the close.
    #[schema(value_type = String)]
    pub state: ContestState,
    /// The games in one attempt.
    pub games: u32,
    pub attempts: u32,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    pub opens_at: Time,
    /// Null if never.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub closes_at: Option<Time>,
    /// `play` if its players play the games, or `code` if they hand in programs.
    #[serde(default)]
    #[schema(required, value_type = String)]
    pub entry: Entry,
    /// How long one game may take, such as `1h`. It does not apply to a code contest.
    pub game_time: String,
    /// In a code contest, the time that a bot has for each game, such as `10s`. Otherwise null.
    #[schema(required)]
    pub bot_time: Option<String>,
    /// The languages that a code contest takes; null if it takes all.
    #[schema(required)]
    pub languages: Option<Vec<String>>,
    #[schema(value_type = String)]
    pub mode: Mode,
    /// Null if each maze has its own.
    #[schema(required)]
    pub fuel: Option<u32>,
    pub scan_radius: u32,
    /// Null if each maze has its own alarm.
    #[schema(required)]
    pub alarm_slack: Option<u32>,
    #[schema(value_type = String)]
    pub walls: Walls,
    /// Whether each player gets new mazes in each attempt.
    pub own_mazes: bool,
    /// Whether a player sees only their own results.
    pub private: bool,
    /// Whether the mazes are public.
    pub revealed: bool,
    /// Whether anyone may list and watch its games.
    #[serde(default)]
    #[schema(required)]
    pub public_games: bool,
    /// Whether a player may watch their own games.
    #[serde(default)]
    #[schema(required)]
    pub own_replays: bool,
    /// For the host: the groups that may enter. Absent if all may.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub groups: Option<Vec<String>>,
    /// For the host, or once revealed: each maze's name or generator. A list of contests leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub mazes: Option<Vec<String>>,
    /// With a player's key. A list of contests leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub entrant: Option<Entrant>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ContestList {
    /// Newest first.
    pub contests: Vec<Contest>,
    /// On all pages.
    pub total: u64,
}

/// Which game of a contest a session is.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(crate) struct ContestRound {
    pub name: String,
    /// Counted from 1.
    pub attempt: u32,
    /// Counted from 1 in each attempt.
    pub number: u32,
    /// The games in one attempt.
    pub games: u32,
}

/// A player's best attempt.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ContestStanding {
    /// By wins, then efficiency. Ties share a rank.
    pub rank: u64,
    pub name: String,
    /// Which of their attempts this is, counted from 1.
    #[serde(default)]
    #[schema(required)]
    pub attempt: u32,
    /// The games begun.
    pub played: u32,
    pub wins: u32,
    /// 100 × the mean of optimum ÷ moves over all the contest's games, with 0 for each not won.
    pub efficiency: f64,
    /// Half the 95 % interval of the efficiency; null in a contest of one game.
    #[schema(required)]
    pub margin: Option<f64>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Standings {
    /// Best first.
    pub standings: Vec<ContestStanding>,
    /// On all pages.
    pub total: u64,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ContestGame {
    pub player: String,
    pub attempt: u32,
    pub number: u32,
    /// `playing`, `won` or `lost`.
    #[schema(value_type = String)]
    pub status: Status,
    /// Why the game ended, as in its record.
    #[schema(required)]
    pub reason: Option<String>,
    pub moves: u32,
    pub watch_id: Uuid,
    /// For the host, or once revealed: the maze's name or generator.
    #[schema(required)]
    pub maze: Option<String>,
    /// For the host, or once revealed: what the finished game is worth, from 0 to 100.
    #[schema(required)]
    pub efficiency: Option<f64>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ContestGames {
    /// By player, attempt and number.
    pub games: Vec<ContestGame>,
    /// On all pages.
    pub total: u64,
}
