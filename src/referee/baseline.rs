//! Comparing games with those of an earlier `eval --json`, maze by maze.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::report::{Report, digest};
use super::source::{GameSetup, Source};
use crate::game::{self, Status};
use crate::record::Rules;
use crate::scoring::{Sample, worth};
use crate::util::input::read_input;
use crate::util::quoting::quote;

/// The limit is high because a baseline holds every move of every game.
const MAX_FILE_BYTES: usize = 1 << 30;
const CURE: &str = "run both with the same maps and flags";

#[derive(Deserialize)]
pub(crate) struct Baseline {
    games: Vec<EarlierGame>,
}

#[derive(Deserialize)]
struct EarlierGame {
    map: String,
    status: Status,
    moves: u32,
    rules: Option<Rules>,
    maze_digest: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Comparison {
    games: u64,
    /// The mean change, in points of efficiency.
    difference: f64,
    margin: Option<f64>,
    better: usize,
    worse: usize,
}

/// The earlier games that have no partner yet, by the digest of their maze.
struct Unpaired<'a>(HashMap<&'a str, Vec<&'a EarlierGame>>);

impl Baseline {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let bytes = read_input(path, MAX_FILE_BYTES, "a baseline")
            .with_context(|| format!("cannot read the baseline {path:?}"))?;
        let this: Self = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
            .with_context(|| format!("the baseline {path:?} is not the output of `eval --json`"))?;
        ensure!(
            this.games.iter().all(|game| game.rules.is_some() && game.maze_digest.is_some()),
            "the baseline {path:?} does not tell its mazes and rules, as version 1.0 did not; make it again"
        );
        Ok(this)
    }

    /// Refuses other mazes or rules before any game is played. The maps that a server has by name
    /// are known only afterwards.
    pub fn check(&self, sources: &[Source], setup: &GameSetup) -> anyhow::Result<()> {
        let (earlier, now) = (self.games.len(), sources.len());
        ensure!(
            earlier == now,
            "the mazes differ: the baseline has {earlier}, and this run {now}; {CURE}"
        );
        let mut unpaired = self.unpaired();
        let is_known =
            |source: &&Source| setup.server.is_none() || !matches!(source, Source::Named(_));
        for source in sources.iter().filter(is_known) {
            let map = source.map()?;
            let rules = game::Rules::settle(&map, setup.options)?;
            unpaired.take(&source.name(source.recipe()), &digest(map.maze()), (&rules).into())?;
        }
        Ok(())
    }

    /// After an interrupt, the reports are only some of the games.
    pub fn compare(&self, reports: &[Report]) -> anyhow::Result<Comparison> {
        let mut unpaired = self.unpaired();
        let change = |report: &Report| {
            let digest = report.maze_digest.as_deref().unwrap_or_default();
            let earlier = unpaired.take(&report.map, digest, report.rules)?;
            let before = worth(earlier.status, report.best_moves.unwrap_or(0), earlier.moves);
            anyhow::Ok(100.0 * (report.worth().unwrap_or(0.0) - before))
        };
        let changes: Vec<f64> = reports.iter().map(change).collect::<Result<_, _>>()?;
        let sample: Sample = changes.iter().copied().collect();
        Ok(Comparison {
            games: sample.count(),
            difference: sample.mean(),
            margin: sample.margin(),
            better: changes.iter().filter(|&&change| change > 0.0).count(),
            worse: changes.iter().filter(|&&change| change < 0.0).count(),
        })
    }

    fn unpaired(&self) -> Unpaired<'_> {
        let mut by_digest: HashMap<_, Vec<_>> = HashMap::new();
        // Reversed, so that games in the same maze are taken from the end, in their order.
        for game in self.games.iter().rev() {
            by_digest
                .entry(game.maze_digest.as_deref().unwrap_or_default())
                .or_default()
                .push(game);
        }
        Unpaired(by_digest)
    }
}

impl<'a> Unpaired<'a> {
    fn take(&mut self, name: &str, digest: &str, rules: Rules) -> anyhow::Result<&'a EarlierGame> {
        let Some(games) = self.0.get_mut(digest).filter(|games| !games.is_empty()) else {
            let has_changed = self.0.values().flatten().any(|game| game.map == name);
            let how = if has_changed { "is another maze in" } else { "is not in" };
            bail!("the mazes differ: {} {how} the baseline; {CURE}", quote(name));
        };
        match games.iter().rposition(|game| game.rules == Some(rules)) {
            Some(index) => Ok(games.remove(index)),
            None => {
                let changes = changed_rules(games[0].rules, rules);
                bail!("the rules differ: on {}, {changes}; {CURE}", quote(name))
            }
        }
    }
}

fn changed_rules(earlier: Option<Rules>, now: Rules) -> String {
    let (earlier, now) = (json!(earlier), json!(now));
    let changed =
        now.as_object().into_iter().flatten().filter(|&(name, now)| earlier[name] != *now);
    let describe =
        |(name, now)| format!("{name} is {now} but was {} in the baseline", earlier[name]);
    changed.map(describe).collect::<Vec<_>>().join(", and ")
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, difference, margin, better, worse } = *self;
        let points = format!("{difference:+.2} points");
        match margin {
            _ if games == 0 => return write!(out, "cannot tell: no game ended"),
            _ if better + worse == 0 => {
                return write!(out, "no change: a difference of 0 on every maze");
            }
            None => write!(out, "cannot tell: {points}, but one maze gives no margin"),
            Some(margin) if difference.abs() <= margin => {
                write!(out, "no clear change: {points}, within the margin of {margin:.2}")
            }
            Some(margin) => {
                let verdict = if difference > 0.0 { "better" } else { "worse" };
                write!(out, "{verdict}: {points}, more than the margin of {margin:.2}")
            }
        }?;
        write!(out, "; up on {better} mazes of {games}, down on {worse}")
    }
}
