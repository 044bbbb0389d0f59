//! A grid like our own, in other letters.

use super::block::{Block, is_mostly};
use super::found::{Attempt, Found};
use super::markers::{self, check_pair, marker};
use crate::maze::error::{MapError, MapErrorKind};
use crate::maze::text::frame::Frame;
use crate::maze::text::header::Header;
use crate::maze::text::line::{Line, collect_grid};
use crate::maze::text::spelling::spellings;
use crate::maze::{Cell, Limits};

const WALLS: &str = "#Xx*█";
const FLOORS: &str = ".Oo";

pub fn read(text: &str, limits: Limits, wall: Option<char>) -> Attempt {
    let is_ground = |c: char| WALLS.contains(c) || FLOORS.contains(c) || Some(c) == wall;
    let is_known = |c: char| is_ground(c) || marker(c).is_some();
    let is_ours = |c: char| "TtCc".contains(c) && Some(c) != wall;
    // Capitals alone count towards a row with a slip, as many short words are made of these letters.
    let is_row = |line: Line| {
        line.holds_only(|c| is_known(c) || is_ours(c))
            || line.text.contains(is_ground)
                && is_mostly(line, |c| is_ground(c) || c.is_uppercase() && is_known(c))
    };
    let block = Block::find(text, is_row)?;
    let mut rows = block.written_lines().filter(|&line| is_row(line) || line.text.contains('#'));
    if block.is_lone_line() || rows.any(|line| line.text.contains(is_ours)) {
        return None;
    }
    block.read(|| {
        let header = block.numbers_above.map(|it| Header::read_short(it, limits)).transpose()?;
        let lines = collect_grid(block.lines(), limits)?;
        let advice = format!("walls are #, X, * or █, floor is '.' or O, and {}", markers::ADVICE);
        lines.iter().try_for_each(|line| line.refuse_strange(is_known, &advice))?;
        let wall = wall.map_or_else(|| only_wall_letter(&lines), Ok)?;
        let mut assumptions = vec![format!("{wall:?} is the wall")];
        assumptions.extend(check_pair(lines.iter().copied(), Some(wall))?);

        let frame = Frame { header: header.as_ref(), limits, is_lenient: true };
        let fit = |floor: Option<Cell>| {
            let alphabet = |c: char| match c {
                _ if c.eq_ignore_ascii_case(&wall) => Some(Cell::Wall),
                _ if is_ground(c) => floor,
                _ => marker(c),
            };
            frame.fit(spellings(&lines, &alphabet, limits)?)
        };
        // Where spaces are floor beside the floor letters, those are read as blanks too.
        let draft = fit(Some(Cell::Floor)).or_else(|error| fit(None).or(Err(error)))?;
        Ok(Found { header, assumptions, ..draft.into() })
    })
}

fn only_wall_letter(lines: &[Line<'_>]) -> Result<char, MapError> {
    let characters = lines.iter().flat_map(|line| line.characters());
    let mut walls = characters.filter(|&(c, _)| WALLS.contains(c));
    let wall = walls.next().map_or('#', |(c, _)| c);
    match walls.find(|(c, _)| !c.eq_ignore_ascii_case(&wall)) {
        None => Ok(wall),
        Some((other, place)) => Err(place.error(
            MapErrorKind::Ambiguous,
            format!(
                "both {wall:?} and {other:?} could be the wall; \
                 say which with `labyrinth maps convert FILE --wall CHAR`"
            ),
        )),
    }
}
