//! Drawing a game on a terminal.

mod board;
mod screen;

use std::io::{IsTerminal, Write, stdout};

pub(super) use self::board::{Board, Style};
pub(super) use self::screen::{Screen, restore};
use crate::game::Reason;

/// Rings the bell if the last cell has just been covered.
pub(super) fn ring_for(reason: Option<&str>) -> anyhow::Result<()> {
    if reason == Some(Reason::Covered.name()) && stdout().is_terminal() {
        stdout().write_all(b"\x07")?;
        stdout().flush()?;
    }
    Ok(())
}
