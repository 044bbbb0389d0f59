//! Stepping through a record with the keyboard.

use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyModifiers};

use super::Replay;
use crate::cli::terminal::{Board, Screen, Style};

const KEYS: &str =
    "←→ step  space play  Home/End  n/p next/previous note  ↑↓ scroll  m maze  q quit";
const FRAME: Duration = Duration::from_millis(80);
const PAGE_TURNS: u32 = 25;
/// The lines of text that the screen needs: two above the board, and two below the note.
const FIXED_LINES: usize = 4;

#[derive(Default)]
struct Viewer {
    turn: u32,
    first_note_line: usize,
    is_playing: bool,
    shows_maze: bool,
}

pub(super) fn show(replay: &Replay, style: Style) -> anyhow::Result<()> {
    let screen = Screen::open(true)?;
    let mut viewer = Viewer::default();
    loop {
        viewer.draw(replay, &screen, style)?;
        if viewer.is_playing && !event::poll(FRAME)? {
            viewer.go_to(viewer.turn + 1, replay);
        } else if let Event::Key(key) = event::read()? {
            match key.code {
                KeyCode::Char('q') | KeyCode::Esc => return Ok(()),
                KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
                code => viewer.press(code, replay),
            }
        }
    }
}

impl Viewer {
    fn press(&mut self, key: KeyCode, replay: &Replay) {
        let (turn, mut noted) = (self.turn, replay.record.notes.iter().map(|note| note.turn));
        self.is_playing = key == KeyCode::Char(' ') && !self.is_playing;
        match key {
            KeyCode::Right | KeyCode::Enter | KeyCode::Char('l') => self.go_to(turn + 1, replay),
            KeyCode::Left | KeyCode::Char('h') => self.go_to(turn.saturating_sub(1), replay),
            KeyCode::PageDown => self.go_to(turn + PAGE_TURNS, replay),
            KeyCode::PageUp => self.go_to(turn.saturating_sub(PAGE_TURNS), replay),
            KeyCode::Home | KeyCode::Char('g') => self.go_to(0, replay),
            KeyCode::End | KeyCode::Char('G') => self.go_to(u32::MAX, replay),
            KeyCode::Char('n') => self.go_to(noted.find(|&it| it > turn).unwrap_or(turn), replay),
            KeyCode::Char('p') => self.go_to(noted.rfind(|&it| it < turn).unwrap_or(turn), replay),
            KeyCode::Down | KeyCode::Char('j') => self.first_note_line += 1,
            KeyCode::Up | KeyCode::Char('k') => {
                self.first_note_line = self.first_note_line.saturating_sub(1);
            }
            KeyCode::Char('m') => self.shows_maze ^= true,
            _ => {}
        }
    }

    fn go_to(&mut self, turn: u32, replay: &Replay) {
        (self.turn, self.first_note_line) = (turn.min(replay.seen.turn()), 0);
        self.is_playing &= self.turn < replay.seen.turn();
    }

    fn draw(&mut self, replay: &Replay, screen: &Screen, style: Style) -> anyhow::Result<()> {
        let (seen, (width, height)) = (replay.seen.rewound(self.turn), screen.size());
        let alarm = seen.alarm_left().map(|left| format!("ALARM {left}   ")).unwrap_or_default();
        let heading = format!(
            "turn {} of {}   fuel {}   {alarm}{}",
            self.turn,
            replay.seen.turn(),
            seen.fuel_left(),
            replay.what_happened(self.turn)
        );

        // The note gets the lines that the board leaves, and at least a fifth of the screen.
        let height = usize::from(height);
        let room = height.saturating_sub(seen.rules().size.rows() + FIXED_LINES).max(height / 5);
        let mut note: Vec<String> =
            replay.note_lines(self.turn).flat_map(|line| wrap(&line, width.into())).collect();
        self.first_note_line = self.first_note_line.min(note.len().saturating_sub(room));
        note.drain(..self.first_note_line);
        let rest = note.len().checked_sub(room).filter(|&lines| lines > 0);
        note.resize(room, String::new());
        let rest = rest.map(|lines| format!("↓ {lines} more lines")).unwrap_or_default();

        let maze = replay.maze.as_ref().filter(|_| self.shows_maze);
        let board = Board::of_view(&seen, style).with_maze(maze);
        Ok(screen.draw(heading, &board, [note, vec![rest, KEYS.into()]].concat())?)
    }
}

fn wrap(line: &str, width: usize) -> Vec<String> {
    let letters: Vec<char> = line.chars().collect();
    letters.chunks(width).map(String::from_iter).collect()
}
