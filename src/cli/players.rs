//! `labyrinth players`

use anyhow::ensure;

use super::{Outcome, print};
use crate::access::PlayerKey;
use crate::server::DatabaseFlag;
use crate::store::{Removal, Role, Store};
use crate::wire::Name;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Remove a player with its results and its ranked games, and free its name
    Remove {
        #[command(flatten)]
        args: Args,

        /// Remove it even if it has contest games
        #[arg(long)]
        force: bool,
    },
    /// Print a new key for a player; the old one stops working
    ResetKey(Args),
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The player's name, in any letter case
    name: Name,

    #[command(flatten)]
    database: DatabaseFlag,
}

#[tokio::main(flavor = "current_thread")]
pub(super) async fn run(command: Command) -> anyhow::Result<Outcome> {
    let (Command::Remove { args, .. } | Command::ResetKey(args)) = &command;
    let Name(name) = &args.name;
    let store = Store::open(&args.database.location()?, Role::Operator).await?;
    let (is_found, answer) = match command {
        Command::Remove { force, .. } => {
            let removal = store.remove_player(name.clone(), force).await?;
            ensure!(
                !matches!(removal, Removal::HasContestGames),
                "{name} has contest games, which would go with it; add --force"
            );
            (matches!(removal, Removal::Removed), format!("removed {name}"))
        }
        Command::ResetKey(_) => {
            let key = PlayerKey::random();
            (store.replace_key(name.clone(), key.hash()).await?, key.0)
        }
    };
    store.close().await;
    ensure!(is_found, "there is no player named {name}");
    print(answer)?;
    Ok(Outcome::Success)
}
