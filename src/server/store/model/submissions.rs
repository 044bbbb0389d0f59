//! Submissions, runs and the queue, as they are stored.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Attempt, NewSession, RowId};
use crate::game::Reason;
use crate::maze::Direction;
use crate::record::{Forfeit, Note, Record};
use crate::util::clock::Millis;
use crate::wire::judge::{PlayedGame, TaskGame};
use crate::wire::{Program, ProgramState};

/// What only a code contest has.
#[derive(Clone)]
pub(crate) struct CodeTerms {
    pub bot_time: Millis,
    /// `None` allows every language.
    pub languages: Option<Vec<String>>,
}

/// A player's submissions to one contest that are judged or waiting. Each holds an attempt.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct HeldAttempts {
    pub count: u32,
    /// How many of them have not been judged yet.
    pub waiting: u32,
    pub latest: Option<RowId>,
}

/// It is stored only if the contest's revision and the player's held attempts are still these.
pub(crate) struct NewSubmission {
    pub contest: RowId,
    pub revision: i64,
    pub player: RowId,
    pub held: HeldAttempts,
    pub program: Program,
    pub now: Millis,
}

pub(crate) struct Submission {
    pub id: RowId,
    pub player: RowId,
    pub player_name: String,
    pub submitted_at: Millis,
    pub language: String,
    pub state: ProgramState,
    pub message: Option<String>,
    /// The attempt that it counts as, once it has been judged.
    pub attempt: Option<Attempt>,
    /// While it is in the queue, how many of its games have been played.
    pub games_done: Option<u32>,
    pub ahead: Option<u32>,
    /// A list of submissions leaves out the source and the record.
    pub source: Option<String>,
    pub record: Option<Record>,
}

#[derive(Clone, Copy)]
pub(crate) struct SubmissionFilter {
    pub player: Option<RowId>,
    pub state: Option<ProgramState>,
}

/// The program of a player's attempt in the standings.
pub(crate) struct CountedSource {
    pub player: RowId,
    pub player_name: String,
    pub extension: String,
    pub source: Vec<u8>,
}

pub(crate) struct NewRun {
    pub id: Uuid,
    pub player: Option<RowId>,
    /// The names of the caller's slots. An unfinished run fills one, and the database allows only
    /// one run in each. That limits the caller's runs, even across replicas.
    pub slots: Vec<String>,
    pub program: Program,
    pub bot_time: Millis,
    pub games: Vec<RunSetup>,
    pub now: Millis,
}

/// One game of a run. It is stored as JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct RunSetup {
    pub game: TaskGame,
    pub map: Option<String>,
    pub generator: Option<String>,
    pub seed: Option<String>,
}

pub(crate) struct Run {
    pub state: ProgramState,
    pub message: Option<String>,
    /// It is empty until the run is judged.
    pub games: Vec<(RunSetup, PlayedGame)>,
}

/// The kinds of work in the order in which they are done. The numbers are stored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Priority {
    FirstCheck = 0,
    Run = 1,
    Games = 2,
    Rejudge = 3,
}

/// A row of the queue that a judge has leased.
#[derive(Clone, Copy)]
pub(crate) struct Work {
    pub id: RowId,
    pub lease: Uuid,
    pub subject: Subject,
    /// Whether the program must pass its check before it plays the contest's games.
    pub needs_check: bool,
    pub games_done: u32,
    /// How many judges in turn have failed since the last one made progress.
    pub failures: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Run(RowId),
    Submission(SubmissionKey),
}

#[derive(Clone, Copy)]
pub(crate) struct SubmissionKey {
    pub id: RowId,
    pub contest: RowId,
    pub player: RowId,
}

/// What a judge's report, or the lack of one, does to some work. Each ends the lease.
pub(crate) enum WorkStep {
    /// The work goes back to the queue, with one more failure.
    Retry,
    PassCheck,
    /// The contest's games are stored up to this one, and more are to come.
    Advance {
        games_done: u32,
    },
    /// All the contest's games are stored, and now become this attempt.
    MakeAttempt {
        attempt: u32,
    },
    /// The next games of a run have been played.
    PlayRun {
        games: Vec<PlayedGame>,
        is_last: bool,
    },
    /// The work ends without results.
    Stop {
        outcome: ProgramState,
        message: String,
        record: Option<Box<Record>>,
    },
}

/// A finished game of a submission, which the server has replayed.
pub(crate) struct JudgedGame {
    pub number: u32,
    pub session: NewSession,
    pub directions: Vec<Direction>,
    pub optimum: u32,
    pub reason: Reason,
    pub forfeit: Option<Forfeit>,
    pub remarks: Remarks,
}

/// What a program may have written itself. It is kept out of the session, which others can watch.
#[derive(Default)]
pub(crate) struct Remarks {
    pub cause: Option<String>,
    pub notes: Vec<Note>,
}

pub(crate) struct LiveJudge {
    pub id: Uuid,
    pub languages: Vec<String>,
}

/// The work in one language that is in the queue.
pub(crate) struct Backlog {
    pub language: String,
    pub length: u64,
    pub oldest: Millis,
}
