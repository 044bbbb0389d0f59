//! One game of one bot, from its first turn to its verdict.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use super::handle::GameHandle;
use super::process::{BotProcess, NoAnswer};
use super::protocol::turn_text;
use crate::autopilot::{Pilot, Strategy};
use crate::game::{Observation, Status};
use crate::maze::{Direction, Maze, Recipe};

/// A runtime may be slow to start.
const FIRST_TURN_FACTOR: u32 = 5;

pub(crate) enum Bot {
    Command { words: Vec<OsString>, timeout: Duration },
    Autopilot(Strategy),
}

impl Bot {
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);
}

/// A way to lose that the rules do not know.
pub(super) enum BotFailure {
    Timeout(Duration),
    Exited,
    BadCommand(String),
}

pub(crate) struct FinishedGame {
    pub game: Box<dyn GameHandle>,
    pub maze: Maze,
    pub(super) recipe: Option<Recipe>,
    pub(super) failure: Option<BotFailure>,
    pub(super) slowest_turn: Duration,
    pub(super) stderr_tail: Vec<String>,
}

enum RunningBot {
    Bot(BotProcess, Duration),
    Pilot(Box<Pilot>),
}

/// Plays the game out. `on_turn` sees it before each move.
pub(crate) fn play(
    mut game: Box<dyn GameHandle>,
    bot: &Bot,
    mut on_turn: impl FnMut(&dyn GameHandle) -> anyhow::Result<()>,
) -> anyhow::Result<FinishedGame> {
    let mut running = match bot {
        Bot::Command { words, timeout } => {
            RunningBot::Bot(BotProcess::start(words, game.seen().rules())?, *timeout)
        }
        Bot::Autopilot(strategy) => RunningBot::Pilot(Box::new(Pilot::new(*strategy, game.seen()))),
    };
    let mut failure = running.catch_up(game.seen()).err();
    let mut slowest_turn = Duration::ZERO;
    while failure.is_none() && game.status() == Status::Playing {
        on_turn(&*game)?;
        let asked = Instant::now();
        let answer = running.ask(game.seen());
        slowest_turn = slowest_turn.max(asked.elapsed());
        match answer {
            Ok(direction) => game.play(direction)?,
            Err(fault) => failure = Some(fault),
        }
    }
    // The bot is ended first: after an interrupt that never returns, so no game is resigned for it.
    let stderr_tail = if let RunningBot::Bot(bot, _) = running { bot.finish() } else { Vec::new() };
    if failure.is_some() {
        game.resign()?;
    }
    let (maze, recipe) = game.reveal()?;
    Ok(FinishedGame { game, maze, recipe, failure, slowest_turn, stderr_tail })
}

impl RunningBot {
    /// Feeds a bot the turns that were played before it came, and drops its answers.
    fn catch_up(&mut self, seen: &Observation) -> Result<(), BotFailure> {
        let Self::Bot(bot, timeout) = self else { return Ok(()) };
        let mut earlier = seen.rewound(0);
        for direction in seen.directions() {
            read_answer(bot, *timeout, &earlier)?;
            earlier.advance(direction, |at| seen.view().cell_or_wall(at));
        }
        Ok(())
    }

    fn ask(&mut self, seen: &Observation) -> Result<Direction, BotFailure> {
        match self {
            Self::Pilot(pilot) => pilot.next_move(seen).ok_or(BotFailure::Exited),
            Self::Bot(bot, timeout) => {
                let line = read_answer(bot, *timeout, seen)?;
                line.trim().parse().map_err(|_| BotFailure::BadCommand(line.trim_end().into()))
            }
        }
    }
}

fn read_answer(
    bot: &mut BotProcess,
    timeout: Duration,
    seen: &Observation,
) -> Result<String, BotFailure> {
    let timeout = if seen.turn() == 0 { timeout * FIRST_TURN_FACTOR } else { timeout };
    bot.ask(turn_text(seen), timeout).map_err(|why| match why {
        NoAnswer::TimedOut => BotFailure::Timeout(timeout),
        NoAnswer::Exited => BotFailure::Exited,
    })
}
