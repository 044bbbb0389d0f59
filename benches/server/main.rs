//! The real server under load, each figure beside a baseline from the same run.
//!
//! `cargo bench --bench server` runs every part; names after `--` choose some, and
//! `overload` includes the parts whose names begin with it.
//! It needs Linux, wrk and PostgreSQL.

mod bare;
mod contests;
mod disk;
mod growth;
mod imports;
mod judge;
mod kinds;
mod memory;
mod overload;
mod ranking;
mod rates;
mod reads;
#[path = "../../tests/support/mod.rs"]
mod support;
mod wrk;

use std::time::{Duration, Instant};

const PARTS: &[(&str, fn())] = &[
    ("moves", rates::moves),
    ("kinds", kinds::measure),
    ("baseline", kinds::against_baseline),
    ("shortcut", kinds::against_the_router),
    ("others", rates::others),
    ("postgres", rates::postgres),
    ("crowded", rates::beside_autopilots),
    ("million", growth::million_sessions),
    ("late", growth::late_moves),
    ("hints", growth::late_hints),
    ("verdicts", judge::verdicts),
    ("judging", judge::speed),
    ("deadline", judge::deadline),
    ("memory", memory::measure),
    ("overload", overload::measure),
    ("overload-reads", reads::measure),
    ("overload-disk", disk::measure),
    ("ranking", ranking::measure),
    ("contests", contests::measure),
    ("imports", imports::measure),
];

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, length] = chosen.as_slice()
        && flag == bare::FLAG
    {
        return bare::serve(length.parse().unwrap());
    }
    let names: Vec<&str> = PARTS.iter().map(|&(name, _)| name).collect();
    assert!(chosen.iter().all(|word| names.contains(&word.as_str())), "the parts are {names:?}");
    for (name, measure) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|word| name.starts_with(word.as_str())) {
            println!("\n## {name}");
            measure();
        }
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort();
    times[(times.len() - 1) * percent / 100]
}

/// The median time of each task. They take turns, so that a slow moment hits both.
fn race(
    rounds: usize,
    mut a: impl FnMut() -> Duration,
    mut b: impl FnMut() -> Duration,
) -> [Duration; 2] {
    let (a, b) = (0..rounds).map(|_| (a(), b())).unzip();
    [percentile(a, 50), percentile(b, 50)]
}

fn compare(what: &str, [baseline, measured]: [Duration; 2]) {
    println!(
        "{what}: {measured:.2?} against {baseline:.2?} ({:.2}×)",
        measured.div_duration_f64(baseline)
    );
}

/// A figure from one of the server's files in `/proc`.
fn process_figure(server: &support::Server, file: &str, name: &str) -> u64 {
    let text = std::fs::read_to_string(format!("/proc/{}/{file}", server.pid())).unwrap();
    let line = text.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap()
}
