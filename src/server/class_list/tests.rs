use encoding_rs::WINDOWS_1252;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::invariants::check_class_list;
use super::{ClassList, ClassListError, Fault, Field, ListOptions, Target};

fn read(file: impl AsRef<[u8]>) -> Result<ClassList, ClassListError> {
    ClassList::read(file.as_ref(), &ListOptions::default())
}

/// Each person as `line|name|e-mail|group|handle`.
#[track_caller]
fn people(file: impl AsRef<[u8]>) -> Vec<String> {
    let shown = read(file).unwrap().people.into_iter().map(|it| {
        let (line, group) = (it.line(), it.details.group());
        let fields = [it.details.full_name, it.details.email, group, it.handle];
        format!("{line}|{}", fields.map(Option::unwrap_or_default).join("|"))
    });
    shown.collect()
}

/// Each person as `name|e-mail|id|group+group`, when these columns are named.
#[track_caller]
fn details(file: &str, columns: &[(Field, &str)]) -> Vec<String> {
    let columns = columns.iter().map(|&(field, heading)| (field, heading.into())).collect();
    let list = ClassList::read(file.as_bytes(), &ListOptions { columns, encoding: None }).unwrap();
    let shown = list.people.into_iter().map(|person| person.details).map(|it| {
        let fields = [it.full_name, it.email, it.student_id, Some(it.groups.join("+"))];
        fields.map(Option::unwrap_or_default).join("|")
    });
    shown.collect()
}

#[track_caller]
fn refuses(file: impl AsRef<[u8]>, line: usize, fault: Fault) {
    assert_eq!(read(file).err(), Some(fault.at(line)));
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
    let rows = |file: &str| read(file).unwrap().rows_without_keys().collect::<Vec<_>>();
    let row = |line: usize, cells: [&str; 2]| (line, cells.map(String::from).to_vec());
    let file = "name,note,player,key\n'=Ada,\" a\nb\",p1,lab_1\nBo";
    assert_eq!(
        rows(file),
        [row(1, ["name", "note"]), row(2, ["'=Ada", " a\nb"]), row(4, ["Bo", ""])]
    );
    assert_eq!(people(file), ["2|=Ada|||", "4|Bo|||"]);
    assert_eq!(rows("name,key\nAda,17")[1], row(2, ["Ada", "17"]));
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
    for rows in ["Ada,a@x\nAda,b@x", "Ada,,g\nAda,,h"] {
        assert_eq!(people(list(rows)).len(), 2);
    }
    assert_eq!(people(list("Ada,a@x,g,ace\nAda,A@x,h,ace")), ["2|Ada|a@x|g, h|ace"]);

    let list = |rows| format!("name;email;SID;groups\n{rows}");
    refuses(list("Ada;a@x;1\nAda;a@x;2"), 3, Fault::EmailWithOtherId(2));
    refuses(list("Ada;a@x\nAda;;1;g\nAda;a@x;1"), 4, Fault::EmailWithOtherId(2));
    refuses(list("Ada;;1\nBo;;1"), 3, Fault::RepeatedId(2));
    refuses(list("Ada;a@x;1\nAda;b@x;1"), 3, Fault::RepeatedId(2));
    refuses(list("Ada;;1;g\nAda;a@x;;h, G"), 3, Fault::RepeatedName(2));
    assert_eq!(people(list("Ada;;1;g\nAda;;2;g")).len(), 2);
}

