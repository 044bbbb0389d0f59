//! `labyrinth contest`

mod code;
mod create;
mod grants;
mod results;
mod show;
mod times;

use std::io;

use anyhow::ensure;

use self::times::{When, when, when_or_never};
use super::host::HostFlags;
use super::{Outcome, note, print};
use crate::client::{Client, Method};
use crate::util::quoting::printable;
use crate::wire::{Contest, ContestChanges, ContestName};

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth contest create homework-1 mazes/ --closes '2027-01-15 23:59' --group 7b
  labyrinth contest create cup --games 100 --own-mazes --closes 2h
  labyrinth contest create homework-2 --code --games 20 --attempts 3 --group 7b
  labyrinth contest grant homework-1 swift-otter-42 --extend 2d
  labyrinth contest results homework-1 > marks.csv
  labyrinth contest results homework-1 --into gradebook.csv --heading 'Homework 1' > upload.csv";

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
    Grant(grants::Args),
    /// List the grants, and whether each player can still play
    Grants { name: ContestName },
    /// Take a player's grant back
    Revoke {
        name: ContestName,
        /// Their public name, e-mail, student id or full name
        player: String,
    },
    /// Print the marks as CSV, or fill them into a gradebook
    Results(results::Args),
    /// Judge the submissions of a code contest again
    Rejudge(code::Rejudge),
    /// Save the programs in the standings as a zip file
    Sources(code::Sources),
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
    /// In a code contest, the time that a bot has for each game
    #[arg(long, group = "change", value_name = "TIME")]
    bot_time: Option<String>,
    /// Only this group may enter; it may repeat
    #[arg(long = "group", group = "change", value_name = "GROUP")]
    groups: Option<Vec<String>>,
    /// Let every group enter
    #[arg(long, group = "change", conflicts_with = "groups")]
    all_groups: bool,
    /// Show each player only their own results
    #[arg(long, group = "change", value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    private: Option<bool>,
}

pub(super) fn run(Args { command, host }: Args) -> anyhow::Result<Outcome> {
    host.call(|client| {
        let change = |name, changes: ContestChanges| {
            show::describe(client, &client.json(Method::PATCH, &path(name), &changes)?)
        };
        match command {
            Command::Create(args) => create::create(client, *args),
            Command::List => show::list(client),
            Command::Show { name } => {
                let contest = client.get(&path(&name))?;
                show::describe(client, &contest)?;
                show::standings(client, &contest)
            }
            Command::Edit(edit) => change(&edit.name, edit.changes()),
            Command::Close { name } => {
                let extended = grants::playing_on(client, &name)?;
                change(&name, ContestChanges::close())?;
                for who in extended {
                    note(printable(&format!("This also ended the extension of {who}.")));
                }
                Ok(())
            }
            Command::Reveal { name } => {
                change(&name, ContestChanges { revealed: Some(true), ..Default::default() })
            }
            Command::Grant(args) => grants::grant(client, args),
            Command::Grants { name } => grants::list(client, &name),
            Command::Revoke { name, player } => grants::revoke(client, &name, &player),
            Command::Results(args) => results::run(client, &args),
            Command::Rejudge(args) => args.run(client),
            Command::Sources(args) => args.run(client),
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
            bot_time: self.bot_time.clone(),
            groups: (self.all_groups || self.groups.is_some()).then(|| self.groups.clone()),
            private: self.private,
            revealed: None,
        }
    }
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
