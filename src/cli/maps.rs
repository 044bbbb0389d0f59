//! `labyrinth maps`

use std::path::PathBuf;

use super::flags::{RuleFlags, SourceFlags};
use super::{Outcome, complain, note, print};
use crate::game::Rules;
use crate::maze::Generator;
use crate::quoting::printable;
use crate::referee::Source;
use crate::server::{catalogue, read_map};

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth maps generate --generator caves --rows 21 --cols 41 --seed monday > caves.txt
  labyrinth maps check caves.txt";

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// List the bundled maps and the generators
    List {
        /// List the maps of this folder too, as `serve` would offer them
        #[arg(long, env = "LABYRINTH_MAPS", value_name = "DIR")]
        maps: Option<PathBuf>,
    },
    /// Check that maps can be read and won, and print their clean text
    Check {
        /// `-` is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print a maze as map text
    Generate {
        #[command(flatten)]
        source: SourceFlags,

        #[command(flatten)]
        rules: RuleFlags,
    },
}

pub(super) fn run(command: Command) -> anyhow::Result<Outcome> {
    match command {
        Command::List { maps } => list(maps),
        Command::Check { files } => check(&files),
        Command::Generate { source, rules } => generate(source, &rules),
    }
}

fn list(folder: Option<PathBuf>) -> anyhow::Result<Outcome> {
    print("Maps:")?;
    for (name, map) in catalogue(folder.as_deref())?.iter() {
        let size = format!("{}×{}", map.maze().size().rows(), map.maze().size().cols());
        print(format!("  {:<12} {size:<7} {}", printable(name), map.description()))?;
    }
    print("\nGenerators:")?;
    for generator in Generator::ALL {
        print(format!("  {generator:<12} {}", generator.description()))?;
    }
    Ok(Outcome::Success)
}

fn check(files: &[PathBuf]) -> anyhow::Result<Outcome> {
    let (mut are_all_sound, mut unreadable) = (true, None);
    for file in files {
        match read_map(file, None) {
            Ok(map) => {
                if map.maze().control_room().is_none() {
                    note(format!("note: {file:?} has no C, so it was checked for coverage"));
                }
                print(map.to_string().trim_end())?;
            }
            Err(error) if error.is::<std::io::Error>() => {
                unreadable.replace(error).iter().for_each(complain)
            }
            Err(error) => {
                complain(&error);
                are_all_sound = false;
            }
        }
    }
    unreadable.map_or(Ok(are_all_sound.into()), Err)
}

fn generate(source: SourceFlags, rules: &RuleFlags) -> anyhow::Result<Outcome> {
    let options = rules.options()?;
    let source = source.source(options)?;
    if let Source::Generated(recipe, false) = &source {
        note(format!("seed: {}", recipe.seed()));
    }
    let map = source.map()?;
    let alarm = Rules::settle(&map, options)?.alarm.unwrap_or(map.alarm());
    let fuel = options.fuel.unwrap_or(map.fuel());
    print(map.with_figures(alarm, fuel).to_string().trim_end())?;
    Ok(Outcome::Success)
}
