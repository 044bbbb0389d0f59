//! Class lists through a term, from the command line.

mod groups;
mod recognising;
mod workbooks;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Api, Database, Ran, Server, assert_has, labyrinth};

/// A server, and its host at a terminal.
struct School {
    host: Api,
    folder: TempDir,
    _server: Server,
}

impl School {
    const FLAGS: [&str; 2] = ["--admin-key", "host-key"];

    fn new() -> Self {
        Self::with(Server::in_memory(&Self::FLAGS))
    }

    fn on(database: &Database) -> Self {
        Self::with(database.serve(&Self::FLAGS))
    }

    fn with(server: Server) -> Self {
        Self { host: server.bearing("host-key"), folder: TempDir::new().unwrap(), _server: server }
    }

    fn run(&self, line: &str) -> Ran {
        let mut command = labyrinth();
        command.args(shlex::split(line).unwrap()).current_dir(&self.folder);
        Ran::of(command.args(["--server", &self.host.url]).args(Self::FLAGS))
    }

    fn try_import(&self, file: impl AsRef<[u8]>, flags: &str) -> Ran {
        fs::write(self.folder.path().join("list"), file).unwrap();
        self.run(&format!("players import list {flags}"))
    }

    #[track_caller]
    fn import(&self, file: impl AsRef<[u8]>, flags: &str) -> Ran {
        self.try_import(file, flags).exited(0)
    }

    /// Returns the key.
    fn add(&self, player: Value) -> String {
        self.host.post("/v1/players", player).expect(201)["key"].as_str().unwrap().into()
    }

    /// Each player as `name|e-mail|id|group+group`.
    fn roster(&self) -> Vec<String> {
        let list = self.host.get("/v1/players?limit=1000").expect(200);
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let shown = list["players"].as_array().unwrap().iter().map(|player| {
            let groups: Vec<_> = player["groups"].as_array().unwrap().iter().map(text).collect();
            let fields = ["full_name", "email", "student_id"].map(|field| text(&player[field]));
            format!("{}|{}", fields.join("|"), groups.join("+"))
        });
        shown.collect()
    }

    fn accepts(&self, key: &str) -> bool {
        let player = Api::new(&self.host.url).bearing(key.trim());
        player.post("/v1/sessions", json!({"ranked": true})).status != 401
    }
}

/// The last column of CSV with keys.
fn keys(csv: &str) -> Vec<&str> {
    csv.lines().skip(1).map(|row| row.rsplit(',').next().unwrap()).collect()
}

#[test]
fn the_lists_of_each_course_system_give_whole_people() {
    for (file, expected) in [
        (
            "Name;Vorname;Klasse\nRoth;Ida;5c\nRoth;Emil;5c",
            &["Ida Roth|||5c", "Emil Roth|||5c"][..],
        ),
        (
            "Nom;Prénom;Courriel;Groupes\nBlanc;Léa;l@x.org;TD1, TP2",
            &["Léa Blanc|l@x.org||TD1+TP2"],
        ),
        (
            "Student,ID,SIS User ID,Section,Quiz (4)\n    Points Possible,,,,10\n\
             \"Park, Jin\",501,,Tue and Fri,\n\"Park, Jin\",502,,Tue,\n\"Student, Test\",9,,Tue,",
            &["Park, Jin||501|Tue+Fri", "Park, Jin||502|Tue"],
        ),
        (
            "Last Name,First Name,Email Address,Quiz\nDate,,,\"May 3, 2027\"\nPoints,,,10\nRoth,Ida,i@x.org,",
            &["Ida Roth|i@x.org||"],
        ),
        (
            "identifier,github_username,name\nida,ir,Ida Roth\nemil,,",
            &["Ida Roth||ida|", "||emil|"],
        ),
        (
            "Username,Last Name,First Name,End-of-Line Indicator\n#ida,Roth,Ida,#",
            &["Ida Roth||ida|"],
        ),
    ] {
        let school = School::new();
        let made = school.import(file, "").stdout;
        assert_eq!(school.roster(), expected);
        assert_eq!(keys(&made).iter().filter(|key| school.accepts(key)).count(), expected.len());
        assert_has(
            &school.import(file, "").stderr,
            &format!("0 new, {} unchanged", expected.len()),
        );
    }
}

#[test]
fn a_namesake_is_reported_whichever_way_round_the_name_is_written() {
    let school = School::new();
    school.add(json!({"name": "ida", "full_name": "Roth, Ida", "student_id": "1"}));
    let ran = school.import("First name,Last name,Email\nIda,Roth,i@x.org", "--dry-run");
    assert_has(&ran.stderr, "line 2: Ida Roth: new, but has the same name as the player ida");
}

#[test]
fn a_dry_run_reports_all_and_changes_nothing() {
    let school = School::new();
    school.add(json!({"name": "ida", "full_name": "Ida Roth", "email": "i@x.org", "group": "5c"}));
    school.add(json!({"name": "emil", "full_name": "Emil Roth", "email": "e@x.org"}));
    let before = school.roster();
    let file =
        b"Name;Mail;Klasse;SID\nPoints\nIda Roth;i@x.org;6c;1\nEmil Roth;e2@x.org\nZo\xEB;;6c";
    let ran = school.import(file, "--dry-run --update --output keys.csv");
    let report = r#"columns: name from "Name", email from "Mail", student_id from "SID", group from "Klasse"
encoding: windows-1252; if "Zoë" is misspelt, give --encoding
line 2: skipped "Points", which is not a student
line 3: Ida Roth (ida): groups "5c" on the server, "6c" in the list
line 3: Ida Roth (ida): gets the student id from the list
line 4: Emil Roth: new, but has the same name as the player emil
2 new, 0 unchanged, 1 different
this was a dry run, so nothing was changed
"#;
    assert_eq!((ran.stderr.as_str(), ran.stdout.as_str()), (report, ""));
    assert_eq!(school.roster(), before);
    assert!(!school.folder.path().join("keys.csv").exists());
}

#[test]
fn the_keys_go_to_a_new_file_or_nobody_is_made() {
    let school = School::new();
    let path = school.folder.path().join("keys.csv");
    school.try_import("name,email\nIda,nowhere", "--output keys.csv").exited(2);
    assert_eq!(school.import("name\nIda", "--output keys.csv").stdout, "");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    assert_has(&school.try_import("name\nEmil", "--output keys.csv").exited(2).stderr, "exists");
    school.try_import("name\nEmil", "--output missing/keys.csv").exited(2);
    assert!(school.accepts(keys(&fs::read_to_string(path).unwrap())[0]));
    assert_eq!(school.roster(), ["Ida|||"]);
}

#[test]
fn a_list_in_another_language_is_read_once_its_columns_and_encoding_are_named() {
    let school = School::new();
    let file = encoding_rs::WINDOWS_1250.encode("Žák;Třída\nJiří Dvořák;8.A").0;
    assert_has(&school.try_import(&file, "").exited(2).stderr, "--column FIELD=HEADING");
    assert_has(&school.try_import(&file, "--column pupil=Žák").exited(2).stderr, "first_name");
    assert_has(&school.try_import(&file, "--encoding czech").exited(2).stderr, "unknown encoding");
    let headings = school.host.try_send("POST", "/v1/imports/headings?encoding=cp1250", &file);
    assert_eq!(headings.unwrap().expect(200), json!({"headings": ["Žák", "Třída"]}));
    school.import(&file, "--encoding windows-1250 --column name=Žák --column group=trida");
    assert_eq!(school.roster(), ["Jiří Dvořák|||8.A"]);
}
