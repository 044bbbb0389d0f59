//! Who is known in a later import, and when it stops.

use serde_json::json;

use super::{School, keys};
use crate::support::{Database, assert_has};

on_both_stores!(a_difference_is_reported_and_applied_only_with_update);

const CANVAS: &str = "Student,ID,SIS User ID,Section";

fn a_difference_is_reported_and_applied_only_with_update(database: &Database) {
    let school = School::on(database);
    let list = |section: &str| {
        let rows = (0..150).map(|id| format!("\n\"Park, Jin\",{id},,{section}"));
        CANVAS.to_owned() + &rows.collect::<String>()
    };
    let first = school.import(list("Tue"), "").stdout;
    let moved = school.import(list("Wed and Fri"), "");
    assert_has(&moved.stderr, r#"groups "Tue" on the server, "Wed, Fri" in the list"#);
    assert_has(&moved.stderr, "0 new, 0 unchanged, 150 different");
    assert_eq!(
        (keys(&moved.stdout), &*school.roster()[149]),
        (vec![""; 150], "Park, Jin||149|Tue")
    );

    school.import(list("Wed and Fri"), "--update");
    assert_has(&school.import(list(""), "--update").stderr, "150 unchanged");
    let expected: Vec<_> = (0..150).map(|id| format!("Park, Jin||{id}|Wed+Fri")).collect();
    assert_eq!(school.roster(), expected);
    assert!(school.accepts(keys(&first)[149]));
}

#[test]
fn a_name_counts_only_where_no_id_email_or_group_speaks_against_it() {
    for (row, expected) in [
        ("IDA  ROTH,,,", &["Ida Roth|i@x.org||5c+club"][..]),
        ("Ida Roth,,7,Club", &["Ida Roth|i@x.org|7|5c+club"]),
        ("Ida R.,I@X.org,7,6c", &["Ida Roth|i@x.org|7|5c+club"]),
        ("Ida Roth,,,6c", &["Ida Roth|i@x.org||5c+club", "Ida Roth|||6c"]),
        ("Ida Roth,o@x.org,,5c", &["Ida Roth|i@x.org||5c+club", "Ida Roth|o@x.org||5c"]),
    ] {
        let school = School::new();
        school.import("name;email;groups\nIda Roth;i@x.org;5c, club", "");
        school.import(format!("name,email,SID,group\n{row}"), "");
        assert_eq!(school.roster(), expected, "{row}");
    }
}

#[test]
fn people_who_each_fit_the_others_player_too_are_told_apart() {
    for file in ["name;group\nIda;\nIda;5c", "Name;Vorname\nRoth;Ida\nRoth;"] {
        let school = School::new();
        assert_has(&school.import(file, "").stderr, "2 new");
        assert_has(&school.import(file, "").stderr, "0 new, 2 unchanged");
    }
}

#[test]
fn a_doubt_stops_the_import_before_any_change() {
    let school = School::new();
    let headings = "name,email,SID,group,handle\n";
    let known =
        "Ida Roth,i@x.org,1,,ida\nJin Park,,,Tue,jin\nJin Park,,,Wed,park\nEmil,e@x.org,,,emil";
    school.import(format!("{headings}{known}"), "");
    let before = school.roster();
    for (rows, cause) in [
        ("Ida Roth,i@x.org,2", "line 3: the player ida has this e-mail and another student id"),
        ("Eva Lang,,1", "line 3: the player ida has this student id, but neither"),
        ("Jin Park", "line 3: the row fits two players, jin and park"),
        ("Ida Roth,e@x.org,1", "line 3: the row fits two players, ida and emil"),
        ("Emil,,8\nEmil,,9", "line 4: this row and line 3 both fit the player emil"),
    ] {
        let refused = school.try_import(format!("{headings}Newcomer\n{rows}"), "").exited(2);
        assert_has(&refused.stderr, cause);
        assert_eq!(refused.stderr.contains("--update"), rows.starts_with("Eva"));
        assert_eq!(school.roster(), before);
    }
    school.import(format!("{headings}Eva Lang,,1"), "--update");
    assert_eq!(school.roster()[0], "Eva Lang|i@x.org|1|");
}

#[test]
fn the_players_that_release_1_1_made_of_a_file_are_recognised() {
    let canvas = format!("{CANVAS}\n\"Park, Jin\",501,,Tue and Fri");
    for (file, released, updated) in [
        ("Name;Vorname;Klasse;SID\nRoth;Ida;5c;7", json!({"full_name": "Roth"}), "Ida Roth||7|5c"),
        (
            &canvas,
            json!({"full_name": "Park, Jin", "group": "Tue and Fri"}),
            "Park, Jin||501|Tue+Fri",
        ),
        (
            "Name,Forename,Mail\nRoth,Ida,i@x.org",
            json!({"full_name": "Roth"}),
            "Ida Roth|i@x.org||",
        ),
    ] {
        let (school, mut player) = (School::new(), released);
        player["name"] = "veteran".into();
        let key = school.add(player);
        for flags in ["", "", "--update"] {
            assert!(school.import(file, flags).stdout.ends_with(",veteran,\n"), "{file}");
        }
        assert_eq!(school.roster(), [updated]);
        assert!(school.accepts(&key));
    }
}

#[test]
fn a_command_takes_any_text_that_fits_one_player_alone() {
    let database = Database::sqlite();
    let school = School::on(&database);
    school.add(
        json!({"name": "zoe", "full_name": "Zoë Roth", "email": "z@x.org", "student_id": "7"}),
    );
    for text in ["ZOE", "'zoe\u{308} roth'", "Z@x.org", "7"] {
        assert!(school.accepts(&school.run(&format!("players reset-key {text}")).exited(0).stdout));
    }
    school.add(json!({"name": "7"}));
    let stored = |text| {
        crate::support::run(&["players", "remove", text, "--database", &database.location()])
    };
    for refused in
        [school.run("players edit 7 --disabled"), school.run("players remove 7"), stored("7")]
    {
        assert_has(&refused.exited(2).stderr, "2 players (zoe: Zoë Roth, z@x.org, 7; 7)");
    }
    assert_has(&school.run("players remove ''").exited(2).stderr, "no player");
    school.run("players edit z@x.org --student-id 8 --group a --group b").exited(0);
    assert_eq!(school.roster(), ["Zoë Roth|z@x.org|8|a+b", "|||"]);
    assert_eq!(stored("8").exited(0).stdout, "removed zoe\n");
}
