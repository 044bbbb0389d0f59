//! Cuts the margins off the rows and checks that a rectangle is left.
//!
//! Where blanks are floor and the border is open, a blank at the edge could be margin or floor.
//! The header decides; with none, that is an error.

use std::collections::BTreeMap;
use std::ops::Range;

use super::header::Header;
use super::row::Row;
use crate::maze::draft::{Draft, ragged_row};
use crate::maze::error::{MapError, MapErrorKind};
use crate::maze::{Cell, Limits, Position};

const ADD_HEADER: &str = "add the header ROWS COLS ALARM, or write floor as '.'";

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub header: Option<&'a Header>,
    pub limits: Limits,
    /// Whether a start or a goal closes a gap in the outer wall, and blanks beyond a closed right
    /// wall are margin. This is off for map text, where it would change the meaning of some maps.
    pub is_lenient: bool,
}

impl Frame<'_> {
    /// Returns the maze of the spelling whose rows form a rectangle.
    pub fn fit(self, spellings: Vec<Vec<Row>>) -> Result<Draft, MapError> {
        let (fitting, failing): (Vec<_>, Vec<_>) =
            spellings.into_iter().map(|rows| self.cut(rows)).partition(Result::is_ok);
        if let [Ok((rows, columns)), Ok(_), ..] = fitting.as_slice() {
            let cause =
                format!("the spaces could be floor, or only stand between cells; {ADD_HEADER}");
            return Err(rows[0].place(columns.start).error(MapErrorKind::Ambiguous, cause));
        }
        let (rows, columns) = fitting.into_iter().chain(failing).next().expect("a spelling")?;
        let corner = rows[0].place(columns.start);
        let mut draft = Draft::new(self.limits.size(rows.len(), columns.len(), corner)?, corner);
        for (row, Row { marks, .. }) in rows.iter().enumerate() {
            let mut marks = marks.iter().peekable();
            for (col, index) in columns.clone().enumerate() {
                let mark = marks.next_if(|mark| mark.index == index);
                let (cell, place) = mark.map_or((Cell::Floor, corner), |it| (it.cell, it.place));
                draft.set(Position { row, col }, cell, place);
            }
        }
        Ok(draft)
    }

    /// The rows of the maze, of which there is at least one, and the indices of its columns.
    fn cut(self, rows: Vec<Row>) -> Result<(Vec<Row>, Range<usize>), MapError> {
        let outline = Outline::of(&rows, self.is_lenient);
        let columns = columns(&rows, &outline, self.header)?;
        let rows = without_blank_lines(rows, &outline, &columns, self.header)?;
        // Editors trim trailing blanks, but only a header can show that they were there.
        let may_be_trimmed = outline.has_open_blanks && self.header.is_some();
        let width = self.header.map_or_else(|| usual_width(&rows, &columns), |it| it.size.cols());
        let end = columns.start + width;
        for row in &rows {
            let found = width_of(row, &columns);
            // In a walled map, a gap in the right wall must be written out, or it may be a typing mistake.
            let is_padded =
                outline.is_walled && row.len != end && row.span().is_some_and(|it| it.end < end);
            if found > width || found < width && !may_be_trimmed || is_padded {
                let found = row.span().map_or(found, |span| span.end - columns.start);
                return Err(ragged_row(row.place(columns.start + found.min(width)), found, width));
            }
        }
        Ok((rows, columns.start..end))
    }
}

/// Where the written cells lie, and what that says of the blanks around them.
struct Outline {
    columns: Range<usize>,
    /// Whether a wall runs along the top, the left and the bottom, so that one is expected on the right.
    is_walled: bool,
    /// Whether blanks after the last written column are known to be margin.
    has_right_margin: bool,
    /// Whether blanks are floor and may reach the border.
    has_open_blanks: bool,
}

