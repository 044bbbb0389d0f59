//! Replies about a player's place in a contest.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ContestState, Details, Granted, Problem, Time};
use crate::util::named::named_enum;

named_enum! {
    pub(crate) enum NextStep as "step" {
        StartGame = "start_game",
        ResumeGame = "resume_game",
        HandIn = "hand_in",
    }
}

/// How far a player has got in a contest, and what they can do next.
// The fields with a default are those that a server of release 1.1 does not send.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Entrant {
    pub name: String,
    /// Whether they are among the players that the contest is for.
    pub may_enter: bool,
    /// `upcoming`, `open` or `closed`, for this player. An extension keeps it open.
    #[serde(default)]
    #[schema(required, value_type = String)]
    pub state: ContestState,
    /// Their latest attempt, or 1 before they have played.
    pub attempt: u32,
    /// The games begun in that attempt.
    pub played: u32,
    /// Whether the latest of those games is being played.
    pub live: bool,
    /// How many attempts they have in all, with those granted.
    pub attempts: u32,
    /// How many of those they have not begun. A waiting submission counts as begun.
    #[serde(default)]
    #[schema(required)]
    pub attempts_left: u32,
    /// The close for this player; null if never.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub closes_at: Option<Time>,
    /// What they can do now: `start_game`, `resume_game` or `hand_in`. Null if they can do nothing.
    #[schema(required, value_type = Option<String>)]
    pub next: Option<NextStep>,
    /// Why `next` is null, and otherwise null.
    #[schema(required)]
    pub refusal: Option<Refusal>,
}

/// The problem that the player would get if they asked for a game.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Refusal {
    pub code: String,
    #[schema(required)]
    pub kind: Option<String>,
    pub cause: String,
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        let kind = problem.kind.map(|kind| kind.to_string());
        Self { code: problem.code.into(), kind, cause: problem.cause.into() }
    }
}

/// A contest's player, as the host sees them.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ListedEntrant {
    #[serde(flatten)]
    pub entrant: Entrant,
    #[serde(flatten)]
    pub details: Details,
    pub disabled: bool,
    /// Whether they can play now, or will be able to once the contest opens.
    pub can_play: bool,
    /// Whether they have a submission that is waiting or has failed.
    pub pending: bool,
    /// Their rank in the standings; null before they have begun.
    #[schema(required)]
    pub rank: Option<u64>,
    /// Null if they have none.
    #[schema(required)]
    pub grant: Option<Granted>,
    /// One for each attempt that they have begun, earliest first.
    pub results: Vec<AttemptResult>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct AttemptResult {
    pub attempt: u32,
    /// The games begun.
    pub played: u32,
    pub wins: u32,
    /// As in the standings.
    pub efficiency: f64,
    /// Whether its last move was made, or its program handed in, after the contest's own close.
    pub late: bool,
    /// Whether this is the attempt in the standings.
    pub counts: bool,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct EntrantList {
    /// By rank. Those who have not begun come last.
    pub entrants: Vec<ListedEntrant>,
    /// On all pages.
    pub total: u64,
}
