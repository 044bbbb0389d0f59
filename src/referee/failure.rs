//! The ways in which a bot can fail to give a move, and the sentence for each.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use signal_hook::low_level::signal_name;

use crate::record::Forfeit;
use crate::util::quoting::quote;

/// `Display` writes the rest of a sentence that begins with "the bot".
pub(crate) struct BotFailure {
    pub turn: u32,
    pub kind: FailureKind,
}

pub(crate) enum FailureKind {
    /// One answer took too long.
    Timeout {
        limit: Duration,
        is_short_of_cpu: bool,
    },
    /// The time for the whole game is used up.
    OutOfTime(Duration),
    OutOfMemory {
        bytes: u64,
    },
    Exited(Exit),
    ClosedStdout,
    BadCommand(String),
}

/// How a bot's process ended.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Exit {
    Code(i32),
    Signal(i32),
}

impl BotFailure {
    pub fn forfeit(&self) -> Forfeit {
        match self.kind {
            FailureKind::Timeout { .. } | FailureKind::OutOfTime(_) => Forfeit::BotTimeout,
            FailureKind::OutOfMemory { .. } => Forfeit::BotMemory,
            FailureKind::Exited(_) | FailureKind::ClosedStdout => Forfeit::BotExited,
            FailureKind::BadCommand(_) => Forfeit::BadCommand,
        }
    }
}

impl fmt::Display for BotFailure {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        let turn = self.turn;
        match &self.kind {
            FailureKind::BadCommand(line) => write!(
                to,
                "wrote {} on turn {turn}, which is not UP, DOWN, LEFT or RIGHT; write debug text to stderr",
                quote(line)
            ),
            FailureKind::Timeout { limit, is_short_of_cpu: true } => write!(
                to,
                "wrote no line within {limit:?} on turn {turn}; it was kept waiting for a core, \
                 so the machine's load is the likely cause"
            ),
            FailureKind::Timeout { limit, .. } => write!(
                to,
                "wrote no line within {limit:?} on turn {turn}; end each answer with a line break"
            ),
            FailureKind::OutOfTime(limit) => write!(
                to,
                "used up its {limit:?} for the game on turn {turn}; look for an endless loop, a slow \
                 search, or an answer that does not end with a line break"
            ),
            FailureKind::OutOfMemory { bytes } => {
                write!(to, "used more than {} MiB of memory on turn {turn}", bytes >> 20)
            }
            FailureKind::Exited(exit) => {
                write!(to, "{exit} on turn {turn}, before the game was over")
            }
            FailureKind::ClosedStdout => {
                write!(to, "closed its stdout on turn {turn}, before the game was over")
            }
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Signal(number) => match signal_name(number) {
                Some(name) => write!(to, "was killed by {name} (signal {number})"),
                None => write!(to, "was killed by signal {number}"),
            },
            Self::Code(code) => match signal_name(code - 128) {
                Some(name) => write!(to, "exited with code {code} (a shell's code for {name})"),
                None => write!(to, "exited with code {code}"),
            },
        }
    }
}
