//! A grid like our own, in other letters.

use super::block::{Block, is_mostly};
use super::found::{Attempt, Found};
use super::markers::{self, check_pair, marker, read_as_floor};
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
    // A row with a typing mistake must still count as a row. Only capitals count towards that,
    // since many short words of a title consist of these letters.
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
        assumptions.extend(read_as_floor(doubtful_floor(&lines, wall)));

        let frame = Frame { header: header.as_ref(), limits, is_lenient: true };
        let fit = |floor: Option<Cell>| {
            let alphabet = |c: char| match c {
                _ if c.eq_ignore_ascii_case(&wall) => Some(Cell::Wall),
                _ if is_ground(c) => floor,
                _ => marker(c),
            };
            frame.fit(spellings(&lines, &alphabet, limits)?)
        };
        // A grid may write floor both as letters and as spaces. Then the letters count as blanks too.
        let draft = fit(Some(Cell::Floor)).or_else(|error| fit(None).or(Err(error)))?;
        Ok(Found { header, assumptions, ..draft.into() })
    })
}

/// The letters that are read as floor but may mark a place: a wall letter that is not this grid's
/// wall, and an `O` that stands only once.
fn doubtful_floor<'a>(lines: &'a [Line<'a>], wall: char) -> impl Iterator<Item = char> + 'a {
    let letters = move || {
        lines
            .iter()
            .flat_map(|line| line.text.chars())
            .filter(move |c| !c.eq_ignore_ascii_case(&wall))
    };
    let is_o = |c: &char| c.eq_ignore_ascii_case(&'o');
    let has_lone_o = letters().filter(is_o).count() == 1;
    letters().filter(move |c| WALLS.contains(*c) || has_lone_o && is_o(c))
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
