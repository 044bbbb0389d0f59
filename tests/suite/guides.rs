//! The commands of the guides, run as they are written, with the output that the guides show.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{BINARY, Ran, Server, without_settings};

/// The parts of the shown output that differ between runs or machines.
const VARYING: [&str; 5] =
    ["lively-puffin-82", "lucky-fox-94", "60.7", "Thu 2027-01-07 04:12:19 UTC (+00:00)", "3.11.2"];

/// Somebody who types a guide's commands, in a home folder of their own.
struct Reader {
    server: Option<Server>,
    home: TempDir,
    /// The commands that have set up the terminal so far.
    setup: String,
}

impl Reader {
    fn new() -> Self {
        Self { server: None, home: TempDir::new().unwrap(), setup: String::new() }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.home.path().join("course").join(name)
    }

    fn follow(&mut self, page: &str) {
        let parts: Vec<&str> = page.split("```").collect();
        for [prose, block] in parts.as_chunks().0 {
            let (kind, text) = block.split_once('\n').unwrap();
            match (kind, file_to_save(prose)) {
                ("csv" | "sh", Some(name)) => fs::write(self.file(name), text).unwrap(),
                ("sh", None) => self.run(text.lines().collect(), ""),
                ("console", _) => {
                    let commands = text.lines().filter_map(|line| line.strip_prefix("$ "));
                    let shown: Vec<_> = text.lines().filter(|it| !it.starts_with("$ ")).collect();
                    self.run(commands.collect(), &shown.join("\n"));
                }
                _ => {}
            }
        }
    }

    fn run(&mut self, mut commands: Vec<&str>, shown: &str) {
        // CI has installed the packages already.
        commands.retain(|command| !command.starts_with("sudo apt install"));
        let script = commands.join("\n");
        if script.contains("labyrinth serve") {
            let script = script.replace("labyrinth serve", "exec labyrinth serve");
            self.server =
                Some(Server::spawn(&mut self.shell(&script.replace("0.0.0.0", "127.0.0.1:0"))));
            return;
        }
        let output = Ran::of(&mut self.shell(&format!("exec 2>&1\n{script}"))).exited(0).stdout;
        assert_shows(&output, shown);
        let lasting =
            commands.iter().filter(|it| it.starts_with("cd ") || it.starts_with("export "));
        self.setup.extend(lasting.flat_map(|command| [command, "\n"]));
    }

    fn shell(&self, script: &str) -> Command {
        let mut shell = without_settings(Command::new("bash"));
        let path = format!("{}:/usr/bin:/bin", Path::new(BINARY).parent().unwrap().display());
        shell.current_dir(&self.home).env("HOME", self.home.path()).env("PATH", path);
        let mut script = format!("{}{script}", self.setup);
        if let Some(server) = &self.server {
            shell.env("LABYRINTH_LISTEN", server.address());
            for example in ["http://localhost:8080", "https://maze.example.org"] {
                script = script.replace(example, &server.url);
            }
        }
        shell.args(["-eo", "pipefail", "-c", &script]);
        shell
    }
}

fn file_to_save(prose: &str) -> Option<&str> {
    let (_, rest) = prose.split_once("ave this as `").or(prose.split_once("Save it as `"))?;
    rest.split('`').next()
}

/// In what is shown, `…` stands for anything.
#[track_caller]
fn assert_shows(output: &str, shown: &str) {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let shown = VARYING.iter().fold(shown.to_owned(), |shown, part| shown.replace(part, "…"));
    let all = words(output);
    let mut rest = all.as_str();
    for part in shown.split('…').map(words) {
        rest = rest.split_once(&part).unwrap_or_else(|| panic!("{part:?} is not in:\n{output}")).1;
    }
}

fn page(name: &str) -> String {
    fs::read_to_string(format!("docs/{name}.md")).unwrap()
}

/// A teacher who has set the homework, and the rest of their guide.
fn teacher() -> (Reader, String) {
    let (mut teacher, guide) = (Reader::new(), page("teacher-guide"));
    let (first_steps, rest) = guide.split_once("## 5.").unwrap();
    teacher.follow(first_steps);
    fs::copy("examples/stdio/bot.py", teacher.file("bot.py")).unwrap();
    (teacher, rest.into())
}

#[test]
#[ignore = "needs bubblewrap, Python and openssl"]
fn the_teachers_guide_works_as_written() {
    let (mut teacher, rest) = teacher();
    teacher.follow(&rest);
    teacher.server.take().unwrap().stop();
    let files = fs::read_dir(teacher.file("")).unwrap().map(|file| file.unwrap().path());
    for file in files {
        let text = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
        assert!(!text.contains("zoe@example.org"), "{file:?} still holds personal data");
    }
}

#[test]
#[ignore = "needs bubblewrap, Python and openssl"]
fn the_students_guide_works_as_written() {
    let (mut student, _) = teacher();
    let keys = fs::read_to_string(student.file("keys.csv")).unwrap();
    let key = keys.split([',', '\r', '\n']).find(|cell| cell.starts_with("lab_")).unwrap();
    student.follow(&page("student-guide").replace("lab_…", key));
    let standings =
        student.server.take().unwrap().bearing(key).get("/v1/contests/homework-1/standings");
    assert_eq!(standings.expect(200)["standings"][0]["wins"], 10);
}

#[test]
fn the_nightly_backup_works_more_than_once() {
    let mut host = Reader::new();
    host.follow("```sh\nmkdir course\ncd course\n```");
    let _server = Server::on(host.file("labyrinth.db").to_str().unwrap(), &[]);
    host.follow(&page("backups"));
    host.follow("```sh\nsh backup.sh\nsleep 1\nsh backup.sh\n```");
    assert_eq!(fs::read_dir(host.file("backups")).unwrap().count(), 2);
}
