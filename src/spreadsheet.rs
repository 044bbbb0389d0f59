//! CSV that is safe to open in a spreadsheet.

/// Without it, Excel reads UTF-8 as Windows-1252 and garbles the accents.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Writes the rows, which may differ in length. A cell that a spreadsheet would run as a formula
/// gets an apostrophe in front.
pub(crate) fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(BYTE_ORDER_MARK.into());
    for row in rows {
        writer.write_record(row.into_iter().map(as_text)).expect("a Vec takes any bytes");
    }
    writer.into_inner().expect("a Vec takes any bytes")
}

fn as_text(cell: String) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    use super::to_csv;

    fn written(rows: &[&[&str]]) -> String {
        let rows = rows.iter().map(|row| row.iter().map(|&cell| cell.into()).collect());
        String::from_utf8(to_csv(rows)).unwrap()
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
