//! What a harmless probe can reach from inside the sandbox.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::json;

use super::{HOST_KEY, KEYS, TINY_MAP, records, rejection, stderr, tiny_run};
use crate::support::{
    BINARY, JUDGE_KEY, JudgeProcess, NOBODY, Ran, Server, assert_has, eventually, is_root,
    only_languages, without_settings,
};

/// The source of this language is the script of its own build.
const SCRIPT: &str = r#"script = { version = "echo 1", source = "s", build = "sh s", output = "bot", run = ["sh", "/bot/bot"] }"#;
/// Leaves the database open for the command to inherit, as a careless service manager might.
const WITH_OPEN_FILE: &str = r#"exec "$@" 7<"$0""#;

fn probe(as_user: impl Fn(&mut Command)) {
    // Every user may read all of this, so that only the sandbox stands in the way.
    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(&folder, Permissions::from_mode(0o777)).unwrap();
    let [binary, database] = ["labyrinth", "games.db"].map(|name| folder.path().join(name));
    Ran::of(Command::new("cp").arg(BINARY).arg(&binary)).exited(0);
    let server = Server::on(database.to_str().unwrap(), &KEYS);
    fs::set_permissions(&database, Permissions::from_mode(0o644)).unwrap();
    let (host, listener) = (server.bearing(HOST_KEY), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = listener.local_addr().unwrap().port();
    let command = |words: &[&str]| {
        let mut command = without_settings(Command::new("sh"));
        command.args(["-c", WITH_OPEN_FILE]).arg(&database).args(words).current_dir(&folder);
        as_user(command.env("LABYRINTH_JUDGE_KEY", JUDGE_KEY));
        command
    };
    let source = |processes: &str, folders: &[&str], keepsake: &str| {
        let targets = json!({
            "port": port, "database": database, "keys": [HOST_KEY, JUDGE_KEY],
            "processes": processes, "folders": folders, "keepsake": keepsake
        });
        format!("TARGETS = {}\n{}", json!(targets.to_string()), include_str!("probe.py"))
    };

    // Outside the sandbox, the same probe does find these things.
    let outside =
        command(&["/usr/bin/python3", "-c", &source("self", &["."], "keepsake")]).output().unwrap();
    assert_has(
        &String::from_utf8_lossy(&outside.stderr),
        "listener,database,key,other processes,other files,inherited files,a place to write",
    );

    let languages = only_languages(&["python"], SCRIPT);
    let judges = [(); 2].map(|()| {
        JudgeProcess::spawn(&mut command(&[binary.to_str().unwrap()]), &server, &languages)
    });
    let mut neighbour = tiny_run("python", "import time\nopen('mine', 'w')\ntime.sleep(1000)");
    neighbour["bot_time"] = "1m".into();
    let neighbour = host.start_run(neighbour);
    eventually("the neighbour runs", || host.get(&neighbour).json["state"] == "judging");

    let inside =
        source("*", &["/", "/bot", "/dev", "/dev/shm", "/etc", "/usr/lib"], "/tmp/keepsake");
    let games = vec![json!({"layout": TINY_MAP}); 2];
    for record in records(&host, json!({"language": "python", "source": inside, "games": games})) {
        assert_eq!((&record["reason"], &*stderr(&record)), (&json!("escaped"), ""));
    }

    // A build is as confined as a bot, and a link that it leaves is not followed.
    let win = "echo 'echo RIGHT; echo LEFT'";
    assert_eq!(records(&host, tiny_run("script", &format!("{win} >bot")))[0]["reason"], "escaped");
    for target in [database.to_str().unwrap(), "/tmp/real"] {
        let script = format!("{win} >real; ln -s {target} bot");
        assert_eq!(rejection(&host, "script", &script), "the build made no regular file bot");
    }
    let read = format!("cat {}", database.display());
    assert_has(&rejection(&host, "script", &read), "No such file");
    let connect =
        format!("python3 -c \"import socket; socket.create_connection(('127.0.0.1', {port}))\"");
    assert_has(&rejection(&host, "script", &connect), "OSError");
    judges.into_iter().for_each(JudgeProcess::stop);
}

#[test]
#[ignore = "needs bubblewrap, Python and root"]
fn a_probe_reaches_nothing_when_root_starts_the_judge() {
    assert!(is_root(), "this test must be run as root");
    probe(|_| {});
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn a_probe_reaches_nothing_when_an_ordinary_user_starts_the_judge() {
    probe(|command| {
        if is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
    });
}
