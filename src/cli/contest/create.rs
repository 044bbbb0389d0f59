//! `labyrinth contest create`

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::show;
use super::times::{When, when, when_or_never};
use crate::cli::flags::{RuleFlags, one_of};
use crate::cli::note;
use crate::cli::players::players_by;
use crate::client::Client;
use crate::game::{Mode, Options};
use crate::maze::{Format, Generator, Limits, Reader};
use crate::server::{files_at, read_map_with};
use crate::util::quoting::{printable, quote};
use crate::wire::{ContestName, ContestRequest, Entry, Layout};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// 1 to 32 letters without accents, digits, _ and -
    name: ContestName,

    /// The mazes in the order of play; a folder's files go by name
    #[arg(value_name = "FILE|DIR", required_unless_present = "games")]
    #[arg(conflicts_with_all = ["games", "generator", "rows", "cols", "own_mazes"])]
    mazes: Vec<PathBuf>,

    /// What the pages call it [default: its name]
    #[arg(long)]
    title: Option<String>,

    /// 2027-01-15 23:59 in your zone, a time in RFC 3339, or 7d from now [default: now]
    #[arg(long, value_name = "TIME", value_parser = when)]
    opens: Option<When>,

    /// Written as --opens is [default: never]
    #[arg(long, value_name = "TIME", value_parser = when_or_never)]
    closes: Option<When>,

    /// How long one game may take [default: 1h]
    #[arg(long, value_name = "TIME")]
    game_time: Option<String>,

    /// How often a player may play all games; the best attempt counts [default: 1]
    #[arg(long, value_name = "N")]
    attempts: Option<u32>,

    /// Only this group may enter; it may repeat [default: all players that the host made]
    #[arg(long = "group", value_name = "GROUP")]
    groups: Vec<String>,

    /// Show each player only their own results
    #[arg(long)]
    private: bool,

    /// Players hand in programs, and a judge plays the games with them
    #[arg(long, help_heading = "Code contest", conflicts_with = "game_time")]
    code: bool,

    /// The time that a bot has for each game, from 1s to 10m [default: 10s]
    #[arg(long, value_name = "TIME", help_heading = "Code contest", requires = "code")]
    bot_time: Option<String>,

    /// Take only programs in this language; it may repeat [default: all that the judges offer]
    #[arg(
        long = "language",
        value_name = "NAME",
        help_heading = "Code contest",
        requires = "code"
    )]
    languages: Option<Vec<String>>,

    /// Generate this many mazes from a secret seed
    #[arg(long, value_name = "N", help_heading = "Generated mazes")]
    games: Option<u32>,

    /// How to make them [default: each in turn]
    #[arg(long, value_name = "NAME", help_heading = "Generated mazes")]
    #[arg(value_parser = one_of::<Generator>(Generator::NAMES))]
    generator: Option<Generator>,

    /// From 7 to 256 [default: 15]
    #[arg(long, value_name = "N", help_heading = "Generated mazes")]
    rows: Option<u32>,

    /// From 7 to 256 [default: 30]
    #[arg(long, value_name = "N", help_heading = "Generated mazes")]
    cols: Option<u32>,

    /// Generate new mazes for each player and attempt
    #[arg(long, help_heading = "Generated mazes")]
    own_mazes: bool,

    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn create(client: &Client, args: Args) -> anyhow::Result<()> {
    let groups = args.groups.clone();
    show::describe(client, &client.post("/v1/contests", &args.request()?)?)?;
    // A misspelt group would lock the whole class out.
    for group in groups {
        if players_by(client, "group", &group)?.is_empty() {
            note(format!("no player is in the group {} yet", quote(&group)));
        }
    }
    Ok(())
}

impl Args {
    fn request(self) -> anyhow::Result<ContestRequest> {
        let options = self.rules.options()?;
        let mut layouts = Vec::new();
        for path in &self.mazes {
            let files = files_at(path)?;
            ensure!(!files.is_empty(), "the folder {path:?} has no files");
            for file in files {
                layouts.push(layout(&file, options)?);
            }
        }
        Ok(ContestRequest {
            name: self.name.0,
            title: self.title,
            layouts: Some(layouts).filter(|layouts| !layouts.is_empty()),
            games: self.games,
            generator: self.generator.map(|generator| generator.to_string()),
            rows: self.rows,
            cols: self.cols,
            own_mazes: Some(self.own_mazes),
            mode: Some(options.mode.to_string()),
            fuel: options.fuel,
            scan_radius: options.scan_radius,
            alarm_slack: options.alarm_slack,
            walls: Some(options.walls.to_string()),
            attempts: self.attempts,
            opens_at: self.opens.and_then(When::field),
            closes_at: self.closes.and_then(When::field),
            game_time: self.game_time,
            entry: self.code.then(|| Entry::Code.to_string()),
            bot_time: self.bot_time,
            languages: self.languages,
            groups: Some(self.groups),
            private: Some(self.private),
        })
    }
}

/// The file is read here, so that an error names it and a binary one can go into JSON.
fn layout(file: &Path, options: Options) -> anyhow::Result<Layout> {
    let needs_control_room = options.mode == Mode::Escape;
    let reader = Reader { limits: Limits::Server, needs_control_room, ..Reader::default() };
    let reading = read_map_with(file, &reader, Some(options))?;
    let name = printable(&file.file_stem().unwrap_or_default().to_string_lossy());
    if reading.format != Format::MapText {
        note(format!("{name}: read as {}; `labyrinth maps check` shows it", reading.format));
    }
    Ok(Layout { name, text: reading.map.to_string() })
}
