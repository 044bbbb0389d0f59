//! Finds a host that takes writes, among those of a connection string.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use tokio::net::lookup_host;
use tokio::time::timeout;
use tokio_postgres::Config;
use tokio_postgres::config::SslMode;

use super::cancel::socket_name;
use super::connection::Connection;
use super::parameters::Parameters;
use super::password_file;
use super::tls::Tls;
use crate::server::store::{Result, StoreError};

const DEFAULT_PORT: u16 = 5432;
const DEFAULT_CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Where builds of libpq look for a local server's socket.
const SOCKET_FOLDERS: [&str; 2] = ["/var/run/postgresql", "/tmp"];

/// The keywords that the driver reads by itself, each with the driver's name for it.
const DRIVER_KEYWORDS: &[(&str, &str)] = &[
    ("application_name", "application_name"),
    ("channel_binding", "channel_binding"),
    ("dbname", "dbname"),
    ("keepalives", "keepalives"),
    ("keepalives_count", "keepalives_retries"),
    ("keepalives_idle", "keepalives_idle"),
    ("keepalives_interval", "keepalives_interval"),
    ("keepalives_retries", "keepalives_retries"),
    ("options", "options"),
    ("password", "password"),
    ("sslnegotiation", "sslnegotiation"),
    ("user", "user"),
];

pub(super) struct Connector {
    hosts: Vec<Host>,
    /// The host that answered last. It is tried first, so that a dead one delays only one connection.
    preferred: AtomicUsize,
    tls: Tls,
    connect_timeout: Duration,
    statement_timeout: Duration,
}

struct Host {
    /// A name, an address, or the folder of a socket.
    name: String,
    port: u16,
    config: Config,
}

impl Connector {
    pub fn new(text: &str, statement_timeout: Duration) -> anyhow::Result<Self> {
        let parameters = Parameters::read(text)?;
        ensure!(
            matches!(parameters.get("gssencmode"), None | Some("disable" | "prefer")),
            "gssencmode must be disable or prefer, as GSSAPI is not supported"
        );
        let seconds = number(&parameters, "connect_timeout")?;
        Ok(Self {
            hosts: hosts(&parameters)?,
            preferred: AtomicUsize::new(0),
            tls: Tls::new(&parameters)?,
            connect_timeout: seconds.map_or(DEFAULT_CONNECT_TIMEOUT, Duration::from_secs),
            statement_timeout,
        })
    }

    /// If no host will do, the error has the reason of each.
    pub async fn connect(&self) -> Result<Connection> {
        let mut failures = Vec::new();
        let first = self.preferred.load(Relaxed);
        for (index, host) in
            self.hosts.iter().enumerate().cycle().skip(first).take(self.hosts.len())
        {
            let mut reasons = Vec::new();
            if let Some(connection) = self.try_host(host, &mut reasons).await {
                self.preferred.store(index, Relaxed);
                return Ok(connection);
            }
            reasons.dedup();
            failures.push(format!(
                "{}, port {}: {}",
                host.name,
                host.port,
                reasons.join(", then ")
            ));
        }
        Err(StoreError::Failed(failures.join("; ")))
    }

    /// Tries each address of the host, with and without TLS as `sslmode` allows.
    async fn try_host(&self, host: &Host, reasons: &mut Vec<String>) -> Option<Connection> {
        let modes = if host.is_socket() { &[SslMode::Disable] } else { self.tls.modes };
        let configs = host.resolve().await.map_err(|error| reasons.push(error.to_string())).ok()?;
        for mut config in configs {
            for &mode in modes {
                let opening = Connection::open(
                    config.ssl_mode(mode),
                    self.tls.connector.clone(),
                    self.statement_timeout,
                );
                match timeout(self.connect_timeout, opening).await {
                    Ok(Ok(connection)) => return Some(connection),
                    Ok(Err(StoreError::Failed(reason))) => reasons.push(reason),
                    Ok(Err(error)) => reasons.push(error.to_string()),
                    Err(_) => {
                        reasons.push("it did not answer in time".into());
                        break;
                    }
                }
            }
        }
        None
    }
}

