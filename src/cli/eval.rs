//! `labyrinth eval`

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use anyhow::ensure;
use clap::ArgGroup;
use serde_json::json;

use super::flags::{BotFlags, RecipeFlags, RuleFlags, ServerFlags, one_of};
use super::{Outcome, interrupt, note, print, scoreboard};
use crate::autopilot::Strategy;
use crate::game::Options;
use crate::maze::{Catalogue, Generator};
use crate::referee::{Bot, Source, Summary};
use crate::server::{files_in, read_map};

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth eval -- python3 bot.py
  labyrinth eval my-maps/ --timeout 150ms -- ./bot
  labyrinth eval --generator caves --games 1000 --mode coverage --strategy scout";

const DEFAULT_GAMES: u32 = 100;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("player").required(true).args(["strategy", "command"])))]
pub(super) struct Args {
    /// Maps to play; with none, the bundled maps and some generated mazes
    #[arg(value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,

    /// The bot to run
    #[arg(last = true)]
    command: Vec<OsString>,

    /// Play this strategy in process, instead of a bot
    #[arg(long, value_name = "NAME", value_parser = one_of::<Strategy>(Strategy::NAMES))]
    strategy: Option<Strategy>,

    /// How many mazes to generate, by each generator in turn; with --generator, only that one's are played [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    games: Option<u32>,

    /// What their seeds begin with
    #[arg(long, default_value = "1", allow_negative_numbers = true)]
    seed: String,

    #[command(flatten)]
    recipe: RecipeFlags,

    /// How many games to play at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Print the games and the summary as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    timeouts: BotFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    server: ServerFlags,
}

pub(super) fn run(args: Args) -> anyhow::Result<Outcome> {
    let options = args.rules.options()?;
    let sources =
        if args.paths.is_empty() { args.built_in_sources()? } else { args.file_sources(options)? };
    ensure!(!sources.is_empty(), "there is no map to play");
    let bot = match args.strategy {
        Some(strategy) => Bot::Autopilot(strategy),
        None => args.timeouts.bot(args.command)?,
    };
    let jobs = args.jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from);
    interrupt::clean_up_on_signal()?;
    let reports = scoreboard::play(&sources, &args.server.setup(&args.rules)?, &bot, jobs)?;
    let summary = Summary::of(&reports);
    if args.json {
        print(json!({"games": reports, "summary": summary}))?;
    } else {
        scoreboard::show(&reports, &summary)?;
    }
    Ok((summary.lost == 0).into())
}

impl Args {
    fn built_in_sources(&self) -> anyhow::Result<Vec<Source>> {
        let mut sources = Vec::new();
        if self.recipe.generator.is_none() {
            sources.extend(Catalogue::bundled().iter().map(|(name, _)| Source::Named(name.into())));
        }
        for (number, &generator) in
            (1..=self.games.unwrap_or(DEFAULT_GAMES)).zip(Generator::ALL.iter().cycle())
        {
            let recipe = self.recipe.recipe(generator, format!("{}-{number}", self.seed))?;
            sources.push(Source::Generated(recipe, true));
        }
        Ok(sources)
    }

    fn file_sources(&self, options: Options) -> anyhow::Result<Vec<Source>> {
        if self.games.is_some() || self.recipe.generator.is_some() {
            note("note: maps were named, so no maze is generated");
        }
        let mut sources = Vec::new();
        for path in &self.paths {
            for file in if path.is_dir() { files_in(path)? } else { vec![path.clone()] } {
                let map = read_map(&file, Some(options))?;
                sources.push(Source::File(file, map));
            }
        }
        Ok(sources)
    }
}
