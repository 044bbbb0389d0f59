//! `labyrinth judge`

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, anyhow};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::host::print_table;
use super::{Outcome, logging};
use crate::client::{Client, is_refusal};
use crate::judge::{Judge, Machine};
use crate::server::LogLevel;
use crate::util::threads::cores;
use crate::wire::Code;

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth judge --check
  labyrinth judge --server https://labyrinth.example --judge-key KEY";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Try the sandbox and each language, print their versions, and exit
    #[arg(long)]
    check: bool,

    /// The server to take work from
    #[arg(long, value_name = "URL", required_unless_present = "check")]
    server: Option<String>,

    /// The key that the server was given as --judge-key
    #[arg(long, env = "LABYRINTH_JUDGE_KEY", hide_env_values = true, value_name = "KEY")]
    #[arg(required_unless_present = "check")]
    judge_key: Option<String>,

    /// How many submissions to judge at once; one more job takes runs and first checks [default: all cores but one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    jobs: Option<u8>,

    #[command(flatten)]
    languages: LanguagesFlag,
}

#[derive(clap::Args)]
pub(super) struct LanguagesFlag {
    /// A TOML file that adds languages to the judge's, or changes them
    #[arg(long = "languages", env = "LABYRINTH_LANGUAGES", value_name = "FILE")]
    pub file: Option<PathBuf>,
}

impl LanguagesFlag {
    /// Tries the sandbox and the languages, and logs those that do not work.
    pub fn inspect_machine(&self) -> anyhow::Result<Machine> {
        let machine = Machine::inspect(self.file.as_deref())?;
        for (language, trial) in &machine.trials {
            if let Err(error) = trial {
                tracing::info!(language, "the judge does not offer a language: {error:#}");
            }
        }
        machine.offer()?;
        Ok(machine)
    }
}

/// One core is left for the job that takes runs and first checks.
pub(super) fn default_jobs() -> usize {
    (cores() - 1).max(1)
}

pub(super) fn run(args: Args) -> anyhow::Result<Outcome> {
    let Some(server) = args.server.filter(|_| !args.check) else { return check(&args.languages) };
    let _flush_logs = logging::start(LogLevel::Info);
    let client = Client::new(&server, args.judge_key)?;
    let judge = Judge::new(args.languages.inspect_machine()?, client)?;
    let jobs = args.jobs.map_or_else(default_jobs, usize::from);

    // Starting may wait for the server, so it must not keep this thread from the signals.
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    let (starting, waiting) = (Arc::clone(&judge), signals.handle());
    let start = thread::spawn(move || {
        starting.wait_for_server().map(|()| starting.start(jobs)).inspect_err(|_| waiting.close())
    });
    if signals.forever().next().is_none() {
        start.join().ok().context("the judge panicked")?.map_err(explain_refusal)?;
    }
    judge.stop();
    Ok(Outcome::Success)
}

fn explain_refusal(error: anyhow::Error) -> anyhow::Error {
    match is_refusal(&error, Code::Unauthorized) || is_refusal(&error, Code::Forbidden) {
        true => anyhow!("the server refused this key; give it and the judge the same --judge-key"),
        false => error,
    }
}

fn check(flag: &LanguagesFlag) -> anyhow::Result<Outcome> {
    let machine = Machine::inspect(flag.file.as_deref())?;
    let languages = machine.trials.iter().map(|(name, trial)| match trial {
        Ok(version) => [name.clone(), version.clone()],
        Err(error) => [name.clone(), format!("not offered: {error:#}")],
    });
    print_table([["sandbox".into(), "works".into()]].into_iter().chain(languages))?;
    machine.offer().map(|_| Outcome::Success)
}
