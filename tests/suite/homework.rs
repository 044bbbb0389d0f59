//! The host's commands, as the manual uses them.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Api, BINARY, Clock, Database, Ran, Server, assert_has, labyrinth, run};

const ADMIN: [&str; 2] = ["--admin-key", "host-key"];

/// A teacher in Berlin, in a folder on the server's machine.
pub struct Teacher<'a> {
    server: &'a Api,
    folder: TempDir,
}

impl<'a> Teacher<'a> {
    pub fn at(server: &'a Api) -> Self {
        Self { server, folder: TempDir::new().unwrap() }
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = labyrinth();
        command.args(shlex::split(line).unwrap()).current_dir(&self.folder);
        command.env("LABYRINTH_LISTEN", self.server.url.trim_start_matches("http://"));
        command.env("LABYRINTH_ADMIN_KEY", "host-key").env("TZ", "CET-1CEST,M3.5.0,M10.5.0/3");
        command
    }

    #[track_caller]
    pub fn runs(&self, line: &str) -> String {
        Ran::of(&mut self.command(line)).exited(0).stdout
    }

    #[track_caller]
    pub fn fails(&self, line: &str) -> String {
        Ran::of(&mut self.command(line)).exited(2).stderr
    }

    pub fn saves(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
}

#[test]
fn a_contest_for_a_group_with_no_player_gets_a_warning() {
    let server = Server::in_memory(&ADMIN);
    let teacher = Teacher::at(&server);
    teacher.runs("players add ada --group 7B");
    let created =
        Ran::of(&mut teacher.command("contest create quiz --games 1 --group 7b --group 7x"));
    assert_eq!(created.exited(0).stderr, "no player is in the group \"7x\" yet\n");
}

#[test]
fn homework_goes_from_the_class_list_to_the_marks() {
    let (clock, database) = (Clock::new(), Database::sqlite());
    let server = clock.serve(&database, &ADMIN);
    let teacher = Teacher::at(&server);
    let rows: String = (1..=30).map(|n| format!("\"=Élève, {n}\";s{n}@example.org;7b\n")).collect();
    teacher.saves("class.csv", format!("Class 7b\n\nStudent;E-mail;Section\n{rows}"));
    for name in ["spiral", "loops", "hall", "corridor", "branches"] {
        teacher.saves(&format!("mazes/{name}.txt"), fs::read(format!("maps/{name}.txt")).unwrap());
    }

    let keys = teacher.runs("players import class.csv");
    let students: Vec<Vec<&str>> =
        keys.lines().skip(1).map(|row| row.rsplit(',').collect()).collect();
    assert_eq!(students.len(), 30);
    let created =
        teacher.runs("contest create homework mazes --closes '2030-01-08 23:59' --group 7b");
    assert_has(&created, "Tue 2030-01-08 23:59:00 CET (+01:00)");
    assert_has(&created, "branches, corridor, hall, loops, spiral");
    teacher.runs("contest create cup --games 2 --own-mazes");

    let plays = |student: usize, contest: &str| {
        let (url, key) = (&server.url, students[student][0]);
        run(&["run", "--contest", contest, "--server", url, "--key", key, "--", BINARY, "bot"])
    };
    plays(0, "homework").exited(0);
    let granted = teacher.runs(&format!("contest grant homework {} --extend 2d", students[1][1]));
    assert_has(&granted, "Thu 2030-01-10 23:59:00");
    clock.advance("9d");
    assert_has(&plays(2, "homework").exited(2).stderr, "closed");
    plays(1, "homework").exited(0);
    assert_has(&teacher.fails("contest reveal homework"), "close the contest first");
    assert_has(&teacher.runs("contest close homework"), "Tue 2030-01-08 23:59:00");

    let marks = teacher.runs("contest results homework");
    let marks: Vec<&str> = marks.lines().collect();
    assert_eq!(
        marks[0],
        "\u{feff}rank,name,full_name,email,group,played,wins,efficiency,student_id,grade,late"
    );
    assert_has(marks[2], &format!("1,{},\"'=Élève, 2\",s2@example.org,7b,5,5,", students[1][1]));
    assert_eq!((marks.len(), marks[30].ends_with(",7b,0,0,0.00,,0.00,false")), (31, true));
    assert_eq!(teacher.runs("contest results homework --games").lines().count(), 11);
    assert_has(&teacher.runs("contest reveal homework"), "closed, revealed");
    plays(2, "cup").exited(0);
    let [cup, homework] = ["cup", "homework"].map(|it| teacher.runs(&format!("contest show {it}")));
    assert_has(&cup, students[2][1]);
    assert_eq!([cup.contains('±'), homework.contains('±')], [true, false]);
}

#[test]
fn days_and_weeks_are_those_of_the_calendar() {
    let server = Server::in_memory(&ADMIN);
    let teacher = Teacher::at(&server);
    // In Berlin the clocks go forward in the night before 30 March 2031.
    teacher.runs("contest create quiz --games 1 --closes '2031-03-28 23:59'");
    for (index, (extension, close)) in [
        ("3d", "2031-03-31 23:59"),
        ("1w", "2031-04-04 23:59"),
        ("2days 1h", "2031-03-31 00:59"),
        ("72h", "2031-04-01 00:59"),
    ]
    .into_iter()
    .enumerate()
    {
        teacher.runs(&format!("players add p{index}"));
        assert_has(
            &teacher.runs(&format!("contest grant quiz p{index} --extend '{extension}'")),
            close,
        );
    }
}

#[test]
fn a_bad_maze_row_or_time_is_named_and_makes_nothing() {
    let server = Server::in_memory(&ADMIN);
    let teacher = Teacher::at(&server);
    teacher.saves("mazes/a.txt", "T\nC");
    teacher.saves("mazes/b.txt", "#T#\n#.#\n#T#\n#C#");
    assert_has(&teacher.fails("contest create quiz mazes"), "mazes/b.txt: line 3");
    for (time, cause) in
        [("2031-01-15", "the hour"), ("2031-03-30 02:30", "clocks change"), ("soon", "7d")]
    {
        assert_has(
            &teacher.fails(&format!("contest create quiz --games 1 --closes '{time}'")),
            cause,
        );
    }
    assert_has(&teacher.fails("contest create quiz --games 1 --admin-key wrong"), "admin key");
    assert_has(&teacher.runs("contest list"), "no contests");

    teacher.saves("class.csv", "name,email\nStudent One,one@example.org\nStudent Two,two\n");
    assert_has(&teacher.fails("players import class.csv"), "class.csv: line 3");
    assert_has(&teacher.fails("players add one --admin-key wrong"), "admin key");
    assert_eq!(teacher.runs("players list").lines().count(), 1);
}

#[test]
fn players_and_contests_are_changed_and_removed() {
    let database = Database::sqlite();
    let server = database.serve(&ADMIN);
    let teacher = Teacher::at(&server);
    teacher.runs("contest create quiz --games 1 --group other");
    teacher.runs("contest edit quiz --all-groups --private --closes 7d");
    assert_has(&teacher.runs("contest list"), "open, private");
    let stored = format!("--database '{}'", database.location());
    for place in [stored, format!("--server {}", server.url)] {
        teacher.runs("players add one --email one@example.org");
        assert_has(&teacher.runs("players edit one --name uno --group 7b"), "one@example.org  7b");
        let key = teacher.runs(&format!("players reset-key uno {place}"));
        let game = server.bearing(key.trim()).create(json!({"contest": "quiz"}));
        assert_has(&teacher.fails(&format!("players remove uno {place}")), "--force");
        teacher.runs(&format!("players remove uno --force {place}"));
        game.post("resign", "").refused(404, "not_found");
    }

    assert_has(&teacher.fails("contest remove quiz"), "--yes");
    for (answer, code, status) in [("n\n", 1, 200), ("y\n", 0, 404)] {
        let mut asking = teacher.command("contest remove quiz");
        let mut asking = asking
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        asking.stdin.take().unwrap().write_all(answer.as_bytes()).unwrap();
        assert_eq!(asking.wait().unwrap().code(), Some(code));
        assert_eq!(server.get("/v1/contests/quiz").status, status);
    }
}
