//! The headings that are known, and finding the row that has them.

use std::cmp::Reverse;

use super::table::{Row, Table, tidy};
use super::{ClassListError, Fault, Field, ListOptions};
use crate::util::matching::match_key;
use crate::util::quoting::quote;

/// How far down the headings are looked for.
const MAX_TITLE_ROWS: usize = 100;

/// Headings that mean the same, as [`heading_key`] writes them. The first that a list has is used.
pub(super) type Choices = &'static [&'static str];

pub(super) const FULL_NAME: Choices = &["fullname", "nomcomplet", "vollstandigername"];
/// The full name, or whichever part of it has no column of its own.
pub(super) const NAME: Choices = &["name", "nom"];
/// These give the name only if no other heading does. Beside a name, they head a student's number.
pub(super) const STUDENT: Choices = &["student", "studentname"];
pub(super) const FIRST_NAME: Choices = &["firstname", "givenname", "forename", "prenom", "vorname"];
pub(super) const LAST_NAME: Choices =
    &["lastname", "familyname", "surname", "nomdefamille", "nachname", "familienname"];
pub(super) const EMAIL: Choices = &[
    "email",
    "emailaddress",
    "courriel",
    "adressedecourriel",
    "adresseemail",
    "mail",
    "emailadresse",
];
/// A bare `id` counts only in a list from Canvas, as elsewhere it may be a row number.
pub(super) const STUDENT_ID: Choices = &[
    "id",
    "canvasuserid",
    "username",
    "studentid",
    "sid",
    "orgdefinedid",
    "idnumber",
    "identifier",
];
pub(super) const GROUP: Choices = &[
    "group",
    "section",
    "class",
    "sections",
    "sectionname",
    "groups",
    "groupname",
    "groupe",
    "groupes",
    "classe",
    "gruppe",
    "gruppen",
    "klasse",
];
/// The cells under these hold several groups, with commas between them.
pub(super) const PLURAL: Choices = &["sections", "groups", "groupes", "gruppen"];
pub(super) const HANDLE: Choices = &["handle"];
const KNOWN: [Choices; 10] = [
    FULL_NAME,
    NAME,
    STUDENT,
    FIRST_NAME,
    LAST_NAME,
    EMAIL,
    STUDENT_ID,
    GROUP,
    HANDLE,
    &["player", "key"],
];

/// A heading's letters and digits, without case or accents.
pub(super) fn heading_key(cell: &str) -> String {
    match_key(cell).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// A row, read as headings.
pub(super) struct Headings<'a> {
    row: &'a Row,
    options: &'a ListOptions,
    /// One for each column.
    pub keys: Vec<String>,
    /// The columns that the teacher named, which no other field may take.
    taken: Vec<usize>,
    has_sis_column: bool,
}

impl<'a> Headings<'a> {
    /// Fails if the row lacks a heading that the teacher named.
    pub fn of(row: &'a Row, options: &'a ListOptions) -> Result<Self, Fault> {
        let is_sis =
            |cell| tidy(cell).get(..4).is_some_and(|it| match_key(&it.replace('_', " ")) == "sis");
        let mut headings = Self {
            row,
            options,
            keys: row.cells.iter().map(heading_key).collect(),
            taken: Vec::new(),
            has_sis_column: row.cells.iter().any(is_sis),
        };
        for heading in Field::ALL.iter().filter_map(|field| options.columns.get(field)) {
            if !heading.trim().is_empty() {
                let column = headings.named(heading).ok_or(Fault::NoSuchHeading(quote(heading)))?;
                headings.taken.push(column);
            }
        }
        Ok(headings)
    }

    fn named(&self, heading: &str) -> Option<usize> {
        let key = Some(heading_key(heading)).filter(|key| !key.is_empty());
        let exact = self.row.cells.iter().position(|cell| tidy(cell) == heading.trim());
        exact.or_else(|| self.first(&[&key?]))
    }

    pub fn is_canvas(&self) -> bool {
        self.has_sis_column || self.first(&["canvasuserid"]).is_some()
    }

    /// The column of the first of these headings that is there.
    pub fn first(&self, choices: &[&str]) -> Option<usize> {
        choices.iter().find_map(|&choice| self.keys.iter().position(|key| key == choice))
    }

