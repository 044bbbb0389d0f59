//! Bytes to rows of cells.

use csv::StringRecord;

use super::{ClassListError, Fault};
use crate::server::spreadsheet::looks_like_formula;
use crate::util::text::encoding_of;

/// Added to the text as a row of its own. If it turns up inside a cell, a quote was left open.
const END_MARK: &str = "\0";

/// A file's text, with `\n` for every line ending.
pub(super) struct Text(String);

pub(super) struct Row {
    pub line: usize,
    pub cells: StringRecord,
}

impl Text {
    pub fn decode(bytes: &[u8]) -> Result<Self, ClassListError> {
        if matches!(bytes, [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..]) {
            return Err(Fault::Workbook.at(1));
        }
        let (text, _, is_broken) = encoding_of(bytes).decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let is_bad = |c: char| match c {
            '\n' | '\t' => false,
            char::REPLACEMENT_CHARACTER => is_broken,
            _ => c.is_control(),
        };
        match text.lines().position(|line| line.contains(is_bad)) {
            Some(index) => Err(Fault::NotText.at(index + 1)),
            None => Ok(Self(text + "\n" + END_MARK)),
        }
    }

    /// The rows that are not blank.
    pub fn rows(&self, delimiter: u8) -> impl Iterator<Item = Row> {
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(self.0.as_bytes());
        // No record fails: the text is UTF-8, and any number of cells will do.
        reader.into_records().flatten().filter_map(move |cells| {
            let start = cells.position()?;
            // The reader counts a record from the empty lines before it.
            let rest = &self.0.as_bytes()[start.byte() as usize..];
            let line =
                start.line() as usize + rest.iter().take_while(|&&byte| byte == b'\n').count();
            let is_blank = cells.iter().all(|cell| tidy(cell).is_empty() || cell == END_MARK);
            (!is_blank).then_some(Row { line, cells })
        })
    }
}

impl Row {
    pub fn check_quotes(&self) -> Result<(), Fault> {
        if self.cells.as_slice().ends_with(END_MARK) { Err(Fault::OpenQuote) } else { Ok(()) }
    }
}

/// A cell without what is invisible around it, or the apostrophe that kept it from being a formula.
pub(super) fn tidy(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}');
    cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell)
}
