//! A bot's process: asking it for a line within a time limit, and ending it.

mod command;
mod stderr;
mod streams;
mod supervised;
mod supervisor;
pub(crate) mod tree;

use std::ffi::OsString;
use std::time::{Duration, Instant};

use anyhow::Context;

pub(crate) use self::command::check_command;
pub(crate) use self::stderr::{StderrLog, last_lines};
pub(crate) use self::streams::Streams;
use self::supervised::Supervised;
pub(crate) use self::supervised::end_all_bots;
pub(crate) use self::supervisor::{is_supervisor, supervise};
use super::bot::{Answer, RunningBot, StoppedBot};
use super::failure::{BotFailure, Exit, FailureKind};
use super::protocol::{read_move, turn_text, variables};
use crate::game::{Observation, Rules};

/// The referee waits in steps of this length. If a step takes over twice as long, the referee itself
/// was suspended, and the excess is not charged to the bot.
const STEP: Duration = Duration::from_millis(10);
/// How long a bot that has closed its stdout is given to exit, which can be slow on a busy machine.
const EXIT_WAIT: Duration = Duration::from_secs(1);
/// After this long, a bot whose child keeps stdout open is checked for having exited.
const ORPHAN_WAIT: Duration = Duration::from_secs(2);

/// The time for each answer. `None` is no limit.
#[derive(Clone, Copy)]
pub(crate) struct Timeouts {
    pub first: Option<Duration>,
    pub later: Option<Duration>,
}

impl Timeouts {
    pub const DEFAULT: Option<Duration> = Some(Duration::from_secs(2));

    /// The first answer gets five times as long, as a runtime may be slow to start.
    pub fn new(later: Option<Duration>) -> Self {
        Self { first: later.map(|limit| 5 * limit), later }
    }
}

/// A command that runs with the user's own rights, during one game.
pub(crate) struct BotProcess {
    /// This is dropped before `streams`, or the bot would see its input end and complain of it.
    processes: Supervised,
    streams: Streams,
    timeouts: Timeouts,
    slowest_turn: Duration,
}

impl RunningBot for BotProcess {
    fn ask(&mut self, seen: &Observation) -> anyhow::Result<Answer> {
        let (line, time) = self.read_line(seen);
        self.slowest_turn = self.slowest_turn.max(time);
        Ok(line.and_then(|line| read_move(&line)))
    }

    /// The bot's answers to the earlier turns are dropped.
    fn catch_up(&mut self, seen: &Observation) -> Result<(), BotFailure> {
        let mut earlier = seen.rewound(0);
        for direction in seen.directions() {
            self.read_line(&earlier).0.map_err(|kind| BotFailure { turn: earlier.turn(), kind })?;
            earlier.advance(direction, |at| seen.view().cell_or_wall(at));
        }
        Ok(())
    }

    /// Ends the bot and all its children.
    fn stop(self: Box<Self>) -> StoppedBot {
        let Self { processes, streams, slowest_turn, .. } = *self;
        drop(processes);
        StoppedBot { stderr: streams.close(), slowest_turn }
    }
}

impl BotProcess {
    pub fn start(
        words: &[OsString],
        rules: &Rules,
        timeouts: Timeouts,
        takes_notes: bool,
    ) -> anyhow::Result<Self> {
        let (streams, its_ends) = Streams::open(takes_notes)
            .context("cannot open pipes and a pseudo-terminal for the bot")?;
        let own = variables(rules).map(|(name, value)| (name.into(), value.into()));
        let processes =
            Supervised::start(words, command::inherited_variables().chain(own), its_ends)
                .with_context(|| format!("cannot run {:?}", words[0]))?;
        Ok(Self { processes, streams, timeouts, slowest_turn: Duration::ZERO })
    }

    /// Sends a turn's input and waits for a line, which the bot may have written long before.
    /// Also returns the time that it took.
    fn read_line(&mut self, seen: &Observation) -> (Result<String, FailureKind>, Duration) {
        let limit = if seen.turn() == 0 { self.timeouts.first } else { self.timeouts.later };
        let input = turn_text(seen);
        let mut clock = Stopwatch::start();
        self.streams.send(&input);
        let line = self.wait_for_line(limit, &mut clock);
        self.streams.end_turn(seen.turn(), || tree::is_working(self.processes.root()));
        (line, clock.counted)
    }

    fn wait_for_line(
        &mut self,
        limit: Option<Duration>,
        clock: &mut Stopwatch,
    ) -> Result<String, FailureKind> {
        let mut timeout = None;
        loop {
            let elapsed = clock.read();
            if let Some(line) = self.streams.take_line() {
                return Ok(line);
            }
            if self.streams.is_finished() {
                let exit = self.processes.exit(EXIT_WAIT);
                return Err(exit.map_or(FailureKind::ClosedStdout, FailureKind::Exited));
            }
            if let Some(timeout) = timeout {
                // A child of the bot may have kept its stdout open.
                return Err(self.processes.exit(STEP).map_or(timeout, FailureKind::Exited));
            }
            match (elapsed > ORPHAN_WAIT).then(|| self.processes.exit(STEP / 10)).flatten() {
                // A launcher may exit and leave a child to answer. With no time limit, waiting for
                // that child could take for ever.
                Some(Exit::Code(0)) if limit.is_some() => {}
                Some(exit) => return Err(FailureKind::Exited(exit)),
                None => {}
            }
            // Stdout gets one more look after the time is up, as the referee itself may be late.
            timeout = limit.filter(|&limit| elapsed >= limit).map(|limit| {
                let is_short_of_cpu = tree::is_short_of_cpu(self.processes.root());
                FailureKind::Timeout { limit, is_short_of_cpu }
            });
            self.streams.serve(limit.map_or(STEP, |limit| limit.saturating_sub(elapsed).min(STEP)));
        }
    }
}

/// Counts the time in which the referee ran. It must be read after every [`STEP`].
struct Stopwatch {
    read_at: Instant,
    counted: Duration,
}

impl Stopwatch {
    fn start() -> Self {
        Self { read_at: Instant::now(), counted: Duration::ZERO }
    }

    fn read(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.read_at, Instant::now());
        self.counted += (self.read_at - before).min(2 * STEP);
        self.counted
    }
}
