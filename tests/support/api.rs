use std::time::Duration;

use serde_json::Value;
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

#[derive(Clone)]
pub struct Api {
    pub url: String,
    pub agent: Agent,
    headers: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    pub json: Value,
}

/// A session, by its paths.
#[derive(Clone)]
pub struct Game {
    pub api: Api,
    pub path: String,
    pub watch: String,
    pub first: Value,
}

impl Api {
    pub fn new(url: &str) -> Self {
        let config = Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(Duration::from_secs(120))).build().into();
        Self { url: url.into(), agent, headers: Vec::new() }
    }

    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut api = self.clone();
        api.headers.push((name.into(), value.into()));
        api
    }

    pub fn bearing(&self, key: &str) -> Self {
        self.with("authorization", &format!("Bearer {key}"))
    }

    /// Sends the content type that `curl -d` does.
    pub fn try_send(&self, method: &str, path: &str, body: &[u8]) -> Result<Reply, ureq::Error> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        let response = match method {
            "POST" | "PATCH" => self.agent.run(
                request.header("content-type", "application/x-www-form-urlencoded").body(body)?,
            ),
            _ => self.agent.run(request.body(())?),
        };
        let (head, mut body) = response?.into_parts();
        let text = body.read_to_string()?;
        let json = serde_json::from_str(&text).unwrap_or_default();
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, text, json })
    }

    pub fn send(&self, method: &str, path: &str) -> Reply {
        self.try_send(method, path, b"").unwrap()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path)
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.try_send("POST", path, body.to_string().as_bytes()).unwrap()
    }

    pub fn patch(&self, path: &str, body: impl ToString) -> Reply {
        self.try_send("PATCH", path, body.to_string().as_bytes()).unwrap()
    }

    #[track_caller]
    pub fn create(&self, body: impl ToString) -> Game {
        self.game(self.post("/v1/sessions", body).expect(201))
    }

    pub fn game(&self, first: Value) -> Game {
        let path = format!("/v1/sessions/{}", first["id"].as_str().unwrap());
        let watch = format!("/v1/watch/{}", first["watch_id"].as_str().unwrap());
        Game { api: self.clone(), path, watch, first }
    }

    /// Creates a player, and returns its key.
    pub fn enrol(&self, name: &str) -> String {
        self.post("/v1/players", serde_json::json!({"name": name})).expect(201)["key"]
            .as_str()
            .unwrap()
            .into()
    }
}

impl Reply {
    #[track_caller]
    pub fn expect(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        self.json
    }

    /// Checks that this is that problem, and returns its detail.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> String {
        assert_eq!(
            (self.status, self.json["code"].as_str()),
            (status, Some(code)),
            "{}",
            self.text
        );
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert_eq!(self.headers.contains_key("retry-after"), matches!(status, 429 | 503));
        self.json["detail"].as_str().unwrap().into()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

impl Game {
    /// The same game through another server.
    pub fn via(&self, api: &Api) -> Self {
        Self { api: api.clone(), ..self.clone() }
    }

    pub fn id(&self) -> &str {
        self.first["id"].as_str().unwrap()
    }

    pub fn post(&self, action: &str, body: impl ToString) -> Reply {
        self.api.post(&format!("{}/{action}", self.path), body)
    }

    #[track_caller]
    pub fn play(&self, moves: impl ToString) -> Value {
        self.post("moves", moves).expect(200)
    }

    #[track_caller]
    pub fn state(&self) -> Value {
        self.api.get(&self.path).expect(200)
    }

    #[track_caller]
    pub fn record(&self) -> Value {
        self.api.get(&format!("{}/replay", self.path)).expect(200)
    }
}
