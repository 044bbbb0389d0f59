//! `labyrinth players`

mod finding;
mod import;
mod list_flags;
mod report;
mod target;

pub(super) use self::finding::{find_player, players_by};
pub(super) use self::list_flags::ListFlags;
use self::target::Target;
use super::host::{HostFlags, print_table};
use super::{Outcome, print};
use crate::client::{Client, Method};
use crate::wire::{ListedPlayer, Name, NewKey, PlayerChanges, PlayerList, PlayerRequest};

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth players import class.xlsx --output keys.csv
  labyrinth players import class.csv --column email=Correo --dry-run
  labyrinth players add team-1 --group club
  labyrinth players reset-key team-1";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    host: HostFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a player for each new person in a class list, and print the list with names and keys
    Import(import::Args),
    /// Make one player, and print their key
    Add {
        /// Their public name: 1 to 32 letters without accents, digits, _ and -
        name: Name,
        #[command(flatten)]
        details: DetailFlags,
    },
    /// List the players
    List {
        /// Only those of this group
        #[arg(long)]
        group: Option<String>,
    },
    /// Change a player; an empty value clears a field
    Edit {
        /// The player's name, full name, e-mail or student id
        player: String,
        /// A new public name
        #[arg(long)]
        name: Option<Name>,
        #[command(flatten)]
        details: DetailFlags,
        /// Refuse their key, and keep their results
        #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
        disabled: Option<bool>,
    },
    /// Remove a player or a group, with their games and results, in the database or at --server
    Remove {
        #[command(flatten)]
        target: Target,
        /// Remove a player even if they have contest games. Without it, a group is only listed
        #[arg(long)]
        force: bool,
    },
    /// Print a new key for a player or a group and end the old ones, in the database or at --server
    ResetKey(Target),
}

#[derive(clap::Args)]
struct DetailFlags {
    /// The person's name, which only the host sees
    #[arg(long, value_name = "NAME")]
    full_name: Option<String>,
    /// Their e-mail address, which only the host sees
    #[arg(long, value_name = "ADDRESS")]
    email: Option<String>,
    /// What their school calls them, which only the host sees
    #[arg(long, value_name = "ID")]
    student_id: Option<String>,
    /// A class or a team, which only the host sees; it may repeat
    #[arg(long = "group", value_name = "GROUP")]
    groups: Option<Vec<String>>,
}

pub(super) fn run(Args { command, host }: Args) -> anyhow::Result<Outcome> {
    match command {
        Command::Import(args) => host.call(|client| import::run(client, &args)),
        Command::Add { name, details } => host.call(|client| add(client, name, details)),
        Command::List { group } => host
            .call(|client| print_players(players_by(client, "group", &group.unwrap_or_default())?)),
        Command::Edit { player, name, details, disabled } => {
            host.call(|client| edit(client, &player, name, details, disabled))
        }
        Command::Remove { target, force } => target.remove(host, force),
        Command::ResetKey(target) => target.reset_key(host),
    }
    .map(|()| Outcome::Success)
}

fn add(client: &Client, Name(name): Name, details: DetailFlags) -> anyhow::Result<()> {
    // Without the admin key an open server would make a player who can enter no contest.
    client.get::<PlayerList>("/v1/players?limit=1")?;
    let DetailFlags { full_name, email, student_id, groups } = details;
    let request = PlayerRequest { name, full_name, email, student_id, groups, group: None };
    print(client.post::<NewKey>("/v1/players", &request)?.key)
}

fn edit(
    client: &Client,
    player: &str,
    name: Option<Name>,
    DetailFlags { full_name, email, student_id, groups }: DetailFlags,
    disabled: Option<bool>,
) -> anyhow::Result<()> {
    // A single value is sent as `group`, so that the text that `list` prints changes nothing.
    let (group, groups) = match groups {
        Some(mut groups) if groups.len() == 1 => (groups.pop(), None),
        groups => (None, groups.map(Some)),
    };
    let [full_name, email, student_id, group] =
        [full_name, email, student_id, group].map(|field| field.map(Some));
    let name = name.map(|Name(name)| name);
    let changes = PlayerChanges { name, full_name, email, student_id, groups, group, disabled };
    let path = format!("/v1/players/{}", find_player(client, player)?.name);
    print_players(vec![client.json(Method::PATCH, &path, &changes)?])
}

fn print_players(players: Vec<ListedPlayer>) -> anyhow::Result<()> {
    let rows = players.into_iter().map(|ListedPlayer { name, details, disabled, .. }| {
        let (group, disabled) = (details.group(), disabled.then(|| "disabled".into()));
        [Some(name), details.full_name, details.email, group, details.student_id, disabled]
            .map(Option::unwrap_or_default)
    });
    let headings = ["name", "full name", "email", "group", "student id", ""];
    print_table([headings.map(String::from)].into_iter().chain(rows))
}
