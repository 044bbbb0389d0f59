use std::time::Duration;

use labyrinth::maze::Map;
use serde_json::{Value, json};
use uuid::Uuid;

use super::{Api, JUDGE_KEY, Reply};

/// Speaks to the server as a judge does, but runs no program. The test says how each game goes.
pub struct StandInJudge {
    api: Api,
    id: Uuid,
}

impl StandInJudge {
    /// It offers Python.
    pub fn register(server: &Api) -> Self {
        let judge = Self { api: server.bearing(JUDGE_KEY), id: Uuid::new_v4() };
        judge.heartbeat(&[]);
        judge
    }

    /// Renews the leases of these tasks, and returns how many of them were lost.
    pub fn heartbeat(&self, tasks: &[&Value]) -> usize {
        let python = json!({"name": "python", "version": "3.0", "extension": "py"});
        let leases: Vec<_> = tasks.iter().map(|task| &task["lease"]).collect();
        let beat = json!({"judge": self.id, "languages": [python], "leases": leases});
        self.api.post("/v1/judge/heartbeat", beat).expect(200)["lost"].as_array().unwrap().len()
    }

    pub fn stop(self) {
        let beat = json!({"judge": self.id, "languages": [], "leases": []});
        self.api.post("/v1/judge/heartbeat", beat).expect(200);
    }

    /// Takes the task that must be ready.
    #[track_caller]
    pub fn take(&self, lane: &str) -> Value {
        self.heartbeat(&[]);
        self.api.post("/v1/judge/tasks", json!({"judge": self.id, "lane": lane})).expect(200)
    }

    /// Whether the server makes this judge wait, as it does when no task is ready.
    pub fn must_wait(&self, lane: &str) -> bool {
        let request = self.api.agent.post(format!("{}/v1/judge/tasks", self.api.url));
        let request = request.header("authorization", format!("Bearer {JUDGE_KEY}"));
        let request = request.config().timeout_global(Some(Duration::from_millis(500))).build();
        request.send(json!({"judge": self.id, "lane": lane}).to_string()).is_err()
    }

    pub fn report(&self, task: &Value, report: Value) -> Reply {
        self.api.post(&format!("/v1/judge/tasks/{}", task["lease"].as_str().unwrap()), report)
    }

    /// Takes a task, and reports that each of its games went as `play` says.
    #[track_caller]
    pub fn play(&self, lane: &str, play: impl Fn(&Value) -> Value) -> Value {
        let task = self.take(lane);
        let games: Vec<_> = task["games"].as_array().unwrap().iter().map(play).collect();
        self.report(&task, json!({"played": games})).expect(204);
        task
    }

    /// Passes the next submission's check, and then plays its games.
    #[track_caller]
    pub fn judge(&self, play: impl Fn(&Value) -> Value) -> Value {
        self.play("quick", win);
        self.play("contest", play)
    }
}

/// Wins a task's game in the fewest moves.
pub fn win(game: &Value) -> Value {
    let rows: Vec<_> =
        game["maze"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    let trip = Map::read(rows.join("\n")).unwrap().maze().shortest_round_trip().unwrap();
    let moves: String = trip.iter().map(|direction| &direction.name()[..1]).collect();
    json!({"moves": moves, "notes": [{"turn": 0, "text": "thinking aloud"}]})
}

/// Loses a task's game before the first move.
pub fn crash(_: &Value) -> Value {
    json!({"moves": "", "forfeit": "bot_exited", "cause": "exited with status 3", "notes": []})
}
