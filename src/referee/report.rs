//! What is told of a game, and of many. These types are the `--json` output.

use std::collections::BTreeMap;
use std::env;

use serde::Serialize;

use super::bout::{Bout, Contender, Foul};
use super::{Source, Venue, diagnosis};
use crate::game::{Mode, Reason, Status};
use crate::maze::Direction;

#[derive(Serialize)]
pub(crate) struct Report {
    pub map: String,
    pub status: &'static str,
    pub reason: &'static str,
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
    pub losses: BTreeMap<&'static str, usize>,
    pub moves: u64,
    /// These two are over the games of escape that were won.
    pub winning_moves: u64,
    pub optimum: u64,
    pub slowest_turn_ms: f64,
}

impl Report {
    pub fn new(bout: &Bout, source: &Source, venue: &Venue, contender: &Contender) -> Self {
        let (seen, reason) = (bout.table.seen(), bout.table.reason().unwrap_or(Reason::Resigned));
        let maze_flags = source.flags(bout.recipe.as_ref());
        let names = maze_flags.iter().filter(|(flag, _)| !["rows", "cols"].contains(flag));
        Self {
            map: names.map(|(_, value)| value.as_str()).collect::<Vec<_>>().join(":"),
            status: reason.status().name(),
            reason: match bout.foul {
                Some(Foul::Timeout(_)) => "bot_timeout",
                Some(Foul::Exited) => "bot_exited",
                Some(Foul::BadCommand(_)) => "bad_command",
                None => reason.name(),
            },
            moves: seen.turn(),
            optimum: bout
                .maze
                .shortest_way_back()
                .filter(|_| seen.rules().mode == Mode::Escape)
                .map(|way| 2 * way),
            slowest_turn_ms: bout.slowest_turn.as_micros() as f64 / 1000.0,
            cause: diagnosis::cause(bout),
            repeat: repeat_command([maze_flags, venue.flags(source)].concat(), contender),
            watch_url: bout.table.watch_link(),
            stderr_tail: bout.stderr_tail.clone(),
            directions: seen.directions().map(Direction::name).collect(),
        }
    }

    pub fn is_won(&self) -> bool {
        self.status == Status::Won.name()
    }
}

/// Quoted for a shell, and with this program called what the user called it.
fn repeat_command(mut flags: Vec<(&str, String)>, contender: &Contender) -> String {
    let program = env::args_os()
        .next()
        .map_or("labyrinth".into(), |name| name.to_string_lossy().into_owned());
    let bot: Vec<String> = match contender {
        Contender::Autopilot(strategy) => {
            vec![program.clone(), "bot".into(), "--strategy".into(), strategy.to_string()]
        }
        Contender::Command { words, timeout } => {
            let is_usual = *timeout == Contender::DEFAULT_TIMEOUT;
            flags.extend(
                (!is_usual).then(|| ("timeout", humantime::format_duration(*timeout).to_string())),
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
        lost.iter().for_each(|report| *losses.entry(report.reason).or_default() += 1);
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
