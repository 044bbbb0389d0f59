//! `labyrinth eval`

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::ensure;
use clap::ArgGroup;
use serde::Serialize;

use super::flags::{RecipeFlags, RuleFlags, ServerFlags, TimeoutFlags, one_of};
use super::{Outcome, note, print, scoreboard};
use crate::autopilot::Strategy;
use crate::game::Options;
use crate::maze::{Catalogue, Generator};
use crate::referee::{
    Baseline, Bot, Comparison, RecordFolder, Referee, Report, Results, Series, Source, Summary,
};
use crate::server::{files_at, read_map};
use crate::util::threads::cores;

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth eval -- python3 bot.py
  labyrinth eval --json -- python3 bot.py > before.json
  labyrinth eval --baseline before.json --record games -- python3 bot.py
  labyrinth eval my-maps/ --timeout 150ms -- ./bot
  labyrinth eval --generator caves --games 1000 --mode coverage --strategy scout";

const DEFAULT_GAMES: u32 = 100;
const DEFAULT_SEED: &str = "1";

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
    #[arg(long, default_value = DEFAULT_SEED, allow_negative_numbers = true)]
    seed: String,

    #[command(flatten)]
    recipe: RecipeFlags,

    /// How many games to play at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Print the games and the summary as JSON
    #[arg(long)]
    json: bool,

    /// Write each game into this folder, as JSON and as a page, with an index.html
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,

    /// Compare with this output of an earlier `eval --json`, maze by maze
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// List this many of the worst games [default: 3, or all that were lost]
    #[arg(long, value_name = "N")]
    worst: Option<usize>,

    /// Exit with 1 if the efficiency is below this, instead of for a lost game
    #[arg(long, value_name = "N", value_parser = percentage)]
    min_efficiency: Option<f64>,

    #[command(flatten)]
    timeouts: TimeoutFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    server: ServerFlags,
}

#[derive(Serialize)]
struct JsonOutput<'a> {
    games: &'a [Report],
    summary: &'a Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<&'a Comparison>,
}

pub(super) fn run(args: Args) -> anyhow::Result<Outcome> {
    let options = args.rules.options()?;
    let sources =
        if args.paths.is_empty() { args.built_in_sources()? } else { args.file_sources(options)? };
    ensure!(!sources.is_empty(), "there is no map to play");
    let bot = match args.strategy {
        Some(strategy) => Box::new(strategy) as Box<dyn Bot>,
        None => args.timeouts.bot(args.command)?,
    };
    let cores = cores();
    let jobs = args.jobs.map_or(cores, usize::from).min(sources.len());
    let setup = args.server.setup(&args.rules)?;
    let baseline = args.baseline.as_deref().map(Baseline::read).transpose()?;
    if let Some(baseline) = &baseline {
        baseline.check(&sources, &setup)?;
    }
    let records = args.record.map(|path| RecordFolder::create(path, sources.len())).transpose()?;
    let referee = Referee { setup, bot, keeps_records: records.is_some() };
    let Results { reports, early_stop } =
        scoreboard::play(Series { referee, sources, jobs, records })?;

    let summary = Summary::of(&reports, early_stop.is_some());
    if jobs > cores && summary.losses.contains_key("bot_timeout") {
        note(format!(
            "note: {jobs} bots shared {cores} cores, and such load can cause timeouts; try --jobs {cores}"
        ));
    }
    let comparison = baseline.map(|baseline| baseline.compare(&reports)).transpose()?;
    if args.json {
        let output =
            JsonOutput { games: &reports, summary: &summary, comparison: comparison.as_ref() };
        print(serde_json::to_string(&output)?)?;
    } else {
        scoreboard::show(&reports, &summary, args.worst)?;
        comparison.map_or(Ok(()), |it| print(format!("baseline      {it}")))?;
    }
    early_stop.map_or_else(|| Ok(passes(&summary, args.min_efficiency).into()), scoreboard::outcome)
}

fn passes(summary: &Summary, min_efficiency: Option<f64>) -> bool {
    let Some(least) = min_efficiency else { return summary.lost == 0 };
    let efficiency = summary.efficiency.unwrap_or(0.0);
    if efficiency < least {
        note(format!("the efficiency of {efficiency:.3} is below --min-efficiency {least}"));
    }
    efficiency >= least
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it| (0.0..=100.0).contains(it)).ok_or("it must be from 0 to 100")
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
        if self.games.is_some() || self.seed != DEFAULT_SEED || !self.recipe.is_default() {
            note("note: maps were named, so no maze is generated");
        }
        let mut sources = Vec::new();
        for path in &self.paths {
            for file in files_at(path)? {
                let map = read_map(&file, Some(options))?;
                sources.push(Source::File(file, map));
            }
        }
        Ok(sources)
    }
}
