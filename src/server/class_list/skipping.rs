//! Course systems put rows among the students that are not people. These are skipped.

use super::Person;
use super::columns::Columns;
use super::table::{Row, tidy};
use crate::util::matching::match_key;

/// What gradebooks call their rows about the assignments, in English, French and German.
const LABELS: [&str; 9] = [
    "date",
    "points",
    "class average",
    "points possible",
    "moyenne de la classe",
    "datum",
    "punkte",
    "kursdurchschnitt",
    "klassendurchschnitt",
];

/// Canvas begins with a few rows about the assignments, and the last of them has the cell `Points
/// Possible`. Returns the line after that row, or 0 if the list has none.
pub(super) fn first_line_of_people(columns: &Columns, body: impl Iterator<Item = Row>) -> usize {
    let first_named = body.take(3).find(|row| columns.full_name(row) != Ok(None));
    first_named
        .filter(|row| row.cells.iter().any(|cell| tidy(cell) == "Points Possible"))
        .map_or(0, |row| row.line + 1)
}

/// Whether what was read as a person is a row of totals, or an account for the teacher's trials.
pub(super) fn is_placeholder(columns: &Columns, person: &Person) -> bool {
    let details = &person.details;
    let name = details.full_name.as_deref().unwrap_or_default();
    // In a list of names alone, nothing else shows that a row is not a person.
    let is_bare =
        columns.used().count() > 1 && details.student_id.is_none() && details.groups.is_empty();
    let is_label = LABELS.contains(&match_key(name).as_str());
    let is_canvas_trial = name == "Student, Test" || (columns.is_canvas && name == "Test Student");
    let is_blackboard_trial =
        details.student_id.as_ref().is_some_and(|id| id.ends_with("_previewuser"));
    is_blackboard_trial || (details.email.is_none() && (is_canvas_trial || (is_label && is_bare)))
}
