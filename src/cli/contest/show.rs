//! Contests as text.

use super::times::LocalTime;
use crate::cli::host::{all_pages, print_table};
use crate::cli::print;
use crate::client::{self, Client};
use crate::scoring::text_with_margin;
use crate::wire::{Code, Contest, ContestList, Standings};

/// A list of players, mazes, groups or languages is cut after this many.
const MAX_LISTED: usize = 10;

pub(super) fn list(client: &Client) -> anyhow::Result<()> {
    let contests = all_pages(client, "/v1/contests?", |page: ContestList| page.contests)?;
    if contests.is_empty() {
        return print("no contests yet; `labyrinth contest create` makes one");
    }
    let rows = contests.into_iter().map(|it| {
        let (state, closes) = (state(&it), LocalTime(it.closes_at).to_string());
        [it.name, state, it.games.to_string(), closes, it.title]
    });
    print_table(
        [["name", "state", "games", "closes", "title"].map(String::from)].into_iter().chain(rows),
    )
}

pub(super) fn describe(client: &Client, contest: &Contest) -> anyhow::Result<()> {
    let figure =
        |name, value: Option<u32>| value.map(|it| format!(", {name} {it}")).unwrap_or_default();
    let rules = format!(
        "{}, walls {}, scan radius {}{}{}",
        contest.mode,
        contest.walls,
        contest.scan_radius,
        figure("fuel", contest.fuel),
        figure("alarm slack", contest.alarm_slack),
    );
    let mazes =
        if contest.own_mazes { "new for each player and attempt" } else { "the same for all" };
    let time = contest.bot_time.as_ref().unwrap_or(&contest.game_time);
    let lines = [
        ("name", Some(contest.name.clone())),
        ("title", Some(contest.title.clone())),
        ("state", Some(state(contest))),
        ("opens", Some(LocalTime(Some(contest.opens_at)).to_string())),
        ("closes", Some(LocalTime(contest.closes_at).to_string())),
        ("entry", contest.bot_time.as_ref().map(|_| "code, which a judge runs".into())),
        ("languages", contest.languages.as_deref().map(first_few)),
        ("games", Some(format!("{}, {mazes}, in up to {time} each", contest.games))),
        ("mazes", contest.mazes.as_deref().map(first_few)),
        ("attempts", Some(contest.attempts.to_string())),
        ("rules", Some(rules)),
        ("groups", contest.groups.as_deref().map(first_few)),
        ("page", Some(format!("{}/contests/{}", client.url(), contest.name))),
    ];
    print_table(lines.into_iter().filter_map(|(label, value)| Some([label.into(), value?])))
}

/// The best few, if the caller may see them.
pub(super) fn standings(client: &Client, contest: &Contest) -> anyhow::Result<()> {
    let path = format!("/v1/contests/{}/standings?limit={MAX_LISTED}", contest.name);
    let Standings { standings, total } = match client.get(&path) {
        Err(error) if client::is_refusal(&error, Code::Unauthorized) => {
            return Ok(());
        }
        standings => standings?,
    };
    print(format!("\nplayers who have begun: {total}"))?;
    let rows = standings.into_iter().map(|it| {
        // A margin measures the luck of the draw, and there is none where all play the same mazes.
        let efficiency = text_with_margin(it.efficiency, it.margin.filter(|_| contest.own_mazes));
        [it.rank.to_string(), it.name, it.played.to_string(), it.wins.to_string(), efficiency]
    });
    let headings = ["rank", "name", "played", "wins", "efficiency"].map(String::from);
    print_table((total > 0).then_some(headings).into_iter().chain(rows))
}

fn state(contest: &Contest) -> String {
    let private = if contest.private { ", private" } else { "" };
    let revealed = if contest.revealed { ", revealed" } else { "" };
    format!("{}{private}{revealed}", contest.state)
}

fn first_few(names: &[String]) -> String {
    match names.split_at_checked(MAX_LISTED) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}
