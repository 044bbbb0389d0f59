//! The server's log.

use std::io::{self, BufWriter, IsTerminal, Stderr, Write, stderr};
use std::time::Duration;

use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{Layer, fmt};

use crate::server::LogLevel;

const MAX_WAITING_LINES: usize = 8192;
const REST_AFTER_WRITING: Duration = Duration::from_millis(2);

/// Starts logging JSON lines, or plain ones on a terminal. If stderr stalls, lines are dropped so
/// that play goes on.
pub(super) fn start(level: LogLevel) -> WorkerGuard {
    let level = match level {
        LogLevel::Error => Level::ERROR,
        LogLevel::Warn => Level::WARN,
        LogLevel::Info => Level::INFO,
        LogLevel::Debug => Level::DEBUG,
    };
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(MAX_WAITING_LINES)
        .finish(Batched(BufWriter::new(stderr())));
    let lines = fmt::layer().with_writer(writer).with_target(false);
    let lines = if stderr().is_terminal() {
        lines.boxed()
    } else {
        lines.json().flatten_event(true).boxed()
    };
    // Only our own lines are logged, because a library's could hold the values of an SQL statement.
    tracing_subscriber::registry()
        .with(lines)
        .with(Targets::new().with_target("labyrinth", level))
        .init();
    guard
}

/// Rests after each flush, so that under load the log's thread is not woken for every line.
struct Batched(BufWriter<Stderr>);

impl Write for Batched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().inspect(|()| std::thread::sleep(REST_AFTER_WRITING))
    }
}
