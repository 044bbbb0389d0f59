//! `labyrinth contest rejudge` and `labyrinth contest sources`

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use super::path;
use crate::cli::players::find_player;
use crate::cli::print;
use crate::client::{Client, Method};
use crate::wire::{self, ContestName, RejudgeRequest};

#[derive(clap::Args)]
pub(in crate::cli) struct Rejudge {
    name: ContestName,
    /// Only this player, given by their name, e-mail, student id or full name [default: everybody]
    player: Option<String>,
}

#[derive(clap::Args)]
pub(in crate::cli) struct Sources {
    name: ContestName,
    /// The zip file to make; it must not exist yet
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

impl Rejudge {
    pub(super) fn run(self, client: &Client) -> anyhow::Result<()> {
        let player = self.player.map(|text| find_player(client, &text)).transpose()?;
        let request = RejudgeRequest { player: player.map(|player| player.name) };
        let wire::Rejudge { queued } =
            client.post(&format!("{}/rejudge", path(&self.name)), &request)?;
        print(match queued {
            0 => "there is no submission to judge again".into(),
            1 => "1 submission is queued; its old results count until the new ones are complete"
                .into(),
            _ => format!(
                "{queued} submissions are queued; their old results count until the new ones are complete"
            ),
        })
    }
}

impl Sources {
    pub(super) fn run(self, client: &Client) -> anyhow::Result<()> {
        let archive = client.send(Method::GET, &format!("{}/sources", path(&self.name)), None)?;
        let saving = File::create_new(&self.output).and_then(|mut file| file.write_all(&archive));
        saving.with_context(|| format!("cannot write {:?}", self.output))?;
        print(format!("saved the programs in {:?}", self.output))
    }
}
