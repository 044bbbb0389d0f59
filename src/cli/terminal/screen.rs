//! A full-screen display. The terminal is restored however the program ends.

use std::io::{self, Write, stdout};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use super::Board;
use crate::referee::RefereedGame;

static IS_OPEN: Mutex<bool> = Mutex::new(false);

pub(in crate::cli) struct Screen(());

impl Screen {
    pub fn open(reads_keys: bool) -> io::Result<Self> {
        let screen = Self(());
        let mut is_open = lock();
        *is_open = true;
        if reads_keys {
            terminal::enable_raw_mode()?;
        }
        execute!(stdout(), EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
        Ok(screen)
    }

    /// The columns and the lines of the terminal.
    pub fn size(&self) -> (u16, u16) {
        terminal::size().ok().filter(|&(width, _)| width > 0).unwrap_or((80, 24))
    }

    /// Draws a game in play, under its counters and above its watch link.
    pub fn draw_game(
        &self,
        game: &dyn RefereedGame,
        board: &Board<'_>,
        mut footer: Vec<String>,
    ) -> io::Result<()> {
        footer.extend(game.watch_link().map(|link| format!("watch at {link}")));
        self.draw(counters(game), board, footer)
    }

    /// Shows as much of the board around the player as fits between the heading and the footer.
    pub fn draw(&self, heading: String, board: &Board<'_>, footer: Vec<String>) -> io::Result<()> {
        let ((width, height), seen) = (self.size(), board.seen);
        let rows = window(
            seen.position().row,
            seen.rules().size.rows(),
            usize::from(height).saturating_sub(footer.len() + 2),
        );
        let cols = window(seen.position().col, seen.rules().size.cols(), width.into());
        let lines = [heading, String::new()]
            .into_iter()
            .chain(rows.map(|row| board.line(row, cols.clone())));

        let mut frame = Vec::new();
        for (number, line) in (0..height).zip(lines.chain(footer)) {
            queue!(frame, cursor::MoveTo(0, number), Clear(ClearType::UntilNewLine), Print(line))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        let _not_while_restoring = lock();
        stdout().write_all(&frame)?;
        stdout().flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        drop(restore());
    }
}

/// Gives the terminal back. Nothing is drawn while the guard lives.
pub(in crate::cli) fn restore() -> MutexGuard<'static, bool> {
    let mut is_open = lock();
    if std::mem::take(&mut *is_open) {
        // This fails only if the terminal is gone.
        let _ = execute!(stdout(), terminal::EnableLineWrap, cursor::Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
    is_open
}

fn lock() -> MutexGuard<'static, bool> {
    IS_OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn window(centre: usize, side: usize, room: usize) -> Range<usize> {
    let length = room.clamp(1, side);
    let start = centre.saturating_sub(length / 2).min(side - length);
    start..start + length
}

fn counters(game: &dyn RefereedGame) -> String {
    let seen = game.seen();
    let goal = match (game.cells_left(), seen.alarm_left()) {
        (Some(cells), _) => format!("cells left {cells}"),
        (None, Some(left)) => format!("ALARM {left}: get back to T"),
        (None, None) => {
            format!("find C; the alarm will give you {} moves", seen.rules().alarm.unwrap_or(0))
        }
    };
    format!("turn {}   fuel {}   {goal}", seen.turn(), seen.fuel_left())
}
