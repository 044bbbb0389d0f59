//! A bot author's loop: records, replays, and comparing versions.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Ran, Server, assert_has, labyrinth};

/// Reads each turn, and writes to stderr both before and after its move.
const TALKER: &str = r#"read header; turn=0
    for way in RIGHT RIGHT LEFT LEFT; do
        read place; read view; echo "before $turn" >&2; echo $way; echo "after $turn" >&2
        turn=$((turn + 1))
    done; read more"#;

/// A folder to work in, with a map called `line.txt`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("line.txt", "1 3 2\nT.C\n");
        folder
    }

    fn run(&self, words: &str) -> Ran {
        Ran::of(labyrinth().args(words.split(' ')).current_dir(&self.0))
    }

    fn run_bot(&self, words: &str, script: &str) -> Ran {
        let words = words.split(' ').chain(["--timeout", "1m", "--", "sh", "-c", script]);
        Ran::of(labyrinth().args(words).current_dir(&self.0))
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn json(&self, file: &str) -> Value {
        serde_json::from_str(&self.read(file)).unwrap()
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_record_is_the_servers_with_each_turns_stderr_as_its_note() {
    let (folder, server) = (Folder::new(), Server::in_memory(&[]));
    folder.run_bot("run --map line.txt --record local.json", TALKER).exited(0);
    let flags = format!("run --json --map line.txt --record remote.json --server {}", server.url);
    let link = folder.run_bot(&flags, TALKER).exited(0).json()["watch_url"].take();
    let path = link.as_str().unwrap().replace(&server.url, "/v1") + "/replay";
    let mut expected = server.get(&path).expect(200);
    assert_eq!(expected["notes"], json!([]), "no stderr is sent");
    let note = |turn| json!({"turn": turn, "text": format!("before {turn}\nafter {turn}")});
    expected["notes"] = (0..4).map(note).collect();
    assert_eq!(
        [folder.json("local.json"), folder.json("remote.json")],
        [expected.clone(), expected]
    );
}

#[test]
fn a_flood_is_cut_and_a_last_word_is_kept() {
    let folder = Folder::new();
    let script =
        "read a; read a; read a; yes | head -c 1048576 >&2; echo RIGHT; read a; echo oops >&2";
    folder.run_bot("run --map line.txt --record game.json", script).exited(1);
    let notes = folder.json("game.json")["notes"].take();
    let flood = notes[0]["text"].as_str().unwrap();
    assert!(
        flood.len() == 4000 && flood.ends_with("[cut: the bot wrote 1048576 bytes]"),
        "{flood}"
    );
    assert_eq!(notes[1], json!({"turn": 1, "text": "oops"}));
}

#[test]
fn a_replay_prints_notes_as_text_and_makes_the_same_page_as_run() {
    let folder = Folder::new();
    let script = r"printf '</script>\033[2J\302\233\r!' >&2; echo UP";
    for file in ["game.json", "game.html"] {
        folder.run_bot(&format!("run --map line.txt --record {file}"), script).exited(1);
    }
    assert_eq!(
        folder.run("replay game.json").exited(0).stdout,
        "turn 0 at 0,0: UP\n  </script>\\u{1b}[2J\\u{9b}\\r!\nturn 1 at 0,0: lost (hit_wall)\n\n@.C\n"
    );
    folder.run("replay game.json --output again.html").exited(0);
    assert!(folder.read("again.html") == folder.read("game.html"));
}

#[test]
fn a_wrong_file_is_refused_before_any_game() {
    let folder = Folder::new();
    folder.run_bot("run --map line.txt --record game.json", "echo UP").exited(1);
    folder.write("damaged.json", &folder.read("game.json").replace(r#""rows":1"#, r#""rows":2"#));
    folder.write("old.json", r#"{"games": [{"map": "a", "status": "won", "moves": 4}]}"#);
    for (words, cause) in [
        ("run --record game.txt -- touch ran", ".json or .html"),
        ("run --record none/game.json -- touch ran", "cannot write"),
        ("eval --record game.html -- touch ran", "folder"),
        ("eval --baseline game.json -- touch ran", "not the output of `eval --json`"),
        ("eval --baseline old.json -- touch ran", "make it again"),
        ("eval --min-efficiency NaN -- touch ran", "from 0 to 100"),
        ("replay line.txt", "not a record"),
        ("replay /dev/zero", "over 128 MiB"),
        ("replay damaged.json --output ran.html", "damaged"),
    ] {
        assert_has(&folder.run(words).exited(2).stderr, cause);
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}

#[test]
fn eval_lists_and_records_the_worst_games_first() {
    let folder = Folder::new();
    folder.write("<b>.txt", "1 3 2\nC.T\n");
    folder.write("near.txt", "1 2 1\nTC\n");
    let (eval, script) =
        ("eval line.txt near.txt <b>.txt", "printf '%s\\n' RIGHT LEFT RIGHT RIGHT LEFT LEFT");
    let shown =
        folder.run_bot(&format!("{eval} --record games --worst 2"), script).exited(1).stdout;
    let listed: Vec<&str> =
        shown.lines().filter_map(|line| line.strip_prefix("  games/")).collect();
    assert_eq!(listed, ["3--b-.html", "1-line.html"]);
    assert_has(&shown, "won line.txt (escaped): 6 moves, efficiency 66.7");
    assert_has(&shown, "efficiency    55.6 ± 57.6");

    let index = folder.read("games/index.html");
    let links: Vec<&str> =
        index.split("href=\"").skip(1).filter_map(|it| it.split('"').next()).collect();
    assert_eq!(links, ["3--b-.html", "1-line.html", "2-near.html"]);
    assert_has(&index, "&lt;b&gt;.txt");
    assert_eq!(folder.json("games/2-near.json")["directions"], json!(["RIGHT", "LEFT"]));

    folder.run_bot(&format!("{eval} --min-efficiency 55"), script).exited(0);
    assert_has(
        &folder.run_bot(&format!("{eval} --min-efficiency 56"), script).exited(1).stderr,
        "55.556",
    );
}

#[test]
fn a_baseline_is_compared_maze_by_maze() {
    let (folder, eval) = (Folder::new(), "eval --generator rooms --games 20");
    let [bfs, scout] = ["bfs", "scout"].map(|name| {
        let ran = folder.run(&format!("{eval} --json --strategy {name}")).exited(0);
        folder.write(name, &ran.stdout);
        ran.json()["summary"]["efficiency"].as_f64().unwrap()
    });
    let compare = |flags: &str| folder.run(&format!("{eval} {flags}")).exited(0);
    assert_has(&compare("--strategy scout --baseline bfs").stdout, "baseline      better: +");
    assert_has(&compare("--strategy bfs --baseline scout").stdout, "baseline      worse: -");
    let change = compare("--json --strategy scout --baseline bfs").json()["comparison"].take();
    assert!((change["difference"].as_f64().unwrap() - (scout - bfs)).abs() < 1e-9);
    assert!(change["better"].as_u64() > change["worse"].as_u64());
    assert_eq!(
        compare("--json --strategy scout --baseline scout").json()["comparison"],
        json!({"games": 20, "difference": 0.0, "margin": 0.0, "better": 0, "worse": 0})
    );
}

#[test]
fn a_baseline_of_other_mazes_or_rules_is_refused() {
    let (folder, server) = (Folder::new(), Server::in_memory(&[]));
    folder.write("before", &folder.run("eval --games 1 --json --strategy bfs").exited(0).stdout);
    for (flags, cause) in [
        ("--games 2", "the mazes differ: the baseline has 11, and this run 12"),
        ("--games 1 --seed 2", r#""corridors:2-1" is not in the baseline"#),
        ("--games 1 --rows 9", r#""corridors:1-1" is another maze in the baseline"#),
        ("--games 1 --scan-radius 3", "scan_radius is 3 but was 2"),
        (
            &format!("--games 1 --walls block --server {}", server.url),
            r#"walls is "block" but was "lose""#,
        ),
    ] {
        let ran = folder.run(&format!("eval --baseline before {flags} -- touch ran")).exited(2);
        assert_has(&ran.stderr, cause);
    }
    assert!(!folder.0.path().join("ran").exists());
}
