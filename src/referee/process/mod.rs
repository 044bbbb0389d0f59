//! A bot's process: asking it for a line within a time limit, and ending it.

mod command;
mod stderr;
mod streams;
mod supervised;
mod supervisor;
mod tree;

use std::ffi::OsString;
use std::time::{Duration, Instant};

use anyhow::Context;

pub(crate) use self::command::check_command;
pub(super) use self::stderr::StderrLog;
use self::streams::Streams;
use self::supervised::Supervised;
pub(crate) use self::supervised::end_all_bots;
pub(super) use self::supervisor::Exit;
pub(crate) use self::supervisor::{is_supervisor, supervise};

/// A wait goes in steps. One that took over twice this long was suspended, and the excess is not
/// charged to the bot.
const STEP: Duration = Duration::from_millis(10);
/// The time from a closed stdout to the exit, on a busy machine.
const EXIT_WAIT: Duration = Duration::from_secs(1);
/// After this long, a bot whose child keeps stdout open is checked for having exited.
const ORPHAN_WAIT: Duration = Duration::from_secs(2);
const IDLE_WAIT: Duration = Duration::from_millis(50);
/// A bot that works on after this many answers in a row is not waited for again.
const MAX_BUSY_TURNS: u32 = 5;

/// Why a bot gave no answer.
pub(super) enum NoAnswer {
    Timeout { limit: Duration, is_short_of_cpu: bool },
    Exited(Exit),
    ClosedStdout,
}

pub(super) struct BotProcess {
    /// Dropped first, so that the bot never sees its input end and complains of it.
    processes: Supervised,
    streams: Streams,
    busy_turns: u32,
}

impl BotProcess {
    pub fn start(
        words: &[OsString],
        variables: impl IntoIterator<Item = (OsString, OsString)>,
        takes_notes: bool,
    ) -> anyhow::Result<Self> {
        let (streams, its_ends) = Streams::open(StderrLog::new(takes_notes))
            .context("cannot open pipes and a pseudo-terminal for the bot")?;
        let variables = command::inherited_variables().chain(variables);
        let processes = Supervised::start(words, variables, its_ends)
            .with_context(|| format!("cannot run {:?}", words[0]))?;
        Ok(Self { processes, streams, busy_turns: 0 })
    }

    /// Sends a turn's input and waits for a line, which the bot may have written long before.
    /// Also returns the time that it took.
    pub fn ask(
        &mut self,
        turn: u32,
        input: &str,
        limit: Option<Duration>,
    ) -> (Result<String, NoAnswer>, Duration) {
        let mut clock = Stopwatch::start();
        self.streams.send(input);
        let answer = self.wait_for_line(limit, &mut clock);
        if self.streams.log.takes_notes() {
            self.read_stderr_until_idle();
            self.streams.log.end_turn(turn);
        }
        (answer, clock.counted)
    }

    fn wait_for_line(
        &mut self,
        limit: Option<Duration>,
        clock: &mut Stopwatch,
    ) -> Result<String, NoAnswer> {
        let mut timeout = None;
        loop {
            let elapsed = clock.read();
            if let Some(line) = self.streams.take_line() {
                return Ok(line);
            }
            if self.streams.is_finished() {
                let exit = self.processes.exit(EXIT_WAIT);
                return Err(exit.map_or(NoAnswer::ClosedStdout, NoAnswer::Exited));
            }
            if let Some(timeout) = timeout {
                // A child of the bot may have kept its stdout open.
                return Err(self.processes.exit(STEP).map_or(timeout, NoAnswer::Exited));
            }
            match (elapsed > ORPHAN_WAIT).then(|| self.processes.exit(STEP / 10)).flatten() {
                // A launcher may leave a child to answer, but not with no limit.
                Some(Exit::Code(0)) if limit.is_some() => {}
                Some(exit) => return Err(NoAnswer::Exited(exit)),
                None => {}
            }
            // Stdout gets one more look after the time is up, as the referee itself may be late.
            timeout = limit.filter(|&limit| elapsed >= limit).map(|limit| {
                let is_short_of_cpu = tree::is_short_of_cpu(self.processes.root());
                NoAnswer::Timeout { limit, is_short_of_cpu }
            });
            self.streams.serve(limit.map_or(STEP, |limit| limit.saturating_sub(elapsed).min(STEP)));
        }
    }

    /// What a bot writes just after its answer still belongs to that turn.
    fn read_stderr_until_idle(&mut self) {
        let started = Instant::now();
        while self.busy_turns < MAX_BUSY_TURNS && !self.streams.has_line() {
            let is_working = tree::is_working(self.processes.root());
            if !self.streams.drain_stderr() && !is_working {
                self.busy_turns = 0;
                break;
            }
            if started.elapsed() > IDLE_WAIT {
                self.busy_turns += 1;
                break;
            }
            self.streams.serve(Duration::from_micros(200));
        }
        self.streams.drain_stderr();
    }

    /// Ends the bot and all its children.
    pub fn stop(self) -> StderrLog {
        let Self { processes, mut streams, .. } = self;
        drop(processes);
        streams.drain_stderr();
        streams.log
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
