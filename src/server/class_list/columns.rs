//! Finding the columns by their headings, and reading a person from them.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::rows::{Row, Text, tidy};
use super::{Fault, MAX_FIELD_CHARS, Person};

/// How far down the headings are looked for.
const MAX_TITLE_ROWS: usize = 100;

/// The delimiter and the row that give the most known headings, a name among them.
pub(super) fn find_headings(text: &Text) -> Option<(u8, Row)> {
    // The last wins a tie, so that names in a single column keep their commas.
    let candidates = [b',', b';', b'\t'].into_iter().flat_map(|delimiter| {
        text.rows(delimiter).take(MAX_TITLE_ROWS).filter_map(move |row| {
            let headings = Headings::of(&row);
            headings.name_columns().map(|_| (headings.first.len(), delimiter, row))
        })
    });
    let best =
        candidates.max_by_key(|(known, _, row)| (*known, Reverse(row.line), row.cells.len()));
    best.map(|(_, delimiter, row)| (delimiter, row))
}

/// The known headings of a row, each with the column where it first stands.
struct Headings {
    first: HashMap<&'static str, usize>,
    repeated: Option<&'static str>,
}

impl Headings {
    fn of(row: &Row) -> Self {
        let mut headings = Self { first: HashMap::new(), repeated: None };
        for (column, cell) in row.cells.iter().enumerate() {
            if let Some(heading) = known_heading(cell)
                && *headings.first.entry(heading).or_insert(column) != column
            {
                headings.repeated = Some(heading);
            }
        }
        headings
    }

    /// The column of the first of these headings that is there.
    fn column(&self, choices: &[&str]) -> Option<usize> {
        choices.iter().find_map(|&heading| self.first.get(heading).copied())
    }

    fn pair(&self, first: &str, second: &str) -> Option<Vec<usize>> {
        Some(vec![self.column(&[first])?, self.column(&[second])?])
    }

    /// `student` comes last, as beside another name it is a number.
    fn name_columns(&self) -> Option<Vec<usize>> {
        let single = |choices| self.column(choices).map(|column| vec![column]);
        single(&["full name", "name"])
            .or_else(|| self.pair("first name", "last name"))
            .or_else(|| single(&["student"]))
    }
}

fn known_heading(cell: &str) -> Option<&'static str> {
    let letters: String = cell.chars().filter(|c| c.is_alphanumeric()).collect();
    Some(match letters.to_lowercase().as_str() {
        "name" => "name",
        "fullname" => "full name",
        "student" | "studentname" => "student",
        "firstname" | "givenname" | "forename" => "first name",
        "lastname" | "familyname" | "surname" => "last name",
        "email" => "email",
        "emailaddress" => "email address",
        "group" => "group",
        "section" => "section",
        "class" => "class",
        "handle" => "handle",
        "player" => "player",
        "key" => "key",
        _ => return None,
    })
}

/// Where each of a person's fields is.
pub(super) struct Columns {
    pub count: usize,
    name: Vec<usize>,
    email: Option<usize>,
    group: Option<usize>,
    handle: Option<usize>,
    /// The `player` and `key` that an earlier import added.
    dropped: Vec<usize>,
}

impl Columns {
    pub fn of(row: &Row) -> Result<Self, Fault> {
        let headings = Headings::of(row);
        row.check_quotes()?;
        if let Some(heading) = headings.repeated {
            return Err(Fault::RepeatedHeading(heading));
        }
        Ok(Self {
            count: row.cells.len(),
            name: headings.name_columns().ok_or(Fault::NoHeadings)?,
            email: headings.column(&["email", "email address"]),
            group: headings.column(&["group", "section", "class"]),
            handle: headings.column(&["handle"]),
            dropped: headings.pair("player", "key").unwrap_or_default(),
        })
    }

    pub fn person(&self, row: &Row) -> Result<Person, Fault> {
        row.check_quotes()?;
        if row.cells.iter().skip(self.count).any(|cell| !tidy(cell).is_empty()) {
            return Err(Fault::ExtraCells);
        }
        let person = Person {
            line: row.line,
            full_name: self.full_name(row)?.ok_or(Fault::NoName)?,
            email: field("e-mail", row, self.email.as_slice())?,
            group: field("group", row, self.group.as_slice())?,
            handle: field("handle", row, self.handle.as_slice())?,
            cells: self.kept_cells(row),
        };
        match &person.email {
            Some(email) if !email.contains('@') => Err(Fault::NotAnEmail),
            _ => Ok(person),
        }
    }

    pub fn full_name(&self, row: &Row) -> Result<Option<String>, Fault> {
        let name = field("name", row, &self.name)?;
        Ok(name.filter(|name| name.contains(char::is_alphanumeric)))
    }

    pub fn kept_cells(&self, row: &Row) -> Vec<String> {
        let kept = (0..self.count).filter(|column| !self.dropped.contains(column));
        kept.map(|column| row.cells.get(column).unwrap_or_default().into()).collect()
    }
}

/// The words in these columns, with single spaces between them.
fn field(what: &'static str, row: &Row, columns: &[usize]) -> Result<Option<String>, Fault> {
    let cells = columns.iter().filter_map(|&column| row.cells.get(column)).map(tidy);
    if cells.clone().any(|cell| cell.contains('\n')) {
        return Err(Fault::LineBreak(what));
    }
    let words = cells.flat_map(str::split_whitespace).take(MAX_FIELD_CHARS);
    let text = words.collect::<Vec<_>>().join(" ");
    if text.chars().count() > MAX_FIELD_CHARS {
        return Err(Fault::TooLong(what));
    }
    Ok(Some(text).filter(|text| !text.is_empty()))
}
