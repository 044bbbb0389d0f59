//! `labyrinth copy-database`

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tokio::signal::ctrl_c;

use super::{Outcome, note, print};
use crate::server::store::copy;

pub(super) const EXAMPLES: &str = "\
Stop the servers first: what is played after the copy begins is not in it.

Examples:
  labyrinth copy-database labyrinth.db postgres://labyrinth@db/labyrinth
  labyrinth copy-database 'host=db user=labyrinth' labyrinth.db";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A SQLite file or a PostgreSQL connection string; it is not changed
    from: String,

    /// The same, for a database that is new or empty
    to: String,
}

#[tokio::main(flavor = "current_thread")]
pub(super) async fn run(args: &Args) -> anyhow::Result<Outcome> {
    // These are parsed here, because clap's error would print a URL with its password.
    let (from, to) = (args.from.parse().context("FROM")?, args.to.parse().context("TO")?);
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} rows, {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    let report = |copied, total| {
        bar.set_length(total);
        bar.set_position(copied);
    };
    let copied = tokio::select! {
        biased;
        Ok(()) = ctrl_c() => bail!("interrupted; run it again to start afresh"),
        copied = copy(&from, &to, &report) => copied?,
    };
    drop(bar);
    if copied.was_served {
        note(
            "warning: a server is using the original; what is played there from now on is not in the copy",
        );
    }
    let counts: Vec<_> =
        copied.tables.iter().map(|(table, rows)| format!("{table} {rows}")).collect();
    print(format!("copied every row: {}", counts.join(", ")))?;
    Ok(Outcome::Success)
}
