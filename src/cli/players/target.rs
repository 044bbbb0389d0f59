//! `players remove` and `players reset-key`, for one player or a whole group.
//!
//! For one player they can open the database itself, as a server need not have an admin key.

use anyhow::{bail, ensure};

use super::finding::{describe, encoded, find_player, only_one};
use crate::cli::host::{HostFlags, print_csv};
use crate::cli::{note, print};
use crate::client::{self, Client, Method};
use crate::server::DatabaseFlag;
use crate::server::access::PlayerKey;
use crate::server::players::is_called;
use crate::server::store::{Removal, Role, Store};
use crate::wire::{Code, GroupRemoval, KeysRequest, ListedPlayer, NewKey, NewKeys};

#[derive(clap::Args)]
pub(super) struct Target {
    /// The player's name, full name, e-mail or student id
    #[arg(required_unless_present = "group")]
    player: Option<String>,
    /// Every player of this group, in place of one; it needs --server
    #[arg(long, conflicts_with = "player")]
    group: Option<String>,
    #[command(flatten)]
    database: DatabaseFlag,
}

enum Place<'a> {
    Database(&'a str),
    Server(&'a str),
    Group(&'a str),
}

impl Target {
    pub fn remove(&self, host: HostFlags, force: bool) -> anyhow::Result<()> {
        match self.place(&host)? {
            Place::Group(group) => host.call(|client| remove_group(client, group, force)),
            Place::Server(player) => host.call(|client| {
                let name = find_player(client, player)?.name;
                match client.send(
                    Method::DELETE,
                    &format!("/v1/players/{name}?force={force}"),
                    None,
                ) {
                    Err(error) if client::is_refusal(&error, Code::HasContestGames) => {
                        needs_force(&name)
                    }
                    reply => reply.and_then(|_| print(format!("removed {name}"))),
                }
            }),
            Place::Database(player) => self.with_stored(player, async |store, name| {
                match store.remove_player(name.clone(), force).await? {
                    Removal::Removed | Removal::NotFound => print(format!("removed {name}")),
                    Removal::HasContestGames => needs_force(&name),
                }
            }),
        }
    }

    pub fn reset_key(&self, host: HostFlags) -> anyhow::Result<()> {
        match self.place(&host)? {
            Place::Group(group) => host.call(|client| {
                let request = KeysRequest { group: Some(group.into()), players: None };
                print_csv(client.post::<NewKeys>("/v1/keys", &request)?.csv.as_bytes())
            }),
            Place::Server(player) => host.call(|client| {
                let name = find_player(client, player)?.name;
                print(client.post::<NewKey>(&format!("/v1/players/{name}/key"), &())?.key)
            }),
            Place::Database(player) => self.with_stored(player, async |store, name| {
                let key = PlayerKey::random();
                let is_there = store.replace_key(name.clone(), key.hash()).await?;
                ensure!(is_there, "there is no player named {name}");
                print(key.0)
            }),
        }
    }

    fn place(&self, host: &HostFlags) -> anyhow::Result<Place<'_>> {
        let player = self.player.as_deref().unwrap_or_default();
        Ok(match (&self.group, &host.server) {
            (Some(group), Some(_)) => Place::Group(group),
            (Some(_), None) => bail!("--group works through the server; add --server URL"),
            (None, Some(_)) => Place::Server(player),
            (None, None) => Place::Database(player),
        })
    }

    /// Runs `task` with the name of the player whom the text means.
    #[tokio::main(flavor = "current_thread")]
    async fn with_stored(
        &self,
        text: &str,
        task: impl AsyncFnOnce(&Store, String) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let store = Store::open(&self.database.location()?, Role::Operator).await?;
        let fits = store.all_players().await?.into_iter().filter(|it| is_called(it, text));
        let fits = fits.map(|it| ListedPlayer::new(it.name, it.details, it.is_disabled));
        task(&store, only_one(text, fits.collect())?.name).await?;
        store.close().await;
        Ok(())
    }
}

fn remove_group(client: &Client, group: &str, force: bool) -> anyhow::Result<()> {
    let path = format!("/v1/groups?name={}&dry_run={}", encoded(group), !force);
    let GroupRemoval { removed, kept } =
        serde_json::from_slice(&client.send(Method::DELETE, &path, None)?)?;
    let (remove, keep) = match force {
        true => ("removed", "only took out of the group"),
        false => ("would remove", "would only take out of the group"),
    };
    for (verb, players) in [(remove, removed), (keep, kept)] {
        players.iter().try_for_each(|player| print(format!("{verb} {}", describe(player))))?;
    }
    if !force {
        note("nothing was changed; --force removes them, with all their games and results");
    }
    Ok(())
}

fn needs_force(name: &str) -> anyhow::Result<()> {
    bail!("{name} has contest games, which would go too; add --force")
}
