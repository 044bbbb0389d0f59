//! The ways that a line can spell a row of cells.

use super::outline::Line;
use super::{MapError, Place};
use crate::maze::Cell;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// `None` is a blank: margin or floor, as the frame decides.
    pub cell: Option<Cell>,
    pub column: usize,
}

pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<Mark>,
}

impl Row {
    /// Where a cell stands in the text, or would if the row were that long.
    pub fn place(&self, index: usize) -> Place {
        let after_last = self.cells.last().map_or(1, |mark| mark.column + 1);
        Place { line: self.line, column: self.cells.get(index).map_or(after_last, |at| at.column) }
    }
}

pub(super) fn cell(character: char) -> Option<Cell> {
    match character {
        '?' => Some(Cell::Wall),
        _ => Cell::from_symbol(character.to_ascii_uppercase()),
    }
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == '"' || DELIMITERS.contains(&character)
}

/// Whether the text looks like a spreadsheet's row, even one with a wrong character in it.
pub(super) fn has_short_fields(text: &str) -> bool {
    text.split(DELIMITERS).all(|field| field.trim_matches(is_separator).chars().count() <= 1)
}

/// Every way to read the lines, the likeliest first.
pub(super) fn readings(lines: &[Line<'_>]) -> Result<Vec<Vec<Row>>, MapError> {
    lines.iter().try_for_each(refuse_strange_characters)?;
    let each = |read: fn(&str) -> Vec<Mark>| -> Vec<Row> {
        lines.iter().map(|line| Row { line: line.number, cells: read(line.text) }).collect()
    };
    if lines.iter().any(|line| line.text.contains('.')) {
        let rows = each(without_separators);
        lines.iter().zip(&rows).try_for_each(|(line, row)| refuse_gaps(line, row))?;
        return Ok(vec![rows]);
    }
    if lines.iter().any(|line| line.text.trim_matches(is_separator).contains(DELIMITERS)) {
        return Ok(vec![each(by_field)]);
    }
    let packed = each(by_character);
    Ok(every_other_character(&packed).into_iter().chain([packed]).collect())
}

fn refuse_strange_characters(line: &Line<'_>) -> Result<(), MapError> {
    if line.text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
        let cause = "a row cannot start with a digit; a header is ROWS COLS ALARM [FUEL] \
                     in whole numbers, and stands above all rows";
        return Err(line.start().error(cause));
    }
    match line.text.chars().zip(1..).find(|&(c, _)| cell(c).is_none() && !is_separator(c)) {
        None => Ok(()),
        Some((strange, column)) => Err(line.at(column).error(format!(
            "strange character {strange:?}; a row holds '#', '.', 'T' and 'C', \
             and a title goes above the header ROWS COLS ALARM"
        ))),
    }
}

/// In a map that writes floor as '.', separators stand between all cells of a row or between none.
/// Anything else may be a cell that was left out.
fn refuse_gaps(line: &Line<'_>, row: &Row) -> Result<(), MapError> {
    let characters: Vec<char> = line.text.chars().collect();
    let gaps = || row.cells.windows(2).map(|pair| (pair[0].column, pair[1].column - 1));
    let is_packed = gaps().any(|(from, to)| from == to);
    let is_hole = |&(from, to): &(usize, usize)| {
        let delimiters = characters[from..to].iter().filter(|c| DELIMITERS.contains(c)).count();
        from < to && (is_packed || delimiters > 1)
    };
    gaps().find(is_hole).map_or(Ok(()), |(from, _)| {
        Err(line.at(from + 1).error(
            "a gap in the row; blanks are floor only in a map that has no '.', \
             and separators must stand between all cells or none",
        ))
    })
}

fn marks(text: &str) -> impl Iterator<Item = (char, Mark)> {
    text.chars()
        .zip(1..)
        .map(|(character, column)| (character, Mark { cell: cell(character), column }))
}

fn without_separators(text: &str) -> Vec<Mark> {
    marks(text).map(|(_, mark)| mark).filter(|mark| mark.cell.is_some()).collect()
}

fn by_character(text: &str) -> Vec<Mark> {
    let is_cell_or_blank = |c: char| c != '"' && !DELIMITERS.contains(&c);
    marks(text).filter(|&(c, _)| is_cell_or_blank(c)).map(|(_, mark)| mark).collect()
}

/// A spreadsheet's export, in which an empty field is a blank.
fn by_field(text: &str) -> Vec<Mark> {
    let mut cells = Vec::new();
    let mut is_empty_field = true;
    for (character, mark) in marks(text).chain([(',', Mark { cell: None, column: text.len() + 1 })])
    {
        let ends_field = DELIMITERS.contains(&character);
        if mark.cell.is_some() || ends_field && is_empty_field {
            cells.push(mark);
        }
        is_empty_field = ends_field || is_empty_field && mark.cell.is_none();
    }
    cells
}

/// Cells with a space after each, if every other column is blank throughout.
fn every_other_character(packed: &[Row]) -> Option<Vec<Row>> {
    let filled = || {
        let marks = packed.iter().flat_map(|row| row.cells.iter().enumerate());
        marks.filter(|(_, mark)| mark.cell.is_some()).map(|(index, _)| index)
    };
    let (first, last) = (filled().min()?, filled().max()?);
    let thin = |row: &Row| Row {
        line: row.line,
        cells: row.cells.iter().copied().skip(first % 2).step_by(2).collect(),
    };
    (first < last && filled().all(|index| index % 2 == first % 2))
        .then(|| packed.iter().map(thin).collect())
}
