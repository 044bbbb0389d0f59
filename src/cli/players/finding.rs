//! The player whom a command's argument means.

use anyhow::bail;

use crate::cli::host::all_pages;
use crate::client::Client;
use crate::util::quoting::printable;
use crate::wire::{ListedPlayer, PlayerList};

/// The one player with this name, full name, e-mail or student id.
pub(in crate::cli) fn find_player(client: &Client, text: &str) -> anyhow::Result<ListedPlayer> {
    // The server takes an empty filter for none, which every player would pass.
    let fits =
        if text.trim().is_empty() { Vec::new() } else { players_by(client, "player", text)? };
    only_one(text, fits)
}

/// The players that pass one filter of `GET /v1/players`.
pub(in crate::cli) fn players_by(
    client: &Client,
    filter: &str,
    text: &str,
) -> anyhow::Result<Vec<ListedPlayer>> {
    let path = format!("/v1/players?{filter}={}&", encoded(text));
    all_pages(client, &path, |page: PlayerList| page.players)
}

pub(super) fn encoded(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

pub(super) fn only_one(text: &str, mut fits: Vec<ListedPlayer>) -> anyhow::Result<ListedPlayer> {
    let text = printable(text);
    match fits.len() {
        0 => bail!("there is no player named {text}, and none has that e-mail or student id"),
        1 => Ok(fits.remove(0)),
        count => {
            let players = fits.iter().map(describe).collect::<Vec<_>>().join("; ");
            bail!("{text} fits {count} players ({players}); give something that only one has")
        }
    }
}

/// Such as `swift-otter-42: Mara Keller, mara@example.org, 7b`.
pub(super) fn describe(ListedPlayer { name, details, .. }: &ListedPlayer) -> String {
    let facts = [&details.full_name, &details.email, &details.student_id].into_iter().flatten();
    let facts: Vec<_> = facts.chain(&details.groups).map(String::as_str).collect();
    if facts.is_empty() {
        name.clone()
    } else {
        printable(&format!("{name}: {}", facts.join(", ")))
    }
}