impl Outline {
    fn of(rows: &[Row], is_lenient: bool) -> Self {
        let start = rows.iter().filter_map(Row::span).map(|span| span.start).min().unwrap_or(0);
        let end = rows.iter().filter_map(Row::span).map(|span| span.end).max().unwrap_or(0);
        let closes = |cell| cell == Cell::Wall || is_lenient && cell != Cell::Floor;
        let is_solid = |row: &Row| {
            row.span().is_some_and(|span| span.len() == row.marks.len())
                && row.marks.iter().all(|mark| closes(mark.cell))
        };
        let starts_closed =
            |row: &Row| row.marks.first().is_some_and(|it| it.index == start && closes(it.cell));
        let written = || rows.iter().filter(|row| !row.is_blank());
        let is_walled = written().next().is_some_and(is_solid)
            && written().next_back().is_some_and(is_solid)
            && written().all(starts_closed);
        let has_dots = rows.iter().flat_map(|row| &row.marks).any(|it| it.cell == Cell::Floor);
        let ends_closed = |row: &Row| row.span().is_some_and(|span| span.end == end);
        Self {
            columns: start..end,
            is_walled,
            has_right_margin: is_lenient && written().all(ends_closed),
            has_open_blanks: !is_walled && !has_dots,
        }
    }
}

fn width_of(row: &Row, columns: &Range<usize>) -> usize {
    row.len.min(columns.end).saturating_sub(columns.start)
}

/// The commonest width, so that an error points at the odd row out.
fn usual_width(rows: &[Row], columns: &Range<usize>) -> usize {
    let widths = || rows.iter().map(|row| width_of(row, columns));
    let mut counts = BTreeMap::new();
    widths().for_each(|width| *counts.entry(width).or_insert(0) += 1);
    widths().rev().max_by_key(|width| counts[width]).unwrap_or(0)
}

fn columns(
    rows: &[Row],
    outline: &Outline,
    header: Option<&Header>,
) -> Result<Range<usize>, MapError> {
    let written = || rows.iter().filter(|row| !row.is_blank());
    let longest = written().map(|row| row.len).max().unwrap_or(0);
    let shortest = written().map(|row| row.len).min().unwrap_or(0);
    let Range { start, end } = outline.columns;
    let unclear = |cure: &str| {
        let cause = format!("the blanks beside the rows could be margin or floor; {cure}");
        Err(written().next().unwrap_or(&rows[0]).place(0).error(MapErrorKind::Ambiguous, cause))
    };
    let Some(header) = header else {
        let has_blanks_beside = start > 0 || shortest > end && !outline.has_right_margin;
        let is_unclear = outline.has_open_blanks && has_blanks_beside;
        return if is_unclear { unclear(ADD_HEADER) } else { Ok(start..end) };
    };
    let cols = header.size.cols();
    if outline.has_open_blanks && end - start < cols && cols <= longest {
        let (leftmost, rightmost) = (end.saturating_sub(cols), start.min(longest - cols));
        return if leftmost == rightmost {
            Ok(leftmost..leftmost + cols)
        } else {
            unclear("remove the indentation, or write floor as '.'")
        };
    }
    if rows.iter().filter_map(Row::span).any(|span| span.end - start == cols) {
        return Ok(start..end);
    }
    Err(header.wrong_cols(end - start))
}

/// Drops the blank lines, except those that are rows of floor.
fn without_blank_lines(
    mut rows: Vec<Row>,
    outline: &Outline,
    columns: &Range<usize>,
    header: Option<&Header>,
) -> Result<Vec<Row>, MapError> {
    let is_open = outline.has_open_blanks;
    let is_written = |row: &Row| !row.is_blank();
    let is_wide = |row: &Row| is_written(row) || row.len >= columns.end;
    let count = rows.iter().filter(|row| is_written(row)).count();
    let first = rows.iter().position(is_written).unwrap_or(0);
    let inner = first..rows.iter().rposition(is_written).map_or(0, |last| last + 1);
    let Some(header) = header else {
        let could_be_row = |&(at, row): &(usize, &Row)| {
            is_open && row.is_blank() && (inner.contains(&at) || is_wide(row))
        };
        if let Some((_, row)) = rows.iter().enumerate().find(could_be_row) {
            let cause = format!("this blank line could be a row of floor; {ADD_HEADER}");
            return Err(row.place(0).error(MapErrorKind::Ambiguous, cause));
        }
        rows.retain(is_written);
        return Ok(rows);
    };
    let wanted = header.size.rows();
    if count == wanted {
        rows.retain(is_written);
    } else if is_open && rows.iter().filter(|row| is_wide(row)).count() == wanted {
        rows.retain(is_wide);
    } else if is_open && inner.len() == wanted {
        rows = rows.drain(inner).collect();
    } else if !(is_open && rows.len() == wanted) {
        return Err(header.wrong_rows(count));
    }
    Ok(rows)
}
