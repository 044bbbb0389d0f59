//! Plays one game of a built program, in a fresh sandbox.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;

use super::languages::Language;
use super::sandbox::{Cancelled, Excess, Limits, Meter, Running, Sandbox};
use crate::game::{Game, Observation};
use crate::referee::{
    Answer, BotFailure, FailureKind, LocalGame, RunningBot, StoppedBot, Streams, play_out,
    read_move, tree, turn_text, variables,
};
use crate::wire::judge::PlayedGame;

/// A built program, and what it needs to play.
pub(super) struct BuiltProgram<'a> {
    pub sandbox: &'a Sandbox,
    pub language: &'a Language,
    pub file: &'a [u8],
    pub bot_time: Duration,
}

pub(super) fn limits(bot_time: Duration) -> Limits {
    Limits {
        time: bot_time,
        memory_bytes: 512 << 20,
        tmp_bytes: 16 << 20,
        threads: 64,
        may_start_processes: false,
    }
}

impl BuiltProgram<'_> {
    /// An error means that the judge failed. A failure of the program is part of the played game.
    pub fn play(&self, game: Game, is_cancelled: Cancelled) -> anyhow::Result<PlayedGame> {
        let mut bot = Box::new(self.start(game.observation(), is_cancelled)?);
        let mut local = LocalGame { game, name: None, recipe: None };
        let outcome = play_out(&mut *bot, &mut local, |_| Ok(()));
        let StoppedBot { stderr, .. } = bot.stop();
        let printed = || format!("the sandbox printed {:?}", stderr.tail().join(" "));
        let (failure, game) = (outcome.with_context(printed)?, local.game);
        Ok(PlayedGame {
            moves: game.observation().directions().map(|it| &it.name()[..1]).collect(),
            forfeit: failure.as_ref().map(BotFailure::forfeit),
            cause: failure.map(|it| it.to_string()).or_else(|| game.cause()),
            notes: stderr.notes,
        })
    }

    fn start<'a>(
        &self,
        seen: &Observation,
        is_cancelled: Cancelled<'a>,
    ) -> anyhow::Result<SandboxedBot<'a>> {
        let mut contents = self.language.contents();
        contents.files.push((format!("/bot/{}", self.language.output()), self.file));
        contents
            .variables
            .extend(variables(seen.rules()).map(|(name, value)| (name.into(), value)));
        let limits = limits(self.bot_time);
        let (streams, its_ends) = Streams::open(true).context("cannot open the bot's streams")?;
        let running = self.sandbox.start(&self.language.run, &contents, limits, its_ends)?;
        let meter = Meter::new(running.root(), limits, is_cancelled);
        Ok(SandboxedBot { running, streams, meter, limits, process: OnceCell::new() })
    }
}

struct SandboxedBot<'a> {
    running: Running,
    streams: Streams,
    meter: Meter<'a>,
    limits: Limits,
    /// The bot's own folder in `/proc`, which is looked up after its first answer.
    process: OnceCell<Option<PathBuf>>,
}

impl RunningBot for SandboxedBot<'_> {
    fn ask(&mut self, seen: &Observation) -> anyhow::Result<Answer> {
        self.streams.send(&turn_text(seen));
        let answer = self.wait_for_answer()?;
        let find = || tree::descendants(self.running.root()).pop().map(tree::folder);
        let process = self.process.get_or_init(find).as_deref();
        self.streams.end_turn(seen.turn(), || process.is_some_and(tree::is_runnable));
        Ok(answer)
    }

    fn stop(self: Box<Self>) -> StoppedBot {
        let Self { running, streams, .. } = *self;
        drop(running);
        StoppedBot { stderr: streams.close(), ..StoppedBot::default() }
    }
}

impl SandboxedBot<'_> {
    fn wait_for_answer(&mut self) -> anyhow::Result<Answer> {
        let Self { running, streams, meter, limits, .. } = self;
        loop {
            // A bot is not asleep by its own choice if it has answered, or has read all that was sent
            // while more of its input is still to come.
            let waits_for_judge = || streams.has_line() || streams.serve(Duration::ZERO);
            match meter.check(waits_for_judge)? {
                Some(Excess::Time) => return Ok(Err(FailureKind::OutOfTime(limits.time))),
                Some(Excess::Memory) => {
                    return Ok(Err(FailureKind::OutOfMemory { bytes: limits.memory_bytes }));
                }
                None => {}
            }
            if let Some(line) = streams.take_line() {
                return Ok(read_move(&line));
            }
            if streams.is_finished()
                && let Some(exit) = running.exit()?
            {
                return Ok(Err(FailureKind::Exited(exit)));
            }
            meter.wait(|time| {
                streams.serve(time);
            });
        }
    }
}
