//! Programs that are handed in or run, and what became of them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{SessionRequest, Time};
use crate::record::Record;
use crate::util::named::named_enum;

named_enum! {
    /// How a player takes part in a contest.
    #[derive(Default)]
    pub(crate) enum Entry as "kind of entry" {
        /// They play the games, by hand or with a bot on their own machine.
        #[default]
        Play = "play",
        /// They hand in a program, and a judge plays the games with it.
        Code = "code",
    }
}

named_enum! {
    /// How far a submission or a run has got.
    pub(crate) enum ProgramState as "state" {
        Queued = "queued",
        Judging = "judging",
        Judged = "judged",
        Rejected = "rejected",
        Failed = "failed",
    }
}

/// One source file that speaks the stdio protocol.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Program {
    /// A name from `GET /v1/languages`.
    pub language: String,
    /// The file's text, of up to 128 KiB.
    pub source: String,
}

/// A program that a player handed in to a code contest.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Submission {
    pub id: u64,
    pub player: String,
    pub language: String,
    /// A list of submissions leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub source: Option<String>,
    #[schema(value_type = String, format = DateTime)]
    pub submitted_at: Time,
    /// `queued`, `judging`, `judged`, `rejected` or `failed`. A rejudge makes it `queued` again.
    #[schema(value_type = String)]
    pub state: ProgramState,
    /// Why it was rejected or failed, or why a rejudge left its results as they were.
    #[schema(required)]
    pub message: Option<String>,
    /// The attempt that it counts as, once it has been judged.
    #[schema(required)]
    pub attempt: Option<u32>,
    /// The games that it won in that attempt.
    #[schema(required)]
    pub wins: Option<u32>,
    /// The efficiency of that attempt, as in the standings.
    #[schema(required)]
    pub efficiency: Option<f64>,
    /// The game on the map `corridor` that got it rejected. It is null in a list of submissions.
    #[schema(required)]
    pub record: Option<Record>,
    /// The games in one attempt.
    pub games: u32,
    /// How many of them the judges have played so far.
    pub games_judged: u32,
    /// While it is queued, how many others are before it in the queue.
    #[schema(required)]
    pub ahead: Option<u32>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct SubmissionList {
    /// Newest first.
    pub submissions: Vec<Submission>,
    /// On all pages.
    pub total: u64,
}

#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RejudgeRequest {
    /// The player whose submissions to judge again. If absent, everybody's are.
    pub player: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Rejudge {
    /// How many submissions will be judged again.
    pub queued: u64,
}

/// A program, and the practice games to play with it.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunRequest {
    /// A name from `GET /v1/languages`.
    pub language: String,
    /// The file's text, of up to 128 KiB.
    pub source: String,
    /// Each is the body that would create a casual session.
    #[schema(min_items = 1, max_items = 20)]
    pub games: Vec<SessionRequest>,
    /// The time that the bot has for each game, from `1s` to `1m`; `10s` if absent.
    pub bot_time: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Run {
    /// Whoever has it can read the run, for an hour.
    pub id: Uuid,
    /// `queued`, `judging`, `judged`, `rejected` or `failed`.
    #[schema(value_type = String)]
    pub state: ProgramState,
    /// The compiler's output if it was rejected, or why it failed.
    #[schema(required)]
    pub message: Option<String>,
    /// One for each game, with the bot's stderr as its notes. It is empty until the run is judged.
    pub records: Vec<Record>,
}

/// A language that programs can be written in.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ListedLanguage {
    pub name: String,
    /// What its compiler or interpreter says of itself.
    pub version: String,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Languages {
    /// Every language that a judge has ever offered, by name.
    pub languages: Vec<ListedLanguage>,
    /// How many judges are alive now.
    pub judges: u64,
}
