//! `labyrinth contest results`

use std::path::{Path, PathBuf};

use anyhow::Context;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::path;
use crate::cli::host::print_csv;
use crate::cli::note;
use crate::cli::players::ListFlags;
use crate::client::{Client, Method};
use crate::server::class_list::MAX_FILE_BYTES;
use crate::util::input::read_input;
use crate::util::quoting::printable;
use crate::wire::{ContestName, FilledGradebook, LeftRow, WhyLeft, who};

#[derive(clap::Args)]
pub(super) struct Args {
    name: ContestName,
    /// Print a row for each game, with its maze and its replay
    #[arg(long, conflicts_with_all = ["points", "full_marks_at", "into"])]
    games: bool,
    /// The highest grade [default: 100]
    #[arg(long, value_name = "N")]
    points: Option<f64>,
    /// Grade by efficiency instead of by wins, with all the points at this efficiency
    #[arg(long, value_name = "EFFICIENCY")]
    full_marks_at: Option<f64>,
    /// Print this gradebook export with the grades filled in
    #[arg(long, value_name = "FILE", requires = "heading")]
    into: Option<PathBuf>,
    /// The gradebook's column for the grades, which is added if it is not there
    #[arg(long, value_name = "TEXT", requires = "into")]
    heading: Option<String>,

    #[command(flatten)]
    list: ListFlags,
}

pub(super) fn run(client: &Client, args: &Args) -> anyhow::Result<()> {
    let mut query = form_urlencoded::Serializer::for_suffix(args.list.query(), 0);
    for (name, value) in [("points", args.points), ("full_marks_at", args.full_marks_at)] {
        query.extend_pairs(value.map(|value| (name, value.to_string())));
    }
    let contest = path(&args.name);
    if let (Some(file), Some(heading)) = (&args.into, &args.heading) {
        let query = query.append_pair("heading", heading).finish();
        return fill(client, &format!("{contest}/gradebook?{query}"), file)
            .with_context(|| file.display().to_string());
    }
    anyhow::ensure!(args.list.query().is_empty(), "--column and --encoding need --into");
    let query = query.append_pair("games", &args.games.to_string()).finish();
    print_csv(&client.send(Method::GET, &format!("{contest}/results?{query}"), None)?)
}

fn fill(client: &Client, route: &str, file: &Path) -> anyhow::Result<()> {
    let bytes = read_input(file, MAX_FILE_BYTES, "a gradebook")?;
    let body = Some(("application/octet-stream", bytes.as_slice()));
    let reply = client.send(Method::POST, route, body).map_err(ListFlags::advise)?;
    let gradebook: FilledGradebook = serde_json::from_slice(&reply)?;
    print_csv(&STANDARD.decode(&gradebook.file)?)?;
    report(&gradebook).for_each(|line| note(printable(&line)));
    Ok(())
}

fn report(gradebook: &FilledGradebook) -> impl Iterator<Item = String> {
    let FilledGradebook { column, added, converted, filled, left, skipped, missing, .. } =
        gradebook;
    let which = if *added { "the new column" } else { "the column" };
    let grades = if *filled == 1 { "grade" } else { "grades" };
    let left = left.iter().map(|LeftRow { line, who, reason }| {
        let why = match reason {
            WhyLeft::NoPlayer => "is not a player on this server",
            WhyLeft::NotAnEntrant => "may not enter this contest",
            WhyLeft::CanStillPlay => "has no result yet, and can still play",
            WhyLeft::Pending => "has a submission that is waiting or has failed",
        };
        format!("Line {line} was left as it is: {who} {why}.")
    });
    let skipped = skipped.iter().map(|row| {
        format!("Line {} was left as it is: \"{}\" is not a student.", row.line, row.text)
    });
    let missing = missing
        .iter()
        .map(|it| format!("{} has no row in the file.", who(&it.name, it.full_name.as_deref())));
    [format!("Wrote {filled} {grades} into {which} \"{column}\".")]
        .into_iter()
        .chain(converted.then(|| "The workbook came out as CSV.".into()))
        .chain(skipped)
        .chain(left)
        .chain(missing)
}
