use std::ops::Deref;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use tokio::runtime::Runtime;

use super::{Api, Database};

/// A time that stands still until a test moves it on.
#[derive(Clone)]
pub struct Clock(Arc<Mutex<SystemTime>>);

/// A server in the test's own process that goes by a [`Clock`]. It stops cleanly when dropped.
pub struct ClockedServer {
    api: Api,
    server: Option<labyrinth::Server>,
    runtime: Runtime,
}

impl Clock {
    pub fn new() -> Self {
        let start = humantime::parse_rfc3339("2030-01-01T00:00:00Z").unwrap();
        Self(Arc::new(Mutex::new(start)))
    }

    pub fn now(&self) -> SystemTime {
        *self.0.lock().unwrap()
    }

    pub fn advance(&self, by: &str) {
        *self.0.lock().unwrap() += span(by);
    }

    pub fn set_back(&self, by: &str) {
        *self.0.lock().unwrap() -= span(by);
    }

    /// That long from now, in RFC 3339.
    pub fn after(&self, wait: &str) -> String {
        humantime::format_rfc3339_seconds(self.now() + span(wait)).to_string()
    }

    pub fn serve(&self, database: &Database, flags: &[&str]) -> ClockedServer {
        let (location, clock) = (database.location(), self.clone());
        let flags = [&["--listen", "127.0.0.1:0", "--database", &location], flags].concat();
        let runtime = Runtime::new().unwrap();
        let starting = labyrinth::Server::start_with_clock(flags, move || clock.now());
        let server = runtime.block_on(starting).unwrap();
        let api = Api::new(&format!("http://{}", server.address()));
        ClockedServer { api, server: Some(server), runtime }
    }
}

fn span(text: &str) -> Duration {
    humantime::parse_duration(text).unwrap()
}

impl Deref for ClockedServer {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Drop for ClockedServer {
    fn drop(&mut self) {
        self.runtime.block_on(self.server.take().unwrap().stop());
    }
}
