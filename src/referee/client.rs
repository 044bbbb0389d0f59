//! Requests to a server, retried through rate limits, outages and restarts.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;
use ureq::http::{Response, Uri};
use ureq::tls::TlsConfig;

use crate::quoting::printable;

/// Where a user's key may come from. A bot must not inherit it.
pub(crate) const KEY_VARIABLE: &str = "LABYRINTH_KEY";

const PATIENCE: Duration = Duration::from_secs(120);
/// A server that has never answered is more likely a wrong address than a restart.
const FIRST_PATIENCE: Duration = Duration::from_secs(3);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Client {
    agent: Agent,
    url: String,
    key: Option<String>,
    has_answered: Arc<AtomicBool>,
}

/// A problem reply.
#[derive(Debug, Deserialize, thiserror::Error)]
#[error("the server refused ({}): {}", printable(code), printable(detail))]
pub(super) struct Refused {
    pub code: String,
    detail: String,
    pub id: Option<uuid::Uuid>,
}

impl Client {
    pub fn new(url: &str, key: Option<String>) -> anyhow::Result<Self> {
        let url = url.trim_end_matches('/');
        let url = if url.contains("://") { url.to_owned() } else { format!("http://{url}") };
        let is_web =
            url.parse().is_ok_and(|uri: Uri| matches!(uri.scheme_str(), Some("http" | "https")));
        ensure!(is_web, "--server {url:?} is not an http:// or https:// address");
        #[allow(deprecated, reason = "rustls' other provider takes minutes to compile")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build();
        let config = Agent::config_builder()
            .tls_config(tls)
            .http_status_as_error(false)
            .timeout_global(Some(REQUEST_TIMEOUT));
        Ok(Self { agent: config.build().into(), url, key, has_answered: Arc::default() })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// A POST if there is a body, else a GET. A problem reply is a [`Refused`] error.
    pub(super) fn call<T: DeserializeOwned>(
        &self,
        path: &str,
        body: Option<&Value>,
    ) -> anyhow::Result<T> {
        let started = Instant::now();
        let mut pause = Duration::from_millis(50);
        let reply = loop {
            let outcome = self.send(path, body);
            self.has_answered.fetch_or(outcome.is_ok(), Relaxed);
            let patience = if self.has_answered.load(Relaxed) { PATIENCE } else { FIRST_PATIENCE };
            let wait = match &outcome {
                Ok(reply) if matches!(reply.status().as_u16(), 408 | 429 | 502..=504) => {
                    Some(retry_after(reply).unwrap_or(pause))
                }
                Ok(_) => None,
                Err(_) => Some(pause),
            };
            match wait.filter(|&wait| wait < patience.saturating_sub(started.elapsed())) {
                Some(wait) => sleep(wait),
                None => {
                    break outcome
                        .with_context(|| format!("cannot reach the server at {}", self.url))?;
                }
            }
            pause = MAX_PAUSE.min(2 * pause);
        };
        let strange = || {
            format!(
                "{} answered {} unlike a Labyrinth server; check --server",
                self.url,
                reply.status()
            )
        };
        if reply.status().is_success() {
            return serde_json::from_slice(reply.body()).ok().with_context(strange);
        }
        bail!(serde_json::from_slice::<Refused>(reply.body()).ok().with_context(strange)?)
    }

    fn send(&self, path: &str, body: Option<&Value>) -> Result<Response<Vec<u8>>, ureq::Error> {
        let url = format!("{}{path}", self.url);
        let reply = match body {
            None => self.agent.get(url).call(),
            Some(body) => {
                let mut request = self.agent.post(url).content_type("application/json");
                if let Some(key) = &self.key {
                    request = request.header("authorization", format!("Bearer {key}"));
                }
                request.send(body.to_string())
            }
        };
        let (head, mut body) = reply?.into_parts();
        Ok(Response::from_parts(head, body.read_to_vec()?))
    }
}

fn retry_after(reply: &Response<Vec<u8>>) -> Option<Duration> {
    reply.headers().get("retry-after")?.to_str().ok()?.parse().ok().map(Duration::from_secs)
}
