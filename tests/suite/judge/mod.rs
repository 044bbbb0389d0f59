//! The judge's side: its languages, its sandbox and its commands.

mod commands;
mod isolation;
mod languages;
mod limits;

use std::fs;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::support::{Api, JUDGE_KEY, Server};

const HOST_KEY: &str = "key-of-the-host";
const KEYS: [&str; 4] = ["--admin-key", HOST_KEY, "--judge-key", JUDGE_KEY];
/// RIGHT and then LEFT win it.
const TINY_MAP: &str = "1 2 1\nTC";

/// A server with a judge of its own, and the host's client of it.
fn judging_server(languages: &NamedTempFile) -> (Server, Api) {
    let file = languages.path().to_str().unwrap();
    let server = Server::in_memory(&["--admin-key", HOST_KEY, "--judge", "--languages", file]);
    let host = server.bearing(HOST_KEY);
    (server, host)
}

fn starter(file: &str) -> String {
    fs::read_to_string(format!("examples/stdio/{file}")).unwrap()
}

/// A run of one game on the tiny map.
fn tiny_run(language: &str, source: &str) -> Value {
    json!({"language": language, "source": source, "games": [{"layout": TINY_MAP}]})
}

#[track_caller]
fn finish(host: &Api, run: Value) -> Value {
    host.result_of(&host.start_run(run))
}

/// The records of a run that must be judged.
#[track_caller]
fn records(host: &Api, run: Value) -> Vec<Value> {
    let run = finish(host, run);
    assert_eq!(run["state"], "judged", "{run}");
    run["records"].as_array().unwrap().clone()
}

/// The message of a run that must be rejected.
#[track_caller]
fn rejection(host: &Api, language: &str, source: &str) -> String {
    let run = finish(host, tiny_run(language, source));
    assert_eq!(run["state"], "rejected", "{run}");
    run["message"].as_str().unwrap().into()
}

fn stderr(record: &Value) -> String {
    let notes = record["notes"].as_array().unwrap().iter();
    notes.map(|note| note["text"].as_str().unwrap()).collect::<Vec<_>>().join("\n")
}
