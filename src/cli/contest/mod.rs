//! `labyrinth contest`

mod create;
mod show;
mod times;

use std::io;

use anyhow::{Context, ensure};

use self::times::{Local, When, later, span, when, when_or_never};
use super::host::{HostFlags, print_csv};
use super::{Outcome, note, print};
use crate::client::{Client, Method};
use crate::wire::{Allowance, Contest, ContestChanges, ContestName, GrantRequest, Name};

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth contest create homework-1 mazes/ --closes '2027-01-15 23:59' --group 7b
  labyrinth contest create cup --games 100 --own-mazes --closes 2h
  labyrinth contest grant homework-1 swift-otter-42 --extend 2d
  labyrinth contest results homework-1 > marks.csv";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    host: HostFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Create a contest on your own mazes, or on generated ones
    Create(Box<create::Args>),
    /// List the contests
    List,
    /// Show a contest's rules, times and best players
    Show { name: ContestName },
    /// Change a contest
    Edit(Edit),
    /// End a contest now, also for players with a later close
    Close { name: ContestName },
    /// Make a closed contest's mazes public, for good
    Reveal { name: ContestName },
    /// Give one player more attempts or more time
    Grant(Grant),
    /// Print the marks as CSV
    Results {
        name: ContestName,
        /// A row for each game, with its maze and its replay
        #[arg(long)]
        games: bool,
    },
    /// Remove a contest with its games and marks
    Remove {
        name: ContestName,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
}

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("change").required(true).multiple(true)))]
struct Edit {
    name: ContestName,
    /// What the pages call it
    #[arg(long, group = "change")]
    title: Option<String>,
    /// 2027-01-15 23:59 in your zone, a time in RFC 3339, 7d from now, or now
    #[arg(long, group = "change", value_name = "TIME", value_parser = when)]
    opens: Option<When>,
    /// Written as --opens is, or never
    #[arg(long, group = "change", value_name = "TIME", value_parser = when_or_never)]
    closes: Option<When>,
    /// How often a player may play all games
    #[arg(long, group = "change", value_name = "N")]
    attempts: Option<u32>,
    /// Only this group may enter; it may repeat
    #[arg(long = "group", group = "change", value_name = "GROUP")]
    groups: Option<Vec<String>>,
    /// Let every group enter
    #[arg(long, group = "change", conflicts_with = "groups")]
    all_groups: bool,
    /// Show each player only its own results
    #[arg(long, group = "change", value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    private: Option<bool>,
}

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("more").required(true).multiple(true)))]
struct Grant {
    name: ContestName,
    /// Its public name, as `labyrinth players list` shows it
    player: Name,
    /// Add this many attempts
    #[arg(long, group = "more", value_name = "N")]
    attempts: Option<u32>,
    /// Its own close: 2027-01-17 23:59 in your zone, a time in RFC 3339, or 2d from now
    #[arg(long, group = "more", value_name = "TIME", value_parser = when)]
    closes: Option<When>,
    /// Its own close, this long after the contest's
    #[arg(long, group = "more", value_name = "TIME", value_parser = span, conflicts_with = "closes")]
    extend: Option<jiff::Span>,
}

pub(super) fn run(Args { command, host }: Args) -> anyhow::Result<Outcome> {
    host.call(|client| {
        let change = |name, changes: ContestChanges| {
            show::describe(client, &client.json(Method::PATCH, &path(name), &changes)?)
        };
        match command {
            Command::Create(args) => {
                show::describe(client, &client.post("/v1/contests", &args.request()?)?)
            }
            Command::List => show::list(client),
            Command::Show { name } => {
                show::describe(client, &client.get(&path(&name))?)?;
                show::standings(client, &path(&name))
            }
            Command::Edit(edit) => change(&edit.name, edit.changes()),
            Command::Close { name } => change(&name, ContestChanges::close()),
            Command::Reveal { name } => {
                change(&name, ContestChanges { revealed: Some(true), ..Default::default() })
            }
            Command::Grant(args) => grant(client, args),
            Command::Results { name, games } => print_csv(&client.send(
                Method::GET,
                &format!("{}/results?games={games}", path(&name)),
                None,
            )?),
            Command::Remove { name, yes } => return remove(client, &name, yes),
        }
        .map(|()| Outcome::Success)
    })
}

fn path(name: &ContestName) -> String {
    format!("/v1/contests/{}", name.0)
}

impl Edit {
    fn changes(&self) -> ContestChanges {
        ContestChanges {
            title: self.title.clone(),
            opens_at: self.opens.and_then(When::field),
            closes_at: self.closes.map(When::field),
            attempts: self.attempts,
            groups: (self.all_groups || self.groups.is_some()).then(|| self.groups.clone()),
            private: self.private,
            revealed: None,
        }
    }
}

fn grant(client: &Client, mut args: Grant) -> anyhow::Result<()> {
    if let Some(extension) = args.extend {
        let close = client.get::<Contest>(&path(&args.name))?.closes_at;
        let close = close.context("the contest never closes, so there is nothing to extend")?;
        args.closes = Some(When::At(later(close, extension).map_err(anyhow::Error::msg)?));
    }
    let closes_at = args.closes.and_then(When::field);
    let request = GrantRequest { player: args.player.0, attempts: args.attempts, closes_at };
    let allowed: Allowance = client.post(&format!("{}/grants", path(&args.name)), &request)?;
    let Allowance { player, attempts, closes_at } = allowed;
    print(format!("{player}: attempts {attempts}, closes {}", Local(closes_at)))
}

fn remove(client: &Client, name: &ContestName, is_sure: bool) -> anyhow::Result<Outcome> {
    let Contest { name: shown, .. } = client.get(&path(name))?;
    if !is_sure {
        note(format!("Remove {shown} with all its games and marks? [y/N]"));
        let mut answer = String::new();
        ensure!(io::stdin().read_line(&mut answer)? > 0, "no answer came; add --yes to remove it");
        if !matches!(&*answer.trim().to_lowercase(), "y" | "yes") {
            return print(format!("kept {shown}")).map(|()| Outcome::Failure);
        }
    }
    client.send(Method::DELETE, &path(name), None)?;
    print(format!("removed {shown}")).map(|()| Outcome::Success)
}
