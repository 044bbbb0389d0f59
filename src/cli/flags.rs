//! The flags that several subcommands share.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::bots::CommandBot;
use crate::client::{Client, KEY_VARIABLE};
use crate::game::{Mode, Options, Walls};
use crate::maze::{Generator, Recipe};
use crate::referee::{Bot, GameSetup, Source, Timeouts, check_command};
use crate::server::read_map;
use crate::util::clock::duration;
use crate::util::random::secret_seed;

/// Reads one of an enum's names, and lets `--help` and the completions list them.
pub(super) fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = crate::UnknownName> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

#[derive(Args)]
#[command(next_help_heading = "Maze")]
pub(super) struct SourceFlags {
    /// A map's file, or the name of a bundled one
    #[arg(long, value_name = "FILE|NAME", conflicts_with_all = ["generator", "rows", "cols", "seed"])]
    map: Option<String>,

    #[command(flatten)]
    recipe: RecipeFlags,

    /// Any text; the same seed gives the same maze [default: random]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
}

#[derive(Args)]
pub(super) struct RecipeFlags {
    /// How to make the maze
    #[arg(long, value_name = "NAME", value_parser = one_of::<Generator>(Generator::NAMES))]
    pub generator: Option<Generator>,

    /// The height of a generated maze, from 7 to 1,024 (256 on a server)
    #[arg(long, value_name = "N", default_value_t = Recipe::DEFAULT_ROWS)]
    rows: usize,

    /// The width of a generated maze, from 7 to 1,024 (256 on a server)
    #[arg(long, value_name = "N", default_value_t = Recipe::DEFAULT_COLS)]
    cols: usize,
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// What to do in the maze
    #[arg(long, default_value_t, value_parser = one_of::<Mode>(Mode::NAMES))]
    mode: Mode,

    /// The moves allowed in all, up to 3,200,000 (200,000 on a server)
    #[arg(long, value_name = "N")]
    fuel: Option<u32>,

    /// How far the scan reaches, from 1 to 10 [default: 2]
    #[arg(long, value_name = "N")]
    scan_radius: Option<u32>,

    /// Make the alarm the shortest way back plus this
    #[arg(long, value_name = "N")]
    alarm_slack: Option<u32>,

    /// What a move into a wall does
    #[arg(long, default_value_t, value_parser = one_of::<Walls>(Walls::NAMES))]
    walls: Walls,
}

#[derive(Args)]
#[command(next_help_heading = "Server")]
pub(super) struct ServerFlags {
    /// Play on this server instead of in process
    #[arg(long, value_name = "URL")]
    server: Option<String>,

    /// The server's access key, or a player's key
    #[arg(long, env = KEY_VARIABLE, hide_env_values = true)]
    key: Option<String>,
}

#[derive(Args)]
pub(super) struct TimeoutFlags {
    /// The time for each answer, or `never` [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    timeout: Option<TimeLimit>,

    /// The time for the first answer, or `never` [default: five times --timeout]
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    first_timeout: Option<TimeLimit>,
}

#[derive(Clone, Copy)]
struct TimeLimit(Option<Duration>);

fn time_limit(text: &str) -> Result<TimeLimit, String> {
    let limit = (text != "never").then(|| duration(text)).transpose();
    limit.map(TimeLimit).map_err(|cause| format!("{cause}; for no limit, write never"))
}

impl SourceFlags {
    pub fn source(self, options: Options) -> anyhow::Result<Source> {
        Ok(match self.map {
            Some(name) if is_file(Path::new(&name)) => {
                Source::File(name.clone().into(), read_map(Path::new(&name), Some(options))?)
            }
            Some(name) => Source::Named(name),
            None => {
                let is_chosen = self.seed.is_some();
                let seed = self.seed.unwrap_or_else(secret_seed);
                Source::Generated(self.recipe.recipe(Generator::default(), seed)?, is_chosen)
            }
        })
    }
}

/// A pipe also counts as a file, as in `--map <(labyrinth maps generate)`.
fn is_file(path: &Path) -> bool {
    path == "-" || path.exists() && !path.is_dir()
}

impl RecipeFlags {
    pub fn is_default(&self) -> bool {
        (self.generator, self.rows, self.cols) == (None, Recipe::DEFAULT_ROWS, Recipe::DEFAULT_COLS)
    }

    pub fn recipe(&self, otherwise: Generator, seed: String) -> anyhow::Result<Recipe> {
        Ok(Recipe::new(self.generator.unwrap_or(otherwise), self.rows, self.cols, seed)?)
    }
}

impl RuleFlags {
    pub fn options(&self) -> anyhow::Result<Options> {
        let Self { mode, fuel, scan_radius, alarm_slack, walls } = *self;
        let options = Options { mode, fuel, scan_radius, alarm_slack, walls };
        options.check()?;
        Ok(options)
    }
}

impl ServerFlags {
    pub fn setup(self, rules: &RuleFlags) -> anyhow::Result<GameSetup> {
        let server = self.server.map(|url| Client::new(&url, self.key)).transpose()?;
        let server = server.map(Client::with_retries);
        Ok(GameSetup { server, options: rules.options()? })
    }
}

impl TimeoutFlags {
    pub fn bot(&self, words: Vec<OsString>) -> anyhow::Result<Box<dyn Bot>> {
        check_command(&words)?;
        let mut timeouts = Timeouts::new(self.timeout.map_or(Timeouts::DEFAULT, |limit| limit.0));
        timeouts.first = self.first_timeout.map_or(timeouts.first, |limit| limit.0);
        Ok(Box::new(CommandBot { words, timeouts }))
    }
}
