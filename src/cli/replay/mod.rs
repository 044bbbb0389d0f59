//! `labyrinth replay`

mod viewer;

use std::io::{IsTerminal, stdin, stdout};
use std::path::PathBuf;

use anyhow::Context;

use super::terminal::{Board, Style};
use super::{Outcome, interrupt, print};
use crate::game::Observation;
use crate::maze::{Maze, Position};
use crate::record::Record;
use crate::referee::{RecordFile, read_record};
use crate::util::quoting::printable;

pub(super) const EXAMPLES: &str = "\
Keys: left and right step; space plays; Page Up, Page Down, Home and End jump; n and p go to the next
and the previous note; up and down scroll it; m shows the whole maze; q quits.
Without a terminal, it prints every turn with its note.

Examples:
  labyrinth replay game.json
  labyrinth replay game.json --output game.html";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A record from `--record` or from a server, or - for stdin
    #[arg(value_name = "FILE.json")]
    file: PathBuf,

    /// Write the game as a page that needs no server, instead of showing it
    #[arg(long, value_name = "FILE.html")]
    output: Option<PathBuf>,

    /// Draw corridors as lines
    #[arg(long)]
    tiles: bool,
}

/// A record that has been checked.
struct Replay {
    record: Record,
    /// What the player knew in the end.
    seen: Observation,
    maze: Option<Maze>,
}

pub(super) fn run(args: Args) -> anyhow::Result<Outcome> {
    let replay = Replay::new(read_record(&args.file)?)
        .with_context(|| format!("cannot replay {:?}", args.file))?;
    let style = Style::for_stdout(args.tiles);
    if let Some(path) = args.output {
        RecordFile::new(path)?.write(&replay.record)?;
    } else if stdin().is_terminal() && stdout().is_terminal() {
        interrupt::clean_up_on_signal()?;
        viewer::show(&replay, style)?;
    } else {
        replay.print(style)?;
    }
    Ok(Outcome::Success)
}

impl Replay {
    fn new(record: Record) -> anyhow::Result<Self> {
        Ok(Self { seen: record.observation()?, maze: record.revealed_maze()?, record })
    }

    fn print(&self, style: Style) -> anyhow::Result<()> {
        for (turn, Position { row, col }) in (0..).zip(self.seen.trail()) {
            let line = format!("turn {turn} at {row},{col}: {}", self.what_happened(turn));
            print(self.note_lines(turn).fold(line, |text, line| text + "\n  " + &line))?;
        }
        print(format!("\n{}", Board::of_view(&self.seen, style).with_maze(self.maze.as_ref())))
    }

    /// The move made on that turn, or on the last one, the result.
    fn what_happened(&self, turn: u32) -> String {
        match (self.record.directions.get(turn as usize), &self.record.reason) {
            (Some(direction), _) => direction.to_string(),
            (None, Some(reason)) => format!("{} ({})", self.record.status, printable(reason)),
            (None, None) => self.record.status.to_string(),
        }
    }

    /// The lines of that turn's note, made safe to print.
    fn note_lines(&self, turn: u32) -> impl Iterator<Item = String> {
        let notes = &self.record.notes;
        let from_turn = notes[notes.partition_point(|note| note.turn < turn)..].iter();
        let on_turn = from_turn.take_while(move |note| note.turn == turn);
        on_turn.flat_map(|note| note.text.lines()).map(printable)
    }
}
