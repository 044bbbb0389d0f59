//! The judge: its verdicts under load, its speed beside `eval`, and a class at the deadline.

use std::process::{Child, Command};
use std::thread::{available_parallelism, sleep};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::{Api, Database, JUDGE_KEY, JudgeProcess, Server, only_languages, run};
use crate::{compare, percentile, process_figure, race, time};

const STARTER: &str = "examples/stdio/bot.py";
/// The one that the sandbox has.
const PYTHON: &str = "/usr/bin/python3";

/// A server on SQLite, and a judge with one job.
struct School {
    judge: JudgeProcess,
    server: Server,
    host: Api,
    _database: Database,
}

impl School {
    fn open() -> Self {
        let database = Database::sqlite();
        let server = database.serve(&["--admin-key", "host-key", "--judge-key", JUDGE_KEY]);
        let judge = JudgeProcess::start(&server, &only_languages(&["python"], ""));
        Self { judge, host: server.bearing("host-key"), server, _database: database }
    }

    fn set_homework(&self, mut contest: Value) {
        (contest["name"], contest["entry"]) = ("homework".into(), "code".into());
        self.host.post("/v1/contests", contest).expect(201);
    }

    /// Hands in the starter, made unlike any other by `remark`, and returns the submission's path.
    fn hand_in(&self, key: &str, remark: usize) -> String {
        let source = format!("{}# {remark}\n", fs::read_to_string(STARTER).unwrap());
        let (path, program) =
            ("/v1/contests/homework/submissions", json!({"language": "python", "source": source}));
        format!("{path}/{}", self.server.bearing(key).post(path, program).expect(202)["id"])
    }
}

/// Processes that want a core all the time, each in a session of its own as a sandbox is.
struct Load(Vec<Child>);

impl Load {
    fn start(processes: usize) -> Self {
        let busy = |_| Command::new("setsid").args(["sh", "-c", "while :; do :; done"]).spawn();
        Self((0..processes).map(busy).collect::<Result<_, _>>().unwrap())
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        for child in &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// Bots that use half of their 2 s, or half as much again, on an idle and on a busy machine.
pub fn verdicts() {
    let school = School::open();
    let computing = "while time.process_time() < SECONDS * turn / 20: pass";
    let bots = [("computing", computing), ("sleeping", "time.sleep(SECONDS / 20)")];
    for busy in [0, 4 * available_parallelism().unwrap().get()] {
        let _load = Load::start(busy);
        for (what, pastime) in bots {
            for (seconds, expected) in [(1, "escaped"), (3, "bot_timeout")] {
                let source = format!(
                    "import time\nSECONDS = {seconds}\ninput()\nfor turn in range(1, 21):
    input(), input()\n    {pastime}\n    print('RIGHT' if turn <= 10 else 'LEFT')"
                );
                let games = vec![json!({"layout": "1 11 10\nT.........C"}); 3];
                let request = json!({"language": "python", "source": source, "bot_time": "2s", "games": games});
                let started = Instant::now();
                let result = school.host.result_of(&school.host.start_run(request));
                let records = result["records"].as_array().unwrap();
                let right = records.iter().filter(|record| record["reason"] == expected).count();
                println!(
                    "{busy} busy processes, {what} for {seconds} s of 2: {right} of 3 games {expected}, \
                     in {:.1?} each by the clock",
                    started.elapsed() / 3
                );
            }
        }
    }
}

/// From handing in to the result, against `eval` on the same mazes.
pub fn speed() {
    let (school, folder) = (School::open(), tempfile::tempdir().unwrap());
    let layout = |seed: u32| {
        let text = run(&["maps", "generate", "--seed", &seed.to_string()]).exited(0).stdout;
        fs::write(folder.path().join(format!("{seed}.txt")), &text).unwrap();
        json!({"name": format!("maze-{seed}"), "text": text})
    };
    school
        .set_homework(json!({"attempts": 5, "layouts": (0..100).map(layout).collect::<Vec<_>>()}));
    let (key, mut round) = (school.host.enrol("student"), 0);
    let eval = ["eval", "--jobs", "1", folder.path().to_str().unwrap(), "--", PYTHON, STARTER];
    let judged = || {
        round += 1;
        time(|| assert_eq!(school.host.result_of(&school.hand_in(&key, round))["wins"], 100))
    };
    compare("judging 100 mazes", race(5, || time(|| drop(run(&eval).exited(0))), judged));

    let processor_time = || -> u64 {
        let threads = fs::read_dir(format!("/proc/{}/task", school.judge.pid())).unwrap().flatten();
        let times = threads.flat_map(|thread| fs::read_to_string(thread.path().join("schedstat")));
        times.map(|text| text.split(' ').next().unwrap().parse::<u64>().unwrap()).sum()
    };
    let before = processor_time();
    sleep(Duration::from_secs(20));
    let used = Duration::from_nanos(processor_time().saturating_sub(before));
    println!("an idle judge: {used:.1?} of processor time in 20 s");
}

/// 300 students hand in within a minute, for homework of 10 games.
pub fn deadline() {
    const STUDENTS: usize = 300;
    let school = School::open();
    school.set_homework(json!({"games": 10}));
    let keys: Vec<String> = (0..STUDENTS).map(|it| school.host.enrol(&format!("s{it}"))).collect();
    let resident = || process_figure(&school.server, "status", "VmRSS:") >> 10;
    print!("the server has {} MiB at the start", resident());

    let started = Instant::now();
    let times: Vec<Duration> = thread::scope(|scope| {
        let mut students = Vec::new();
        for (number, key) in keys.iter().enumerate() {
            let school = &school;
            students.push(scope.spawn(move || time(|| drop(school.hand_in(key, number)))));
            sleep(Duration::from_secs(60) / STUDENTS as u32);
            if number % 100 == 99 {
                print!(", {} after {} hand-ins", resident(), number + 1);
            }
        }
        students.into_iter().map(|student| student.join().unwrap()).collect()
    });
    let count = |state: &str| {
        let path = format!("/v1/contests/homework/submissions?state={state}&limit=1");
        school.host.get(&path).expect(200)["total"].as_u64().unwrap() as usize
    };
    while count("judged") < STUDENTS {
        assert_eq!(count("rejected") + count("failed"), 0);
        sleep(Duration::from_secs(1));
    }
    println!(", and {} at the end", resident());
    let [median, slowest] = [50, 100].map(|percent| percentile(times.clone(), percent));
    println!("a hand-in is answered in {median:.1?}, and the slowest in {slowest:.1?}");
    println!("the last result came {:.0?} after the first hand-in", started.elapsed());
}
