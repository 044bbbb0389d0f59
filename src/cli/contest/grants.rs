//! `labyrinth contest grant`, `grants` and `revoke`

use anyhow::{Context, anyhow};

use super::path;
use super::times::{LocalTime, When, later, span, when};
use crate::cli::host::{all_pages, print_table};
use crate::cli::players::find_player;
use crate::cli::print;
use crate::client::{self, Client, Method};
use crate::util::quoting::printable;
use crate::wire::{
    Allowance, Contest, ContestName, EntrantList, GrantList, GrantRequest, Kind, Lack, NextStep,
    who,
};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("more").required(true).multiple(true)))]
pub(super) struct Args {
    name: ContestName,
    /// Their public name, e-mail, student id or full name
    player: String,
    /// Add this many attempts
    #[arg(long, group = "more", value_name = "N")]
    attempts: Option<u32>,
    /// Their own close: 2027-01-17 23:59 in your zone, a time in RFC 3339, or 2d from now
    #[arg(long, group = "more", value_name = "TIME", value_parser = when)]
    closes: Option<When>,
    /// Move their close later by this much, such as 2d
    #[arg(long, group = "more", value_name = "TIME", value_parser = span, conflicts_with = "closes")]
    extend: Option<jiff::Span>,
}

pub(super) fn grant(client: &Client, args: Args) -> anyhow::Result<()> {
    let player = find_player(client, &args.player)?.name;
    let contest = path(&args.name);
    let closes = match args.extend {
        Some(extension) => Some(extended_close(client, &contest, &player, extension)?),
        None => args.closes,
    };
    let closes_at = closes.and_then(When::field);
    let request = GrantRequest { player, attempts: args.attempts, closes_at };
    let allowed: Allowance =
        client.post(&format!("{contest}/grants"), &request).map_err(|error| {
            match (client::problem(&error).and_then(|it| it.kind), closes) {
                (Some(Kind::TimeHasPassed), Some(When::At(close))) => anyhow!(
                    "their close would be {}, which has passed; `--closes 2d` counts from now",
                    LocalTime(Some(close))
                ),
                _ => error,
            }
        })?;
    let Allowance { player, attempts, closes_at, .. } = &allowed;
    print(format!("{player}: attempts {attempts}, closes {}", LocalTime(*closes_at)))?;
    if closes.is_some() && !allowed.extended {
        print("That close gives nothing, because the contest's own close is no earlier.")?;
    }
    print(printable(&format!("{} {}.", allowed.who(), prospect(&allowed))))
}

/// An extension counts from the close that holds for the player now, so a second one adds to the first.
fn extended_close(
    client: &Client,
    contest: &str,
    player: &str,
    extension: jiff::Span,
) -> anyhow::Result<When> {
    let found: EntrantList = client.get(&format!("{contest}/entrants?player={player}"))?;
    let close = match found.entrants.first() {
        Some(row) => row.entrant.closes_at,
        None => client.get::<Contest>(contest)?.closes_at,
    };
    let close = close.context("the contest never closes, so there is nothing to extend")?;
    later(close, extension).map(When::At).map_err(anyhow::Error::msg)
}

/// What the player can do, as the rest of a sentence that begins with their name.
fn prospect(allowed: &Allowance) -> String {
    if allowed.can_play {
        return match (allowed.next, allowed.attempts_left) {
            (None, _) => "can play once the contest opens".into(),
            (Some(NextStep::ResumeGame), 0) => "can go on with their live game".into(),
            (Some(NextStep::HandIn), 1) => "can hand in, with 1 attempt left".into(),
            (Some(NextStep::HandIn), left) => format!("can hand in, with {left} attempts left"),
            (_, 0) => "can finish the attempt that they have begun".into(),
            (_, 1) => "can play, with 1 attempt not yet begun".into(),
            (_, left) => format!("can play, with {left} attempts not yet begun"),
        };
    }
    let obstacle = match allowed.lacks[..] {
        [Lack::Time] => "the contest has closed for them; add time with --extend or --closes",
        [Lack::Attempts] => "they have no game left; add an attempt with --attempts 1",
        [_, _, ..] => {
            "the contest has closed and they have no game left; give --extend and --attempts"
        }
        [] => allowed.refusal.as_ref().map_or("the server refuses them", |it| &it.cause),
    };
    format!("can do nothing, because {obstacle}")
}

pub(super) fn list(client: &Client, name: &ContestName) -> anyhow::Result<()> {
    let grants = all(client, name)?;
    if grants.is_empty() {
        return print("no grants; `labyrinth contest grant` gives one");
    }
    let rows = grants.iter().map(|it| {
        let can_play = if it.can_play { "yes" } else { "no" };
        let extra_attempts = it.grant.extra_attempts.to_string();
        [it.who(), extra_attempts, LocalTime(it.closes_at).to_string(), can_play.into()]
    });
    let headings = ["player", "extra attempts", "closes", "can play"].map(String::from);
    print_table([headings].into_iter().chain(rows))
}

pub(super) fn revoke(client: &Client, name: &ContestName, player: &str) -> anyhow::Result<()> {
    let player = find_player(client, player)?;
    client.send(Method::DELETE, &format!("{}/grants/{}", path(name), player.name), None)?;
    let who = who(&player.name, player.details.full_name.as_deref());
    print(printable(&format!("took back the grant of {who}")))
}

/// The players who can still play, and whose close is later than the contest's.
pub(super) fn playing_on(client: &Client, name: &ContestName) -> anyhow::Result<Vec<String>> {
    let grants = all(client, name)?;
    Ok(grants.iter().filter(|it| it.extended && it.can_play).map(Allowance::who).collect())
}

fn all(client: &Client, name: &ContestName) -> anyhow::Result<Vec<Allowance>> {
    all_pages(client, &format!("{}/grants?", path(name)), |page: GrantList| page.grants)
}
