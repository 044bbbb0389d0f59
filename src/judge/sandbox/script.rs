//! Runs a shell script in a sandbox until it ends, as a build does.

use std::io::{self, PipeReader, Read};
use std::thread;

use anyhow::Context;

use super::{Cancelled, Contents, Excess, Limits, Meter, Running, Sandbox};
use crate::referee::Exit;

pub(in crate::judge) struct Output {
    pub ending: Ending,
    /// Each stream is kept up to one byte past its limit, which shows that there was more.
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub(in crate::judge) enum Ending {
    Exited(Exit),
    Exceeded(Excess),
}

impl Output {
    pub const MAX_STDOUT_BYTES: usize = 32 << 20;
    pub const MAX_STDERR_BYTES: usize = 16 << 10;
}

impl Sandbox {
    pub fn run_script(
        &self,
        script: &str,
        contents: &Contents,
        limits: Limits,
        is_cancelled: Cancelled,
    ) -> anyhow::Result<Output> {
        let (empty_stdin, _) = io::pipe()?;
        let ((stdout, its_stdout), (stderr, its_stderr)) = (io::pipe()?, io::pipe()?);
        let streams = [empty_stdin.into(), its_stdout.into(), its_stderr.into()];
        let stdout = thread::spawn(|| read_start(stdout, Output::MAX_STDOUT_BYTES));
        let stderr = thread::spawn(|| read_start(stderr, Output::MAX_STDERR_BYTES));
        let running = self.start(&["sh", "-ec", script], contents, limits, streams)?;
        let ending = wait_for_end(running, limits, is_cancelled);
        let [stdout, stderr] =
            [stdout, stderr].map(|it| it.join().expect("reading does not panic"));
        let (stdout, stderr) = (stdout?, stderr?);
        let printed =
            || format!("the sandbox printed {:?}", String::from_utf8_lossy(&stderr).trim());
        Ok(Output { ending: ending.with_context(printed)?, stdout, stderr })
    }
}

fn wait_for_end(
    mut running: Running,
    limits: Limits,
    is_cancelled: Cancelled,
) -> anyhow::Result<Ending> {
    let mut meter = Meter::new(running.root(), limits, is_cancelled);
    loop {
        if let Some(exit) = running.exit()? {
            return Ok(Ending::Exited(exit));
        }
        meter.wait(thread::sleep);
        if let Some(excess) = meter.check(|| false)? {
            return Ok(Ending::Exceeded(excess));
        }
    }
}

/// Reads to the end, so that the writer is never held up, but keeps only the start.
fn read_start(mut stream: PipeReader, max_bytes: usize) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    (&mut stream).take(max_bytes as u64 + 1).read_to_end(&mut start)?;
    io::copy(&mut stream, &mut io::sink())?;
    Ok(start)
}
