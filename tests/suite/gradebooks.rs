//! `contest results --into`, on gradebooks in the forms that course systems document.

use serde_json::json;

use crate::contests::{ADMIN, NEXT, PATH, WIN, play, quiz};
use crate::homework::Teacher;
use crate::support::{Api, Server, assert_has};

/// Zoë wins both games, Ben wins one and Cy does not play. Returns the host and Cy.
fn class(server: &Api) -> (Api, Api) {
    let host = quiz(server, json!({"groups": ["7b"]}));
    let [zoe, ben, cy] = [("zoe", "Zoë Adler"), ("ben", "Ben Okafor"), ("cy", "Cy Tanaka")].map(
        |(name, full_name)| {
            let player = json!({
                "name": name, "full_name": full_name, "email": format!("{name}@example.org"),
                "student_id": format!("{name}1"), "group": "7b",
            });
            server.bearing(host.post("/v1/players", player).expect(201)["key"].as_str().unwrap())
        },
    );
    play(&zoe, &[WIN, WIN]);
    play(&ben, &[WIN, "up"]);
    (host, cy)
}

/// The file that comes back, and the report.
#[track_caller]
fn fill(teacher: &Teacher, file: &[u8], flags: &str) -> (Vec<u8>, String) {
    teacher.saves("book.csv", file);
    let output =
        teacher.command(&format!("contest results quiz --into book.csv {flags}")).output().unwrap();
    let report = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{report}");
    (output.stdout, report)
}

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

/// In these, `«before→after»` marks all that may change.
const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Maze 10 (77),Maze 1 (76),Old Maze 1 (12),Current Score
,,,,,Manual Posting,,,
    Points Possible,,,,,5.00,20.00,5.00,(read only)
\"Adler, Zoë\",zoe1,,,7b,1.00,«→20.00»,2.00,40.00
\"Okafor, Ben\",ben1,,,7b,EX,«3.00→10.00»,,=1+1
\"Tanaka, Cy\",cy1,,,7b,,«→0.00»,,
\"Student, Test\",9,,,7b,,4.00,,
";
const MOODLE: &str = "\
\"First name\";\"Last name\";\"ID number\";\"Email address\";\"Assignment: Maze 1 (Real)\";\"Course total (Real)\"\r
Zoë;Adler;;zoe@example.org;«-→20.00»;-\r
Ben;Okafor;;BEN@example.org;«-→10.00»;7,50\r
";
const BLACKBOARD: &str = "\
\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Maze 1 [Total Pts: 20 Score] |4411\"\t\"Notes\"\r
\"Adler\"\t\"Zoë\"\t\"zoe1\"\t\"\"\t\"«→20.00»\"\t\"two\r\nlines, \"\"quoted\"\"\"\r
\"Okafor\"\t\"Ben\"\t\"ben1\"\t\"007\"\t\"«Needs Grading→10.00»\"\t\"\"";
const BRIGHTSPACE: &str = "\
\u{feff}Username,Maze 1 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\r
#zoe1,«→20.00»,#\r
#ben1,«→10.00»,#\r
";
const BRIGHTSPACE_WITHOUT: &str = "\
Username,Essay Points Grade,«→Maze 1,»End-of-Line Indicator
#zoe1,3,«→20.00,»#
#other,4,«→,»#
";
const PLAIN_WITHOUT: &str = "Name,Old Maze 1 (12)«→,Maze 1»\nBen Okafor,1«→,10.00»\n";

/// The text before the grades are filled in, and after.
fn versions(marked: &str) -> [String; 2] {
    [0, 1].map(|side| {
        let parts = marked.split(['«', '»']).enumerate();
        parts
            .map(
                |(index, part)| {
                    if index % 2 == 0 { part } else { part.split('→').nth(side).unwrap() }
                },
            )
            .collect()
    })
}

#[test]
fn a_gradebook_comes_back_with_only_the_one_column_changed_or_added() {
    let server = Server::in_memory(&ADMIN);
    let (host, _) = class(&server);
    host.patch(PATH, json!({"closes_at": "now"})).expect(200);
    let teacher = Teacher::at(&server);
    for (marked, encode) in [
        (CANVAS, utf8 as fn(&str) -> Vec<u8>),
        (MOODLE, utf8),
        (MOODLE, latin1),
        (BLACKBOARD, utf16),
        (BRIGHTSPACE, utf8),
        (BRIGHTSPACE_WITHOUT, utf8),
        (PLAIN_WITHOUT, utf8),
    ] {
        let [before, after] = versions(marked).map(|text| encode(&text));
        // Filling in a file a second time finds the column that the first time added.
        for file in [&before, &after] {
            let (filled, _) = fill(&teacher, file, "--heading 'Maze 1' --points 20");
            assert!(filled == after, "{}", String::from_utf8_lossy(&filled));
        }
    }
}

#[test]
fn rows_that_are_left_and_players_with_no_row_are_named() {
    let server = Server::in_memory(&ADMIN);
    let (host, cy) = class(&server);
    let outsider = json!({"name": "dee", "full_name": "Dee Marsh", "group": "8a"});
    host.post("/v1/players", outsider).expect(201);
    let teacher = Teacher::at(&server);
    let [before, after] =
        versions("Name,Maze\nZoë Adler,«→100.00»\nCy Tanaka,late\nDee Marsh,7\nEli Novak,8\n");
    // A game that has only begun is no result.
    cy.create(NEXT);

    let (filled, report) = fill(&teacher, before.as_bytes(), "--heading maze");
    assert_eq!(String::from_utf8(filled).unwrap(), after);
    let expected = "\
        Wrote 1 grade into the column \"Maze\".\n\
        Line 3 was left as it is: Cy Tanaka has no result yet, and can still play.\n\
        Line 4 was left as it is: Dee Marsh may not enter this contest.\n\
        Line 5 was left as it is: Eli Novak is not a player on this server.\n\
        Ben Okafor (ben) has no row in the file.\n";
    assert_eq!(report, expected);

    let [canvas, _] = versions(CANVAS);
    let (_, report) = fill(&teacher, canvas.as_bytes(), "--heading 'Maze 1'");
    assert_has(&report, "Line 7 was left as it is: \"Student, Test\" is not a student.");
}

#[test]
fn a_heading_that_is_ambiguous_or_would_do_harm_is_refused() {
    let server = Server::in_memory(&ADMIN);
    class(&server);
    let teacher = Teacher::at(&server);
    teacher.saves("book.csv", "Name,Maze (Real),Maze (Percentage)\nBen Okafor,,\n");
    for (heading, cause) in [
        ("Maze", r#""Maze (Real)", "Maze (Percentage)""#),
        ("Name", "says who a student is"),
        ("=1+1", "formula"),
        (" ", "heading is empty"),
    ] {
        let line = format!("contest results quiz --into book.csv --heading '{heading}'");
        assert_has(&teacher.fails(&line), cause);
    }
    let filled = teacher.runs("contest results quiz --into book.csv --heading 'Maze (Real)'");
    assert_has(&filled, "Ben Okafor,50.00,\n");
}
