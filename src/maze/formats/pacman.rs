//! Pacman's `.lay`: `%` is wall, `P` the start, and a single dot the goal.

use super::block::{Block, is_mostly};
use super::found::{Attempt, Found};
use crate::maze::text::frame::Frame;
use crate::maze::text::line::{Line, collect_grid};
use crate::maze::text::spelling::spellings;
use crate::maze::{Cell, Limits};

pub fn read(text: &str, limits: Limits, wall: Option<char>) -> Attempt {
    let block = Block::find(text, is_row)?;
    let count = |wanted| block.characters().filter(|&c| c == wanted).count();
    // With the wall named and no Pacman in it, this is a grid of letters whose wall is `%`.
    if block.is_lone_line() || count('%') <= count('#') || wall.is_some() && count('P') == 0 {
        return None;
    }
    block.read(|| {
        let dots = count('.');
        let alphabet = |character| match character {
            '%' => Some(Cell::Wall),
            'P' => Some(Cell::Start),
            '.' if dots == 1 => Some(Cell::ControlRoom),
            _ => None,
        };
        let lines = collect_grid(block.lines(), limits)?;
        let frame = Frame { header: None, limits, is_lenient: true };
        let draft = frame.fit(spellings(&lines, &alphabet, limits)?)?;
        let assumption = match dots {
            1 => "the one dot is the goal".into(),
            _ => format!("with {dots} dots, there is no goal"),
        };
        Ok(Found { assumptions: vec![assumption], ..draft.into() })
    })
}

/// Besides walls and dots there are capsules (`o`), ghosts (`G`) and numbered players.
fn is_row(line: Line<'_>) -> bool {
    let text = line.text.trim();
    text.starts_with('%') && text.ends_with('%')
        || !line.is_numbers() && is_mostly(line, |c| "%.PoG1234".contains(c))
}
