//! Which column holds which field, and reading a person from a row.

use super::headings::{EMAIL, GROUP, HANDLE, Headings, PLURAL, STUDENT, STUDENT_ID};
use super::table::{Row, tidy};
use super::{Fault, Field, ListOptions, Person};
use crate::util::matching::{distinct, split_section};
use crate::util::quoting::quote;
use crate::wire::{Details, MAX_FIELD_CHARS, MAX_GROUPS};

pub(super) struct Columns {
    count: usize,
    name: Vec<(Field, usize)>,
    email: Option<usize>,
    student_id: Option<usize>,
    group: Option<(usize, Split)>,
    handle: Option<usize>,
    /// The columns `player` and `key` that an earlier import added.
    added_by_import: Vec<usize>,
    released: Option<ReleasedColumns>,
    pub is_canvas: bool,
}

/// How a cell is divided into groups.
#[derive(Clone, Copy)]
enum Split {
    Never,
    AtCommas,
    AsSection,
}

impl Columns {
    pub fn of(
        row: &Row,
        options: &ListOptions,
        has_values: impl Fn(usize) -> bool,
    ) -> Result<Self, Fault> {
        row.check_quotes()?;
        let headings = Headings::of(row, options)?;
        let split = |column: usize| match headings.keys[column].as_str() {
            "section" | "sections" if headings.is_canvas() => Split::AsSection,
            key if PLURAL.contains(&key) => Split::AtCommas,
            _ => Split::Never,
        };
        let ids = headings.candidates(Field::StudentId, STUDENT_ID);
        let added = headings.first(&["player"]).zip(headings.first(&["key"]));
        let columns = Self {
            count: row.cells.len(),
            name: headings.name_columns(),
            email: headings.column(Field::Email, EMAIL),
            student_id: ids.into_iter().find(|&column| has_values(column)),
            group: headings.column(Field::Group, GROUP).map(|column| (column, split(column))),
            handle: headings.column(Field::Handle, HANDLE),
            added_by_import: added.map_or_else(Vec::new, |(player, key)| vec![player, key]),
            released: ReleasedColumns::of(&headings),
            is_canvas: headings.is_canvas(),
        };
        let is_repeated = |&(field, column): &(Field, usize)| {
            let is_same = |other: usize| match options.columns.contains_key(&field) {
                true => row.cell(other) == row.cell(column),
                false => headings.keys[other] == headings.keys[column],
            };
            (0..row.cells.len()).any(|other| other != column && is_same(other))
        };
        let repeated = columns.used().find(is_repeated);
        repeated.map_or(Ok(columns), |(_, it)| Err(Fault::RepeatedHeading(quote(row.cell(it)))))
    }

    pub fn used(&self) -> impl Iterator<Item = (Field, usize)> {
        let others = [
            (Field::Email, self.email),
            (Field::StudentId, self.student_id),
            (Field::Group, self.group.map(|(column, _)| column)),
            (Field::Handle, self.handle),
        ];
        let others = others.into_iter().filter_map(|(field, column)| Some((field, column?)));
        self.name.iter().copied().chain(others)
    }

    pub fn person(&self, row: &Row) -> Result<Person, Fault> {
        if row.cells.iter().skip(self.count).any(|cell| !tidy(cell).is_empty()) {
            return Err(Fault::ExtraCells);
        }
        let details = Details {
            full_name: self.full_name(row)?,
            email: words("e-mail", self.email.map(|column| row.cell(column)))?,
            student_id: self.student_id(row)?,
            groups: self.groups(row)?,
        };
        if details.full_name.is_none() && details.student_id.is_none() {
            return Err(Fault::NoName);
        }
        if details.email.as_ref().is_some_and(|email| !email.contains('@')) {
            return Err(Fault::NotAnEmail);
        }
        Ok(Person {
            lines: vec![row.line],
            details,
            handle: words("handle", self.handle.map(|column| row.cell(column)))?,
            as_released: self.released.as_ref().and_then(|columns| columns.details(row).ok()),
        })
    }

