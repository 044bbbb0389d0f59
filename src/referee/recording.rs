//! Records as files: JSON, or the replay page.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::index_page::index_page;
use super::play::FinishedGame;
use super::report::Report;
use crate::record::Record;
use crate::util::input::read_input;
use crate::web::replay_page;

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
        let text = match self.format {
            Format::Json => serde_json::to_string(record)? + "\n",
            Format::Html => replay_page(record),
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
        // A contest's attempt may be played in several runs, whose files must not replace each other.
        let number = game.report.contest.as_ref().map_or(index + 1, |round| round.number as usize);
        let mut name = format!("{number:01$}-{}", file_name(&game.report.map), self.digits);
        if let Some(round) = game.report.contest.as_ref().filter(|round| round.attempt > 1) {
            name += &format!("-attempt-{}", round.attempt);
        }
        let [json, html] = ["json", "html"].map(|it| self.path.join(format!("{name}.{it}")));
        RecordFile { path: json, format: Format::Json }.write(record)?;
        RecordFile { path: html.clone(), format: Format::Html }.write(record)?;
        game.report.page = Some(html);
        Ok(())
    }

    pub(super) fn write_index(&self, reports: &[Report], interrupted: bool) -> anyhow::Result<()> {
        write(&self.index(), &index_page(reports, interrupted))
    }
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

/// Leaves a file as it is, and leaves none where there was none.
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
