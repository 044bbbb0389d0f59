//! `labyrinth players`

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::host::{HostFlags, all_pages, print_csv, print_table};
use super::{Outcome, note, print};
use crate::client::{self, Client, Method};
use crate::server::DatabaseFlag;
use crate::server::access::PlayerKey;
use crate::server::class_list::{ClassList, MAX_FILE_BYTES};
use crate::server::store::{Removal, Role, Store};
use crate::util::input::read_input;
use crate::wire::{Code, ListedPlayer, Name, NewKey, PlayerChanges, PlayerList, PlayerRequest};

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth players import class.csv > keys.csv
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
    /// Make a player for each row of a class list, and print the list with their names and keys
    Import {
        /// CSV with a column `name`, and optionally `email`, `group` and `handle`; - for stdin
        file: PathBuf,
    },
    /// Make one player, and print its key
    Add {
        /// Its public name: 1 to 32 letters, digits, _ and -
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
        /// Its name, in any letter case
        player: Name,
        /// A new public name
        #[arg(long)]
        name: Option<Name>,
        #[command(flatten)]
        details: DetailFlags,
        /// Refuse its key, and keep its results
        #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
        disabled: Option<bool>,
    },
    /// Remove a player with its games and results, in the database or at --server
    Remove {
        #[command(flatten)]
        player: StoredPlayer,
        /// Remove it even if it has contest games
        #[arg(long)]
        force: bool,
    },
    /// Print a new key for a player and end the old one, in the database or at --server
    ResetKey(StoredPlayer),
}

#[derive(clap::Args)]
struct DetailFlags {
    /// The person's name, which only the host sees
    #[arg(long, value_name = "NAME")]
    full_name: Option<String>,
    /// Only the host sees it
    #[arg(long, value_name = "ADDRESS")]
    email: Option<String>,
    /// A class or a team, which only the host sees
    #[arg(long)]
    group: Option<String>,
}

#[derive(clap::Args)]
struct StoredPlayer {
    /// The player's name, in any letter case
    name: Name,
    #[command(flatten)]
    database: DatabaseFlag,
}

pub(super) fn run(Args { command, host }: Args) -> anyhow::Result<Outcome> {
    match command {
        Command::Remove { player, force } if host.server.is_none() => remove_stored(&player, force),
        Command::ResetKey(player) if host.server.is_none() => reset_stored_key(&player),
        command => host.call(|client| call(client, command)),
    }
    .map(|()| Outcome::Success)
}

fn call(client: &Client, command: Command) -> anyhow::Result<()> {
    let path = |Name(name): &Name| format!("/v1/players/{name}");
    match command {
        Command::Import { file } => {
            import(client, &file).with_context(|| file.display().to_string())
        }
        Command::Add { name, details: DetailFlags { full_name, email, group } } => {
            // Without the admin key an open server would make a player that can enter no contest.
            client.get::<PlayerList>("/v1/players?limit=1")?;
            let request =
                PlayerRequest { name: name.0, full_name, email, group, ..Default::default() };
            print(client.post::<NewKey>("/v1/players", &request)?.key)
        }
        Command::List { group } => {
            let group: String =
                form_urlencoded::byte_serialize(group.unwrap_or_default().as_bytes()).collect();
            let path = format!("/v1/players?group={group}&");
            print_players(all_pages(client, &path, |page: PlayerList| page.players)?)
        }
        Command::Edit { player, name, details, disabled } => {
            let [full_name, email, group] =
                [details.full_name, details.email, details.group].map(|field| field.map(Some));
            let changes = PlayerChanges {
                name: name.map(|it| it.0),
                full_name,
                email,
                group,
                disabled,
                ..Default::default()
            };
            print_players(vec![client.json(Method::PATCH, &path(&player), &changes)?])
        }
        Command::Remove { player: StoredPlayer { name, .. }, force } => {
            match client.send(Method::DELETE, &format!("{}?force={force}", path(&name)), None) {
                Err(error) if client::is_refusal(&error, Code::HasContestGames) => {
                    needs_force(&name.0)
                }
                reply => reply.and_then(|_| print(format!("removed {}", name.0))),
            }
        }
        Command::ResetKey(player) => {
            print(client.post::<NewKey>(&format!("{}/key", path(&player.name)), &())?.key)
        }
    }
}

fn import(client: &Client, file: &Path) -> anyhow::Result<()> {
    let list = read_input(file, MAX_FILE_BYTES, "one import; split it")?;
    let people = ClassList::read(&list)?.people.len();
    let csv = client.send(Method::POST, "/v1/imports", Some(("text/csv", &list)))?;
    print_csv(&csv).context("the players were made; `players reset-key` gives each a new key")?;
    let known = csv.split(|&byte| byte == b'\n').filter(|row| row.ends_with(b",")).count();
    note(format!(
        "{} new, {known} there already; keys are shown only this once",
        people.saturating_sub(known)
    ));
    Ok(())
}

fn print_players(players: Vec<ListedPlayer>) -> anyhow::Result<()> {
    let rows = players.into_iter().map(|ListedPlayer { name, details, disabled, .. }| {
        let (group, disabled) = (details.group(), disabled.then(|| "disabled".into()));
        [Some(name), details.full_name, details.email, group, disabled]
            .map(Option::unwrap_or_default)
    });
    print_table(
        [["name", "full name", "email", "group", ""].map(String::from)].into_iter().chain(rows),
    )
}

fn remove_stored(player: &StoredPlayer, force: bool) -> anyhow::Result<()> {
    let Name(name) = &player.name;
    match with_store(player, async |store| store.remove_player(name.clone(), force).await)? {
        Removal::Removed => print(format!("removed {name}")),
        Removal::NotFound => bail!("there is no player named {name}"),
        Removal::HasContestGames => needs_force(name),
    }
}

fn reset_stored_key(player: &StoredPlayer) -> anyhow::Result<()> {
    let (Name(name), key) = (&player.name, PlayerKey::random());
    let is_there =
        with_store(player, async |store| store.replace_key(name.clone(), key.hash()).await)?;
    ensure!(is_there, "there is no player named {name}");
    print(key.0)
}

#[tokio::main(flavor = "current_thread")]
async fn with_store<T>(
    player: &StoredPlayer,
    task: impl AsyncFnOnce(&Store) -> crate::server::store::Result<T>,
) -> anyhow::Result<T> {
    let store = Store::open(&player.database.location()?, Role::Operator).await?;
    let outcome = task(&store).await?;
    store.close().await;
    Ok(outcome)
}

fn needs_force(name: &str) -> anyhow::Result<()> {
    bail!("{name} has contest games, which would go with it; add --force")
}
