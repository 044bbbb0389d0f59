//! A blocking client of a server's HTTP API.

mod proxy;
mod retry;
mod tls;

use std::env;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::Agent;
pub(crate) use ureq::http::Method;
use ureq::http::{HeaderValue, Request, Response, Uri};

use self::retry::Retries;
use crate::wire::{Code, Problem};

/// The environment variable that may hold a user's key.
pub(crate) const KEY_VARIABLE: &str = "LABYRINTH_KEY";

/// A request that is sent only once may be a slow one, such as an import.
const TIMEOUT: Duration = Duration::from_secs(120);
const TIMEOUT_BEFORE_RETRY: Duration = Duration::from_secs(15);
const MAX_REPLY_BYTES: u64 = 256 << 20;

/// A media type and the bytes.
type Body<'a> = (&'a str, &'a [u8]);
type Reply = Response<Vec<u8>>;

#[derive(Clone)]
pub(crate) struct Client {
    agent: Agent,
    url: String,
    /// The address and the proxy, if any, for messages.
    destination: String,
    bearer: Option<HeaderValue>,
    retries: Option<Retries>,
    timeout: Duration,
}

/// The server's refusal, if that is what this error is.
pub(crate) fn problem(error: &anyhow::Error) -> Option<&Problem> {
    error.downcast_ref()
}

pub(crate) fn is_refusal(error: &anyhow::Error, code: Code) -> bool {
    problem(error).is_some_and(|problem| problem.is(code))
}

impl Client {
    /// A client that sends each request once.
    pub fn new(url: &str, key: Option<String>) -> anyhow::Result<Self> {
        Self::with_variables(url, key, |name| env::var(name).ok())
    }

    /// A client of the server on this machine. It uses no proxy, which could not reach that server.
    pub fn local(address: SocketAddr, key: Option<String>) -> anyhow::Result<Self> {
        Self::with_variables(&address.to_string(), key, |_| None)
    }

    fn with_variables(
        url: &str,
        key: Option<String>,
        variable: fn(&str) -> Option<String>,
    ) -> anyhow::Result<Self> {
        let url = url.trim_end_matches('/');
        let url = if url.contains("://") { url.to_owned() } else { format!("http://{url}") };
        let uri = url.parse().ok().filter(|uri: &Uri| is_web(uri));
        let uri =
            uri.with_context(|| format!("--server {url:?} is not an http:// or https:// address"))?;
        let proxy = proxy::choose(&uri, variable)?;
        let destination = match &proxy {
            Some(proxy) => format!("{url} through {proxy}"),
            None => url.clone(),
        };
        let proxy = proxy.map(|it| it.proxy);
        let uses_tls = [Some(&uri), proxy.as_ref().map(|it| it.uri())]
            .iter()
            .any(|uri| uri.and_then(Uri::scheme_str) == Some("https"));
        let mut config =
            Agent::config_builder().proxy(proxy).max_redirects(0).http_status_as_error(false);
        if uses_tls {
            config = config.tls_config(tls::config()?);
        }
        let bearer = key.map(|key| format!("Bearer {}", key.trim()).try_into()).transpose();
        let bearer = bearer.ok().context("the key holds a character that no key has")?;
        Ok(Self {
            agent: config.build().into(),
            url,
            destination,
            bearer,
            retries: None,
            timeout: TIMEOUT,
        })
    }

    /// Retries through rate limits, outages and restarts. Use it only for requests that do no harm
    /// if they arrive twice.
    pub fn with_retries(self) -> Self {
        Self { retries: Some(Retries::default()), timeout: TIMEOUT_BEFORE_RETRY, ..self }
    }

    /// Sets how long one try of a request may take.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> anyhow::Result<T> {
        self.parse(&self.send(Method::GET, path, None)?)
    }

    pub fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> anyhow::Result<T> {
        self.json(Method::POST, path, body)
    }

    /// Sends JSON, and reads JSON.
    pub fn json<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: &impl Serialize,
    ) -> anyhow::Result<T> {
        let body = serde_json::to_vec(body)?;
        self.parse(&self.send(method, path, Some(("application/json", &body)))?)
    }

    /// Returns the body of a successful reply. A problem reply is a [`Problem`] error.
    pub fn send(&self, method: Method, path: &str, body: Option<Body>) -> anyhow::Result<Vec<u8>> {
        let outcome = match &self.retries {
            Some(retries) => retries.run(|| self.send_once(&method, path, body)),
            None => self.send_once(&method, path, body),
        };
        let reply = outcome
            .map_err(tls::explain)
            .with_context(|| format!("cannot reach the server at {}", self.destination))?;
        let status = reply.status();
        if let Some(target) = redirect_target(&reply) {
            let cure = match target.strip_suffix(path).filter(|base| base.contains("://")) {
                Some(base) => format!("use --server {base}"),
                None => "check --server".into(),
            };
            bail!("{} answered {status}, and points to {target}; {cure}", self.destination);
        }
        if status.is_success() {
            return Ok(reply.into_body());
        }
        Err(serde_json::from_slice::<Problem>(reply.body())
            .map_or_else(|_| self.unexpected(status), anyhow::Error::new))
    }

    fn send_once(
        &self,
        method: &Method,
        path: &str,
        body: Option<Body>,
    ) -> Result<Reply, ureq::Error> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        if let Some(bearer) = &self.bearer {
            request = request.header("authorization", bearer);
        }
        let reply = match body {
            Some((media_type, bytes)) => {
                self.run(request.header("content-type", media_type).body(bytes)?)
            }
            None => self.run(request.body(())?),
        };
        let (head, body) = reply?.into_parts();
        Ok(Reply::from_parts(head, body.into_with_config().limit(MAX_REPLY_BYTES).read_to_vec()?))
    }

    fn run(
        &self,
        request: Request<impl ureq::AsSendBody>,
    ) -> Result<Response<ureq::Body>, ureq::Error> {
        self.agent
            .run(self.agent.configure_request(request).timeout_global(Some(self.timeout)).build())
    }

    fn parse<T: DeserializeOwned>(&self, body: &[u8]) -> anyhow::Result<T> {
        serde_json::from_slice(body).map_err(|error| self.unexpected(format!("({error})")))
    }

    fn unexpected(&self, how: impl std::fmt::Display) -> anyhow::Error {
        anyhow!("{} answered {how} unlike a Labyrinth server; check --server", self.destination)
    }
}

fn is_web(uri: &Uri) -> bool {
    matches!(uri.scheme_str(), Some("http" | "https"))
}

/// A redirect is not followed: it would turn a POST into a GET, or take the key to another host.
fn redirect_target(reply: &Reply) -> Option<&str> {
    reply.headers().get("location").filter(|_| reply.status().is_redirection())?.to_str().ok()
}
