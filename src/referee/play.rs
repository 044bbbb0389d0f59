//! One game of one bot, from its first turn to its report.

use super::bot::{Bot, StoppedBot, play_out};
use super::game::RefereedGame;
use super::repeat;
use super::report::{RefereeFacts, Report};
use super::source::{GameSetup, Source};
use crate::maze::Maze;
use crate::record::Record;

/// What all games of one command share.
pub(crate) struct Referee {
    pub setup: GameSetup,
    pub bot: Box<dyn Bot>,
    pub keeps_records: bool,
}

pub(crate) struct FinishedGame {
    pub report: Report,
    /// `None` while a contest keeps it secret.
    pub maze: Option<Maze>,
    /// Its notes are what the bot wrote to stderr.
    pub record: Option<Record>,
}

/// The error for a ranked or contest game whose bot never moved. The game is not resigned, so a bot
/// that cannot start costs its player nothing.
#[derive(Debug, thiserror::Error)]
#[error("the bot failed before its first move, so the game is left for the next run: it {cause}")]
pub(crate) struct NoFirstMove {
    cause: String,
    pub stderr_tail: Vec<String>,
}

impl Referee {
    /// Plays out a game that was opened from `source`. `on_turn` sees it before each move.
    pub fn play(
        &self,
        source: &Source,
        game: &mut dyn RefereedGame,
        on_turn: impl FnMut(&dyn RefereedGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<FinishedGame> {
        let first_turn = game.seen().turn();
        let mut bot = self.bot.start(game.seen(), self.keeps_records)?;
        let failure = play_out(&mut *bot, game, on_turn)?;
        let forfeit = failure.map(|failure| (failure.forfeit(), self.bot.explain(&failure)));
        // After an interrupt `stop` never returns. It comes first, so that Ctrl-C resigns no game.
        let StoppedBot { stderr, slowest_turn } = bot.stop();
        let stderr_tail = stderr.tail();
        if let Some((_, cause)) = &forfeit {
            if source.is_scored() && game.seen().turn() == first_turn {
                return Err(NoFirstMove { cause: cause.clone(), stderr_tail }.into());
            }
            game.resign()?;
        }

        let (maze, recipe) = game.reveal()?;
        let in_contest = game.contest().map(|it| format!("{}:{}", it.name, it.number));
        let facts = RefereeFacts {
            name: in_contest.unwrap_or_else(|| source.name(recipe.as_ref())),
            repeat: repeat::command(source, recipe.as_ref(), &self.setup, &*self.bot),
            forfeit,
            slowest_turn,
            stderr_tail,
        };
        let report = Report::new(game, maze.as_ref(), facts);
        let record = self.keeps_records.then(|| game.record()).transpose()?;
        // To the game itself, a bot that failed has only resigned.
        let record = record.map(|record| Record {
            reason: Some(report.reason.clone().into()),
            cause: report.cause.clone(),
            notes: stderr.notes,
            ..record
        });
        Ok(FinishedGame { report, maze, record })
    }
}
