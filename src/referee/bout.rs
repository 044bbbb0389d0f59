//! One game of one contender, from its first turn to its verdict.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use super::bot::{Bot, Silence};
use super::protocol::turn_text;
use super::table::Table;
use crate::autopilot::{Pilot, Strategy};
use crate::game::Observation;
use crate::maze::{Direction, Maze, Recipe};

/// A runtime may be slow to start.
const FIRST_TURN_FACTOR: u32 = 5;

pub(crate) enum Contender {
    Command { words: Vec<OsString>, timeout: Duration },
    Autopilot(Strategy),
}

impl Contender {
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);
}

/// A way to lose that the rules do not know.
pub(super) enum Foul {
    Timeout(Duration),
    Exited,
    BadCommand(String),
}

pub(crate) struct Bout {
    pub table: Box<dyn Table>,
    pub maze: Maze,
    pub(super) recipe: Option<Recipe>,
    pub(super) foul: Option<Foul>,
    pub(super) slowest_turn: Duration,
    pub(super) stderr_tail: Vec<String>,
}

enum Seat {
    Bot(Bot, Duration),
    Pilot(Box<Pilot>),
}

/// Plays the game out. `on_turn` sees it before each move.
pub(crate) fn play(
    mut table: Box<dyn Table>,
    contender: &Contender,
    mut on_turn: impl FnMut(&dyn Table) -> anyhow::Result<()>,
) -> anyhow::Result<Bout> {
    let mut seat = match contender {
        Contender::Command { words, timeout } => {
            Seat::Bot(Bot::start(words, table.seen().rules())?, *timeout)
        }
        Contender::Autopilot(strategy) => {
            Seat::Pilot(Box::new(Pilot::new(*strategy, table.seen())))
        }
    };
    let mut foul = seat.catch_up(table.seen()).err();
    let mut slowest_turn = Duration::ZERO;
    while foul.is_none() && table.reason().is_none() {
        on_turn(&*table)?;
        let asked = Instant::now();
        let answer = seat.ask(table.seen());
        slowest_turn = slowest_turn.max(asked.elapsed());
        match answer {
            Ok(direction) => table.play(direction)?,
            Err(fault) => foul = Some(fault),
        }
    }
    // The bot is ended first: after an interrupt that never returns, so no game is resigned for it.
    let stderr_tail = if let Seat::Bot(bot, _) = seat { bot.finish() } else { Vec::new() };
    if foul.is_some() {
        table.resign()?;
    }
    let (maze, recipe) = table.reveal()?;
    Ok(Bout { table, maze, recipe, foul, slowest_turn, stderr_tail })
}

impl Seat {
    /// Feeds a bot the turns that were played before it came, and drops its answers.
    fn catch_up(&mut self, seen: &Observation) -> Result<(), Foul> {
        let Self::Bot(bot, timeout) = self else { return Ok(()) };
        let mut earlier = seen.rewound(0);
        for direction in seen.directions() {
            hear(bot, *timeout, &earlier)?;
            earlier.advance(direction, |at| seen.view().cell_or_wall(at));
        }
        Ok(())
    }

    fn ask(&mut self, seen: &Observation) -> Result<Direction, Foul> {
        match self {
            Self::Pilot(pilot) => pilot.next_move(seen).ok_or(Foul::Exited),
            Self::Bot(bot, timeout) => {
                let line = hear(bot, *timeout, seen)?;
                line.trim().parse().map_err(|_| Foul::BadCommand(line.trim_end().into()))
            }
        }
    }
}

fn hear(bot: &mut Bot, timeout: Duration, seen: &Observation) -> Result<String, Foul> {
    let timeout = if seen.turn() == 0 { timeout * FIRST_TURN_FACTOR } else { timeout };
    bot.ask(turn_text(seen), timeout).map_err(|silence| match silence {
        Silence::TimedOut => Foul::Timeout(timeout),
        Silence::Exited => Foul::Exited,
    })
}
