//! `labyrinth players import`

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use super::ListFlags;
use super::report::report;
use crate::cli::host::print_csv;
use crate::cli::note;
use crate::client::{self, Client, Method};
use crate::server::class_list::MAX_FILE_BYTES;
use crate::util::input::read_input;
use crate::util::quoting::printable;
use crate::wire::{Code, GroupList, ImportReport};

const LOST_KEYS: &str =
    "`players reset-key --group GROUP --server URL` gives a whole group new keys";

#[derive(clap::Args)]
pub(super) struct Args {
    /// CSV, .xlsx or .ods, with a column of names or student ids; - for stdin
    file: PathBuf,
    #[command(flatten)]
    list: ListFlags,
    /// Give known players the name, e-mail and groups that the list has
    #[arg(long)]
    update: bool,
    /// Only report what would be done
    #[arg(long)]
    dry_run: bool,
    /// Write the list with the keys to this new file [default: stdout]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(client: &Client, args: &Args) -> anyhow::Result<()> {
    let name = || args.file.display().to_string();
    let list = read_input(&args.file, MAX_FILE_BYTES, "one import; split it").with_context(name)?;
    // Release 1.1 has no such route. It would ignore --dry-run, and make the players.
    client.get::<GroupList>("/v1/groups?limit=1").map_err(|error| {
        match client::is_refusal(&error, Code::NotFound) {
            true => anyhow!("the server is of an older release; upgrade it first"),
            false => error,
        }
    })?;
    // The keys are shown only once, so their file must exist before the server makes them.
    let output = args.output.as_deref().map(create_new).transpose()?;
    let outcome = import(client, args, &list).with_context(name);
    if let Some(path) = args.output.as_ref().filter(|_| args.dry_run || outcome.is_err()) {
        fs::remove_file(path)?;
    }
    let outcome = outcome?;
    report(&outcome).iter().for_each(|line| note(printable(line)));
    let Some(csv) = outcome.csv else { return Ok(()) };
    match output {
        Some(mut file) => {
            file.write_all(csv.as_bytes()).and_then(|()| file.sync_all()).map_err(Into::into)
        }
        None => print_csv(csv.as_bytes()),
    }
    .with_context(|| format!("the players were made, but their keys are lost; {LOST_KEYS}"))
}

fn import(client: &Client, args: &Args, list: &[u8]) -> anyhow::Result<ImportReport> {
    let Args { update, dry_run, .. } = args;
    let query = args.list.query();
    let path = format!("/v1/imports?format=json&update={update}&dry_run={dry_run}&{query}");
    match client.send(Method::POST, &path, Some(("application/octet-stream", list))) {
        Ok(reply) => Ok(serde_json::from_slice(&reply)?),
        Err(error) if client::is_refusal(&error, Code::InvalidRequest) => {
            Err(ListFlags::advise(error))
        }
        Err(error) if *dry_run => Err(error),
        Err(error) => Err(error.context(format!(
            "the import may have been stored; if --dry-run finds nobody new, {LOST_KEYS}"
        ))),
    }
}

/// Creates a file that only its owner can read, because it will hold keys.
fn create_new(path: &Path) -> anyhow::Result<File> {
    let name = path.display();
    ensure!(!path.exists(), "{name} exists already, and may hold keys; name another file");
    let file = File::options().write(true).create_new(true).mode(0o600).open(path);
    file.with_context(|| format!("cannot create {name}"))
}
