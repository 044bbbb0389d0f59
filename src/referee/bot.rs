//! What the referee needs of a bot, and the loop that plays one.

use std::time::{Duration, Instant};

use super::failure::{BotFailure, FailureKind};
use super::game::RefereedGame;
use super::process::StderrLog;
use super::source::Flags;
use crate::autopilot::Pilot;
use crate::game::{Observation, Status};
use crate::maze::Direction;

/// A bot that can be started afresh for each game.
pub(crate) trait Bot: Send + Sync {
    fn start(&self, seen: &Observation, takes_notes: bool) -> anyhow::Result<Box<dyn RunningBot>>;

    /// The flags of `labyrinth run`, and the words after its `--`, that play this bot again.
    fn arguments(&self) -> (Flags, Vec<String>);

    /// The cause of a failure, with any cure that depends on how the bot was started.
    fn explain(&self, failure: &BotFailure) -> String {
        failure.to_string()
    }
}

/// A move, or why the bot gave none.
pub(crate) type Answer = Result<Direction, FailureKind>;

/// A bot during one game.
pub(crate) trait RunningBot {
    /// An error is not the bot's fault, and leaves the game undecided.
    fn ask(&mut self, seen: &Observation) -> anyhow::Result<Answer>;

    /// When a game is taken up again, this shows the bot the turns that were already played.
    fn catch_up(&mut self, _seen: &Observation) -> Result<(), BotFailure> {
        Ok(())
    }

    fn stop(self: Box<Self>) -> StoppedBot;
}

#[derive(Default)]
pub(crate) struct StoppedBot {
    pub stderr: StderrLog,
    pub slowest_turn: Duration,
}

/// Plays until the game ends or the bot fails. `on_turn` sees the game before each move.
pub(crate) fn play_out(
    bot: &mut dyn RunningBot,
    game: &mut dyn RefereedGame,
    mut on_turn: impl FnMut(&dyn RefereedGame) -> anyhow::Result<()>,
) -> anyhow::Result<Option<BotFailure>> {
    if let Err(failure) = bot.catch_up(game.seen()) {
        return Ok(Some(failure));
    }
    while game.status() == Status::Playing {
        on_turn(game)?;
        match bot.ask(game.seen())? {
            Ok(direction) => game.play(direction)?,
            Err(kind) => return Ok(Some(BotFailure { turn: game.seen().turn(), kind })),
        }
    }
    Ok(None)
}

/// The autopilot, playing in this process.
pub(crate) struct PilotBot {
    pilot: Pilot,
    slowest_turn: Duration,
}

impl PilotBot {
    pub fn new(pilot: Pilot) -> Self {
        Self { pilot, slowest_turn: Duration::ZERO }
    }
}

impl RunningBot for PilotBot {
    fn ask(&mut self, seen: &Observation) -> anyhow::Result<Answer> {
        let asked = Instant::now();
        let answer = self.pilot.next_move(seen).ok_or(FailureKind::ClosedStdout);
        self.slowest_turn = self.slowest_turn.max(asked.elapsed());
        Ok(answer)
    }

    fn stop(self: Box<Self>) -> StoppedBot {
        StoppedBot { slowest_turn: self.slowest_turn, ..StoppedBot::default() }
    }
}
