//! The ways that a line can spell a row of cells: packed, spaced or in a spreadsheet's fields.

use super::line::{DELIMITERS, Line, is_separator};
use super::row::{Mark, Row};
use crate::maze::error::{MapError, MapErrorKind};
use crate::maze::{Cell, Limits};

/// The cell that a character stands for. `None` is a blank or a separator.
pub type Alphabet<'a> = &'a dyn Fn(char) -> Option<Cell>;

type Speller = fn(Line<'_>, Alphabet<'_>, Limits) -> Result<Row, MapError>;

/// Every way to read the lines as rows, the likeliest first.
pub fn spellings(
    lines: &[Line<'_>],
    alphabet: Alphabet<'_>,
    limits: Limits,
) -> Result<Vec<Vec<Row>>, MapError> {
    let rows = |spell: Speller| -> Result<Vec<Row>, MapError> {
        lines.iter().map(|&line| spell(line, alphabet, limits)).collect()
    };
    if lines.iter().any(|line| line.text.contains(|c| alphabet(c) == Some(Cell::Floor))) {
        return Ok(vec![rows(without_blanks)?]);
    }
    if lines.iter().any(|line| line.text.trim_matches(is_separator).contains(DELIMITERS)) {
        return Ok(vec![rows(by_field)?]);
    }
    let packed = rows(by_character)?;
    Ok(every_other_character(&packed).into_iter().chain([packed]).collect())
}

/// Reads a row of a map that has a symbol for floor. Separators must stand between all of its cells
/// or between none, since a stray one may be a cell that was left out.
fn without_blanks(line: Line<'_>, alphabet: Alphabet<'_>, limits: Limits) -> Result<Row, MapError> {
    let mut row = Row::empty(line.number);
    let mut delimiters_before = Vec::new();
    let mut delimiters = 0;
    for (character, place) in line.characters() {
        delimiters += usize::from(DELIMITERS.contains(&character));
        if let Some(cell) = alphabet(character) {
            row.push(Some(cell), place, limits)?;
            delimiters_before.push(std::mem::take(&mut delimiters));
        }
    }
    let touch = |pair: &[Mark]| pair[0].place.column + 1 == pair[1].place.column;
    let is_packed = row.marks.windows(2).any(touch);
    let is_gap =
        |pair: &&[Mark]| !touch(pair) && (is_packed || delimiters_before[pair[1].index] > 1);
    if let Some(pair) = row.marks.windows(2).find(is_gap) {
        return Err(line.at(pair[0].place.column + 1).error(
            MapErrorKind::RaggedRow,
            "a gap in the row; blanks are floor only in a map that has no '.', \
             and separators must stand between all cells or none",
        ));
    }
    Ok(row)
}

fn by_character(line: Line<'_>, alphabet: Alphabet<'_>, limits: Limits) -> Result<Row, MapError> {
    let mut row = Row::empty(line.number);
    line.characters()
        .filter(|&(character, _)| character != '"' && !DELIMITERS.contains(&character))
        .try_for_each(|(character, place)| row.push(alphabet(character), place, limits))?;
    Ok(row)
}

/// Reads a row of a spreadsheet's export, in which an empty field is a blank.
fn by_field(line: Line<'_>, alphabet: Alphabet<'_>, limits: Limits) -> Result<Row, MapError> {
    let mut row = Row::empty(line.number);
    // A spreadsheet writes an empty row as `;;;`, so spaces in its fields were typed on purpose.
    row.is_typed = line.text.trim_start().starts_with("; ");
    let mut is_empty_field = true;
    for (character, place) in line.characters().chain([(',', line.at(line.text.len() + 1))]) {
        let (cell, ends_field) = (alphabet(character), DELIMITERS.contains(&character));
        if cell.is_some() || ends_field && is_empty_field {
            row.push(cell, place, limits)?;
        }
        is_empty_field = ends_field || is_empty_field && cell.is_none();
    }
    Ok(row)
}

/// If every second column is blank in all rows, those are spaces between the cells, and are dropped.
fn every_other_character(packed: &[Row]) -> Option<Vec<Row>> {
    let indices = || packed.iter().flat_map(|row| &row.marks).map(|mark| mark.index);
    let (first, last) = (indices().min()?, indices().max()?);
    let halved = |row: &Row| Row {
        marks: row.marks.iter().map(|&mark| Mark { index: mark.index / 2, ..mark }).collect(),
        len: row.len.saturating_sub(first % 2).div_ceil(2),
        ..*row
    };
    (first < last && indices().all(|index| index % 2 == first % 2))
        .then(|| packed.iter().map(halved).collect())
}
