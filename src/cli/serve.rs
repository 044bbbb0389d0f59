//! `labyrinth serve`

use std::env;
use std::io::{self, IsTerminal, stderr};
use std::thread::available_parallelism;

use rustix::process::Signal;
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{SignalKind, signal};
use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

use super::{Outcome, print};
use crate::clock::Clock;
use crate::server::{LogLevel, Server, Settings};

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth serve
  labyrinth serve --listen 0.0.0.0:8080 --database /data/labyrinth.db --access-key sesame
  labyrinth serve --database 'postgres://labyrinth@db/labyrinth?sslmode=verify-full'";

const LOG_LINES_WAITING: usize = 8192;

pub(super) fn run(settings: Settings) -> anyhow::Result<Outcome> {
    let _flush_logs = start_logging(settings.log);
    runtime()?.block_on(async {
        let (mut terminate, mut interrupt) =
            (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        // Caught, a limit on file size is a failed write like any other, instead of the end.
        let _file_too_large = signal(SignalKind::from_raw(Signal::XFSZ.as_raw()))?;
        let stop = async {
            tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
        };
        tokio::pin!(stop);
        let server = tokio::select! {
            server = Server::with_settings(settings, Clock::system()) => server?,
            () = &mut stop => return Ok(Outcome::Success),
        };
        print(format!("listening on http://{}", server.address()))?;
        if let Some(address) = server.metrics_address() {
            print(format!("metrics on http://{address}/metrics"))?;
        }
        tracing::info!(version = env!("CARGO_PKG_VERSION"), address = %server.address(), "started");
        stop.await;
        tracing::info!("stopping");
        server.stop().await;
        Ok(Outcome::Success)
    })
}

/// One core is left to the database and the workers. A thread more would only take the core of the
/// commit that all requests wait for: on two cores it played no more moves.
fn runtime() -> io::Result<Runtime> {
    let mut builder = Builder::new_multi_thread();
    if env::var_os("TOKIO_WORKER_THREADS").is_none() {
        builder.worker_threads(available_parallelism().map_or(1, |cores| cores.get() - 1).max(1));
    }
    builder.enable_all().build()
}

/// JSON lines, or plain ones on a terminal. Should stderr stall, lines are dropped and play goes on.
fn start_logging(level: LogLevel) -> WorkerGuard {
    use tracing_subscriber::{
        Layer, filter::Targets, fmt, layer::SubscriberExt, util::SubscriberInitExt,
    };

    let level = match level {
        LogLevel::Error => Level::ERROR,
        LogLevel::Warn => Level::WARN,
        LogLevel::Info => Level::INFO,
        LogLevel::Debug => Level::DEBUG,
    };
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(LOG_LINES_WAITING).finish(stderr());
    let lines = fmt::layer().with_writer(writer).with_target(false);
    let lines = if stderr().is_terminal() {
        lines.boxed()
    } else {
        lines.json().flatten_event(true).boxed()
    };
    // Only our own lines: a library's could hold a statement's values.
    tracing_subscriber::registry()
        .with(lines)
        .with(Targets::new().with_target("labyrinth", level))
        .init();
    guard
}
