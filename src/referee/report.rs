//! What is told of a game, and of many. These types are the `--json` output.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::game::RefereedGame;
use crate::game::{Mode, Status};
use crate::maze::{Direction, Maze};
use crate::record::{Forfeit, Rules};
use crate::scoring::{self, Efficiency};
use crate::util::quoting::printable;
use crate::util::random::hex;
use crate::wire::ContestRound;

#[derive(Serialize)]
pub(crate) struct Report {
    pub map: String,
    pub status: Status,
    pub reason: String,
    pub moves: u32,
    /// The shortest round trip in escape; `None` in coverage.
    pub optimum: Option<u32>,
    pub slowest_turn_ms: f64,
    /// `None` for a win.
    pub cause: Option<String>,
    pub repeat: Option<String>,
    pub watch_url: Option<String>,
    pub stderr_tail: Vec<String>,
    pub directions: Vec<Direction>,
    pub rules: Rules,
    pub maze_digest: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contest: Option<ContestRound>,
    /// The optimum that efficiency is measured against, in either mode.
    #[serde(skip)]
    pub(super) best_moves: Option<u32>,
    /// The game's replay page, if one was written into a folder.
    #[serde(skip)]
    pub page: Option<PathBuf>,
}

/// What only the referee knows of a finished game.
pub(super) struct RefereeFacts {
    pub name: String,
    pub repeat: Option<String>,
    /// How the bot failed, if it did, and the sentence that says so.
    pub forfeit: Option<(Forfeit, String)>,
    pub slowest_turn: Duration,
    pub stderr_tail: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Summary {
    pub games: usize,
    pub won: usize,
    pub lost: usize,
    pub losses: BTreeMap<String, usize>,
    pub moves: u64,
    /// This and `optimum` are sums over the games of escape that were won.
    pub winning_moves: u64,
    pub optimum: u64,
    pub slowest_turn_ms: f64,
    /// `None` if the maze of a won game is still a secret.
    pub efficiency: Option<f64>,
    pub margin: Option<f64>,
    pub interrupted: bool,
}

impl Report {
    pub(super) fn new(game: &dyn RefereedGame, maze: Option<&Maze>, facts: RefereeFacts) -> Self {
        let (seen, (forfeit, cause)) = (game.seen(), facts.forfeit.unzip());
        let mode = seen.rules().mode;
        let best_moves = maze.and_then(|maze| scoring::optimum(maze, mode));
        let reason = forfeit.map(Forfeit::name).or(game.reason());
        Self {
            map: facts.name,
            status: game.status(),
            reason: printable(reason.unwrap_or_default()),
            moves: seen.turn(),
            optimum: best_moves.filter(|_| mode == Mode::Escape),
            slowest_turn_ms: facts.slowest_turn.as_micros() as f64 / 1000.0,
            cause: cause.or_else(|| game.cause()),
            repeat: facts.repeat,
            watch_url: game.watch_link(),
            stderr_tail: facts.stderr_tail,
            directions: seen.directions().collect(),
            rules: seen.rules().into(),
            maze_digest: maze.map(digest),
            contest: game.contest().cloned(),
            best_moves,
            page: None,
        }
    }

    pub fn is_won(&self) -> bool {
        self.status == Status::Won
    }

    pub fn worth(&self) -> Option<f64> {
        known_worth(self.status, self.best_moves, self.moves)
    }
}

/// What a game counts for, from 0 to 1. It is `None` for a win in a maze that is still a secret,
/// because the optimum of that maze is unknown.
pub(super) fn known_worth(status: Status, optimum: Option<u32>, moves: u32) -> Option<f64> {
    let optimum = optimum.or((status != Status::Won).then_some(0))?;
    Some(scoring::worth(status, optimum, moves))
}

/// Sorts the losses first, and then the wins by their worth. Equal games keep their order.
pub(crate) fn worst_first(reports: &[Report]) -> Vec<&Report> {
    let worth = |report: &Report| report.worth().unwrap_or(1.0);
    let mut sorted: Vec<&Report> = reports.iter().collect();
    sorted.sort_by(|a, b| worth(a).total_cmp(&worth(b)));
    sorted
}

/// The first 16 hex digits of the SHA-256 of the rows, each with a line break. Baselines hold it,
/// so it must never change.
pub(super) fn digest(maze: &Maze) -> String {
    let text: String = maze.rows().map(|row| row + "\n").collect();
    hex(&Sha256::digest(text)[..8])
}

impl Summary {
    pub fn of(reports: &[Report], interrupted: bool) -> Self {
        let (won, lost): (Vec<&Report>, Vec<&Report>) =
            reports.iter().partition(|report| report.is_won());
        let mut losses = BTreeMap::new();
        lost.iter().for_each(|report| *losses.entry(report.reason.clone()).or_default() += 1);
        let escapes = || won.iter().filter_map(|report| Some((report.moves, report.optimum?)));
        let efficiency: Option<Efficiency> = reports.iter().map(Report::worth).collect();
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
            efficiency: efficiency.map(|it| it.percent()),
            margin: efficiency.and_then(|it| it.margin()),
            interrupted,
        }
    }

    pub fn efficiency_text(&self) -> Option<String> {
        Some(scoring::text_with_margin(self.efficiency?, self.margin))
    }
}
