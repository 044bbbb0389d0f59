//! `labyrinth run` for a series of games that a server scores.

use std::path::PathBuf;

use serde_json::json;

use super::{Outcome, print, scoreboard};
use crate::referee::{RecordFolder, Referee, Results, Series, Source, Summary};

pub(super) fn play_ranked(
    referee: Referee,
    games: usize,
    record: Option<PathBuf>,
    as_json: bool,
) -> anyhow::Result<Outcome> {
    let records = record.map(|path| RecordFolder::create(path, games)).transpose()?;
    let series = Series { referee, sources: vec![Source::Ranked; games], jobs: 1, records };
    let Results { reports, early_stop } = scoreboard::play(series)?;
    let summary = Summary::of(&reports, early_stop.is_some());
    if as_json {
        // As for one game, `status` and `reason` are at the top: those of the first loss, if any.
        let deciding = reports.iter().find(|it| !it.is_won()).or(reports.first());
        let (status, reason) = deciding.map(|it| (it.status, &it.reason)).unzip();
        print(
            json!({"status": status, "reason": reason, "moves": summary.moves, "games": reports, "summary": summary}),
        )?;
    } else {
        scoreboard::show(&reports, &summary, None)?;
    }
    early_stop.map_or(Ok((summary.lost == 0).into()), scoreboard::outcome)
}
