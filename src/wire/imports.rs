//! What an import of a class list reports.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Details;

/// What an import did, or with `dry_run` what it would do.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ImportReport {
    /// For each field that was read, the heading of its column.
    pub columns: BTreeMap<String, String>,
    /// How the file was read. It is null for a workbook.
    #[schema(required)]
    pub encoding: Option<String>,
    /// The first name with a letter outside ASCII, which shows whether the encoding was right.
    #[schema(required)]
    pub accented_name: Option<String>,
    /// In the order of the file.
    pub people: Vec<ImportedPerson>,
    pub skipped: Vec<SkippedRow>,
    pub new: usize,
    pub unchanged: usize,
    pub different: usize,
    /// Whether the players who differ were changed to agree with the list.
    pub updated: bool,
    /// The list with two more columns, `player` and `key`. It is null in a dry run.
    #[schema(required)]
    pub csv: Option<String>,
}

/// A person as the list has them.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct ImportedPerson {
    /// The line of their first row, counted from 1.
    pub line: usize,
    pub state: PersonState,
    /// Their player's name. In a dry run it is null for somebody new.
    #[schema(required)]
    pub player: Option<String>,
    /// A new player's key, which is shown only this once.
    #[schema(required)]
    pub key: Option<String>,
    #[serde(flatten)]
    pub details: Details,
    pub differences: Vec<Difference>,
    /// Which of `student_id` and `email` the player lacked, and takes from the list.
    pub filled_in: Vec<String>,
    /// For somebody new, an existing player who has the same full name.
    #[schema(required)]
    pub namesake: Option<String>,
}

impl ImportedPerson {
    pub fn new(line: usize, details: Details) -> Self {
        Self {
            line,
            state: PersonState::New,
            player: None,
            key: None,
            details,
            differences: Vec::new(),
            filled_in: Vec::new(),
            namesake: None,
        }
    }
}

/// How a row compares with the players from before the import.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PersonState {
    New,
    Unchanged,
    Different,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Difference {
    /// `full_name`, `email` or `groups`.
    pub field: String,
    /// What the player had before the import.
    #[schema(required)]
    pub stored: Option<String>,
    /// What the list has.
    pub listed: String,
}

/// A row that is not a person, such as Canvas's `Points Possible`.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(crate) struct SkippedRow {
    pub line: usize,
    /// The start of its first cell that is not empty.
    pub text: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ListHeadings {
    pub headings: Vec<String>,
}
