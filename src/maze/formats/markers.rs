//! The letters for the start and the goal in other formats than map text.

use std::collections::BTreeSet;

use crate::maze::Cell;
use crate::maze::error::{MapError, MapErrorKind};
use crate::maze::text::line::Line;

pub const ADVICE: &str = "the start and the goal are S with E, G or F, or A with B";
/// A sentence about symbols names at most this many, which is more than there are letters and digits.
const MAX_SYMBOLS_NAMED: usize = 64;

pub fn marker(character: char) -> Option<Cell> {
    match character.to_ascii_uppercase() {
        'S' | 'A' => Some(Cell::Start),
        'E' | 'G' | 'F' | 'B' => Some(Cell::ControlRoom),
        _ => None,
    }
}

/// Refuses `A` or `B` beside a letter of the other pair, and says which letters were found.
pub fn check_pair<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    wall: Option<char>,
) -> Result<Vec<String>, MapError> {
    let mut letters: Vec<char> = Vec::new();
    let is_marker = |c: char| marker(c).is_some() && Some(c) != wall;
    for (letter, place) in lines.flat_map(Line::characters).filter(|&(c, _)| is_marker(c)) {
        let is_a_or_b = |c: char| "ABab".contains(c);
        if let Some(other) = letters.iter().find(|&&other| is_a_or_b(other) != is_a_or_b(letter)) {
            let cause = format!("{letter:?} does not go with {other:?}; {ADVICE}");
            return Err(place.error(MapErrorKind::Ambiguous, cause));
        }
        if !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    let role = |letter| if marker(letter) == Some(Cell::Start) { "start" } else { "goal" };
    Ok(letters.into_iter().map(|letter| format!("{letter:?} is the {}", role(letter))).collect())
}

/// Says which symbols were read as floor, since the author may have meant one as a start or a goal.
pub fn read_as_floor(found: impl IntoIterator<Item = char>) -> Option<String> {
    // Collecting would first hold every occurrence in memory, where extending holds each symbol once.
    let mut symbols = BTreeSet::new();
    symbols.extend(found);
    let mut names: Vec<_> =
        symbols.iter().take(MAX_SYMBOLS_NAMED).map(|symbol| format!("{symbol:?}")).collect();
    let last = match symbols.len() > MAX_SYMBOLS_NAMED {
        true => "another symbol".into(),
        false => names.pop()?,
    };
    let list = if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) };
    Some(format!("a cell with {list} in it is plain floor"))
}
