//! The page that lists the recorded games of a series, worst first.

use super::report::{Report, known_worth};
use crate::game::Status;
use crate::record::Record;
use crate::scoring::{self, Efficiency};
use crate::util::quoting::printable;
use crate::web;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Recorded games · Labyrinth</title>"#;
const OWN_STYLES: &str = "td.game { width: 100%; white-space: normal; overflow-wrap: anywhere }";
const HEADINGS: &str = r#"<th>Game<th>Result<th class="number">Efficiency
<th class="number optional">Moves<th class="number optional">Optimum"#;

/// One row of the page.
pub(super) struct ListedGame {
    /// The name of its replay page, in the same folder.
    pub file: String,
    title: String,
    status: Status,
    reason: String,
    cause: Option<String>,
    moves: u32,
    /// `None` while the maze is a secret.
    optimum: Option<u32>,
}

impl ListedGame {
    pub fn of_report(file: String, title: String, report: &Report) -> Self {
        let Report { status, moves, best_moves: optimum, .. } = *report;
        Self {
            file,
            title,
            status,
            reason: report.reason.clone(),
            cause: report.cause.clone(),
            moves,
            optimum,
        }
    }

    pub fn of_record(file: String, title: String, record: Record) -> Self {
        let maze = record.revealed_maze().unwrap_or_default();
        let optimum = maze.and_then(|maze| scoring::optimum(&maze, record.rules.mode));
        let moves = record.directions.len() as u32;
        let reason = record.reason.unwrap_or_default().into();
        Self { file, title, status: record.status, reason, cause: record.cause, moves, optimum }
    }

    fn worth(&self) -> Option<f64> {
        known_worth(self.status, self.optimum, self.moves)
    }

    fn row(&self) -> String {
        let Self { file, status, moves, .. } = self;
        let (title, reason) = (escape(&self.title), escape(&self.reason));
        let cause = self
            .cause
            .as_ref()
            .map(|it| format!("<div>{} ({reason})</div>", escape(it)))
            .unwrap_or_default();
        let tone = if *status == Status::Won { "good" } else { "bad" };
        let efficiency = self.worth().map(|it| format!("{:.1}", 100.0 * it)).unwrap_or_default();
        let optimum = self.optimum.map(|it| it.to_string()).unwrap_or_default();
        format!(
            r#"<tr><td class="game"><a href="{file}">{title}</a>{cause}
<td><span class="badge {tone}">{status}</span><td class="number">{efficiency}
<td class="number optional">{moves}<td class="number optional">{optimum}
"#
        )
    }
}

pub(super) fn index_page(mut games: Vec<ListedGame>, interrupted: bool) -> String {
    games.sort_by(|a, b| a.worth().unwrap_or(1.0).total_cmp(&b.worth().unwrap_or(1.0)));
    let won = games.iter().filter(|game| game.status == Status::Won).count();
    let mut summary = format!("Won {won} of {}.", games.len());
    if let Some(it) = games.iter().map(ListedGame::worth).collect::<Option<Efficiency>>() {
        summary +=
            &format!(" Efficiency {}.", scoring::text_with_margin(it.percent(), it.margin()));
    }
    if interrupted {
        summary += " The run was interrupted.";
    }
    let (styles, rows) = (web::styles(), games.iter().map(ListedGame::row).collect::<String>());
    format!(
        r#"{HEAD}
<style>{styles}{OWN_STYLES}</style>
<main class="list">
<h1>Recorded games</h1>
<p class="lead">{summary} The worst game is first.</p>
<div class="card scroll"><table>
<thead><tr>{HEADINGS}</thead>
{rows}</table></div>
</main>
</html>
"#
    )
}

/// Makes text safe to stand between tags.
fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
