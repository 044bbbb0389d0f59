//! Records as files: JSON, or the replay page.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::index_page::{ListedGame, index_page};
use super::play::FinishedGame;
use super::report::Report;
use crate::record::Record;
use crate::util::input::read_input;
use crate::web::{Caption, replay_page};
use crate::wire::ContestRound;

/// Enough for the longest game, also if it was reformatted with a line for each move.
const MAX_RECORD_BYTES: usize = 128 << 20;
const MAX_NAME_CHARS: usize = 60;
const INDEX: &str = "index.html";

#[derive(Clone, Copy)]
enum Format {
    Json,
    Html,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "json" => Some(Self::Json),
            "html" => Some(Self::Html),
            _ => None,
        }
    }
}

pub(crate) struct RecordFile {
    path: PathBuf,
    format: Format,
}

impl RecordFile {
    /// Checks the name and the right to write, so that no game is played in vain.
    pub fn new(path: PathBuf) -> anyhow::Result<Self> {
        let Some(format) = Format::of(&path) else {
            bail!("cannot tell what to write to {path:?}; end its name in .json or .html");
        };
        check_writable(&path)?;
        Ok(Self { path, format })
    }

    pub fn write(&self, record: &Record) -> anyhow::Result<()> {
        self.write_with(record, Caption::default())
    }

    fn write_with(&self, record: &Record, caption: Caption) -> anyhow::Result<()> {
        let text = match self.format {
            Format::Json => serde_json::to_string(record)? + "\n",
            Format::Html => replay_page(record, caption),
        };
        write(&self.path, &text)
    }
}

/// Each game of a series in both formats, and a page that lists them.
pub(crate) struct RecordFolder {
    path: PathBuf,
    /// The numbers in the names all have this width, so that they sort.
    digits: usize,
}

impl RecordFolder {
    pub fn create(path: PathBuf, games: usize) -> anyhow::Result<Self> {
        ensure!(
            path.is_dir() || Format::of(&path).is_none(),
            "several games are recorded into a folder, but {path:?} is the name of a file"
        );
        fs::create_dir_all(&path).with_context(|| format!("cannot create the folder {path:?}"))?;
        check_writable(&path.join(INDEX))?;
        Ok(Self { path, digits: games.to_string().len() })
    }

    pub fn index(&self) -> PathBuf {
        self.path.join(INDEX)
    }

    pub(super) fn save(&self, index: usize, game: &mut FinishedGame) -> anyhow::Result<()> {
        let Some(record) = &game.record else { return Ok(()) };
        let name = match &game.report.contest {
            Some(round) => contest_file_name(round),
            None => format!("{:02$}-{}", index + 1, file_name(&game.report.map), self.digits),
        };
        let [json, html] = ["json", "html"].map(|it| self.path.join(format!("{name}.{it}")));
        RecordFile { path: json, format: Format::Json }.write(record)?;
        let caption = Caption { map: Some(&title(&game.report)), index: Some(INDEX) };
        RecordFile { path: html.clone(), format: Format::Html }.write_with(record, caption)?;
        game.report.page = Some(html);
        Ok(())
    }

    /// Lists the games of this run, and in a contest also those that earlier runs recorded here.
    pub(super) fn write_index(&self, reports: &[Report], interrupted: bool) -> anyhow::Result<()> {
        if reports.is_empty() && self.index().exists() {
            return Ok(());
        }
        let first_round = reports.first().and_then(|report| report.contest.as_ref());
        let mut games = first_round.map(|round| self.games_before(round)).unwrap_or_default();
        games.extend(reports.iter().filter_map(|report| {
            let file = report.page.as_ref()?.file_name()?.to_str()?;
            Some(ListedGame::of_report(file.into(), title(report), report))
        }));
        write(&self.index(), &index_page(games, interrupted))
    }

    fn games_before(&self, first: &ContestRound) -> Vec<ListedGame> {
        let rounds = (1..=first.attempt).flat_map(|attempt| {
            let last = if attempt < first.attempt { first.games } else { first.number - 1 };
            (1..=last).map(move |number| ContestRound { attempt, number, ..first.clone() })
        });
        let recorded = rounds.filter_map(|round| {
            let name = contest_file_name(&round);
            let record = read_record(&self.path.join(format!("{name}.json"))).ok()?;
            Some(ListedGame::of_record(format!("{name}.html"), contest_title(&round), record))
        });
        recorded.collect()
    }
}

/// An attempt may be played in several runs, so its files are named by the contest's own numbers.
fn contest_file_name(ContestRound { name, attempt, number, games }: &ContestRound) -> String {
    let attempt = if *attempt > 1 { format!("-attempt-{attempt}") } else { String::new() };
    let (digits, name) = (games.to_string().len(), file_name(name));
    format!("{number:0digits$}-{name}-{number}{attempt}")
}

fn title(report: &Report) -> String {
    report.contest.as_ref().map_or_else(|| report.map.clone(), contest_title)
}

fn contest_title(ContestRound { name, attempt, number, .. }: &ContestRound) -> String {
    format!("{name}, attempt {attempt}, game {number}")
}

/// Reads the JSON of a record, from `--record` or from a server.
pub(crate) fn read_record(path: &Path) -> anyhow::Result<Record> {
    let bytes = read_input(path, MAX_RECORD_BYTES, "a record")
        .with_context(|| format!("cannot read {path:?}"))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    ensure!(
        !text.starts_with('<'),
        "{path:?} is a page; open it in a browser, or give a .json record"
    );
    let mut record: Record = serde_json::from_str(&text)
        .with_context(|| format!("{path:?} is not a record, such as `run --record` writes"))?;
    record.notes.sort_by_key(|note| note.turn);
    Ok(record)
}

/// A map's name, or the end of its path, in letters that need no quoting in a shell or a link.
fn file_name(map: &str) -> String {
    let name = map.rsplit('/').next().unwrap_or(map).trim_end_matches(".txt");
    let safe = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
    name.chars().map(safe).take(MAX_NAME_CHARS).collect()
}

fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {path:?}"))
}

/// Tests the right to write, without changing a file or leaving a new one behind.
fn check_writable(path: &Path) -> anyhow::Result<()> {
    match File::create_new(path) {
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            File::options().append(true).open(path).map(drop)
        }
        Err(error) => Err(error),
    }
    .with_context(|| format!("cannot write {path:?}"))
}
