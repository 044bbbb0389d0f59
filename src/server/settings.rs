//! The flags of `labyrinth serve`.

use std::env;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use bytesize::ByteSize;
use clap::{Args, Parser, ValueEnum};
use ipnet::IpNet;

use super::address;
use crate::server::store::Location;
use crate::server::submissions::RunsAccess;
use crate::util::clock::{InvalidDuration, duration};

#[derive(Parser)]
pub(crate) struct Settings {
    #[command(flatten)]
    pub(super) listen: ListenFlag,

    #[command(flatten)]
    pub(super) database: DatabaseFlag,

    /// A folder of maps to offer beside the bundled ones, each named by its file's stem
    #[arg(long, env = "LABYRINTH_MAPS", value_name = "DIR")]
    pub(super) maps: Option<PathBuf>,

    /// The folder with the editor and the Python of the page /code [default: code-libraries, here or beside the program; else a CDN]
    #[arg(long, env = "LABYRINTH_CODE_LIBRARIES", value_name = "DIR")]
    pub(super) code_libraries: Option<PathBuf>,

    /// How long a session is kept after its last change, or `never`
    #[arg(long, env = "LABYRINTH_RETENTION", value_name = "TIME", default_value = "30d", value_parser = retention)]
    pub(super) retention: Retention,

    /// The bearer token needed to create a session or a player
    #[arg(long, env = "LABYRINTH_ACCESS_KEY", hide_env_values = true, value_name = "KEY", value_parser = access_key)]
    pub(super) access_key: Option<String>,

    /// The host's bearer token, needed to run contests and manage players
    #[arg(long, env = "LABYRINTH_ADMIN_KEY", hide_env_values = true, value_name = "KEY", value_parser = admin_key)]
    pub(super) admin_key: Option<String>,

    /// The bearer token that judges bring; it opens nothing else
    #[arg(long, env = "LABYRINTH_JUDGE_KEY", hide_env_values = true, value_name = "KEY", value_parser = judge_key)]
    pub judge_key: Option<String>,

    /// Who may have the judges run a program for practice
    #[arg(long, env = "LABYRINTH_RUNS", value_name = "WHO", default_value = "known")]
    pub(super) runs: RunsAccess,

    /// Sessions and players that one address may create in a minute; 0 is no limit
    #[arg(long, env = "LABYRINTH_CREATE_RATE", value_name = "N", default_value_t = 6000)]
    pub(super) create_rate: u32,

    /// Past about this many stored sessions, new casual and ranked games are refused
    #[arg(long, env = "LABYRINTH_MAX_SESSIONS", value_name = "N", default_value_t = 5_000_000)]
    pub(super) max_sessions: u64,

    /// Past this size of the database, such as 20GB, new casual and ranked games are refused
    /// [default: on SQLite, nine tenths of its size plus the free disk]
    #[arg(long, env = "LABYRINTH_MAX_STORAGE", value_name = "SIZE", value_parser = size)]
    pub(super) max_storage: Option<u64>,

    /// How long a ranked game may go without a move before it is resigned
    #[arg(long, env = "LABYRINTH_RANKED_IDLE", value_name = "TIME", default_value = "1h", value_parser = duration)]
    pub(super) ranked_idle: Duration,

    /// Addresses or networks whose X-Forwarded-For is believed, separated by commas
    #[arg(long, env = "LABYRINTH_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',', value_parser = network)]
    pub(super) trusted_proxy: Vec<IpNet>,

    /// Serve Prometheus metrics at /metrics on this address; with no port, 9090
    #[arg(long, env = "LABYRINTH_METRICS_LISTEN", value_name = "HOST[:PORT]")]
    pub(super) metrics_listen: Option<String>,

    /// How much to log on stderr; `debug` adds a line for each request that got a 200
    #[arg(long, env = "LABYRINTH_LOG", value_name = "LEVEL", default_value = "info")]
    pub log: LogLevel,
}

#[derive(Args)]
pub(crate) struct ListenFlag {
    /// The server's address; with no port, the variable PORT, else 8080
    #[arg(
        long,
        env = "LABYRINTH_LISTEN",
        value_name = "HOST[:PORT]",
        default_value = "127.0.0.1",
        global = true
    )]
    listen: String,
}

#[derive(Args)]
pub(crate) struct DatabaseFlag {
    /// A SQLite file, `:memory:`, or a PostgreSQL URL or connection string [default: labyrinth.db]
    #[arg(long, env = "LABYRINTH_DATABASE", hide_env_values = true, value_name = "PATH|URL")]
    database: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LogLevel {
    Error,
    Warn,
    Info,
    Debug,
}

/// `None` is for ever.
#[derive(Clone, Copy)]
pub(super) struct Retention(pub Option<Duration>);

impl ListenFlag {
    /// Where a client on the same machine finds the server.
    pub fn local_address(&self) -> anyhow::Result<SocketAddr> {
        let mut address = self.address()?;
        match address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        Ok(address)
    }
    pub fn address(&self) -> anyhow::Result<SocketAddr> {
        address::resolve(&self.listen, || {
            match env::var("PORT").ok().filter(|port| !port.is_empty()) {
                Some(port) => port
                    .parse()
                    .with_context(|| format!("the variable PORT is {port:?}, not a port")),
                None => Ok(8080),
            }
        })
    }
}

impl DatabaseFlag {
    /// The flag is parsed here, because an error from clap would print the URL with its password.
    pub fn location(&self) -> anyhow::Result<Location> {
        if self.database.is_none() && env::var_os("DATABASE_URL").is_some_and(|url| !url.is_empty())
        {
            tracing::warn!(
                "DATABASE_URL is set but is not read, so games go to the SQLite file labyrinth.db; \
                 set LABYRINTH_DATABASE or --database to choose"
            );
        }
        self.database.as_deref().unwrap_or("labyrinth.db").parse().context("--database")
    }
}

fn retention(text: &str) -> Result<Retention, InvalidDuration> {
    Ok(Retention(if text == "never" { None } else { Some(duration(text)?) }))
}

fn size(text: &str) -> Result<u64, &'static str> {
    match text.trim().parse() {
        Ok(ByteSize(bytes @ 1..)) => Ok(bytes.min(i64::MAX as u64)),
        _ => Err("write a size above zero, such as 500MB or 20GB"),
    }
}

fn access_key(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" => Err("it is empty; leave it out for an open server"),
        key => Ok(key.to_owned()),
    }
}

fn admin_key(text: &str) -> Result<String, &'static str> {
    access_key(text).map_err(|_| "it is empty; leave it out for a server with no host")
}

fn judge_key(text: &str) -> Result<String, &'static str> {
    access_key(text).map_err(|_| "it is empty; leave it out for a server with no judge")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let (text, cure) = (text.trim(), "write an address or a network, such as 10.0.0.0/8");
    text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)).map_err(|_| cure)
}
