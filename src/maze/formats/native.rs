//! Our own map text: a description, a title, a header, and rows of `#`, `.`, `T` and `C`.

use super::found::Found;
use crate::maze::error::{MapError, MapErrorKind, Place};
use crate::maze::text::frame::Frame;
use crate::maze::text::header::{Header, numbers};
use crate::maze::text::line::{Line, collect_grid, description, lines, row_after_fence};
use crate::maze::text::spelling::spellings;
use crate::maze::{Cell, Limits};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    Comment,
    Fence,
    Numbers,
    Cells,
    Prose,
}

pub fn read(text: &str, limits: Limits) -> Result<Found, MapError> {
    if text.trim().is_empty() {
        return Err(Place::FIRST.error(MapErrorKind::NoRows, "the map has no rows: it is empty"));
    }
    let (header_line, fence) = find_header_and_fence(text);
    let header = header_line.map(|line| Header::read(line, limits)).transpose()?;
    let last_above = header_line.map(|line| line.number).max(fence).unwrap_or(0);

    let semicolons = semicolons_in_a_row(text);
    let is_row = |line: Line| line.number > last_above && is_sheet_row(line, semicolons);
    let read = |kind: &dyn Fn(Line) -> Kind| -> Result<Found, MapError> {
        let body = body(text, last_above, kind, limits)?;
        check_has_rows(&body, header.as_ref())?;
        let frame = Frame { header: header.as_ref(), limits, is_lenient: false };
        Ok(Found {
            description: description(lines(text).filter(|&line| kind(line) == Kind::Comment)),
            ..frame.fit(spellings(&body, &cell, limits)?)?.into()
        })
    };
    let found = read(&|line| if is_row(line) { Kind::Cells } else { kind(line) });
    // If the header counts the rows without those lines, they were comments after all.
    let found = match found {
        Err(error) if header.is_some() && lines(text).any(is_row) => read(&kind).or(Err(error)),
        _ => found,
    };
    Ok(Found { header, ..found? })
}

fn cell(character: char) -> Option<Cell> {
    match character {
        '?' => Some(Cell::Wall),
        _ => Cell::from_symbol(character.to_ascii_uppercase()),
    }
}

fn kind(line: Line<'_>) -> Kind {
    let text = line.text.trim();
    if starts_as_comment(line) {
        Kind::Comment
    } else if line.is_blank() {
        Kind::Blank
    } else if line.is_numbers() {
        Kind::Numbers
    } else if line.holds_only(|c| cell(c).is_some()) {
        Kind::Cells
    } else if line.is_plain_comment() {
        Kind::Comment
    } else if line.is_fence() {
        Kind::Fence
    } else if text.len() >= 4 && 4 * text.matches(['#', '.']).count() >= 3 * text.len() {
        // A row with a typing mistake must not be taken for a title.
        Kind::Cells
    } else {
        Kind::Prose
    }
}

fn starts_as_comment(line: Line<'_>) -> bool {
    let after = line.text.trim().strip_prefix(';');
    after.is_some_and(|rest| rest.starts_with(' ') || !rest.contains(';'))
}

/// How many semicolons a row has, if the rows are a spreadsheet's and separated by them.
fn semicolons_in_a_row(text: &str) -> Option<usize> {
    let rows = || lines(text).filter(|&line| kind(line) == Kind::Cells);
    let is_in_fields = |line: &Line| line.text.contains(';') && line.has_short_fields();
    let sample = match rows().next() {
        Some(_) => rows().find(is_in_fields),
        None => lines(text).filter(|line| !line.is_blank()).filter(is_in_fields).last(),
    };
    sample.map(|line| line.text.matches(';').count())
}

/// Whether a line that starts as a comment is a spreadsheet's row whose first cell is blank.
fn is_sheet_row(line: Line<'_>, semicolons_in_a_row: Option<usize>) -> bool {
    let Some(expected) = semicolons_in_a_row else { return false };
    let count = line.text.matches(';').count();
    let has_cells = !line.is_blank() && line.holds_only(|c| cell(c).is_some());
    starts_as_comment(line)
        && line.has_short_fields()
        && (count == expected || count > 1 && has_cells)
}

/// The header, and the number of the line of the opening fence.
fn find_header_and_fence(text: &str) -> (Option<Line<'_>>, Option<usize>) {
    let above = || lines(text).take_while(|&line| kind(line) != Kind::Cells);
    let last = |wanted| above().filter(|&line| kind(line) == wanted).last();
    let fence = last(Kind::Fence).map(|line| line.number);
    // A lone number above a fence is a title, such as a year.
    let is_header = |&line: &Line| Some(line.number) > fence || numbers(line).nth(1).is_some();
    (last(Kind::Numbers).filter(is_header), fence)
}

/// The lines that must be rows, and the blank lines among them.
fn body<'a>(
    text: &'a str,
    last_above: usize,
    kind: &dyn Fn(Line) -> Kind,
    limits: Limits,
) -> Result<Vec<Line<'a>>, MapError> {
    let below = lines(text).skip(last_above).map(|line| (line, kind(line)));
    let is_inside = |&(_, kind): &(Line, Kind)| kind != Kind::Fence;
    let mut outside = below.clone().skip_while(is_inside);
    if let Some((line, _)) = outside.find(|&(_, kind)| kind == Kind::Cells) {
        return Err(row_after_fence(line));
    }
    let inside = below.take_while(is_inside).filter(|&(_, kind)| kind != Kind::Comment);
    let inside = inside.map(|(line, _)| line);
    collect_grid(inside.clone(), limits).or_else(|too_many| {
        // If a long text is no map at all, a strange character is a more useful error than its size.
        inside.clone().try_for_each(refuse_strange)?;
        Err(too_many)
    })
}

fn check_has_rows(body: &[Line<'_>], header: Option<&Header>) -> Result<(), MapError> {
    let mut written = body.iter().filter(|line| !line.is_blank());
    let no_rows = |place: Place, cause| {
        Err(place.error(MapErrorKind::NoRows, cause).suspecting_lost_line_breaks())
    };
    match (written.next(), written.next(), header) {
        (None, _, Some(header)) => Err(header.no_rows()),
        (None, _, None) => no_rows(Place::FIRST, "the map has no rows"),
        (Some(line), None, None) => no_rows(
            line.start(),
            "a single row with no header; a map of one row needs the header 1 COLS ALARM",
        ),
        _ => body.iter().copied().try_for_each(refuse_strange),
    }
}

fn refuse_strange(line: Line<'_>) -> Result<(), MapError> {
    if line.text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
        let cause = "a row cannot start with a digit; a header is ROWS COLS ALARM [FUEL] \
                     in whole numbers, and stands above all rows";
        return Err(line.start().error(MapErrorKind::StrayLine, cause));
    }
    line.refuse_strange(
        |c| cell(c).is_some(),
        "a row holds '#', '.', 'T' and 'C', and a title goes above the header ROWS COLS ALARM, \
         or starts with ';'",
    )
}
