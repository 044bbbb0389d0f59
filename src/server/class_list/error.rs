//! What can be wrong with a class list.

use super::{MAX_CELLS, MAX_FIELD_CHARS, MAX_PEOPLE};

/// It quotes nothing from the file, so it holds nobody's details.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub(crate) struct ClassListError {
    line: usize,
    fault: Fault,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Fault {
    #[error("this is a workbook, not text; save it as CSV")]
    Workbook,
    #[error("it has a control character or a broken letter; save the list as CSV in UTF-8")]
    NotText,
    #[error(
        "no row of headings was found; head a column `name`, `full name` or `student`, or two \
         `first name` and `last name`, with commas, semicolons or tabs between the columns"
    )]
    NoHeadings,
    #[error("two columns are headed `{0}`; rename one")]
    RepeatedHeading(&'static str),
    #[error("nobody is listed under these headings")]
    Nobody,
    #[error("a quote is opened and never closed")]
    OpenQuote,
    #[error("the row has more cells than there are headings; put a cell with a comma in quotes")]
    ExtraCells,
    #[error("the row has no name; give it one, or remove it")]
    NoName,
    #[error("the {0} is over {MAX_FIELD_CHARS} characters")]
    TooLong(&'static str),
    #[error("the {0} runs over several lines; check the row's quotes")]
    LineBreak(&'static str),
    #[error("the e-mail has no @; mend it, or leave it empty")]
    NotAnEmail,
    #[error("line {0} has the same e-mail and another name; each person needs their own")]
    RepeatedEmail(usize),
    #[error("line {0} has the same handle; each person needs their own")]
    RepeatedHandle(usize),
    #[error("line {0} has the same name and group; remove one, or give each an e-mail")]
    RepeatedName(usize),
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
