//! Cuts the margins off the rows and checks that a rectangle is left.
//!
//! Where blanks are floor and the border is open, a blank at the edge could be margin or floor.
//! The header decides; with none, that is an error.

use std::ops::Range;

use super::MapError;
use super::outline::Header;
use super::spelling::{Mark, Row};
use crate::maze::{Cell, Size};

const ADD_HEADER: &str = "add the header ROWS COLS ALARM, or write floor as '.'";

pub(super) fn fit(rows: Vec<Row>, header: Option<&Header>) -> Result<Vec<Row>, MapError> {
    let ink = Ink::of(&rows);
    let columns = columns(&rows, &ink, header)?;
    let mut rows = lines(rows, &ink, &columns, header)?;
    // Editors trim trailing blanks, but only the header can vouch that they were there.
    let may_be_trimmed = ink.has_open_blanks && header.is_some();
    let width = header.map_or_else(|| usual_width(&rows, &columns), |header| header.size.cols());
    for row in &mut rows {
        let found = width_of(row, &columns);
        // In a walled map, a gap in the right wall must be written exactly, or it may be a slip.
        let is_padded = ink.is_walled
            && row.cells.len() != columns.start + width
            && filled(row).is_some_and(|span| span.end < columns.start + width);
        if found > width || found < width && !may_be_trimmed || is_padded {
            let found = filled(row).map_or(found, |span| span.end - columns.start);
            return Err(row.place(columns.start + found.min(width)).error(format!(
                "a ragged row: it has {found} cells where {} {width}",
                if header.is_some() { "the header says" } else { "the others have" },
            )));
        }
        let blank = Mark { cell: None, column: row.place(usize::MAX).column };
        row.cells.resize(columns.start + width, blank);
        row.cells.drain(..columns.start);
    }
    Ok(rows)
}

/// Where the written cells lie, and what that says of the blanks around them.
struct Ink {
    columns: Range<usize>,
    /// Whether a wall runs along the top, the left and the bottom, so that one is due on the right.
    is_walled: bool,
    /// Whether blanks are floor and may reach the border.
    has_open_blanks: bool,
}

impl Ink {
    fn of(rows: &[Row]) -> Self {
        let written: Vec<(&Row, Range<usize>)> =
            rows.iter().filter_map(|row| Some((row, filled(row)?))).collect();
        let start = written.iter().map(|(_, span)| span.start).min().unwrap_or(0);
        let end = written.iter().map(|(_, span)| span.end).max().unwrap_or(0);
        let is_wall = |mark: &Mark| mark.cell == Some(Cell::Wall);
        let is_solid = |edge: Option<&(&Row, Range<usize>)>| {
            edge.is_some_and(|(row, span)| row.cells[span.clone()].iter().all(is_wall))
        };
        let is_walled = is_solid(written.first())
            && is_solid(written.last())
            && written.iter().all(|(row, _)| is_wall(&row.cells[start]));
        let marks = || written.iter().flat_map(|(row, span)| &row.cells[start..span.end]);
        let has_dots = marks().any(|mark| mark.cell == Some(Cell::Floor));
        Self { columns: start..end, is_walled, has_open_blanks: !is_walled && !has_dots }
    }
}

/// The part of a row from its first written cell to its last.
fn filled(row: &Row) -> Option<Range<usize>> {
    let first = row.cells.iter().position(|mark| mark.cell.is_some())?;
    Some(first..row.cells.iter().rposition(|mark| mark.cell.is_some())? + 1)
}

fn width_of(row: &Row, columns: &Range<usize>) -> usize {
    row.cells.len().min(columns.end).saturating_sub(columns.start)
}

/// The commonest width, so that an error points at the odd row out.
fn usual_width(rows: &[Row], columns: &Range<usize>) -> usize {
    let widths = || rows.iter().take(Size::MAX_SIDE).map(|row| width_of(row, columns));
    let count = |&width: &usize| widths().filter(|&other| other == width).count();
    widths().rev().max_by_key(count).unwrap_or(0)
}

fn columns(rows: &[Row], ink: &Ink, header: Option<&Header>) -> Result<Range<usize>, MapError> {
    let written = || rows.iter().filter(|row| filled(row).is_some());
    let longest = written().map(|row| row.cells.len()).max().unwrap_or(0);
    let shortest = written().map(|row| row.cells.len()).min().unwrap_or(0);
    let Range { start, end } = ink.columns;
    let unclear = |cure: &str| {
        let place = written().next().unwrap_or(&rows[0]).place(0);
        Err(place.error(format!("the blanks beside the rows could be margin or floor; {cure}")))
    };
    let Some(header) = header else {
        let has_margin = start > 0 || shortest > end;
        return if ink.has_open_blanks && has_margin {
            unclear(ADD_HEADER)
        } else {
            Ok(start..end)
        };
    };
    let cols = header.size.cols();
    if ink.has_open_blanks && end - start < cols && cols <= longest {
        let (leftmost, rightmost) = (end.saturating_sub(cols), start.min(longest - cols));
        return if leftmost == rightmost {
            Ok(leftmost..leftmost + cols)
        } else {
            unclear("remove the indentation, or write floor as '.'")
        };
    }
    let is_right = |row: &Row| filled(row).is_some_and(|span| span.end - start == cols);
    if written().any(is_right) {
        return Ok(start..end);
    }
    let found = usual_width(rows, &ink.columns).max(end - start);
    Err(header.cols_at.error(format!("the header says {cols} columns, but the rows have {found}")))
}

/// Drops the blank lines, but for those that are rows of floor.
fn lines(
    mut rows: Vec<Row>,
    ink: &Ink,
    columns: &Range<usize>,
    header: Option<&Header>,
) -> Result<Vec<Row>, MapError> {
    let is_written = |row: &Row| filled(row).is_some();
    let is_wide = |row: &Row| is_written(row) || row.cells.len() >= columns.end;
    let count = rows.iter().filter(|row| is_written(row)).count();
    let first = rows.iter().position(is_written).unwrap_or(0);
    let inner = first..rows.iter().rposition(is_written).map_or(0, |last| last + 1);
    let Some(header) = header else {
        let could_be_row = |&(at, row): &(usize, &Row)| {
            ink.has_open_blanks && !is_written(row) && (inner.contains(&at) || is_wide(row))
        };
        if let Some((_, row)) = rows.iter().enumerate().find(could_be_row) {
            let cause = format!("this blank line could be a row of floor; {ADD_HEADER}");
            return Err(row.place(0).error(cause));
        }
        rows.retain(is_written);
        return Ok(rows);
    };
    let wanted = header.size.rows();
    if count == wanted {
        rows.retain(is_written);
    } else if ink.has_open_blanks && rows.iter().filter(|row| is_wide(row)).count() == wanted {
        rows.retain(is_wide);
    } else if ink.has_open_blanks && inner.len() == wanted {
        rows = rows.drain(inner).collect();
    } else if !(ink.has_open_blanks && rows.len() == wanted) {
        let cause = format!("the header says {wanted} rows, but {count} follow");
        return Err(header.rows_at.error(cause));
    }
    Ok(rows)
}
