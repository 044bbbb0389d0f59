//! Load from wrk.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::{Command, Stdio};
use std::{fs, thread};

use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
use serde_json::json;
use tempfile::NamedTempFile;

use crate::support::{Api, Game, Ran, signal};

pub const LIVE_GAMES: usize = 2000;
const SECONDS: &str = "3s";
const ROUNDS: usize = 7;

/// What one load reached in each round.
#[derive(Clone, Copy)]
pub struct Figures([Round; ROUNDS]);

#[derive(Clone, Copy)]
struct Round {
    rate: f64,
    median_ms: f64,
    p99_ms: f64,
}

/// A 15×30 hall, where requests that overtake each other walk into no wall.
pub fn hall() -> serde_json::Value {
    let mut rows = vec![".".repeat(30); 15];
    rows[0].replace_range(..1, "C");
    rows[7].replace_range(15..16, "T");
    json!({"layout": rows.join("\n"), "fuel": 200_000})
}

/// Runs `work` that many times, on enough threads to keep a server busy.
pub fn many<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    const THREADS: usize = 8;
    let work = &work;
    thread::scope(|scope| {
        let share = |first| {
            scope.spawn(move || (first..count).step_by(THREADS).map(|_| work()).collect::<Vec<_>>())
        };
        let shares: Vec<_> = (0..THREADS).map(share).collect();
        shares.into_iter().flat_map(|share| share.join().unwrap()).collect()
    })
}

pub fn halls(api: &Api, count: usize) -> Vec<Game> {
    many(count, || api.create(hall()))
}

/// Each body in turn, to every game.
pub fn moves(games: &[Game], bodies: &[&str]) -> String {
    bodies
        .iter()
        .flat_map(|body| games.iter().map(move |game| format!("{}/moves {body}\n", game.path)))
        .collect()
}

pub fn pacing(games: &[Game]) -> String {
    moves(games, &[r#"{"direction":"RIGHT"}"#, r#"{"direction":"LEFT"}"#])
}

/// The loads take turns, so that a slow minute hits them all.
pub fn side_by_side<const N: usize>(connections: usize, loads: [(&Api, &str); N]) -> [Figures; N] {
    let rounds =
        [(); ROUNDS].map(|()| loads.map(|(api, requests)| run(api, requests, connections)));
    std::array::from_fn(|load| Figures(rounds.map(|round| round[load])))
}

/// Runs `work` while 64 connections ask for the path without a pause. Also returns how many
/// replies they got in a second.
pub fn beside_reads<T>(
    api: &Api,
    path: &str,
    key: Option<&str>,
    work: impl FnOnce() -> T,
) -> (T, f64) {
    let mut wrk = Command::new("wrk");
    wrk.args(["-t1", "-c64", "-d10m", "--timeout", "60s", &format!("{}{path}", api.url)]);
    wrk.args(key.iter().flat_map(|key| ["-H".into(), format!("Authorization: Bearer {key}")]));
    let wrk = wrk.stdout(Stdio::piped()).spawn().unwrap();
    let outcome = catch_unwind(AssertUnwindSafe(work));
    signal(wrk.id(), Signal::INT);
    let report = String::from_utf8(wrk.wait_with_output().unwrap().stdout).unwrap();
    let outcome = outcome.unwrap_or_else(|panic| resume_unwind(panic));
    assert!(!report.contains("Non-2xx"), "every read must succeed:\n{report}");
    let rate = report.lines().find_map(|line| line.strip_prefix("Requests/sec:")).unwrap();
    (outcome, rate.trim().parse().unwrap())
}

fn run(api: &Api, requests: &str, connections: usize) -> Round {
    let most_files = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: most_files, maximum: most_files }).unwrap();
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, requests).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/server/requests.lua");
    let mut wrk = Command::new("wrk");
    wrk.args(["-t1", "-d", SECONDS, "-c", &connections.to_string(), "-s", script, &api.url, "--"]);
    let output = Ran::of(wrk.arg(file.path())).exited(0).stdout;
    let figures: Vec<u64> =
        output.lines().last().unwrap().split('\t').map(|it| it.parse().unwrap()).collect();
    let [count, micros, median, p99, failed] = figures[..] else { panic!("{output}") };
    assert_eq!(failed, 0, "every request must succeed:\n{output}");
    Round {
        rate: count as f64 * 1e6 / micros as f64,
        median_ms: median as f64 / 1e3,
        p99_ms: p99 as f64 / 1e3,
    }
}

impl Figures {
    /// Each figure is the median of the rounds. A ratio is taken within each round.
    pub fn print(self, what: &str, baseline: Self) {
        let ratio = |figure: fn(Round) -> f64| {
            median(std::array::from_fn(|it| figure(self.0[it]) / figure(baseline.0[it])))
        };
        println!(
            "{what:<34} {:>7.0}/s ({:.2}×)   median {:>6.2} ms   99% {:>6.2} ms ({:.2}×)",
            median(self.0.map(|it| it.rate)),
            ratio(|it| it.rate),
            median(self.0.map(|it| it.median_ms)),
            median(self.0.map(|it| it.p99_ms)),
            ratio(|it| it.p99_ms),
        );
    }
}

fn median(mut values: [f64; ROUNDS]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[ROUNDS / 2]
}