    /// The columns that could hold a field, best first. If the teacher named a column for the
    /// field, it is the only one.
    pub fn candidates(&self, field: Field, choices: Choices) -> Vec<usize> {
        match self.options.columns.get(&field) {
            Some(heading) if heading.trim().is_empty() => Vec::new(),
            Some(heading) => self.named(heading).into_iter().collect(),
            None => (choices.iter())
                .filter(|&&choice| choice != "id" || self.has_sis_column)
                .filter_map(|&choice| self.first(&[choice]))
                .filter(|column| !self.taken.contains(column))
                .collect(),
        }
    }

    pub fn column(&self, field: Field, choices: Choices) -> Option<usize> {
        self.candidates(field, choices).first().copied()
    }

    /// The one or two columns that make up the name, in the order in which they are joined.
    pub fn name_columns(&self) -> Vec<(Field, usize)> {
        let is_chosen = |field| self.column(field, &[]).is_some();
        let whole = |choices| self.column(Field::Name, choices).map(|it| vec![(Field::Name, it)]);
        let parts = |first: Option<usize>, last: Option<usize>| -> Vec<_> {
            let first = first.map(|it| (Field::FirstName, it));
            first.into_iter().chain(last.map(|it| (Field::LastName, it))).collect()
        };
        let first = self.column(Field::FirstName, FIRST_NAME);
        let last = self.column(Field::LastName, LAST_NAME);
        let name = self.column(Field::Name, NAME);
        let pair = match (first, last) {
            (Some(_), None) => parts(first, name),
            (None, Some(_)) => parts(name, last),
            _ => parts(first, last),
        };
        if !is_chosen(Field::Name) && (is_chosen(Field::FirstName) || is_chosen(Field::LastName)) {
            return pair;
        }
        let has_both_parts = first.is_some() && last.is_some();
        whole(FULL_NAME)
            .or_else(|| whole(NAME).filter(|_| has_both_parts || pair.len() < 2))
            .or_else(|| (pair.len() == 2).then_some(pair))
            .or_else(|| whole(STUDENT))
            .unwrap_or_default()
    }

    /// How well the row would do as the headings, if it could at all.
    fn score(&self) -> Option<(usize, bool)> {
        let has_name = !self.name_columns().is_empty();
        let known = KNOWN.iter().flat_map(|choices| choices.iter());
        let known = known.filter(|&&heading| self.first(&[heading]).is_some());
        (has_name || self.column(Field::StudentId, STUDENT_ID).is_some())
            .then(|| (known.count(), has_name))
    }
}

/// The first rows, as each delimiter would divide them. The last delimiter wins a tie, so that
/// names in a single column keep their commas.
fn top_rows(table: &Table) -> impl Iterator<Item = (u8, Row)> {
    [b',', b';', b'\t'].into_iter().flat_map(|delimiter| {
        table.rows(delimiter).take(MAX_TITLE_ROWS).map(move |row| (delimiter, row))
    })
}

/// Finds the delimiter and the row that give the most known headings. One of those headings must be
/// for a name or a student id.
pub(super) fn find_headings(
    table: &Table,
    options: &ListOptions,
) -> Result<(u8, Row), ClassListError> {
    let candidates = top_rows(table).filter_map(|(delimiter, row)| {
        Some((Headings::of(&row, options).ok()?.score()?, delimiter, row))
    });
    let best =
        candidates.max_by_key(|(score, _, row)| (*score, Reverse(row.line), row.cells.len()));
    best.map(|(_, delimiter, row)| (delimiter, row)).ok_or_else(|| {
        let missing =
            widest_row(table).and_then(|row| Some(Headings::of(&row, options).err()?.at(row.line)));
        missing.unwrap_or(Fault::NoHeadings.at(1))
    })
}

/// The first row with the most cells that are not empty.
pub(super) fn widest_row(table: &Table) -> Option<Row> {
    let width = |row: &Row| row.cells.iter().filter(|cell| !tidy(cell).is_empty()).count();
    top_rows(table).map(|(_, row)| row).max_by_key(|row| (width(row), Reverse(row.line)))
}
