//! Plays many games behind a progress bar, and tells how they went.

use indicatif::{ProgressBar, ProgressStyle};

use super::{Outcome, interrupt, note, print};
use crate::referee::{
    EarlyStop, Progress, RecordFolder, Report, Results, Series, Summary, worst_first,
};
use crate::util::quoting::printable;

const DEFAULT_WORST: usize = 3;

/// If an error comes before any game has ended, there are no results, and the error is returned.
pub(super) fn play(series: Series) -> anyhow::Result<Results> {
    let index = series.records.as_ref().map(RecordFolder::index);
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} left")?;
    let bar = ProgressBar::new(series.sources.len() as u64).with_style(style);
    let results = series.play(&interrupt::catch_first_signal()?, |progress| match progress {
        Progress::Started(link) => bar.suspend(|| note(format!("watch at {link}"))),
        Progress::Finished => bar.inc(1),
    });
    bar.finish_and_clear();
    match results.early_stop {
        Some(EarlyStop::Error(error)) if results.reports.is_empty() => return Err(error),
        Some(EarlyStop::Error(_)) => {}
        _ => index.iter().for_each(|index| note(format!("recorded: open {index:?}"))),
    }
    Ok(results)
}

pub(super) fn outcome(early_stop: EarlyStop) -> anyhow::Result<Outcome> {
    match early_stop {
        EarlyStop::Signal(signal) => Ok(Outcome::Interrupted(signal)),
        EarlyStop::Error(error) => Err(error),
    }
}

pub(super) fn show(
    reports: &[Report],
    summary: &Summary,
    worst: Option<usize>,
) -> anyhow::Result<()> {
    let Summary { games, won, lost, moves, winning_moves, optimum, slowest_turn_ms, .. } = *summary;
    // A win in a maze that is still a secret has no known worth, so it is not listed.
    let mut listed = worst_first(reports);
    listed.retain(|report| report.worth().is_some());
    listed.truncate(worst.unwrap_or(DEFAULT_WORST.max(lost)));
    if !listed.is_empty() {
        let entries: Vec<String> = listed.into_iter().map(describe).collect();
        print(format!("The worst games:\n{}\n", entries.join("\n")))?;
    }
    if summary.interrupted {
        print("interrupted   only the games that ended are counted")?;
    }
    print(format!("won           {won} of {games}"))?;
    if lost > 0 {
        let reasons: Vec<_> =
            summary.losses.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
        print(format!("lost          {lost}: {}", reasons.join(", ")))?;
    }
    if let Some(efficiency) = summary.efficiency_text() {
        print(format!("efficiency    {efficiency}"))?;
    }
    print(format!("moves         {moves}"))?;
    if optimum > 0 {
        let ratio = winning_moves as f64 / optimum as f64;
        print(format!(
            "in the wins   {winning_moves} moves, {ratio:.2} × the optimum of {optimum}"
        ))?;
    }
    print(format!("slowest turn  {slowest_turn_ms:.1} ms"))
}

/// A line on the game, then the ways to look at it again.
fn describe(report: &Report) -> String {
    let Report { map, status, reason, moves, .. } = report;
    let efficiency = 100.0 * report.worth().unwrap_or(0.0);
    let detail = report.cause.clone();
    let detail = detail.unwrap_or_else(|| format!("{moves} moves, efficiency {efficiency:.1}"));
    let page = report.page.as_ref().map(|page| printable(&page.to_string_lossy()));
    let ways = [report.repeat.clone(), report.watch_url.clone(), page].into_iter().flatten();
    let line = format!("{status} {} ({reason}): {detail}", printable(map));
    ways.fold(line, |text, way| text + "\n  " + &way)
}
