//! The server: its parts, and the [`Server`] that puts them together from its settings.

// A module may use only those above it.
mod spreadsheet;

pub(crate) mod class_list;

pub(crate) mod store;

pub(crate) mod access;

pub(crate) mod session;

pub(crate) mod players;

mod ranking;

mod contest;

mod submissions;

mod service;

pub(crate) mod mcp;

mod http;

mod address;

mod map_files;

mod settings;

use std::error::Error;
use std::ffi::OsString;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::SystemTime;

use clap::Parser;
use prometheus::Registry;
use tokio::task::JoinSet;
use tokio_util::sync::{CancellationToken, DropGuard};

use self::access::Access;
use self::contest::Contests;
use self::http::{App, CodeLibraries};
pub(crate) use self::map_files::{catalogue, files_at, read_map, read_map_with};
use self::players::Players;
use self::ranking::Ladder;
use self::service::Service;
use self::session::{Policy, Sessions};
pub(crate) use self::settings::{DatabaseFlag, ListenFlag, LogLevel, Settings};
use self::store::{Role, Store};
use self::submissions::Submissions;
use crate::util::clock::Clock;

/// A running server, for a program that embeds one. It needs a Tokio runtime, and stops when dropped.
///
/// ```
/// # #[tokio::main]
/// # async fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
/// let server = labyrinth::Server::start(["--listen", "127.0.0.1:0", "--database", ":memory:"]).await?;
/// assert_ne!(server.address().port(), 0);
/// server.stop().await;
/// # Ok(())
/// # }
/// ```
pub struct Server {
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    store: Arc<Store>,
    tasks: JoinSet<()>,
    shutdown: DropGuard,
}

impl Server {
    /// Starts a server with the flags and variables of `labyrinth serve`.
    pub async fn start(
        flags: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Self, Box<dyn Error + Send + Sync>> {
        Self::start_with_clock(flags, SystemTime::now).await
    }

    /// As [`Self::start`], with expiry and deadlines judged by `now`, so that a test need not wait for them.
    pub async fn start_with_clock(
        flags: impl IntoIterator<Item = impl Into<OsString>>,
        now: impl Fn() -> SystemTime + Send + Sync + 'static,
    ) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let words = [OsString::from("serve")].into_iter().chain(flags.into_iter().map(Into::into));
        let settings = Settings::try_parse_from(words)?;
        Ok(Self::with_settings(settings, Clock::new(now)).await?)
    }

    pub(crate) async fn with_settings(settings: Settings, clock: Clock) -> anyhow::Result<Self> {
        anyhow::ensure!(
            settings.admin_key.is_none() || settings.admin_key != settings.access_key,
            "--admin-key is the same as --access-key, which every player knows; choose another"
        );
        anyhow::ensure!(
            settings.judge_key.is_none()
                || ![&settings.access_key, &settings.admin_key].contains(&&settings.judge_key),
            "--judge-key is the same as another key, but it must open nothing else; choose another"
        );
        let catalogue = catalogue(settings.maps.as_deref())?;
        let code_libraries = CodeLibraries::find(settings.code_libraries.as_deref())?;
        let location = settings.database.location()?;
        let listener = address::bind(settings.listen.address()?, "--listen")?;
        let metrics_listener = match &settings.metrics_listen {
            Some(text) => {
                Some(address::bind(address::resolve(text, || Ok(9090))?, "--metrics-listen")?)
            }
            None => None,
        };
        let store = Arc::new(Store::open(&location, Role::Server).await?);

        let registry = Registry::new_custom(Some("labyrinth".into()), None)?;
        let policy = Policy {
            retention: settings.retention.0,
            max_sessions: settings.max_sessions,
            max_storage: settings.max_storage,
        };
        let sessions = Sessions::new(store.clone(), clock.clone(), catalogue, policy, &registry);
        let sessions = Arc::new(sessions.await?);
        let contests = Arc::new(Contests::new(store.clone(), sessions.clone()));
        let submissions = Submissions::new(
            store.clone(),
            sessions.clone(),
            contests.clone(),
            settings.runs,
            &registry,
        )?;
        let service = Arc::new(Service {
            access: Access::new(
                store.clone(),
                clock.clone(),
                settings.access_key.as_deref(),
                settings.admin_key.as_deref(),
                settings.judge_key.as_deref(),
                settings.create_rate,
            ),
            players: Players::new(store.clone(), clock.clone()),
            ladder: Ladder::new(store.clone(), sessions.clone(), settings.ranked_idle),
            contests,
            submissions,
            sessions,
        });
        let shutdown = CancellationToken::new();
        let address = listener.local_addr()?;
        let app = App::new(
            service.clone(),
            address,
            settings.trusted_proxy,
            code_libraries,
            registry,
            shutdown.clone(),
        )?;

        let metrics_address = metrics_listener.as_ref().map(|it| it.local_addr()).transpose()?;
        let mut tasks = JoinSet::new();
        if let Some(listener) = metrics_listener {
            tasks.spawn(http::serve_metrics(listener, app.clone()));
        }
        tasks.spawn(http::serve(listener, app));
        let (started_at, until) = (clock.now(), shutdown.clone());
        tasks.spawn(async move {
            tokio::select! {
                () = service.sessions.sweep_forever() => {}
                () = service.sessions.measure_storage_forever() => {}
                () = service.ladder.resign_idle_games_forever(started_at) => {}
                () = service.submissions.keep_up_forever(started_at) => {}
                () = until.cancelled() => {}
            }
        });
        Ok(Self { address, metrics_address, store, tasks, shutdown: shutdown.drop_guard() })
    }

    /// Where it listens, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub(crate) fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    /// Stops accepting, lets the requests in flight finish, and closes the database.
    pub async fn stop(self) {
        drop(self.shutdown);
        self.tasks.join_all().await;
        self.store.close().await;
    }
}
