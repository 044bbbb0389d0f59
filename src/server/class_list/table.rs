//! A file as rows of cells.

use csv::StringRecord;
use encoding_rs::Encoding;

use super::{ClassListError, Fault, workbook};
use crate::server::spreadsheet::looks_like_formula;
use crate::util::text::encoding_of;

/// Added to the text as a row of its own. If it turns up inside a cell, a quote was left open.
const END_MARK: &str = "\n\0";
const MAX_LABEL_CHARS: usize = 60;

pub(super) struct Table {
    /// The file's text and then [`END_MARK`]. A workbook's first sheet is held as CSV.
    marked_text: String,
    /// `None` for a workbook.
    pub encoding: Option<&'static Encoding>,
    pub has_byte_order_mark: bool,
}

pub(super) struct Row {
    /// The line of a text file, or the row of a sheet, counted from 1.
    pub line: usize,
    /// Where the row begins in the table's text, in bytes.
    pub start: usize,
    pub cells: StringRecord,
}

impl Table {
    pub fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Self, ClassListError> {
        if workbook::is_workbook(bytes) {
            let csv = workbook::first_sheet_as_csv(bytes).map_err(|fault| fault.at(1))?;
            let marked_text = csv + END_MARK;
            return Ok(Self { marked_text, encoding: None, has_byte_order_mark: true });
        }
        let (text, encoding, is_broken) =
            encoding.unwrap_or_else(|| encoding_of(bytes)).decode(bytes);
        let is_bad = |c: char| match c {
            '\r' | '\n' | '\t' => false,
            char::REPLACEMENT_CHARACTER => is_broken,
            _ => c.is_control(),
        };
        if let Some(bad) = text.find(is_bad) {
            return Err(Fault::NotText.at(1 + line_ends(&text[..bad])));
        }
        Ok(Self {
            marked_text: text.into_owned() + END_MARK,
            encoding: Some(encoding),
            has_byte_order_mark: Encoding::for_bom(bytes).is_some(),
        })
    }

    pub fn text(&self) -> &str {
        &self.marked_text[..self.marked_text.len() - END_MARK.len()]
    }

    /// The rows that are not blank.
    pub fn rows(&self, delimiter: u8) -> impl Iterator<Item = Row> {
        self.all_rows(delimiter).filter(|row| row.cells.iter().any(|cell| !tidy(cell).is_empty()))
    }

    /// Every row, even one whose cells are all blank. Only an empty line gives no row.
    pub fn all_rows(&self, delimiter: u8) -> impl Iterator<Item = Row> {
        let text = &self.marked_text;
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let (mut line, mut start) = (1, 0);
        // No record fails: the text is UTF-8, and any number of cells will do.
        reader.into_records().flatten().filter_map(move |cells| {
            // The reader counts a record from the line ends before it.
            let position = cells.position()?;
            let rest = text[position.byte() as usize..].trim_start_matches(['\r', '\n']);
            let previous = std::mem::replace(&mut start, text.len() - rest.len());
            line = match self.encoding {
                Some(_) => line + line_ends(&text[previous..start]),
                None => position.record() as usize + 1,
            };
            (start < self.text().len()).then_some(Row { line, start, cells })
        })
    }
}

/// Counts the ends of lines. A line may end in `\n`, `\r\n` or `\r`.
fn line_ends(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

impl Row {
    pub fn check_quotes(&self) -> Result<(), Fault> {
        if self.cells.as_slice().ends_with(END_MARK) { Err(Fault::OpenQuote) } else { Ok(()) }
    }

    /// The tidy cell, which is empty if the row is too short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", tidy)
    }

    /// Whether the cell has a letter or a digit. A cell such as `-` stands for no value.
    pub fn has_text_in(&self, column: usize) -> bool {
        self.cell(column).contains(char::is_alphanumeric)
    }

    /// The start of its first cell that is not empty, to name the row in a report.
    pub fn label(&self) -> String {
        let cell = self.cells.iter().map(tidy).find(|cell| !cell.is_empty());
        cell.unwrap_or_default().chars().take(MAX_LABEL_CHARS).collect()
    }
}

/// A cell without what is invisible around it, or the apostrophe that kept it from being a formula.
pub(super) fn tidy(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}');
    cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell)
}
