//! The page that lists the recorded games of a series, worst first.

use super::report::{Report, Summary, worst_first};
use crate::util::quoting::printable;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Recorded games · Labyrinth</title>
<style>
:root { color-scheme: light dark; background: Canvas; font: 1rem/1.5 system-ui, sans-serif }
main { max-width: 70rem; margin: auto; padding: 0 1rem; overflow-x: auto }
table { border-collapse: collapse; width: 100% }
th, td { padding: .3rem .6rem; border-bottom: 1px solid #8886; text-align: left; vertical-align: top }
tr > :nth-child(-n+2) { white-space: nowrap }
tr > :nth-child(n+3):nth-child(-n+5) { text-align: right; font-variant-numeric: tabular-nums }
</style>
<main>
<h1>Recorded games</h1>"#;

const HEADINGS: [&str; 6] = ["Maze", "Result", "Efficiency", "Moves", "Optimum", "Cause"];

pub(super) fn index_page(reports: &[Report], interrupted: bool) -> String {
    let summary = Summary::of(reports, interrupted);
    let Summary { won, games, .. } = summary;
    let efficiency = summary.efficiency_text().map(|it| format!(" Efficiency {it}."));
    let efficiency = efficiency.unwrap_or_default();
    let remark = if interrupted { " The run was interrupted." } else { "" };
    let headings = HEADINGS.map(|heading| format!("<th>{heading}")).concat();
    let rows: String = worst_first(reports).into_iter().filter_map(row).collect();
    format!(
        "{HEAD}\n<p>Won {won} of {games}.{efficiency}{remark} The worst game is first.</p>\n\
         <table>\n<thead><tr>{headings}</thead>\n{rows}</table>\n</main>\n</html>\n"
    )
}

fn row(report: &Report) -> Option<String> {
    let file = report.page.as_ref()?.file_name()?.to_str()?;
    let cells = [
        format!("{} ({})", report.status, report.reason),
        report.worth().map(|worth| format!("{:.1}", 100.0 * worth)).unwrap_or_default(),
        report.moves.to_string(),
        report.best_moves.map(|moves| moves.to_string()).unwrap_or_default(),
        report.cause.clone().unwrap_or_default(),
    ];
    let cells = cells.map(|cell| format!("<td>{}", escape(&cell))).concat();
    Some(format!("<tr><td><a href=\"{file}\">{}</a>{cells}\n", escape(&report.map)))
}

/// For text between tags.
fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
