//! The games that this process started: their scorecard, and their files.

use std::path::PathBuf;

use uuid::Uuid;

use super::backend::Current;
use crate::cli::complain;
use crate::game::Status;
use crate::record::Record;
use crate::referee::{RecordFile, RecordFolder};
use crate::scoring::{Efficiency, optimum, worth};
use crate::server::mcp::{GameLine, Scorecard};
use crate::util::random::random_hex;

pub(super) struct History {
    /// With `--record`: the path that each file's name starts with.
    file_prefix: Option<PathBuf>,
    games: Vec<Entry>,
}

struct Entry {
    handle: Uuid,
    line: GameLine,
    worth: f64,
}

impl History {
    pub fn new(folder: Option<PathBuf>) -> anyhow::Result<Self> {
        if let Some(folder) = &folder {
            // This only makes and checks the folder. Its own file names would clash between runs.
            RecordFolder::create(folder.clone(), 0)?;
        }
        // A client starts the process again and again with the same flags, even twice at once.
        let run =
            format!("{}-{}", jiff::Timestamp::now().strftime("%Y%m%dT%H%M%SZ"), random_hex::<3>());
        Ok(Self { file_prefix: folder.map(|folder| folder.join(run)), games: Vec::new() })
    }

    /// Takes in a game's latest state. The client may kill the process at any time, so files are
    /// written at once.
    pub fn update(&mut self, (game, record): &Current) {
        let known = self.games.iter().rposition(|entry| entry.handle == game.handle);
        let index = known.unwrap_or(self.games.len());
        let (number, status, moves) = (index as u32 + 1, game.status, game.seen.turn());
        let reason = game.reason.as_deref().map(str::to_owned);
        let line = GameLine { attempt: None, number, status, reason, moves };
        let maze = record.revealed_maze().ok().flatten();
        let best = maze.and_then(|maze| optimum(&maze, record.rules.mode));
        let entry =
            Entry { handle: game.handle, line, worth: worth(status, best.unwrap_or(0), moves) };
        match known {
            Some(index) => self.games[index] = entry,
            None => self.games.push(entry),
        }
        // The move was made, so the model must get its result whatever the disk does.
        if let Err(error) = self.write(number, record) {
            complain(&error);
        }
    }

    fn write(&self, number: u32, record: &Record) -> anyhow::Result<()> {
        let Some(prefix) = &self.file_prefix else { return Ok(()) };
        for extension in ["json", "html"] {
            let mut path = prefix.clone().into_os_string();
            path.push(format!("-{number:03}.{extension}"));
            RecordFile::new(path.into())?.write(record)?;
        }
        Ok(())
    }

    pub fn scorecard(&self) -> Scorecard {
        let efficiency: Efficiency = self.games.iter().map(|entry| entry.worth).collect();
        let lines = self.games.iter().map(|entry| entry.line.clone());
        Scorecard {
            contest: None,
            played: self.games.len() as u64,
            wins: lines.clone().filter(|line| line.status == Status::Won).count() as u64,
            efficiency: efficiency.percent(),
            margin: efficiency.margin(),
            games: lines.skip(self.games.len().saturating_sub(Scorecard::MAX_LINES)).collect(),
        }
    }
}
