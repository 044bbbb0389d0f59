//! `labyrinth backup`

use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::{Outcome, print};
use crate::server::DatabaseFlag;
use crate::server::store::{Location, backup};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The new file to write
    file: PathBuf,

    #[command(flatten)]
    database: DatabaseFlag,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Outcome> {
    // The name is not quoted, as a URL may hold a password.
    ensure!(
        matches!(args.file.to_string_lossy().parse(), Ok(Location::File(_))),
        "FILE is the new file to write, not a URL. To move games into PostgreSQL, use \
         `labyrinth copy-database`; to back PostgreSQL up, use pg_dump"
    );
    match args.database.location()? {
        Location::File(database) => backup(&database, &args.file)?,
        Location::Memory => bail!("a :memory: database has no file to copy"),
        Location::Postgres(_) => {
            bail!("back PostgreSQL up with its own tool: pg_dump --format=custom --file=FILE URL")
        }
    }
    print(format!("wrote {:?}", args.file))?;
    Ok(Outcome::Success)
}
