//! Pacman's `.lay`: `%` is wall, `P` the start, and a single dot the goal.

use super::block::{Block, is_mostly};
use super::found::{Attempt, Found};
use super::markers::read_as_floor;
use crate::maze::text::frame::Frame;
use crate::maze::text::line::{Line, collect_grid, is_separator};
use crate::maze::text::spelling::spellings;
use crate::maze::{Cell, Limits};

/// The letters that mark a start or a goal in other grids, except `G`, which is a ghost here.
const FOREIGN_MARKERS: &str = "SAEFBTC";

/// Whether the walls are `%` as in Pacman, but the start or the goal is a letter of another format.
pub fn is_grid_of_letters(text: &str) -> bool {
    find_block(text).is_some_and(|block| {
        block.characters().all(|c| c != 'P')
            && block.characters().any(|c| FOREIGN_MARKERS.contains(c.to_ascii_uppercase()))
    })
}

fn find_block(text: &str) -> Option<Block<'_>> {
    Block::find(text, is_row)
        .filter(|block| !block.is_lone_line() && count(block, '%') > count(block, '#'))
}

fn count(block: &Block<'_>, wanted: char) -> usize {
    block.characters().filter(|&c| c == wanted).count()
}

pub fn read(text: &str, limits: Limits, wall: Option<char>) -> Attempt {
    // With the wall named and no Pacman in it, this is a grid of letters.
    let block = find_block(text).filter(|block| wall.is_none() || count(block, 'P') > 0)?;
    block.read(|| {
        let dots = count(&block, '.');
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
        let others = block.characters().filter(|&c| !"%.P".contains(c) && !is_separator(c));
        let assumptions = [assumption].into_iter().chain(read_as_floor(others)).collect();
        Ok(Found { assumptions, ..draft.into() })
    })
}

/// Besides walls and dots there are capsules (`o`), ghosts (`G`) and numbered players.
fn is_row(line: Line<'_>) -> bool {
    let text = line.text.trim();
    text.starts_with('%') && text.ends_with('%')
        || !line.is_numbers() && is_mostly(line, |c| "%.PoG1234".contains(c))
}
