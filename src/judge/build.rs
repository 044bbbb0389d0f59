//! Builds a program in the sandbox.

use std::sync::Arc;
use std::time::Duration;

use super::languages::Language;
use super::sandbox::{Cancelled, Ending, Excess, Limits, Output, Sandbox};
use crate::referee::Exit;

const MEMORY_BYTES: u64 = 1 << 30;
const CUT_MARK: &str = "\n[cut: the rest of the output is left out]";

/// The one file that the build made, or what to tell the author if it failed.
pub(super) type Build = Result<Arc<[u8]>, String>;

pub(super) fn limits(language: &Language) -> Limits {
    Limits {
        time: Duration::from_secs(language.build_seconds.into()),
        memory_bytes: MEMORY_BYTES,
        tmp_bytes: 128 << 20,
        threads: 128,
        may_start_processes: true,
    }
}

/// An error means that the judge failed. A program that does not build is a [`Build`] that failed.
pub(super) fn build(
    sandbox: &Sandbox,
    language: &Language,
    source: &str,
    is_cancelled: Cancelled,
) -> anyhow::Result<Build> {
    // Some compilers refuse a byte order mark, and some miscount lines that end in a carriage return.
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut contents = language.contents();
    contents.files.push((format!("/tmp/{}", language.source), source.as_bytes()));
    // The compiler's messages go to stderr, which leaves stdout for the file that it made.
    let script = format!(
        "(:\n{}\n) >&2
        file={}
        [ -f \"$file\" ] && [ ! -h \"$file\" ] && exec cat -- \"$file\"
        echo \"the build made no regular file $file\" >&2
        exit 1",
        language.build,
        shlex::try_quote(language.output())?,
    );
    let Output { ending, stdout, stderr } =
        sandbox.run_script(&script, &contents, limits(language), is_cancelled)?;
    let remark = match ending {
        Ending::Exited(Exit::Code(0)) if stdout.len() <= Output::MAX_STDOUT_BYTES => {
            return Ok(Ok(stdout.into()));
        }
        Ending::Exited(Exit::Code(0)) => {
            format!("The built program is over {} MiB.\n", Output::MAX_STDOUT_BYTES >> 20)
        }
        Ending::Exited(Exit::Code(_)) if !stderr.is_empty() => String::new(),
        Ending::Exited(exit) => format!("The build {exit}.\n"),
        Ending::Exceeded(Excess::Time) => {
            format!("The build was stopped at its time limit of {} s.\n", language.build_seconds)
        }
        Ending::Exceeded(Excess::Memory) => {
            format!("The build was stopped at its memory limit of {} MiB.\n", MEMORY_BYTES >> 20)
        }
    };
    let mut message = remark + &String::from_utf8_lossy(&stderr);
    if message.len() > Output::MAX_STDERR_BYTES {
        message.truncate(message.floor_char_boundary(Output::MAX_STDERR_BYTES - CUT_MARK.len()));
        message += CUT_MARK;
    }
    Ok(Err(message.trim_end().into()))
}
