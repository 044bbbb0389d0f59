//! Plays many games behind a progress bar, and tells how they went.

use indicatif::{ProgressBar, ProgressStyle};

use super::print;
use crate::quoting::printable;
use crate::referee::{Bot, GameSetup, Report, Source, Summary, play_all};

pub(super) fn play(
    sources: &[Source],
    setup: &GameSetup,
    bot: &Bot,
    jobs: usize,
) -> anyhow::Result<Vec<Report>> {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} left")?;
    let bar = ProgressBar::new(sources.len() as u64).with_style(style);
    let reports = play_all(sources, setup, bot, jobs, || bar.inc(1));
    bar.finish_and_clear();
    reports
}

pub(super) fn show(reports: &[Report], summary: &Summary) -> anyhow::Result<()> {
    for report in reports.iter().filter(|report| !report.is_won()) {
        let cause = report.cause.as_deref().unwrap_or_default();
        print(format!(
            "lost {} ({}): {cause}\n  {}",
            printable(&report.map),
            report.reason,
            report.repeat
        ))?;
    }
    let Summary { games, won, lost, moves, winning_moves, optimum, slowest_turn_ms, .. } = *summary;
    print(format!("{}won           {won} of {games}", if lost > 0 { "\n" } else { "" }))?;
    if lost > 0 {
        let reasons: Vec<_> =
            summary.losses.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
        print(format!("lost          {lost}: {}", reasons.join(", ")))?;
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
