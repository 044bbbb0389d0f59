//! Who makes the moves: a command, or one of the autopilot's strategies.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use super::process::{BotProcess, NoAnswer, StderrLog};
use super::protocol::{turn_text, variables};
use crate::autopilot::{Pilot, Strategy};
use crate::game::Observation;
use crate::maze::Direction;

pub(crate) enum Bot {
    Command { words: Vec<OsString>, timeouts: Timeouts },
    Autopilot(Strategy),
}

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

/// A way to lose that the rules do not know.
pub(super) struct BotFailure {
    pub turn: u32,
    pub kind: FailureKind,
}

pub(super) enum FailureKind {
    NoAnswer(NoAnswer),
    BadCommand(String),
}

impl BotFailure {
    pub fn reason(&self) -> &'static str {
        match self.kind {
            FailureKind::NoAnswer(NoAnswer::Timeout { .. }) => "bot_timeout",
            FailureKind::NoAnswer(_) => "bot_exited",
            FailureKind::BadCommand(_) => "bad_command",
        }
    }
}

/// A bot during one game.
pub(super) struct RunningBot {
    player: Player,
    pub slowest_turn: Duration,
}

enum Player {
    Process(Box<BotProcess>, Timeouts),
    Pilot(Box<Pilot>),
}

impl RunningBot {
    pub fn start(bot: &Bot, seen: &Observation, takes_notes: bool) -> anyhow::Result<Self> {
        let player = match bot {
            Bot::Command { words, timeouts } => {
                let process = BotProcess::start(words, variables(seen.rules()), takes_notes)?;
                Player::Process(Box::new(process), *timeouts)
            }
            Bot::Autopilot(strategy) => Player::Pilot(Box::new(Pilot::new(*strategy, seen))),
        };
        Ok(Self { player, slowest_turn: Duration::ZERO })
    }

    /// Feeds a process the turns that were played before it came, and drops its answers.
    pub fn catch_up(&mut self, seen: &Observation) -> Result<(), BotFailure> {
        let Player::Process(process, timeouts) = &mut self.player else { return Ok(()) };
        let mut earlier = seen.rewound(0);
        for direction in seen.directions() {
            read_line(process, *timeouts, &earlier).0?;
            earlier.advance(direction, |at| seen.view().cell_or_wall(at));
        }
        Ok(())
    }

    pub fn ask(&mut self, seen: &Observation) -> Result<Direction, BotFailure> {
        let failure = |kind| BotFailure { turn: seen.turn(), kind };
        let (answer, time) = match &mut self.player {
            Player::Pilot(pilot) => {
                let asked = Instant::now();
                let gave_up = || failure(FailureKind::NoAnswer(NoAnswer::ClosedStdout));
                (pilot.next_move(seen).ok_or_else(gave_up), asked.elapsed())
            }
            Player::Process(process, timeouts) => {
                let (line, time) = read_line(process, *timeouts, seen);
                let bad = |line: &str| failure(FailureKind::BadCommand(line.trim_end().into()));
                (line.and_then(|line| line.trim().parse().map_err(|_| bad(&line))), time)
            }
        };
        self.slowest_turn = self.slowest_turn.max(time);
        answer
    }

    pub fn stop(self) -> StderrLog {
        match self.player {
            Player::Process(process, _) => process.stop(),
            Player::Pilot(_) => StderrLog::default(),
        }
    }
}

fn read_line(
    process: &mut BotProcess,
    timeouts: Timeouts,
    seen: &Observation,
) -> (Result<String, BotFailure>, Duration) {
    let turn = seen.turn();
    let limit = if turn == 0 { timeouts.first } else { timeouts.later };
    let (line, time) = process.ask(turn, &turn_text(seen), limit);
    (line.map_err(|why| BotFailure { turn, kind: FailureKind::NoAnswer(why) }), time)
}
