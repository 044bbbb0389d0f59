//! Programs that ask for too much get their verdict, and disturb nobody.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use serde_json::{Value, json};

use super::{HOST_KEY, KEYS, judging_server, records, rejection, starter, stderr, tiny_run};
use crate::support::{Api, JudgeProcess, Server, assert_has, labyrinth, only_languages};

const IMPORTS: &str = "import hashlib, mmap, os, sys, threading, time\n";

/// Each is a Python program, its reason for losing, and a part of its cause or its stderr.
const GREEDY_BOTS: [(&str, &str, &str); 14] = [
    ("while True: pass", "bot_timeout", "used up its 1s"),
    ("time.sleep(1000)", "bot_timeout", "used up its 1s"),
    ("while True: time.sleep(0.0002); os.write(2, b'z')", "bot_timeout", "used up its 1s"),
    (
        "for _ in range(4): threading.Thread(target=hashlib.pbkdf2_hmac, args=('md5', b'', b'', 10**9)).start()",
        "bot_timeout",
        "used up its 1s",
    ),
    (
        "while True: threading.Thread(target=time.sleep, args=(1000,), daemon=True).start()",
        "bot_exited",
        "can't start new thread",
    ),
    ("os.fork()\nprint('RIGHT\\nLEFT')", "bot_exited", "OSError"),
    ("os.nice(1)\nprint('RIGHT\\nLEFT')", "bot_exited", "OSError"),
    ("kept = [b'x' * 2**20 for _ in range(1000)]\ntime.sleep(1000)", "bot_memory", "512 MiB"),
    (
        "shared = mmap.mmap(-1, 2**30)\nfor _ in range(1000): shared.write(b'x' * 2**20)\ntime.sleep(1000)",
        "bot_memory",
        "512 MiB",
    ),
    ("bytearray(2**40)", "bot_exited", "MemoryError"),
    ("while True: print('x' * 1000, end='')", "bad_command", "write debug text to stderr"),
    ("while True: print('x' * 1000, file=sys.stderr)", "bot_timeout", "[cut: the bot wrote"),
    (
        "while True: open('/tmp/left-by-a-bot', 'ab').write(b'x' * 2**20)",
        "bot_exited",
        "No space left",
    ),
    ("os.abort()", "bot_exited", "was killed by SIGABRT"),
];

/// Languages whose source is the script of its own build.
const GREEDY_BUILDS: &str = r#"
    hasty = { version = "echo 1", source = "s", build = "sh s", run = ["true"], build_seconds = 1 }
    patient = { version = "echo 1", source = "s", build = "sh s", run = ["true"], build_seconds = 60 }
"#;

fn play_greedy_programs(host: &Api) {
    for (source, reason, sign) in GREEDY_BOTS {
        let mut run = tiny_run("python", &format!("{IMPORTS}{source}"));
        run["bot_time"] = if reason == "bot_timeout" { "1s" } else { "1m" }.into();
        let record = &records(host, run)[0];
        assert_eq!(record["reason"], reason, "{source}\n{record}");
        assert_has(&format!("{}\n{}", record["cause"], stderr(record)), sign);
    }
    for endless in ["sleep 1000 & sleep 1000", "while :; do :; done", "yes"] {
        let message = rejection(host, "hasty", endless);
        assert!(message.starts_with("The build was stopped at its time limit of 1 s"), "{message}");
        assert!(message.len() <= 16 << 10);
    }
    let two_halves = "for _ in 1 2; do dd if=/dev/zero of=/dev/null bs=600M & done; wait";
    assert_has(&rejection(host, "patient", two_halves), "memory limit of 1024 MiB");
    assert_has(&rejection(host, "patient", "cat /dev/zero >left-by-a-bot"), "No space left");
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn greedy_programs_get_their_verdicts_and_leave_nothing_behind() {
    let server = Server::in_memory(&KEYS);
    let (host, folder) = (server.bearing(HOST_KEY), tempfile::tempdir().unwrap());
    let languages = only_languages(&["python"], GREEDY_BUILDS);
    let judges = [(); 2].map(|()| {
        let mut command = labyrinth();
        command.current_dir(&folder).env("TMPDIR", folder.path()).env("HOME", folder.path());
        JudgeProcess::spawn(&mut command, &server, &languages)
    });
    let good_run = json!({
        "language": "python", "source": starter("bot.py"), "bot_time": "1s", "games": [{"map": "corridor"}]
    });
    let undisturbed = records(&host, good_run.clone());
    assert_eq!(undisturbed[0]["reason"], "escaped");

    let is_over = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_over.load(Relaxed) {
                assert_eq!(records(&host, good_run.clone()), undisturbed);
            }
        });
        let outcome = scope.spawn(|| play_greedy_programs(&host)).join();
        is_over.store(true, Relaxed);
        outcome.unwrap();
    });
    assert_eq!(judges.each_ref().map(JudgeProcess::children), ["", ""]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    assert!(!Path::new("/tmp/left-by-a-bot").exists());
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn a_bot_may_use_its_limits_and_its_time_adds_up_over_the_turns() {
    let (_server, host) = judging_server(&only_languages(&["python"], ""));
    let play = |source: &str, bot_time: &str| -> Value {
        let games = [json!({"layout": "1 4 3\nT..C"})];
        let source = format!("{IMPORTS}{source}");
        let run =
            json!({"language": "python", "source": source, "bot_time": bot_time, "games": games});
        records(&host, run).remove(0)
    };
    let within = "kept = b'x' * 450 * 2**20
open('scratch', 'wb').write(kept[:2**20])
threads = [threading.Thread(target=time.sleep, args=(0.1,)) for _ in range(30)]
for thread in threads: thread.start()
open('/dev/stdout', 'w').write('RIGHT\\n' * 3 + 'LEFT\\n' * 3)";
    assert_eq!(play(within, "1m")["reason"], "escaped");

    let napping = "for move in ['RIGHT'] * 3 + ['LEFT'] * 3: time.sleep(0.4); print(move)";
    let record = play(napping, "1s");
    assert_eq!(record["reason"], "bot_timeout", "{record}");
    assert_ne!(record["directions"], json!([]));
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn a_slow_run_gives_way_between_its_games() {
    let (_server, host) = judging_server(&only_languages(&["python"], ""));
    let mut slow = tiny_run("python", "import time\ntime.sleep(1)");
    slow["games"] = json!(vec![slow["games"][0].clone(); 20]);
    let slow = host.start_run(slow);
    assert_has(&rejection(&host, "python", "("), "SyntaxError");
    assert_ne!(host.get(&slow).expect(200)["state"], "judged");
}
