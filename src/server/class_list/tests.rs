use encoding_rs::WINDOWS_1252;

use super::{ClassList, Fault};

/// Each person as `line|name|e-mail|group|handle`.
#[track_caller]
fn people(file: impl AsRef<[u8]>) -> Vec<String> {
    let list = ClassList::read(file.as_ref()).unwrap();
    assert!(list.people.iter().all(|person| person.cells.len() == list.headings.len()));
    let shown = list.people.into_iter().map(|it| {
        let rest = [it.email, it.group, it.handle].map(Option::unwrap_or_default);
        format!("{}|{}|{}", it.line, it.full_name, rest.join("|"))
    });
    shown.collect()
}

#[track_caller]
fn refuses(file: impl AsRef<[u8]>, line: usize, fault: Fault) {
    assert_eq!(ClassList::read(file.as_ref()).unwrap_err(), fault.at(line));
}

#[test]
fn every_delimiter_line_ending_and_encoding_reads_alike() {
    let list =
        "Year 9, spring; list\n\nName~E-mail~Class\n\"Šimek, Zoë\"~z@x.org~9b\n~~\n\nRené~~\n";
    for delimiter in [",", ";", "\t"] {
        for ending in ["\n", "\r\n", "\r"] {
            let text = list.replace('~', delimiter).replace('\n', ending);
            let mut files = vec![WINDOWS_1252.encode(&text).0.into_owned()];
            for text in [format!("\u{feff}{text}"), text] {
                files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
                files.push(text.into_bytes());
            }
            for file in files {
                assert_eq!(people(file), ["4|Šimek, Zoë|z@x.org|9b|", "7|René|||"]);
            }
        }
    }
}

#[test]
fn columns_are_found_by_their_headings() {
    for file in [
        "FULL NAME,email,group,handle\nAda King,a@x,g,ada",
        "Handle,Section,E-Mail Address,Student\nada,g,a@x,Ada King",
        "Last name,First name,Email address,Class,handle\nKing,Ada,a@x,g,ada",
        "student,first_name,surname,email,class,group,handle\n17,Ada,King,a@x,c,g,ada",
        " name , email , group , handle \n Ada\u{a0} King , a@x\u{200b} , g , ada ,,",
    ] {
        assert_eq!(people(file), ["2|Ada King|a@x|g|ada"], "{file}");
    }
}

#[test]
fn what_is_not_a_person_is_left_out() {
    assert_eq!(people("sep=;\nName;Spring\nName;Group\nAda;g"), ["4|Ada||g|"]);
    assert_eq!(people("name,role\nAda,Student\nname,role\nBo"), ["2|Ada|||", "4|Bo|||"]);
    assert_eq!(people("Name\nKing, Ada\n\"Li, Bo\""), ["2|King, Ada|||", "3|Li, Bo|||"]);
    let canvas = "Student,ID,Section,Quiz\n,,,Manual Posting\n    Points Possible,,,10\nAda,7,g,9";
    assert_eq!(people(canvas), ["4|Ada||g|"]);
    assert_eq!(people(canvas.replace(",,,Manual Posting\n", "")), ["3|Ada||g|"]);
}

#[test]
fn other_columns_pass_through_but_for_those_of_an_earlier_import() {
    let list = ClassList::read(b"name,note,player,key\n'=Ada,\" a\nb\",p1,lab_1\nBo").unwrap();
    assert_eq!(list.headings, ["name", "note"]);
    assert_eq!(list.people[0].cells, ["'=Ada", " a\nb"]);
    assert_eq!((list.people[0].full_name.as_str(), list.people[1].line), ("=Ada", 4));
    assert_eq!(ClassList::read(b"name,key\nAda,17").unwrap().people[0].cells, ["Ada", "17"]);
}

#[test]
fn rows_that_cannot_be_told_apart_are_refused() {
    let list = |rows| format!("name,email,group,handle\n{rows}");
    refuses(list("Ada,a@x\nBo,A@X"), 3, Fault::RepeatedEmail(2));
    refuses(list("Ada,,g\nBo\nADA,,G"), 4, Fault::RepeatedName(2));
    refuses(list("Ada,a@x\nAda"), 3, Fault::RepeatedName(2));
    refuses(list("Ada\nAda,a@x"), 3, Fault::RepeatedName(2));
    refuses(list("Ada,,,ace\nBo,,,ACE"), 3, Fault::RepeatedHandle(2));
    refuses(list("Ada,a@x,,ace\nAda,b@x,,ace"), 3, Fault::RepeatedHandle(2));
    for rows in ["Ada,a@x\nAda,b@x", "Ada,,g\nAda,,h", "Ada,a@x,g,ace\nAda,A@x,h,ace"] {
        assert_eq!(people(list(rows)).len(), 2);
    }
}

#[test]
fn a_fault_names_its_line() {
    refuses("", 1, Fault::NoHeadings);
    refuses("first name,email\nAda,a@x", 1, Fault::NoHeadings);
    refuses(b"PK\x03\x04", 1, Fault::Workbook);
    refuses("name\nAda\nB\0o", 3, Fault::NotText);
    refuses("name,note\nAda,\x1b[2J", 2, Fault::NotText);
    refuses(b"\xEF\xBB\xBFname\nRen\xE9", 2, Fault::NotText);
    refuses("\nname,email,E-mail\nAda", 2, Fault::RepeatedHeading("email"));
    refuses("title\nname,email\n,\n", 2, Fault::Nobody);
    refuses("name,\"note\nAda,b", 1, Fault::OpenQuote);
    refuses("name,note\nAda,\"late\nBo,\n", 2, Fault::OpenQuote);
    refuses("name,note\nAda,\"", 2, Fault::OpenQuote);
    refuses("name,note\n\"Ada,\nBo\",", 2, Fault::LineBreak("name"));
    refuses("name,group\n\n\nKing, Ada,g", 4, Fault::ExtraCells);
    refuses("name,email,group\nKing, Ada,a@x", 2, Fault::NotAnEmail);
    refuses("name,email\n,a@x\nBo,b@x", 2, Fault::NoName);
    refuses("name,email\nAda,a@x\n---", 3, Fault::NoName);
}

#[test]
fn limits_are_exact() {
    let named = |length| format!("name\n{}", "é".repeat(length));
    assert_eq!(people(named(200)).len(), 1);
    refuses(named(201), 2, Fault::TooLong("name"));

    let list = |columns: usize, people: usize| {
        let rows: String = (0..people).map(|number| format!("\n{number}")).collect();
        format!("name{}{rows}", ",".repeat(columns - 1))
    };
    assert_eq!(people(list(100, 10_000)).len(), 10_000);
    refuses(list(1, 10_001), 10_002, Fault::TooManyPeople);
    refuses(list(500_000, 3), 4, Fault::TooManyCells);
}
