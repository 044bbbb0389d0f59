//! The bots that `run` and `eval` hand to the referee.

use std::ffi::OsString;
use std::time::Duration;

use crate::autopilot::{Pilot, Strategy};
use crate::game::Observation;
use crate::referee::{
    Bot, BotFailure, BotProcess, FailureKind, Flags, PilotBot, RunningBot, Timeouts, program_name,
};

/// A command that the user gave after `--`.
pub(super) struct CommandBot {
    pub words: Vec<OsString>,
    pub timeouts: Timeouts,
}

impl Bot for CommandBot {
    fn start(&self, seen: &Observation, takes_notes: bool) -> anyhow::Result<Box<dyn RunningBot>> {
        Ok(Box::new(BotProcess::start(&self.words, seen.rules(), self.timeouts, takes_notes)?))
    }

    fn arguments(&self) -> (Flags, Vec<String>) {
        let words = self.words.iter().map(|word| word.to_string_lossy().into()).collect();
        (timeout_flags(self.timeouts), words)
    }

    fn explain(&self, failure: &BotFailure) -> String {
        let FailureKind::Timeout { is_short_of_cpu, .. } = failure.kind else {
            return failure.to_string();
        };
        let jobs = if is_short_of_cpu { "; lower eval's --jobs" } else { "" };
        let flag = if failure.turn == 0 { "--first-timeout or --timeout" } else { "--timeout" };
        format!("{failure}{jobs}, or raise {flag}")
    }
}

impl Bot for Strategy {
    fn start(&self, seen: &Observation, _: bool) -> anyhow::Result<Box<dyn RunningBot>> {
        Ok(Box::new(PilotBot::new(Pilot::new(*self, seen))))
    }

    fn arguments(&self) -> (Flags, Vec<String>) {
        (Flags::new(), vec![program_name(), "bot".into(), "--strategy".into(), self.to_string()])
    }
}

/// The flags for the time limits that differ from their defaults.
fn timeout_flags(Timeouts { first, later }: Timeouts) -> Flags {
    let spell = |limit: Option<Duration>| {
        limit.map_or("never".into(), |time| humantime::format_duration(time).to_string())
    };
    let flags = [
        ("timeout", later, Timeouts::DEFAULT),
        ("first-timeout", first, Timeouts::new(later).first),
    ];
    let changed = flags.into_iter().filter(|(_, limit, default)| limit != default);
    changed.map(|(name, limit, _)| (name, spell(limit))).collect()
}
