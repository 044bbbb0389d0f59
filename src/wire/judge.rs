//! What a judge and the server say to each other.
//!
//! A judge sends a [`Heartbeat`] every few seconds, asks for a [`Task`], plays its games, and sends
//! a [`TaskReport`]. It holds a task by a lease, which expires unless the heartbeats name it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

pub(crate) use crate::record::Forfeit;
use crate::record::{Note, Rules};
use crate::util::named::named_enum;

/// The most bytes in the source of a program.
pub(crate) const MAX_SOURCE_BYTES: usize = 128 << 10;
/// A judge reports the games that it has played once they take this many bytes as JSON.
pub(crate) const FULL_REPORT_BYTES: usize = 4 << 20;
pub(crate) const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(2);

named_enum! {
    /// The work that one of a judge's jobs takes.
    pub(crate) enum Lane as "lane" {
        /// The first check of each submission, and then runs.
        Quick = "quick",
        /// The games of submissions that have passed their first check.
        Contest = "contest",
    }
}

impl Lane {
    /// A judge reports the games that it has played after this long, so that other work gets a turn.
    pub(crate) fn time_per_task(self) -> Duration {
        match self {
            // A first check may be waiting, and its author is to hear of a slip at once.
            Self::Quick => Duration::from_secs(2),
            Self::Contest => Duration::from_secs(30),
        }
    }
}

/// A language that programs can be written in.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(crate) struct Language {
    pub name: String,
    /// What its compiler or interpreter says of itself.
    pub version: String,
    /// How the name of a source file ends, without the dot.
    pub extension: String,
}

/// Says that a judge is alive, and renews its leases.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Heartbeat {
    /// The judge draws this when it starts.
    pub judge: Uuid,
    /// The languages that work on its machine.
    pub languages: Vec<Language>,
    /// The leases of the tasks that it is working on.
    pub leases: Vec<Uuid>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct HeartbeatReply {
    /// The leases that no longer hold. The judge can stop working on their tasks.
    pub lost: Vec<Uuid>,
}

/// Asks for a task in one of the languages of the judge's latest heartbeat.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TaskRequest {
    pub judge: Uuid,
    /// `quick` for first checks and runs, or `contest` for the games of submissions.
    pub lane: String,
}

/// A program, and the games to play with it in order.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Task {
    pub lease: Uuid,
    pub language: String,
    pub source: String,
    /// The time that the bot has for each game, in milliseconds.
    pub bot_time_ms: u64,
    pub games: Vec<TaskGame>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct TaskGame {
    /// The rows of the whole maze, as in a record.
    pub maze: Vec<String>,
    pub rules: Rules,
}

/// How a task went.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum TaskReport {
    /// The task's first games, of which there is at least one. The rest become a later task.
    Played(Vec<PlayedGame>),
    /// The program did not build. The text is the compiler's output, which the author is shown.
    Rejected(String),
    /// The judge could not do its work. The text is for the server's log only.
    Failed(String),
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayedGame {
    /// One of the letters `U`, `D`, `L` and `R` for each move.
    pub moves: String,
    /// Why the bot lost, if the moves alone do not end the game.
    #[schema(value_type = Option<String>)]
    pub forfeit: Option<Forfeit>,
    /// For a lost game, the sentence that says what went wrong.
    pub cause: Option<String>,
    /// The bot's stderr, within the limits of a record's notes.
    pub notes: Vec<Note>,
}
