//! `labyrinth run` for a series of games that a server scores.

use std::path::PathBuf;

use anyhow::Context;
use serde::Serialize;

use super::{Outcome, note, print, scoreboard};
use crate::client::{Client, problem};
use crate::game::Status;
use crate::referee::{EarlyStop, RecordFolder, Referee, Report, Results, Series, Source, Summary};
use crate::util::quoting::printable;
use crate::wire::{Code, Contest, ContestName, ContestStanding, Problem, Standings};

#[derive(Serialize)]
struct JsonOutput<'a> {
    /// `status` and `reason` are those of the first lost game, or else of the first game.
    status: Option<Status>,
    reason: Option<&'a str>,
    moves: u64,
    games: &'a [Report],
    summary: &'a Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    standing: Option<&'a ContestStanding>,
}

pub(super) fn play_ranked(
    referee: Referee,
    games: usize,
    record: Option<PathBuf>,
    as_json: bool,
) -> anyhow::Result<Outcome> {
    show(play(referee, vec![Source::Ranked; games], record)?, None, as_json)
}

pub(super) fn play_contest(
    referee: Referee,
    name: ContestName,
    record: Option<PathBuf>,
    as_json: bool,
) -> anyhow::Result<Outcome> {
    let client = referee.setup.server.clone().context("--contest needs --server")?;
    let path = format!("/v1/contests/{}", name.0);
    let Contest { games, entrant, .. } = client.get(&path)?;
    let entrant =
        entrant.context("--key is not a player's key; the contest's host has one for you")?;
    let finished = entrant.played.saturating_sub(entrant.live.into());
    let games_left = if finished < games { games - finished } else { games };
    let standing = || {
        fetch_standing(&client, &path, &entrant.name)
            .inspect_err(|error| note(printable(&format!("warning: no standing: {error:#}"))))
            .unwrap_or_default()
    };

    let sources = vec![Source::Contest(name); games_left as usize];
    let results = play(referee, sources, record).inspect_err(|error| {
        if problem(error).is_some_and(is_contest_over) {
            standing().iter().for_each(|standing| note(describe(standing)));
        }
    })?;
    // After Ctrl-C or an outage, another request would only delay the exit.
    let standing = match &results.early_stop {
        None => standing(),
        Some(EarlyStop::Error(error)) if problem(error).is_some_and(is_contest_over) => standing(),
        Some(_) => None,
    };
    show(results, standing, as_json)
}

fn is_contest_over(problem: &Problem) -> bool {
    problem.is(Code::ContestDone) || problem.is(Code::ContestClosed)
}

/// `None` before the player's first game.
fn fetch_standing(
    client: &Client,
    contest_path: &str,
    player: &str,
) -> anyhow::Result<Option<ContestStanding>> {
    let mut page: Standings = client.get(&format!("{contest_path}/standings?player={player}"))?;
    Ok(page.standings.pop())
}

fn play(
    referee: Referee,
    sources: Vec<Source>,
    record: Option<PathBuf>,
) -> anyhow::Result<Results> {
    let records = record.map(|path| RecordFolder::create(path, sources.len())).transpose()?;
    scoreboard::play(Series { referee, sources, jobs: 1, records })
}

fn show(
    Results { reports, early_stop }: Results,
    standing: Option<ContestStanding>,
    as_json: bool,
) -> anyhow::Result<Outcome> {
    let summary = Summary::of(&reports, early_stop.is_some());
    if as_json {
        let deciding = reports.iter().find(|it| !it.is_won()).or(reports.first());
        print(serde_json::to_string(&JsonOutput {
            status: deciding.map(|it| it.status),
            reason: deciding.map(|it| it.reason.as_str()),
            moves: summary.moves,
            games: &reports,
            summary: &summary,
            standing: standing.as_ref(),
        })?)?;
    } else {
        scoreboard::show(&reports, &summary, None)?;
        standing.map_or(Ok(()), |standing| print(describe(&standing)))?;
    }
    early_stop.map_or(Ok((summary.lost == 0).into()), scoreboard::outcome)
}

fn describe(standing: &ContestStanding) -> String {
    let ContestStanding { rank, name, played, wins, efficiency, .. } = standing;
    format!(
        "standing      rank {rank} for {}, whose best attempt won {wins} of {played} at an efficiency of {efficiency:.1}",
        printable(name)
    )
}
