//! What a bot is started with.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use rustix::fs::Access;

const DATABASE_VARIABLES: [&str; 5] =
    ["DATABASE_URL", "PGPASSFILE", "PGPASSWORD", "PGSSLPASSWORD", "POSTGRES_PASSWORD"];

/// Finds a missing command before a game is begun for it.
pub(crate) fn check_command(command: &[OsString]) -> anyhow::Result<()> {
    let program = Path::new(command.first().context("no command follows --")?);
    let places: Vec<PathBuf> = match env::var_os("PATH") {
        _ if program.as_os_str().as_encoded_bytes().contains(&b'/') => vec![program.into()],
        Some(folders) => env::split_paths(&folders).map(|folder| folder.join(program)).collect(),
        None => return Ok(()),
    };
    let mut files = places.iter().filter(|place| place.is_file()).peekable();
    if files.peek().is_none() {
        let cure = if program.to_string_lossy().contains(' ') {
            "write a command and its arguments without quotes around them"
        } else {
            "a file in this folder needs ./ before its name"
        };
        bail!("cannot run {program:?}: command not found; {cure}");
    }
    if !files.any(|file| rustix::fs::access(file, Access::EXEC_OK).is_ok()) {
        bail!(
            "cannot run {program:?}: it is not executable; use chmod +x, or name its interpreter"
        );
    }
    Ok(())
}

/// This process's variables, without those that may hold a key or a database's password.
pub(super) fn inherited_variables() -> impl Iterator<Item = (OsString, OsString)> {
    env::vars_os().filter(|(name, value)| !is_secret(name, value))
}

fn is_secret(name: &OsStr, value: &OsStr) -> bool {
    let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
    name.starts_with("LABYRINTH_") && !name.starts_with("LABYRINTH_BOT_")
        || DATABASE_VARIABLES.contains(&&*name)
        || ["postgres://", "postgresql://"].iter().any(|scheme| value.starts_with(scheme))
}
