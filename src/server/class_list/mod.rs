//! Class lists, as spreadsheets and course systems save them.

mod columns;
mod error;
mod repeats;
mod rows;
#[cfg(test)]
mod tests;

use self::columns::{Columns, find_headings};
pub(crate) use self::error::ClassListError;
use self::error::Fault;
use self::repeats::Seen;
use self::rows::Text;
use crate::wire::MAX_FIELD_CHARS;

pub(crate) const MAX_FILE_BYTES: usize = 8 << 20;
const MAX_PEOPLE: usize = 10_000;
/// Short rows are filled up, so a small file with many headings could otherwise take much memory.
const MAX_CELLS: usize = 1_000_000;

#[derive(Debug)]
pub(crate) struct ClassList {
    /// As in the file, without the `player` and `key` of an earlier import.
    pub headings: Vec<String>,
    /// A person may be listed twice, with the same name and e-mail.
    pub people: Vec<Person>,
}

#[derive(Debug)]
pub(crate) struct Person {
    /// Where the row begins in the file, counted from 1.
    pub line: usize,
    pub full_name: String,
    pub email: Option<String>,
    pub group: Option<String>,
    pub handle: Option<String>,
    /// The row as in the file: one cell for each heading.
    pub cells: Vec<String>,
}

impl ClassList {
    pub fn read(bytes: &[u8]) -> Result<Self, ClassListError> {
        let text = Text::decode(bytes)?;
        let (delimiter, headings) = find_headings(&text).ok_or(Fault::NoHeadings.at(1))?;
        let columns = Columns::of(&headings).map_err(|fault| fault.at(headings.line))?;
        let body = || text.rows(delimiter).skip_while(|row| row.line <= headings.line);

        // Canvas has up to two rows about the assignments first, and the last of them says so.
        let assignment_rows = body()
            .take(2)
            .find(|row| columns.full_name(row) != Ok(None))
            .filter(|row| row.cells.iter().any(|cell| cell.trim() == "Points Possible"));
        let first_line = assignment_rows.map_or(0, |row| row.line + 1);

        let (mut people, mut seen) = (Vec::new(), Seen::default());
        // The headings come again where lists were joined.
        for row in body().filter(|row| row.line >= first_line && row.cells != headings.cells) {
            if people.len() == MAX_PEOPLE {
                return Err(Fault::TooManyPeople.at(row.line));
            }
            if (people.len() + 1) * columns.count > MAX_CELLS {
                return Err(Fault::TooManyCells.at(row.line));
            }
            let person = columns.person(&row).map_err(|fault| fault.at(row.line))?;
            seen.add(&person).map_err(|fault| fault.at(row.line))?;
            people.push(person);
        }
        if people.is_empty() {
            return Err(Fault::Nobody.at(headings.line));
        }
        Ok(Self { headings: columns.kept_cells(&headings), people })
    }
}
