//! Class lists and gradebooks, as spreadsheets and course systems save them.

mod columns;
mod error;
mod headings;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod invariants;
mod repeats;
mod skipping;
mod table;
#[cfg(test)]
mod tests;
mod workbook;
mod write_back;

use std::collections::HashMap;

use encoding_rs::Encoding;

use self::columns::Columns;
pub(crate) use self::error::ClassListError;
use self::error::Fault;
use self::headings::{find_headings, widest_row};
use self::repeats::People;
use self::table::{Row, Table, tidy};
pub(crate) use self::write_back::Target;
use crate::util::named::named_enum;
use crate::wire::{Details, SkippedRow};

pub(crate) const MAX_FILE_BYTES: usize = 8 << 20;
const MAX_PEOPLE: usize = 10_000;
/// Short rows are filled up, so a small file with many headings could otherwise take much memory.
const MAX_CELLS: usize = 1_000_000;

named_enum! {
    /// What a column can say of a person.
    pub(crate) enum Field as "field" {
        Name = "name",
        FirstName = "first_name",
        LastName = "last_name",
        Email = "email",
        StudentId = "student_id",
        Group = "group",
        Handle = "handle",
    }
}

/// What the teacher says about a list, where it cannot be told from the file.
#[derive(Default)]
pub(crate) struct ListOptions {
    pub encoding: Option<&'static Encoding>,
    /// The heading of a field's column. An empty one means that the field is not read.
    pub columns: HashMap<Field, String>,
}

pub(crate) struct ClassList {
    /// As in the file.
    pub headings: Vec<String>,
    pub people: Vec<Person>,
    /// The rows below the headings that hold something other than a person.
    pub skipped: Vec<SkippedRow>,
    table: Table,
    delimiter: u8,
    heading_line: usize,
    columns: Columns,
}

#[derive(Debug)]
pub(crate) struct Person {
    /// Where their rows begin, counted from 1. A list may have one row for each of their groups.
    pub lines: Vec<usize>,
    pub details: Details,
    pub handle: Option<String>,
    /// The player that release 1.1, which knew fewer headings, would have made of the first row.
    pub as_released: Option<Details>,
}

impl Person {
    pub fn line(&self) -> usize {
        self.lines[0]
    }
}

impl ClassList {
    pub fn read(bytes: &[u8], options: &ListOptions) -> Result<Self, ClassListError> {
        let table = Table::read(bytes, options.encoding)?;
        let (delimiter, headings) = find_headings(&table, options)?;
        let body = || table.rows(delimiter).skip_while(|row| row.line <= headings.line);
        // The headings come again where lists were joined.
        let repeats_headings = |row: &Row| row.cells == headings.cells;
        let has_values =
            |column| body().any(|row| !repeats_headings(&row) && row.has_text_in(column));
        let columns =
            Columns::of(&headings, options, has_values).map_err(|it| it.at(headings.line))?;
        let first_line = skipping::first_line_of_people(&columns, body());

        let (mut people, mut skipped) = (People::default(), Vec::new());
        let mut count = 0;
        for row in body() {
            row.check_quotes().map_err(|fault| fault.at(row.line))?;
            if count == MAX_PEOPLE || skipped.len() == MAX_PEOPLE {
                return Err(Fault::TooManyPeople.at(row.line));
            }
            if (count + 1) * headings.cells.len() > MAX_CELLS {
                return Err(Fault::TooManyCells.at(row.line));
            }
            let person = (row.line >= first_line && !repeats_headings(&row))
                .then(|| columns.person(&row).map_err(|fault| fault.at(row.line)));
            match person.transpose()?.filter(|it| !skipping::is_placeholder(&columns, it)) {
                Some(person) => {
                    count += 1;
                    people.add(person).map_err(|fault| fault.at(row.line))?;
                }
                None => skipped.push(SkippedRow { line: row.line, text: row.label() }),
            }
        }
        if count == 0 {
            return Err(Fault::Nobody.at(headings.line));
        }
        Ok(Self {
            headings: headings.cells.iter().map(str::to_owned).collect(),
            people: people.checked()?,
            skipped,
            table,
            delimiter,
            heading_line: headings.line,
            columns,
        })
    }

    /// The likeliest headings of a file, even if none of them is known.
    pub fn headings_of(bytes: &[u8], options: &ListOptions) -> Result<Vec<String>, ClassListError> {
        let table = Table::read(bytes, options.encoding)?;
        let row = find_headings(&table, options).map(|(_, row)| row).ok();
        let row = row.or_else(|| widest_row(&table)).ok_or(Fault::NoHeadings.at(1))?;
        row.check_quotes().map_err(|fault| fault.at(row.line))?;
        Ok(row.cells.iter().map(tidy).filter(|it| !it.is_empty()).map(str::to_owned).collect())
    }

    /// The fields that were read, each with the heading of its column.
    pub fn columns_used(&self) -> impl Iterator<Item = (Field, &str)> {
        self.columns.used().map(|(field, column)| (field, tidy(&self.headings[column])))
    }

    /// How the file was read. A workbook has no encoding.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        self.table.encoding
    }

    /// The headings and then each row with its line, filled up to the same length. The `player`
    /// and `key` of an earlier import are left out.
    pub fn rows_without_keys(&self) -> impl Iterator<Item = (usize, Vec<String>)> {
        let rows = self.table.rows(self.delimiter).skip_while(|row| row.line < self.heading_line);
        rows.map(|row| (row.line, self.columns.cells_without_keys(&row)))
    }
}