    pub fn full_name(&self, row: &Row) -> Result<Option<String>, Fault> {
        let name = words("name", self.name.iter().map(|&(_, column)| row.cell(column)))?;
        Ok(name.filter(|name| name.contains(char::is_alphanumeric)))
    }

    fn student_id(&self, row: &Row) -> Result<Option<String>, Fault> {
        let Some(column) = self.student_id.filter(|&column| row.has_text_in(column)) else {
            return Ok(None);
        };
        // Brightspace writes a `#` before each id.
        let id = row.cell(column).trim_start_matches('#');
        // Other programs take an id for a number, and write it as `1041.0` or `1.23457E+11`.
        let is_number = |text: &str| text.replace(',', ".").parse::<f64>().is_ok();
        if id.contains("E+") && is_number(id) {
            return Err(Fault::RoundedId);
        }
        words("student id", [id.strip_suffix(".0").filter(|whole| is_number(whole)).unwrap_or(id)])
    }

    fn groups(&self, row: &Row) -> Result<Vec<String>, Fault> {
        let Some((column, split)) = self.group else { return Ok(Vec::new()) };
        let cell = row.cell(column);
        let parts: Vec<&str> = match split {
            Split::Never => vec![cell],
            Split::AtCommas => cell.split(',').take(MAX_GROUPS + 1).collect(),
            Split::AsSection => split_section(cell).take(MAX_GROUPS + 1).collect(),
        };
        if parts.len() > MAX_GROUPS {
            return Err(Fault::TooManyGroups);
        }
        let groups = parts.into_iter().filter_map(|part| words("group", [part]).transpose());
        Ok(distinct(groups.collect::<Result<Vec<_>, _>>()?))
    }

    pub fn cells_without_keys(&self, row: &Row) -> Vec<String> {
        let kept = (0..self.count).filter(|column| !self.added_by_import.contains(column));
        kept.map(|column| row.cells.get(column).unwrap_or_default().into()).collect()
    }
}

/// The columns that release 1.1 read. The players that it made are recognised by them.
struct ReleasedColumns {
    name: Vec<usize>,
    email: Option<usize>,
    group: Option<usize>,
}

impl ReleasedColumns {
    fn of(headings: &Headings) -> Option<Self> {
        let single = |choices| Some(vec![headings.first(choices)?]);
        let first = headings.first(&["firstname", "givenname", "forename"]);
        let last = headings.first(&["lastname", "familyname", "surname"]);
        Some(Self {
            name: single(&["fullname", "name"])
                .or_else(|| Some(vec![first?, last?]))
                .or_else(|| single(STUDENT))?,
            email: headings.first(&["email", "emailaddress"]),
            group: headings.first(&["group", "section", "class"]),
        })
    }

    fn details(&self, row: &Row) -> Result<Details, Fault> {
        let cell = |column| row.cell(column);
        Ok(Details {
            full_name: words("name", self.name.iter().copied().map(cell))?,
            email: words("e-mail", self.email.map(cell))?,
            student_id: None,
            groups: words("group", self.group.map(cell))?.into_iter().collect(),
        })
    }
}

/// The words in these cells, with single spaces between them.
fn words<'a>(
    what: &'static str,
    cells: impl IntoIterator<Item = &'a str>,
) -> Result<Option<String>, Fault> {
    let mut words = Vec::new();
    for cell in cells {
        if cell.contains(['\r', '\n']) {
            return Err(Fault::LineBreak(what));
        }
        words.extend(cell.split_whitespace().take(MAX_FIELD_CHARS));
    }
    let text = words.join(" ");
    if text.chars().count() > MAX_FIELD_CHARS {
        return Err(Fault::TooLong(what));
    }
    Ok(Some(text).filter(|text| !text.is_empty()))
}
