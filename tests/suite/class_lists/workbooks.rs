//! Class lists in `.xlsx` and `.ods`.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::School;
use crate::support::assert_has;

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, content) in parts {
        zip.start_file(*name, options).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook with these rows on its first sheet, and one text that its cells can share.
fn xlsx(rows: &str, shared: &str) -> Vec<u8> {
    let relation = |id: &str, kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationship Id="{id}" Type="{kind}" Target="{target}"/>"#)
    };
    let relations = |list: &[String]| format!("<Relationships>{}</Relationships>", list.concat());
    let sheets = r#"<sheet name="Z" sheetId="2" r:id="z"/><sheet name="A" sheetId="1" r:id="a"/>"#;
    let parts = [
        relation("a", "worksheet", "worksheets/a.xml"),
        relation("z", "worksheet", "worksheets/z.xml"),
    ];
    archive(&[
        ("_rels/.rels", &relations(&[relation("w", "officeDocument", "xl/workbook.xml")])),
        ("xl/workbook.xml", &format!("<workbook><sheets>{sheets}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", &relations(&parts)),
        ("xl/sharedStrings.xml", &format!("<sst><si><t>{shared}</t></si></sst>")),
        ("xl/worksheets/a.xml", "<worksheet><sheetData/></worksheet>"),
        ("xl/worksheets/z.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

fn xlsx_text(place: &str, text: &str) -> String {
    format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
}

fn ods(rows: &str) -> Vec<u8> {
    let table = format!(r#"<table:table table:name="Z">{rows}</table:table>"#);
    archive(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &format!("<office:spreadsheet>{table}</office:spreadsheet>")),
    ])
}

fn ods_row(repeats: u32, cells: &str) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#)
}

fn ods_text(text: &str) -> String {
    format!(
        r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
    )
}

/// Headings in row 3, and in row 5 a person whose id is a number.
fn both_kinds(email: &str) -> [Vec<u8>; 2] {
    let headings = [("B3", "Name"), ("C3", "SID"), ("D3", "Mail"), ("E3", "Note")];
    let xlsx_rows = format!(
        r#"<row r="3">{}</row><row r="5"><c r="B5" t="s"><v>0</v></c><c r="C5"><v>2.0270001E7</v></c>{}{}</row>"#,
        headings.map(|(place, text)| xlsx_text(place, text)).concat(),
        xlsx_text("D5", email),
        xlsx_text("E5", "=1+1"),
    );
    // LibreOffice fills a sheet up with empty rows like these.
    let empty = |rows| ods_row(rows, r#"<table:table-cell table:number-columns-repeated="1024"/>"#);
    let number = r#"<table:table-cell office:value-type="float" office:value="20270001"/>"#;
    let ods_rows = [
        empty(2),
        ods_row(1, &headings.map(|(_, text)| ods_text(text)).concat()),
        empty(1),
        ods_row(1, &[&ods_text("Roth, Zoë"), number, &ods_text(email), &ods_text("=1+1")].concat()),
        empty(1_048_000),
    ];
    [xlsx(&xlsx_rows, "Roth, Zoë"), ods(&ods_rows.concat())]
}

#[test]
fn the_first_sheet_reads_as_its_csv_would() {
    for (good, bad) in both_kinds("z@x.org").into_iter().zip(both_kinds("nowhere")) {
        let school = School::new();
        assert_has(&school.try_import(bad, "").exited(2).stderr, "line 5: the e-mail");
        assert_has(&school.import(good, "").stdout, "\"Roth, Zoë\",20270001,z@x.org,'=1+1,");
        assert_eq!(school.roster(), ["Roth, Zoë|z@x.org|20270001|"]);
    }
}

#[test]
fn a_small_workbook_that_would_grow_large_is_refused() {
    let mut declared = xlsx("", "");
    let entry = declared.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    declared[entry + 24..entry + 28].copy_from_slice(&(65_u32 << 20).to_le_bytes());
    let sharing = r#"<row><c t="s"><v>0</v></c></row>"#.repeat(70);
    let far = format!(r#"<row r="1000000">{}</row>"#, xlsx_text("XFD1000000", "x"));
    let far_down = ods_row(1_000_000, "") + &ods_row(1, &ods_text("x").repeat(3));

    let school = School::new();
    for (file, cause) in [
        (declared, "more than 64 MiB"),
        (xlsx(&sharing, &"x".repeat(1 << 20)), "more than 64 MiB"),
        (ods(&ods_row(1_000_000, &ods_text(&"x".repeat(1000)))), "more than 64 MiB"),
        (xlsx(&far, ""), "at most 1000000 cells"),
        (ods(&far_down), "at most 1000000 cells"),
        (archive(&[("word/document.xml", "")]), "save it as .xlsx"),
    ] {
        assert_has(&school.try_import(file, "").exited(2).stderr, cause);
    }
}
