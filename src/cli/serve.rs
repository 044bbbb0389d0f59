//! `labyrinth serve`

use std::thread::available_parallelism;
use std::{env, io};

use rustix::process::Signal;
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{SignalKind, signal};

use super::{Outcome, logging, print};
use crate::server::{Server, Settings};
use crate::util::clock::Clock;

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth serve
  labyrinth serve --listen 0.0.0.0:8080 --database /data/labyrinth.db --access-key sesame
  labyrinth serve --database 'postgres://labyrinth@db/labyrinth?sslmode=verify-full'";

pub(super) fn run(settings: Settings) -> anyhow::Result<Outcome> {
    let _flush_logs = logging::start(settings.log);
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

/// One core is left to the database and the workers. A thread more would take the core of the commit
/// that all requests wait for: on two cores it played fewer moves.
fn runtime() -> io::Result<Runtime> {
    let mut builder = Builder::new_multi_thread();
    if env::var_os("TOKIO_WORKER_THREADS").is_none() {
        builder.worker_threads(available_parallelism().map_or(1, |cores| cores.get() - 1).max(1));
    }
    builder.enable_all().build()
}
