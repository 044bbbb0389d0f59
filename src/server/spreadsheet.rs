//! CSV that is safe to open in a spreadsheet.

/// Without this mark, Excel reads UTF-8 as Windows-1252 and garbles the accents.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(crate) struct Sheet(csv::Writer<Vec<u8>>);

impl Sheet {
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let writer = csv::WriterBuilder::new().flexible(true).from_writer(BYTE_ORDER_MARK.into());
        let mut sheet = Self(writer);
        sheet.add(headings);
        sheet
    }

    /// A cell that a spreadsheet would run as a formula gets an apostrophe in front.
    pub fn add(&mut self, row: impl IntoIterator<Item = impl Into<String>>) {
        let cells = row.into_iter().map(|cell| as_text(cell.into()));
        self.0.write_record(cells).expect("a Vec takes any bytes");
    }

    pub fn into_csv(self) -> Vec<u8> {
        self.0.into_inner().expect("a Vec takes any bytes")
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.into_csv()).expect("every cell was text")
    }
}

pub(crate) fn looks_like_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@'])
}

fn as_text(cell: String) -> String {
    if looks_like_formula(&cell) { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    use super::Sheet;

    fn written(rows: &[&[&str]]) -> String {
        let mut sheet = Sheet::new(rows[0].iter().copied());
        rows[1..].iter().for_each(|row| sheet.add(row.iter().copied()));
        String::from_utf8(sheet.into_csv()).unwrap()
    }

    #[test]
    fn it_is_marked_as_utf8_and_quoted_where_needed() {
        assert_eq!(
            written(&[&["name", "note"], &["Ångström, Zoë", "say \"hi\"\nagain"], &["", "7"]]),
            "\u{feff}name,note\n\"Ångström, Zoë\",\"say \"\"hi\"\"\nagain\"\n,7\n"
        );
    }

    #[test]
    fn a_formula_stays_text() {
        assert_eq!(
            written(&[&["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a=b", "'=1"]]),
            "\u{feff}'=1+1,'+1,'-1,'@SUM(A1),'\t=1,a=b,'=1\n"
        );
    }
}
