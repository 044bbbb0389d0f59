//! The first sheet of an `.xlsx` or `.ods` workbook, as CSV.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;
use zip::ZipArchive;

use super::{Fault, MAX_CELLS};
use crate::server::spreadsheet::looks_like_formula;

pub(super) const MAX_UNPACKED_BYTES: u64 = 64 << 20;
/// A sheet has room for a title and a margin around the largest list.
const MAX_SHEET_CELLS: u64 = 2 * MAX_CELLS as u64;
/// The part of an `.ods` file that holds its sheets.
const ODS_CONTENT: &str = "content.xml";

/// A [`Fault`], or the error of a library, which means that the file is damaged.
type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The second signature is that of an `.xls` file, and of any workbook with a password.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..])
}

pub(super) fn first_sheet_as_csv(bytes: &[u8]) -> std::result::Result<String, Fault> {
    let csv = first_sheet(bytes).and_then(Sheet::into_csv);
    csv.map_err(|error| error.downcast().map_or(Fault::Workbook, |fault| *fault))
}

fn first_sheet(bytes: &[u8]) -> Result<Sheet> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    check_unpacked_size(&mut archive)?;
    let mut sheet = Sheet::default();
    if let Ok(content) = archive.by_name(ODS_CONTENT) {
        check_repeats(&io::read_to_string(content)?)?;
        let range =
            Ods::new(Cursor::new(bytes))?.worksheet_range_at(0).ok_or(Fault::Workbook)??;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.add((top + row as u32, left + column as u32), value)?;
        }
    } else {
        let mut workbook = Xlsx::new(Cursor::new(bytes))?;
        let name = workbook.sheet_names().into_iter().next().ok_or(Fault::Workbook)?;
        // Cell by cell, as a range would take memory for the empty cells between two far ones.
        let mut cells = workbook.worksheet_cells_reader(&name)?;
        while let Some(cell) = cells.next_cell()? {
            sheet.add(cell.get_position(), &cell.get_value().clone().into())?;
        }
    }
    Ok(sheet)
}

/// The sizes that an archive declares may be false, so its parts are also unpacked and counted.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    check_size(archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(u64::MAX), 0)?;
    let mut bytes = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index)?.take(MAX_UNPACKED_BYTES + 1 - bytes);
        bytes += io::copy(&mut part, &mut io::sink())?;
        check_size(bytes, 0)?;
    }
    Ok(())
}

fn check_size(bytes: u64, cells: u64) -> Result<()> {
    match (bytes > MAX_UNPACKED_BYTES, cells > MAX_SHEET_CELLS) {
        (true, _) => Err(Fault::UnpacksTooLarge.into()),
        (_, true) => Err(Fault::TooManyCells.into()),
        _ => Ok(()),
    }
}

/// In an `.ods` file a few bytes can repeat a row a million times, and calamine writes out every
/// sheet at once. So the size that this would take is worked out first.
fn check_repeats(content: &str) -> Result<()> {
    let repeats = |tag: &BytesStart, name: &str| -> Result<u64> {
        let count = tag.try_get_attribute(name)?.map(|it| it.value.parse::<u32>());
        Ok(count.transpose()?.unwrap_or(1).into())
    };
    let mut reader = quick_xml::Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut bytes, mut earlier_cells) = (0_u64, 0_u64);
    let (mut row, mut row_repeats, mut column) = (0, 0, 0);
    // The part of the current sheet that has values.
    let (mut height, mut width) = (0_u64, 0_u64);
    loop {
        let tag = match reader.read_event()? {
            Event::Start(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match tag.name() {
            QName("table:table") => {
                earlier_cells += height * width;
                (row, height, width) = (0, 0, 0);
            }
            QName("table:table-row") => {
                row_repeats = repeats(&tag, "table:number-rows-repeated")?.max(1);
                (row, column) = (row + row_repeats, 0);
            }
            QName("table:table-cell" | "table:covered-table-cell") => {
                let copies = repeats(&tag, "table:number-columns-repeated")?;
                let inside = reader.read_to_end(tag.name())?;
                column += copies;
                if inside.is_empty() && !tag.contains("value") && !tag.contains("formula") {
                    continue;
                }
                let size = inside.end - inside.start + tag.len() as u64;
                bytes = bytes.saturating_add(size.saturating_mul(copies * row_repeats));
                (height, width) = (row, width.max(column));
                check_size(bytes, earlier_cells.saturating_add(height.saturating_mul(width)))?;
            }
            _ => {}
        }
    }
}

/// The cells that are not empty, by row and column.
#[derive(Default)]
struct Sheet {
    cells: BTreeMap<(u32, u32), String>,
    height: u32,
    width: u32,
    /// Many cells of an `.xlsx` file can refer to one long text.
    bytes: u64,
}

impl Sheet {
    fn add(&mut self, (row, column): (u32, u32), value: &Data) -> Result<()> {
        let text = cell_text(value);
        if !text.is_empty() {
            self.height = self.height.max(row.saturating_add(1));
            self.width = self.width.max(column.saturating_add(1));
            self.bytes += text.len() as u64;
            self.cells.insert((row, column), text);
        }
        check_size(self.bytes, u64::from(self.height) * u64::from(self.width))
    }

    fn into_csv(mut self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in 0..self.height {
            let cells = (0..self.width).map(|column| self.cells.remove(&(row, column)));
            writer.write_record(cells.map(Option::unwrap_or_default))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}

fn cell_text(value: &Data) -> String {
    match value {
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
            text.trim_end_matches(" 00:00:00").into()
        }
        Data::String(text) => {
            let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
            // Text must not become a formula in CSV. Moodle's `-` for no grade cannot be one.
            let is_harmless = text.trim().len() == 1 || text.trim().parse::<f64>().is_ok();
            if looks_like_formula(&text) && !is_harmless { format!("'{text}") } else { text }
        }
        _ => value.to_string(),
    }
}
