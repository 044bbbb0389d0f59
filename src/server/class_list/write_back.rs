//! Writing a list out again with one column changed, and every other byte as it was.

use std::collections::HashMap;
use std::ops::Range;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{ClassList, ClassListError, Fault};

/// The column to write. Columns are counted from 0, as in [`ClassList::headings`].
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    Existing(usize),
    New { before: usize, heading: &'a str },
}

impl ClassList {
    /// The file with these cells, each by the line of its row. A workbook comes out as CSV.
    pub fn with_column(
        &self,
        target: Target,
        cells: &HashMap<usize, String>,
    ) -> Result<Vec<u8>, ClassListError> {
        let (text, delimiter) = (self.table.text(), char::from(self.delimiter).to_string());
        let mut written =
            String::from(if self.table.has_byte_order_mark { "\u{feff}" } else { "" });
        let mut copied_to = 0;
        for row in self.table.all_rows(self.delimiter).filter(|row| row.line >= self.heading_line) {
            let value = cells.get(&row.line).map(String::as_str);
            let (column, value) = match (target, value) {
                (Target::Existing(_), None) => continue,
                (Target::Existing(column), Some(value)) => (column, value),
                (Target::New { before, heading }, _) if row.cells == self.headings => {
                    (before, heading)
                }
                (Target::New { before, .. }, None) if row.cells.len() < before => continue,
                (Target::New { before, .. }, value) => (before, value.unwrap_or_default()),
            };
            let ranges = cell_ranges(text, row.start, self.delimiter);
            let last = ranges.len() - 1;
            let nearest = ranges[column.min(last)].clone();
            // Some systems quote every cell, so the new one follows the one that it is next to.
            let needs_quotes = value.contains(['"', '\r', '\n']) || value.contains(&delimiter);
            let cell = match needs_quotes || text[nearest.clone()].starts_with('"') {
                true => format!("\"{}\"", value.replace('"', "\"\"")),
                false => value.into(),
            };
            let (replaced, new) = match target {
                _ if column > last => {
                    (nearest.end..nearest.end, delimiter.repeat(column - last) + &cell)
                }
                Target::Existing(_) => (nearest, cell),
                Target::New { .. } => (nearest.start..nearest.start, cell + &delimiter),
            };
            written.extend([&text[copied_to..replaced.start], &new]);
            copied_to = replaced.end;
        }
        written.push_str(&text[copied_to..]);
        self.encode(&written)
    }

    fn encode(&self, text: &str) -> Result<Vec<u8>, ClassListError> {
        // encoding_rs reads UTF-16, but does not write it.
        let utf16 = |bytes: fn(u16) -> [u8; 2]| Ok(text.encode_utf16().flat_map(bytes).collect());
        match self.table.encoding.unwrap_or(UTF_8) {
            encoding if encoding == UTF_16LE => utf16(u16::to_le_bytes),
            encoding if encoding == UTF_16BE => utf16(u16::to_be_bytes),
            encoding => match encoding.encode(text) {
                (bytes, _, false) => Ok(bytes.into_owned()),
                _ => Err(Fault::NotInEncoding(encoding.name()).at(self.heading_line)),
            },
        }
    }
}

/// Where each cell of the row at `start` stands in the text, with its quotes. The csv crate gives
/// only the place of a whole row.
fn cell_ranges(text: &str, start: usize, delimiter: u8) -> Vec<Range<usize>> {
    let (mut ranges, mut from) = (Vec::new(), start);
    // A quote opens only at the start of a cell, or right after a closing one, which it escapes.
    let (mut is_quoted, mut may_open) = (false, true);
    let mut end = text.len();
    for (at, byte) in (start..).zip(text[start..].bytes()) {
        match byte {
            b'"' if is_quoted || may_open => (is_quoted, may_open) = (!is_quoted, true),
            _ if is_quoted => {}
            b'\r' | b'\n' => {
                end = at;
                break;
            }
            _ if byte == delimiter => {
                ranges.push(from..at);
                (from, may_open) = (at + 1, true);
            }
            _ => may_open = false,
        }
    }
    ranges.push(from..end);
    ranges
}
