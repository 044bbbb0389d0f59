//! What is told of a game, and of many. These types are the `--json` output.

use std::collections::BTreeMap;
use std::env;

use serde::Serialize;

use super::play::{Bot, BotFailure, FinishedGame};
use super::{GameSetup, Source, diagnosis};
use crate::game::{Mode, Status};
use crate::maze::Direction;
use crate::quoting::printable;

#[derive(Serialize)]
pub(crate) struct Report {
    pub map: String,
    pub status: &'static str,
    pub reason: String,
    pub moves: u32,
    /// The shortest round trip in escape; `None` in coverage.
    pub optimum: Option<u32>,
    pub slowest_turn_ms: f64,
    /// `None` for a win.
    pub cause: Option<String>,
    pub repeat: String,
    pub watch_url: Option<String>,
    pub stderr_tail: Vec<String>,
    pub directions: Vec<&'static str>,
}

#[derive(Serialize)]
pub(crate) struct Summary {
    pub games: usize,
    pub won: usize,
    pub lost: usize,
    pub losses: BTreeMap<String, usize>,
    pub moves: u64,
    /// These two are over the games of escape that were won.
    pub winning_moves: u64,
    pub optimum: u64,
    pub slowest_turn_ms: f64,
}

impl Report {
    pub fn new(finished: &FinishedGame, source: &Source, setup: &GameSetup, bot: &Bot) -> Self {
        let seen = finished.game.seen();
        let maze_flags = source.flags(finished.recipe.as_ref());
        let names = maze_flags.iter().filter(|(flag, _)| !["rows", "cols"].contains(flag));
        Self {
            map: names.map(|(_, value)| value.as_str()).collect::<Vec<_>>().join(":"),
            status: finished.game.status().name(),
            reason: printable(match finished.failure {
                Some(BotFailure::Timeout(_)) => "bot_timeout",
                Some(BotFailure::Exited) => "bot_exited",
                Some(BotFailure::BadCommand(_)) => "bad_command",
                None => finished.game.reason().unwrap_or_default(),
            }),
            moves: seen.turn(),
            optimum: finished
                .maze
                .shortest_way_back()
                .filter(|_| seen.rules().mode == Mode::Escape)
                .map(|way| 2 * way),
            slowest_turn_ms: finished.slowest_turn.as_micros() as f64 / 1000.0,
            cause: diagnosis::cause(finished),
            repeat: repeat_command([maze_flags, setup.flags(source)].concat(), bot),
            watch_url: finished.game.watch_link(),
            stderr_tail: finished.stderr_tail.clone(),
            directions: seen.directions().map(Direction::name).collect(),
        }
    }

    pub fn is_won(&self) -> bool {
        self.status == Status::Won.name()
    }
}

/// Quoted for a shell, and with this program called what the user called it.
fn repeat_command(mut flags: Vec<(&str, String)>, bot: &Bot) -> String {
    let program = env::args_os()
        .next()
        .map_or("labyrinth".into(), |name| name.to_string_lossy().into_owned());
    let bot: Vec<String> = match bot {
        Bot::Autopilot(strategy) => {
            vec![program.clone(), "bot".into(), "--strategy".into(), strategy.to_string()]
        }
        Bot::Command { words, timeout } => {
            let is_default = *timeout == Bot::DEFAULT_TIMEOUT;
            flags.extend(
                (!is_default)
                    .then(|| ("timeout", humantime::format_duration(*timeout).to_string())),
            );
            words.iter().map(|word| word.to_string_lossy().into()).collect()
        }
    };
    let flags = flags.into_iter().flat_map(|(name, value)| match value.starts_with('-') {
        true => vec![format!("--{name}={value}")],
        false => vec![format!("--{name}"), value],
    });
    let words = [program, "run".into()].into_iter().chain(flags).chain(["--".into()]).chain(bot);
    words.map(|word| shell_word(&word)).collect::<Vec<_>>().join(" ")
}

fn shell_word(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) if !word.contains(char::is_control) => quoted.into(),
        // Bash and zsh read escapes in $'…', so no control character has to be printed.
        _ => {
            let spell = |byte: u8| match byte {
                b' '..=b'~' if !b"\\'".contains(&byte) => char::from(byte).to_string(),
                _ => format!("\\x{byte:02x}"),
            };
            format!("$'{}'", word.bytes().map(spell).collect::<String>())
        }
    }
}

impl Summary {
    pub fn of(reports: &[Report]) -> Self {
        let (won, lost): (Vec<&Report>, Vec<&Report>) =
            reports.iter().partition(|report| report.is_won());
        let mut losses = BTreeMap::new();
        lost.iter().for_each(|report| *losses.entry(report.reason.clone()).or_default() += 1);
        let escapes = || won.iter().filter_map(|report| Some((report.moves, report.optimum?)));
        Self {
            games: reports.len(),
            won: won.len(),
            lost: lost.len(),
            losses,
            moves: reports.iter().map(|report| u64::from(report.moves)).sum(),
            winning_moves: escapes().map(|(moves, _)| u64::from(moves)).sum(),
            optimum: escapes().map(|(_, optimum)| u64::from(optimum)).sum(),
            slowest_turn_ms: reports
                .iter()
                .map(|report| report.slowest_turn_ms)
                .fold(0.0, f64::max),
        }
    }
}
