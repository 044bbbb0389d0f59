//! The `.map` of the Moving AI Lab's benchmarks: `type`, `height`, `width` and `map`, then the rows.

use super::found::{Attempt, Found};
use crate::maze::draft::{Draft, ragged_row};
use crate::maze::error::{MapError, MapErrorKind};
use crate::maze::text::header::{Header, numbers};
use crate::maze::text::line::{Line, description, is_separator, lines};
use crate::maze::{Cell, Limits, Position};

pub fn read(text: &str, limits: Limits) -> Attempt {
    let is = |word: Option<&str>, wanted| word.is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let field = |name| {
        let has_name = |line: &Line| is(line.words().next(), name) && line.words().count() == 2;
        lines(text).find(has_name)
    };
    let (height, width) = (field("height")?, field("width")?);
    let is_map = |line: &Line| is(line.words().next(), "map") && line.words().count() == 1;
    let map = lines(text).skip(height.number.max(width.number)).find(is_map)?;
    Some(read_grid(text, [height, width], map, limits))
}

fn read_grid(
    text: &str,
    sides: [Line<'_>; 2],
    map: Line<'_>,
    limits: Limits,
) -> Result<Found, MapError> {
    let [height, width] = sides.map(|line| {
        let is_whole = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let number = numbers(line).next().filter(|_| line.words().skip(1).all(is_whole));
        number.ok_or_else(|| line.start().error(MapErrorKind::BadHeader, "not a whole number"))
    });
    let header = Header::of_sides(height?, width?, limits)?;
    let below = lines(text).skip(map.number).take_while(|line| !line.is_fence());
    let rows = below.filter(|line| !line.is_blank() && !line.is_plain_comment());
    let count = rows.clone().count();
    if count != header.size.rows() {
        return Err(header.wrong_rows(count));
    }
    let mut draft = Draft::new(header.size, map.start());
    for (row, line) in rows.enumerate() {
        let cells = line.text.trim_matches(is_separator).chars();
        let (found, cols) = (cells.clone().count(), header.size.cols());
        if found != cols {
            return Err(ragged_row(line.at(found.min(cols) + 1), found, cols));
        }
        for (col, _) in cells.enumerate().filter(|&(_, c)| ".GS".contains(c)) {
            draft.set(Position { row, col }, Cell::Floor, map.start());
        }
    }
    Ok(Found {
        description: description(lines(text).filter(|line| line.is_plain_comment())),
        assumptions: vec!["'.', 'G' and 'S' are floor, and all else is wall".into()],
        ..draft.into()
    })
}