impl Host {
    fn is_socket(&self) -> bool {
        self.name.starts_with('/')
    }

    /// One configuration for each address, so that each has its own time to answer.
    async fn resolve(&self) -> std::io::Result<Vec<Config>> {
        if self.is_socket() || !self.config.get_hostaddrs().is_empty() {
            return Ok(vec![self.config.clone()]);
        }
        let addresses = lookup_host((self.name.as_str(), self.port)).await?;
        Ok(addresses.map(|address| self.config.clone().hostaddr(address.ip()).clone()).collect())
    }
}

fn hosts(parameters: &Parameters) -> anyhow::Result<Vec<Host>> {
    let [names, addresses, ports] = ["host", "hostaddr", "port"].map(|it| parameters.list(it));
    let count = names.len().max(addresses.len()).max(1);
    ensure!(
        [&names, &addresses].iter().all(|list| list.is_empty() || list.len() == count)
            && (ports.len() <= 1 || ports.len() == count),
        "host, hostaddr and port list different numbers of hosts"
    );
    let common = common_config(parameters)?;
    let host = |index: usize| {
        let port = match item(&ports, if ports.len() == 1 { 0 } else { index }) {
            Some(port) => port.parse().context("a port is not a number up to 65535")?,
            None => DEFAULT_PORT,
        };
        let address = item(&addresses, index);
        let name =
            item(&names, index).or(address).map_or_else(|| socket_folder(port), String::from);
        let mut config = common.clone();
        config.host(&name).port(port);
        if let Some(address) = address {
            config.hostaddr(address.parse::<IpAddr>().context("hostaddr is not an IP address")?);
        }
        if config.get_password().is_none()
            && let Some(password) = stored_password(parameters, &name, port)
        {
            config.password(password);
        }
        Ok(Host { name, port, config })
    };
    (0..count).map(host).collect()
}

/// An empty item stands for the default.
fn item<'a>(list: &[&'a str], index: usize) -> Option<&'a str> {
    list.get(index).copied().filter(|item| !item.is_empty())
}

fn common_config(parameters: &Parameters) -> anyhow::Result<Config> {
    let mut pairs = String::from("application_name=labyrinth");
    for (keyword, driver_keyword) in DRIVER_KEYWORDS {
        if let Some(value) = parameters.get(keyword) {
            let escaped = value.replace('\\', r"\\").replace('\'', r"\'");
            pairs += &format!(" {driver_keyword}='{escaped}'");
        }
    }
    let mut config: Config = pairs.parse()?;
    if let Some(millis) = number(parameters, "tcp_user_timeout")? {
        config.tcp_user_timeout(Duration::from_millis(millis));
    }
    Ok(config)
}

/// As in libpq, zero or less is the same as none.
fn number(parameters: &Parameters, keyword: &str) -> anyhow::Result<Option<u64>> {
    match parameters.get(keyword).map(|text| text.trim().parse::<i32>()) {
        Some(Ok(number @ 1..)) => Ok(Some(number.unsigned_abs().into())),
        Some(Err(_)) => bail!("{keyword} is not a whole number"),
        _ => Ok(None),
    }
}

fn socket_folder(port: u16) -> String {
    let has_socket = |folder: &&str| Path::new(folder).join(socket_name(port)).exists();
    SOCKET_FOLDERS.into_iter().find(has_socket).unwrap_or(SOCKET_FOLDERS[0]).into()
}

fn stored_password(parameters: &Parameters, host: &str, port: u16) -> Option<String> {
    let default_file = || Some(std::env::home_dir()?.join(".pgpass"));
    let file = parameters.get("passfile").map(PathBuf::from).or_else(default_file)?;
    let host = if SOCKET_FOLDERS.contains(&host) { "localhost" } else { host };
    let user = parameters.get("user").map(String::from).or_else(|| std::env::var("USER").ok());
    let user = user.unwrap_or_default();
    let database = parameters.get("dbname").unwrap_or(&user);
    password_file::look_up(&file, [host, &port.to_string(), database, &user])
}
