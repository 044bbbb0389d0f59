//! `labyrinth serve`

use std::sync::Arc;
use std::{env, io};

use anyhow::Context;
use clap::builder::BoolishValueParser;
use rustix::process::Signal;
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{SignalKind, signal};
use tokio::task::spawn_blocking;

use super::judge::{LanguagesFlag, default_jobs};
use super::{Outcome, logging, print};
use crate::client::Client;
use crate::judge::Judge;
use crate::server::{Server, Settings};
use crate::util::clock::Clock;
use crate::util::random::random_hex;
use crate::util::threads::cores;

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth serve
  labyrinth serve --admin-key secret --judge
  labyrinth serve --listen 0.0.0.0:8080 --database /data/labyrinth.db --access-key sesame
  labyrinth serve --database 'postgres://labyrinth@db/labyrinth?sslmode=verify-full'";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    settings: Settings,

    /// Also run a judge on this machine, which builds and plays handed-in programs in a sandbox
    #[arg(long, env = "LABYRINTH_JUDGE", value_parser = BoolishValueParser::new())]
    judge: bool,

    #[command(flatten)]
    languages: LanguagesFlag,
}

pub(super) fn run(Args { mut settings, judge, languages }: Args) -> anyhow::Result<Outcome> {
    let _flush_logs = logging::start(settings.log);
    if !judge && languages.file.is_some() {
        tracing::warn!("--languages is not read without --judge; give it to each judge");
    }
    let machine = judge.then(|| languages.inspect_machine()).transpose()?;
    let judge_key = judge.then(|| settings.judge_key.get_or_insert_with(random_hex::<32>).clone());
    runtime()?.block_on(async {
        let (mut terminate, mut interrupt) =
            (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        // Passing a limit on file size would kill the server. With the signal caught, only the
        // write fails.
        let _file_too_large = signal(SignalKind::from_raw(Signal::XFSZ.as_raw()))?;
        let stop = async {
            tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
        };
        tokio::pin!(stop);
        let server = tokio::select! {
            server = Server::with_settings(settings, Clock::system()) => server?,
            () = &mut stop => return Ok(Outcome::Success),
        };
        let client = || Client::local(server.address(), judge_key);
        let judge = machine.map(|machine| Judge::new(machine, client()?)).transpose()?;
        if let Some(judge) = judge.as_ref().map(Arc::clone) {
            spawn_blocking(move || judge.send_heartbeat().map(|()| judge.start(default_jobs())))
                .await?
                .context("the judge could not register")?;
        }
        print(format!("listening on http://{}", server.address()))?;
        if let Some(address) = server.metrics_address() {
            print(format!("metrics on http://{address}/metrics"))?;
        }
        tracing::info!(version = env!("CARGO_PKG_VERSION"), address = %server.address(), "started");
        stop.await;
        tracing::info!("stopping");
        if let Some(judge) = judge {
            spawn_blocking(move || judge.stop()).await?;
        }
        server.stop().await;
        Ok(Outcome::Success)
    })
}

/// One core is left to the database and the workers. Another thread for requests would compete with
/// the commit that all requests wait for, and so slow the moves down.
fn runtime() -> io::Result<Runtime> {
    let mut builder = Builder::new_multi_thread();
    if env::var_os("TOKIO_WORKER_THREADS").is_none() {
        builder.worker_threads((cores() - 1).max(1));
    }
    builder.enable_all().build()
}
