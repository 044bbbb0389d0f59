//! What the host's commands share: their server, and how they print.

use std::io::{self, Write};

use anyhow::Context;
use serde::de::DeserializeOwned;

use super::print;
use crate::client::{self, Client};
use crate::server::ListenFlag;
use crate::util::quoting::printable;
use crate::wire::Code;

const PAGE_SIZE: usize = 1000;

#[derive(clap::Args)]
#[command(next_help_heading = "Server")]
pub(super) struct HostFlags {
    /// The server [default: the local one, at --listen]
    #[arg(long, value_name = "URL", global = true)]
    pub server: Option<String>,

    /// The server's admin key
    #[arg(
        long,
        env = "LABYRINTH_ADMIN_KEY",
        hide_env_values = true,
        value_name = "KEY",
        global = true
    )]
    admin_key: Option<String>,

    #[command(flatten)]
    listen: ListenFlag,
}

impl HostFlags {
    /// Runs a command against the server.
    pub fn call<T>(self, command: impl FnOnce(&Client) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let client = match self.server {
            Some(url) => Client::new(&url, self.admin_key)?,
            None => Client::local(self.listen.local_address()?, self.admin_key)?,
        };
        command(&client).map_err(|error| match client::problem(&error) {
            Some(problem) if problem.is(Code::Unauthorized) => anyhow::anyhow!(
                "this needs the server's admin key; give it as --admin-key or LABYRINTH_ADMIN_KEY"
            ),
            _ => error,
        })
    }
}

/// Reads every page of a list. `path` ends in `?` or `&`.
pub(super) fn all_pages<P: DeserializeOwned, T>(
    client: &Client,
    path: &str,
    items: fn(P) -> Vec<T>,
) -> anyhow::Result<Vec<T>> {
    let mut all = Vec::new();
    loop {
        let page = items(client.get(&format!("{path}limit={PAGE_SIZE}&offset={}", all.len()))?);
        let is_last = page.len() < PAGE_SIZE;
        all.extend(page);
        if is_last {
            return Ok(all);
        }
    }
}

/// Prints rows with their columns lined up.
pub(super) fn print_table<const N: usize>(
    rows: impl IntoIterator<Item = [String; N]>,
) -> anyhow::Result<()> {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| printable(&cell))).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:<width$}  "));
        print(cells.collect::<String>().trim_end())
    })
}

pub(super) fn print_csv(csv: &[u8]) -> anyhow::Result<()> {
    let mut stdout = io::stdout();
    match stdout.write_all(csv).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the CSV"),
    }
}
