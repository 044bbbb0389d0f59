//! Calls every route, page and tool, and keeps the replies.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::{Api, Game};

pub const CONTEST: &str = "exam";
pub const PLAYER: &str = "candidate";

/// The method, the path with a query, and the body.
const ROUTES: &[(&str, &str, &str)] = &[
    ("POST", "/v1/sessions", r#"{"map": "corridor"}"#),
    ("POST", "/v1/sessions", r#"{"map": "1"}"#),
    ("POST", "/v1/sessions", r#"{"contest": "exam", "fuel": 1}"#),
    ("GET", "/v1/sessions/{id}", ""),
    ("GET", "/v1/sessions/{id}?format=text", ""),
    ("DELETE", "/v1/sessions/{id}", ""),
    ("POST", "/v1/sessions/{id}/moves", r#"{"direction": "UP", "turn": 999}"#),
    ("POST", "/v1/sessions/{id}/autopilot", ""),
    ("POST", "/v1/sessions/{id}/hint", ""),
    ("POST", "/v1/sessions/{id}/resign", ""),
    ("GET", "/v1/sessions/{id}/replay", ""),
    ("GET", "/v1/watch/{watch_id}", ""),
    ("GET", "/v1/watch/{watch_id}/replay", ""),
    ("GET", "/v1/watch/{watch_id}/events", ""),
    ("GET", "/v1/players", ""),
    ("POST", "/v1/players", r#"{"name": "candidate"}"#),
    ("GET", "/v1/players/{name}", ""),
    ("PATCH", "/v1/players/{name}", "{}"),
    ("DELETE", "/v1/players/{name}", ""),
    ("POST", "/v1/players/{name}/key", ""),
    ("GET", "/v1/players?search=candidate", ""),
    ("POST", "/v1/imports", "name\nSomebody"),
    ("POST", "/v1/imports?format=json&dry_run=true", "name,email\nX,candidate@example.org"),
    ("POST", "/v1/imports/headings", "name\nSomebody"),
    ("GET", "/v1/groups", ""),
    ("DELETE", "/v1/groups?name=7b&dry_run=true", ""),
    ("POST", "/v1/keys", r#"{"players": ["candidate"]}"#),
    ("POST", "/v1/qr-codes", r#"{"texts": ["a link"]}"#),
    ("GET", "/v1/leaderboard", ""),
    ("GET", "/v1/maps", ""),
    ("POST", "/v1/maps/check", r#"{"contest": "exam"}"#),
    ("POST", "/v1/maps/read", "TC\n##"),
    ("GET", "/v1/contests", ""),
    ("POST", "/v1/contests", r#"{"name": "exam", "games": 1}"#),
    ("GET", "/v1/contests/{name}", ""),
    ("PATCH", "/v1/contests/{name}", r#"{"closes_at": "now", "revealed": true}"#),
    ("DELETE", "/v1/contests/{name}", ""),
    ("GET", "/v1/contests/{name}/standings", ""),
    ("GET", "/v1/contests/{name}/standings?player=candidate", ""),
    ("GET", "/v1/contests/{name}/games", ""),
    ("GET", "/v1/contests/{name}/games?live=true", ""),
    ("GET", "/v1/contests/{name}/games?player=candidate", ""),
    ("POST", "/v1/contests/{name}/grants", r#"{"player": "candidate", "attempts": 1}"#),
    ("GET", "/v1/contests/{name}/grants", ""),
    ("DELETE", "/v1/contests/{name}/grants/{player}", ""),
    ("GET", "/v1/contests/{name}/entrants", ""),
    ("POST", "/v1/contests/{name}/gradebook?heading=Maze", "name\nSomebody"),
    ("GET", "/v1/contests/{name}/results", ""),
    ("GET", "/v1/contests/{name}/results?games=true", ""),
    ("POST", "/v1/contests/{name}/submissions", r#"{"language": "cobol", "source": "STOP RUN."}"#),
    ("GET", "/v1/contests/{name}/submissions", ""),
    ("GET", "/v1/contests/{name}/submissions?player=candidate", ""),
    ("GET", "/v1/contests/{name}/submissions/{id}", ""),
    ("DELETE", "/v1/contests/{name}/submissions/{id}", ""),
    ("POST", "/v1/contests/{name}/rejudge", ""),
    ("GET", "/v1/contests/{name}/sources", ""),
    ("GET", "/v1/languages", ""),
    (
        "POST",
        "/v1/runs",
        r#"{"language": "python", "source": "pass", "games": [{"contest": "exam"}]}"#,
    ),
    ("GET", "/v1/runs/{id}", ""),
    ("POST", "/v1/judge/heartbeat", "{}"),
    ("POST", "/v1/judge/tasks", "{}"),
    ("POST", "/v1/judge/tasks/{lease}", r#"{"failed": "no reason"}"#),
    ("GET", "/healthz", ""),
    ("GET", "/readyz", ""),
];

pub struct Heard {
    pub request: String,
    pub text: String,
}

/// One caller, with what it knows of the contest's game.
pub struct Walker<'a> {
    pub api: &'a Api,
    /// Only its player has the id, but anybody may have been sent the watch link.
    pub id: &'a str,
    pub watch_id: &'a str,
    /// False while the game must go on.
    pub may_give_up: bool,
}

impl<'a> Walker<'a> {
    pub const NO_ID: &'static str = "00000000-0000-4000-8000-000000000000";

    pub fn stranger(api: &'a Api, game: Option<&'a Game>) -> Self {
        let watch_id = game.map_or(Self::NO_ID, |game| game.first["watch_id"].as_str().unwrap());
        Self { api, id: Self::NO_ID, watch_id, may_give_up: true }
    }

    pub fn walk(&self) -> Vec<Heard> {
        let pages = pages();
        let pages = pages.iter().map(|path| ("GET", path.as_str(), ""));
        let routes = ROUTES.iter().copied().chain(pages);
        let routes = routes.filter(|(_, path, _)| self.may_give_up || !path.ends_with("/resign"));
        routes.map(|route| self.call(route)).chain(self.call_tools()).collect()
    }

    fn call(&self, (method, template, body): (&str, &str, &str)) -> Heard {
        let name = if template.contains("contests") { CONTEST } else { PLAYER };
        let path = (template.replace("submissions/{id}", "submissions/1").replace("{id}", self.id))
            .replace("{watch_id}", self.watch_id)
            .replace("{lease}", Self::NO_ID)
            .replace("{name}", name)
            .replace("{player}", PLAYER)
            .replace("{file}", "swagger-ui.css")
            .replace("{*file}", "lib/api.js");
        let text = if path.ends_with("/events") {
            let stream = self.api.agent.get(format!("{}{path}", self.api.url)).call().unwrap();
            let mut lines =
                BufReader::new(stream.into_body().into_reader()).lines().map(Result::unwrap);
            lines.find_map(|line| Some(line.strip_prefix("data: ")?.to_owned())).unwrap_or_default()
        } else {
            let reply = self.api.try_send(method, &path, body.as_bytes()).unwrap();
            assert!(
                reply.status < 500 && !reply.text.contains("no such route"),
                "{path}: {reply:?}"
            );
            reply.text
        };
        Heard { request: format!("{method} {path}"), text }
    }

    fn call_tools(&self) -> Vec<Heard> {
        let mut mcp = self.api.mcp(&format!("contest={CONTEST}"));
        let mut heard = Vec::new();
        for tool in mcp.tools() {
            let arguments = match tool["name"].as_str().unwrap() {
                // Only a live game is taken up, so that no other game begins.
                "start_game" if self.may_give_up => json!({"map": "1"}),
                "start_game" | "scorecard" => json!({}),
                "move" => json!({"game": self.id, "moves": "up", "turn": 999}),
                "give_up" if !self.may_give_up => continue,
                "look" | "give_up" => json!({"game": self.id}),
                other => panic!("add the tool {other} to this walk"),
            };
            let result = mcp.try_call(tool["name"].as_str().unwrap(), arguments);
            let texts = [tool.to_string(), result.text, result.json.to_string()];
            heard.extend(texts.map(|text| Heard { request: tool["name"].to_string(), text }));
        }
        heard
    }
}

/// The spec has no pages, so their paths are read from where they are registered.
fn pages() -> Vec<String> {
    let source = fs::read_to_string("src/server/http/routes/pages.rs").unwrap();
    let paths =
        source.split("(\"/").skip(1).map(|rest| format!("/{}", rest.split('"').next().unwrap()));
    let paths: Vec<_> = paths.chain(["/code".to_owned()]).collect();
    assert!(paths.len() > 10, "the pages are no longer listed in that file: {paths:?}");
    paths
}

#[test]
fn the_walk_takes_in_every_route_and_page() {
    let (mut path, mut in_spec) = ("", BTreeSet::new());
    let spec = fs::read_to_string("openapi.yaml").unwrap();
    for line in spec.lines() {
        if let Some(start) = line.strip_prefix("  ").filter(|rest| rest.starts_with('/')) {
            path = start.trim_end_matches(':');
        } else if ["    get:", "    post:", "    put:", "    patch:", "    delete:"].contains(&line)
        {
            in_spec.insert((line.trim().trim_end_matches(':').to_uppercase(), path));
        }
    }
    let walked = ROUTES
        .iter()
        .map(|(method, path, _)| (method.to_string(), path.split('?').next().unwrap()));
    assert_eq!(walked.collect::<BTreeSet<_>>(), in_spec);
    assert!(
        ["/", "/host", "/contests/{name}/projector"]
            .iter()
            .all(|it| pages().contains(&it.to_string()))
    );
}

/// Every value of that field, however deep.
pub fn fields<'a>(json: &'a Value, name: &str) -> Vec<&'a Value> {
    let children: Vec<&Value> = match json {
        Value::Object(object) => object.values().collect(),
        Value::Array(array) => array.iter().collect(),
        _ => Vec::new(),
    };
    json.get(name).into_iter().chain(children.into_iter().flat_map(|it| fields(it, name))).collect()
}
