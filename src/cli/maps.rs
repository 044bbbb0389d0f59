//! `labyrinth maps`

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::flags::{RuleFlags, SourceFlags};
use super::{Outcome, complain, note, print};
use crate::game::Rules;
use crate::maze::{Generator, Placement, Position, Reader, Reading};
use crate::referee::Source;
use crate::server::{catalogue, files_at, read_map_with};
use crate::util::quoting::printable;

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth maps generate --generator caves --rows 21 --cols 41 --seed monday > caves.txt
  labyrinth maps check caves.txt
  labyrinth maps convert arena.map --start 3,1 --seed monday > arena.txt";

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
        #[arg(required = true, value_name = "FILE|DIR")]
        paths: Vec<PathBuf>,
    },
    /// Print a maze of any format as map text, with a start and a goal placed if it has none
    Convert(Convert),
    /// Print a maze as map text
    Generate {
        #[command(flatten)]
        source: SourceFlags,

        #[command(flatten)]
        rules: RuleFlags,
    },
}

#[derive(clap::Args)]
pub(super) struct Convert {
    /// `-` is standard input
    file: PathBuf,

    /// Put the start here; 0,0 is the top left of the printed map
    #[arg(long, value_name = "ROW,COL", value_parser = position)]
    start: Option<Position>,

    /// Put the control room here
    #[arg(long, value_name = "ROW,COL", value_parser = position)]
    goal: Option<Position>,

    /// The wall, in a grid of letters or figures that leaves it open
    #[arg(long, value_name = "CHAR")]
    wall: Option<char>,

    /// Any text; another seed draws other places for what is missing
    #[arg(long, value_name = "S", default_value = "1", allow_negative_numbers = true)]
    seed: String,
}

fn position(text: &str) -> Result<Position, &'static str> {
    let read = |(row, col): (&str, &str)| {
        Some(Position { row: row.trim().parse().ok()?, col: col.trim().parse().ok()? })
    };
    text.split_once(',').and_then(read).ok_or("write the row and the column, such as 3,14")
}

pub(super) fn run(command: Command) -> anyhow::Result<Outcome> {
    match command {
        Command::List { maps } => list(maps),
        Command::Check { paths } => check(&paths),
        Command::Convert(flags) => convert(flags),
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

fn check(paths: &[PathBuf]) -> anyhow::Result<Outcome> {
    let files = paths.iter().map(|path| files_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
    ensure!(!files.is_empty(), "there is no map to check");
    let (mut are_all_good, mut unreadable) = (true, None);
    for file in files {
        match show(&file, &Reader::default()) {
            Ok(outcome) => are_all_good &= matches!(outcome, Outcome::Success),
            Err(error) => unreadable.replace(error).iter().for_each(complain),
        }
    }
    unreadable.map_or(Ok(are_all_good.into()), Err)
}

fn convert(Convert { file, start, goal, wall, seed }: Convert) -> anyhow::Result<Outcome> {
    let placement = Some(Placement { start, goal, seed });
    show(&file, &Reader { wall, placement, ..Reader::default() })
}

/// Prints the clean map, and on stderr how it was read. A bad map is a failure, and a file that
/// cannot be read an error.
fn show(file: &Path, reader: &Reader) -> anyhow::Result<Outcome> {
    let Reading { map, format, assumptions } = match read_map_with(file, reader, None) {
        Ok(reading) => reading,
        Err(error) if error.is::<std::io::Error>() => return Err(error),
        Err(error) => {
            complain(&error);
            return Ok(false.into());
        }
    };
    let name = printable(&file.to_string_lossy());
    note(format!("{name}: read as {format}"));
    assumptions.iter().for_each(|assumption| note(format!("{name}: assumed: {assumption}")));
    if map.maze().control_room().is_none() {
        note(format!("{name}: it has no C, so it was checked for coverage"));
    }
    print(map.to_string().trim_end())?;
    Ok(Outcome::Success)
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
    print(map.with_alarm_and_fuel(alarm, fuel).to_string().trim_end())?;
    Ok(Outcome::Success)
}
