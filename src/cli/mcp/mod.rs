//! `labyrinth mcp`

mod backend;
mod history;
mod local;
mod process;
mod remote;

use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::RangedU64ValueParser;
use clap::parser::ValueSource;
use clap::{ArgMatches, Command, FromArgMatches};
use rmcp::service::ServerInitializeError;
use rmcp::transport::async_rw::AsyncRwTransport;

use self::backend::Backend;
use self::history::History;
use self::local::Local;
use self::process::ProcessGames;
use self::remote::Remote;
use super::Outcome;
use super::flags::{RuleFlags, ServerFlags, SourceFlags, one_of};
use crate::game::Game;
use crate::narration::ViewMode;
use crate::server::mcp::{DropNullArguments, Settings, Tools};
use crate::wire::{ContestName, MAX_MOVES};

pub(super) const EXAMPLES: &str = "\
Examples:
  claude mcp add labyrinth -- labyrinth mcp
  labyrinth mcp --view scan --generator rooms --seed 7 --record games
  labyrinth mcp --server https://maze.example --key lab_… --contest exam";

const MAZE_FLAGS: [&str; 5] = ["map", "generator", "rows", "cols", "seed"];

#[derive(clap::Args)]
#[command(mut_arg("walls", |walls| walls.default_value(Settings::default().walls.name())))]
pub(super) struct Args {
    // This field must come first, because clap removes each value as the other fields read it.
    #[command(flatten)]
    given: Given,

    /// Show all that was scanned, or only what each call scanned
    #[arg(long, default_value_t, value_parser = one_of::<ViewMode>(ViewMode::NAMES))]
    view: ViewMode,

    /// The most moves in one call
    #[arg(long, value_name = "N", default_value_t = MAX_MOVES)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_MOVES as u64))]
    max_moves: usize,

    /// Play this contest's games on the server, by its rules
    #[arg(long, value_name = "NAME", requires = "server", requires = "key")]
    #[arg(conflicts_with_all = MAZE_FLAGS, conflicts_with_all = ["mode", "fuel", "scan_radius", "alarm_slack"])]
    contest: Option<ContestName>,

    /// Keep each game in this folder, as a record and as a replay page
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    server: ServerFlags,
}

pub(super) fn run(args: Args) -> anyhow::Result<Outcome> {
    ensure!(!args.given.reads_stdin, "stdin carries the protocol; give --map a file or a name");
    let setup = args.server.setup(&args.rules)?;
    let source = args.given.maze.then(|| args.source.source(setup.options)).transpose()?;
    let backend: Box<dyn Backend> = match setup.server {
        Some(client) => Box::new(Remote { client, contest: args.contest.clone() }),
        None => {
            // The model cannot mend a flag, so a wrong one is reported now.
            if let Some(source) = &source {
                Game::new(&source.map()?, setup.options)?;
            }
            Box::new(Local::default())
        }
    };
    let settings = Settings {
        view: args.view,
        walls: setup.options.walls,
        max_moves: args.max_moves,
        may_choose_maze: !args.given.maze,
        may_choose_mode: !args.given.mode,
        has_scorecard: true,
        is_contest: false,
    };
    let settings = if args.contest.is_some() { settings.for_contest() } else { settings };
    let games = ProcessGames::new(backend, source, setup.options, History::new(args.record)?);

    // On one thread, calls start in the order in which they came.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(serve(Tools { games, settings }));
    // Dropping the runtime would wait for a read of stdin that may never end.
    runtime.shutdown_background();
    served.map(|()| Outcome::Success)
}

/// Returns when the client closes stdin.
async fn serve(tools: Tools<ProcessGames>) -> anyhow::Result<()> {
    let (stdin, stdout) = rmcp::transport::stdio();
    let transport = DropNullArguments(AsyncRwTransport::new_server(stdin, stdout));
    match rmcp::serve_server(tools, transport).await {
        Ok(service) => drop(service.waiting().await?),
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

/// Which flags the user typed, since the model may choose the rest. A flag's value alone cannot
/// tell, because the user may have typed its default.
struct Given {
    maze: bool,
    mode: bool,
    reads_stdin: bool,
}

impl FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let is_given = |flag: &str| matches.value_source(flag) == Some(ValueSource::CommandLine);
        let map = matches.get_one::<String>("map");
        Ok(Self {
            maze: MAZE_FLAGS.into_iter().any(is_given),
            mode: is_given("mode"),
            reads_stdin: map.is_some_and(|map| map == "-" || map == "/dev/stdin"),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl clap::Args for Given {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
