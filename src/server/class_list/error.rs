//! What can be wrong with a class list.

use super::workbook::MAX_UNPACKED_BYTES;
use super::{MAX_CELLS, MAX_PEOPLE};
use crate::wire::{Kind, MAX_FIELD_CHARS, MAX_GROUPS, Problem};

/// A fault and the line that has it. The message quotes nothing but headings from the file, so it
/// holds nobody's personal details.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub(crate) struct ClassListError {
    line: usize,
    fault: Fault,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Fault {
    #[error(
        "this workbook cannot be read, as it is damaged, has a password or is of another kind; \
         save it as .xlsx, .ods or CSV"
    )]
    Workbook,
    #[error(
        "the workbook unpacks to more than {} MiB; save the list alone, as CSV",
        MAX_UNPACKED_BYTES >> 20
    )]
    UnpacksTooLarge,
    #[error("it has a control character or a broken letter; save the list as CSV in UTF-8")]
    NotText,
    #[error("{0} lacks a letter of the new heading; change it, or save the file in UTF-8")]
    NotInEncoding(&'static str),
    #[error(
        "no row of headings was found; head a column `name`, `full name` or `student`, or two \
         `first name` and `last name`, with commas, semicolons or tabs between the columns"
    )]
    NoHeadings,
    #[error("no column is headed {0}")]
    NoSuchHeading(String),
    #[error("two columns are headed {0}; rename one")]
    RepeatedHeading(String),
    #[error("nobody is listed under these headings")]
    Nobody,
    #[error("a quote is opened and never closed")]
    OpenQuote,
    #[error("the row has more cells than there are headings; put a cell with a comma in quotes")]
    ExtraCells,
    #[error("the row has no name and no student id; give it one, or remove it")]
    NoName,
    #[error("the {0} is over {MAX_FIELD_CHARS} characters")]
    TooLong(&'static str),
    #[error("the {0} runs over several lines; check the row's quotes")]
    LineBreak(&'static str),
    #[error("the e-mail has no @; mend it, or leave it empty")]
    NotAnEmail,
    #[error(
        "a spreadsheet has rounded the student id to a number with E+; import the file as it was \
         exported, or format that column as text"
    )]
    RoundedId,
    #[error("line {0} has the same e-mail and another name; each person needs their own")]
    RepeatedEmail(usize),
    #[error("line {0} has the same e-mail and another student id; correct one of the two rows")]
    EmailWithOtherId(usize),
    #[error(
        "line {0} has the same student id and another name or e-mail; each person needs their own"
    )]
    RepeatedId(usize),
    #[error("line {0} has the same handle; each person needs their own")]
    RepeatedHandle(usize),
    #[error(
        "line {0} has the same name and group; remove one, or give each an e-mail or a student id"
    )]
    RepeatedName(usize),
    #[error("a person is in at most {MAX_GROUPS} groups")]
    TooManyGroups,
    #[error("a list holds at most {MAX_PEOPLE} people; split it")]
    TooManyPeople,
    #[error("a list holds at most {MAX_CELLS} cells; remove the columns that you do not need")]
    TooManyCells,
}

impl Fault {
    pub fn at(self, line: usize) -> ClassListError {
        ClassListError { line, fault: self }
    }
}

impl From<ClassListError> for Problem {
    fn from(error: ClassListError) -> Self {
        let kind = match error.fault {
            Fault::NotText => Some(Kind::ListEncoding),
            Fault::NoHeadings
            | Fault::NoSuchHeading(_)
            | Fault::NotAnEmail
            | Fault::RepeatedId(_) => Some(Kind::ListColumns),
            _ => None,
        };
        Self { kind, ..Self::invalid(error) }
    }
}