#[test]
fn a_fault_names_its_line() {
    refuses("", 1, Fault::NoHeadings);
    refuses("first name,email\nAda,a@x", 1, Fault::NoHeadings);
    refuses(b"PK\x03\x04", 1, Fault::Workbook);
    refuses("name\nAda\nB\0o", 3, Fault::NotText);
    refuses("name,note\nAda,\x1b[2J", 2, Fault::NotText);
    refuses(b"\xEF\xBB\xBFname\nRen\xE9", 2, Fault::NotText);
    refuses("\nname,email,E-mail\nAda", 2, Fault::RepeatedHeading("\"email\"".into()));
    refuses("title\nname,email\n,\n", 2, Fault::Nobody);
    refuses("name,\"note\nAda,b", 1, Fault::OpenQuote);
    refuses("name,note\nAda,\"late\nBo,\n", 2, Fault::OpenQuote);
    refuses("name,note\nAda,\"", 2, Fault::OpenQuote);
    refuses("name,note\n\"Ada,\nBo\",", 2, Fault::LineBreak("name"));
    refuses("name,group\n\n\nKing, Ada,g", 4, Fault::ExtraCells);
    refuses("name,email,group\nKing, Ada,a@x", 2, Fault::NotAnEmail);
    refuses("name;SID\nAda;1,23457E+11", 2, Fault::RoundedId);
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

#[test]
fn names_are_put_together_in_any_language() {
    for headings in [
        "Name;Vorname",
        "NOM;Pre\u{301}nom",
        "Nachname;Name",
        "Nom de famille;prenom",
        "Familienname;First name",
    ] {
        assert_eq!(details(&format!("{headings}\nRoth;Ida"), &[]), ["Ida Roth|||"], "{headings}");
    }
    for headings in
        ["Nom complet;Nom;Prénom", "Vollständiger Name;Name;Vorname", "Name;Surname;Forename"]
    {
        assert_eq!(details(&format!("{headings}\nIda M. Roth;Roth;Ida"), &[]), ["Ida M. Roth|||"]);
    }
}

#[test]
fn the_id_comes_from_the_best_column_that_has_a_value() {
    for (file, person) in [
        ("Student,ID,SIS Login ID,Username\nIda,7,x,ida", "Ida||7|"),
        ("Name,SID\nIda,1041.0", "Ida||1041|"),
        ("Name,SID\nIda,ida.0", "Ida||ida.0|"),
        ("Name,ID,Sister\nIda,1,Eva", "Ida|||"),
        ("Name,Student ID,Username\nIda,7,ida", "Ida||ida|"),
        ("Name,Username,ID number\nIda,-,7\nName,Username,ID number", "Ida||7|"),
        ("OrgDefinedId,End-of-Line Indicator\n#007,#", "||007|"),
    ] {
        assert_eq!(details(file, &[]), [person], "{file}");
    }
}

#[test]
fn groups_are_split_only_where_the_heading_says_so() {
    for (headings, groups) in [
        ("Section;x", "A, B, and C"),
        ("Klasse;x", "A, B, and C"),
        ("Gruppen;x", "A+B+and C"),
        ("Section;SIS User ID", "A+B+C"),
        ("sections;canvas_user_id", "A+B+C"),
    ] {
        let file = format!("name;{headings}\nIda;A, B, and C");
        assert_eq!(details(&file, &[]), [format!("Ida|||{groups}")], "{headings}");
    }
    assert_eq!(details("name,group_name,sections\nIda,Red,Lab", &[]), ["Ida|||Lab"]);
}

#[test]
fn a_named_column_wins_and_an_empty_heading_is_not_read() {
    let file = "Curso 3\nApellidos;Nombre;Correo;Nº;Class\nRuiz;Inés;i@x;4;3A";
    let columns = [
        (Field::LastName, "apellidos"),
        (Field::FirstName, "Nombre"),
        (Field::Email, "CORREO"),
        (Field::StudentId, "Nº"),
        (Field::Group, ""),
    ];
    assert_eq!(details(file, &columns), ["Inés Ruiz|i@x|4|"]);
    assert_eq!(details("Name;Vorname\nRoth;Ida", &[(Field::Name, "Name")]), ["Roth|||"]);
    assert_eq!(details("Name;Vorname\nRoth;Ida", &[(Field::FirstName, "")]), ["Roth|||"]);

    let options = ListOptions { columns: [(Field::Name, "Alumno".into())].into(), encoding: None };
    let refusal = ClassList::read(file.as_bytes(), &options).err();
    assert_eq!(refusal, Some(Fault::NoSuchHeading("\"Alumno\"".into()).at(2)));
    assert_eq!(
        ClassList::headings_of(file.as_bytes(), &options).unwrap()[..2],
        ["Apellidos", "Nombre"]
    );
}

#[test]
fn placeholders_are_skipped_but_people_with_their_names_are_not() {
    let list = read("Last Name,First Name,Email\nDate,,\nPoints,,\nDate,Rin,\nDate,,d@x").unwrap();
    let skipped: Vec<_> = list.skipped.iter().map(|row| (row.line, row.text.as_str())).collect();
    assert_eq!((skipped, list.people.len()), (vec![(2, "Date"), (3, "Points")], 2));
    assert_eq!(people("name\nTest Student\n\"Student, Test\"\nPoints").len(), 2);
    assert_eq!(details("Name,Username\nIda,ida\nRoth,roth_previewuser", &[]), ["Ida||ida|"]);
}

#[test]
fn rows_about_the_assignments_are_skipped_in_each_language_of_the_headings() {
    let german = "Nachname,Vorname,Mail\nDatum,,\nPunkte,,\nKursdurchschnitt,,\nRoth,Ida,i@x";
    let french = "Nom,Prénom,Courriel\nDate,,\nPoints,,\nMoyenne de la classe,,\nRoth,Ida,i@x";
    let english = "Surname,Forename,Email\nDATE,,\nPOINTS,,\nClass Average,,\nRoth,Ida,i@x";
    for file in [german, french, english] {
        assert_eq!(people(file), ["5|Ida Roth|i@x||"]);
    }
}

#[test]
fn a_column_is_written_and_every_other_byte_stays() {
    let written = |file: &[u8], target| {
        let cells = [(3, "7,5".into()), (5, "0".into())].into();
        read(file).unwrap().with_column(target, &cells)
    };
    let text =
        |file: &str, target| String::from_utf8(written(file.as_bytes(), target).unwrap()).unwrap();
    let file = "Title\r\nname,a,b\r\n\"Roth, \"\"I\"\"\",5\" x,#\r\nBo,,#\r\n\"Cy\"";
    assert_eq!(
        text(file, Target::Existing(1)),
        "Title\r\nname,a,b\r\n\"Roth, \"\"I\"\"\",\"7,5\",#\r\nBo,,#\r\n\"Cy\",\"0\""
    );
    assert_eq!(
        text(file, Target::New { before: 2, heading: "m" }),
        "Title\r\nname,a,m,b\r\n\"Roth, \"\"I\"\"\",5\" x,\"7,5\",#\r\nBo,,,#\r\n\"Cy\",,\"0\""
    );

    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let last = |heading| Target::New { before: 2, heading };
    assert_eq!(
        written(&utf16("\u{feff}name\ta\n\nZoë\t1\n"), last("m")),
        Ok(utf16("\u{feff}name\ta\tm\n\nZoë\t1\t7,5\n"))
    );
    assert_eq!(
        written(b"name;a\n\nZo\xEB;1", last("é")),
        Ok(b"name;a;\xE9\n\nZo\xEB;1;7,5".into())
    );
    let refusal = written(b"name;a\nZo\xEB;1", last("ř"));
    assert_eq!(refusal, Err(Fault::NotInEncoding("windows-1252").at(1)));
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_is_refused_or_can_be_written_back(
        file in "(name|SID|\"name\")([,;\t](note|groups|email)?){0,3}\r?\n[abé@ \",;\t\r\n]{0,24}",
    ) {
        check_class_list(file.as_bytes());
    }
}
