//! Code contests and runs. Most of these tests play the judge's part themselves, so they need no sandbox.

mod handing_in;
mod host;
mod leases;
mod real_judges;
mod runs;

use serde_json::{Value, json};

use crate::support::stand_in_judge::StandInJudge;
use crate::support::{Api, Clock, ClockedServer, Database, JUDGE_KEY, Reply};

const ADMIN_KEY: &str = "the-hosts-key";
const KEYS: [&str; 4] = ["--admin-key", ADMIN_KEY, "--judge-key", JUDGE_KEY];
const CONTEST: &str = "/v1/contests/homework";
const SUBMISSIONS: &str = "/v1/contests/homework/submissions";

/// A server with a judge, two students, and a code contest of three small mazes.
struct Class {
    clock: Clock,
    server: ClockedServer,
    host: Api,
    judge: StandInJudge,
    ada: Api,
    bob: Api,
}

impl Class {
    /// `settings` are added to those of the contest.
    fn new(database: &Database, settings: Value) -> Self {
        let clock = Clock::new();
        let server = clock.serve(database, &KEYS);
        let (host, judge) = (server.bearing(ADMIN_KEY), StandInJudge::register(&server));
        let [ada, bob] = ["ada", "bob"].map(|name| server.bearing(&host.enrol(name)));
        let mut contest =
            json!({"name": "homework", "entry": "code", "games": 3, "rows": 9, "cols": 9});
        contest.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        host.post("/v1/contests", contest).expect(201);
        Self { clock, server, host, judge, ada, bob }
    }

    /// Each player's name and wins, best first.
    fn standings(&self) -> Value {
        let standings = self.host.get(&format!("{CONTEST}/standings")).expect(200);
        let rows = standings["standings"].as_array().unwrap().iter();
        rows.map(|row| json!([row["name"], row["wins"]])).collect()
    }

    fn games(&self) -> Vec<Value> {
        self.host.get(&format!("{CONTEST}/games")).expect(200)["games"].as_array().unwrap().clone()
    }

    fn read(&self, submission: &str) -> Value {
        self.host.get(submission).expect(200)
    }
}

fn send(player: &Api, source: &str) -> Reply {
    player.post(SUBMISSIONS, json!({"language": "python", "source": source}))
}

/// Returns the new submission's path.
#[track_caller]
fn hand_in(player: &Api, source: &str) -> String {
    format!("{SUBMISSIONS}/{}", send(player, source).expect(202)["id"])
}

/// The values of these fields, as an array.
fn pick(json: &Value, fields: &[&str]) -> Value {
    fields.iter().map(|&field| json[field].clone()).collect()
}
