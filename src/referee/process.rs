//! A bot's process. A thread serves each of its three streams, so that none can block the referee.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, bail};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};
use rustix::fs::{Access, Mode, OFlags};
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
use rustix::{pty, termios};

use super::process_groups;
use super::protocol::{FUEL_VARIABLE, SCAN_RADIUS_VARIABLE};
use crate::client::KEY_VARIABLE;
use crate::game::Rules;
use crate::quoting::printable;

const MAX_LINE_BYTES: u64 = 1024;
const LINES_READ_AHEAD: usize = 64;
/// A bot that is this far behind with its input is not reading it, and gets no more.
const UNREAD_INPUT_BYTES: usize = 32 << 20;
const STDERR_TAIL_BYTES: usize = 2048;
const STDERR_TAIL_LINES: usize = 20;

/// Why a bot gave no answer.
pub(super) enum NoAnswer {
    TimedOut,
    Exited,
}

pub(super) struct BotProcess {
    child: Child,
    input: Option<Sender<String>>,
    lines: Receiver<String>,
    stderr_tail: Arc<Mutex<VecDeque<u8>>>,
    /// Disconnects once stderr has been read to its end.
    stderr_open: Receiver<()>,
}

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
        bail!(
            "cannot run {program:?}: command not found; a file in this folder needs ./ before its name"
        );
    }
    if !files.any(|file| rustix::fs::access(file, Access::EXEC_OK).is_ok()) {
        bail!(
            "cannot run {program:?}: it is not executable; use chmod +x, or name its interpreter"
        );
    }
    Ok(())
}

impl BotProcess {
    pub fn start(command: &[OsString], rules: &Rules) -> anyhow::Result<Self> {
        let (our_end, its_end) =
            raw_terminal().context("cannot open a pseudo-terminal for the bot")?;
        let mut child = process_groups::start(
            Command::new(&command[0])
                .args(&command[1..])
                .env(FUEL_VARIABLE, rules.fuel.to_string())
                .env(SCAN_RADIUS_VARIABLE, rules.scan_radius.to_string())
                .env_remove(KEY_VARIABLE)
                .stdin(Stdio::piped())
                .stdout(its_end)
                .stderr(Stdio::piped()),
        )
        .with_context(|| format!("cannot run {:?}", command[0]))?;

        let (input, turns) = unbounded::<String>();
        let mut stdin = child.stdin.take().expect("it is piped");
        thread::spawn(move || turns.iter().try_for_each(|turn| stdin.write_all(turn.as_bytes())));

        let (heard, lines) = bounded(LINES_READ_AHEAD);
        thread::spawn(move || read_lines(our_end.into(), &heard));

        let stderr_tail = Arc::default();
        let (tail, (still_open, stderr_open)) = (Arc::clone(&stderr_tail), bounded(0));
        let stderr = child.stderr.take().expect("it is piped");
        thread::spawn(move || {
            keep_tail(stderr, &tail);
            drop(still_open);
        });
        Ok(Self { child, input: Some(input), lines, stderr_tail, stderr_open })
    }

    /// Sends a turn and waits for a line, which the bot may have written long before.
    pub fn ask(&mut self, turn: String, timeout: Duration) -> Result<String, NoAnswer> {
        self.input.take_if(|input| input.len() * turn.len() > UNREAD_INPUT_BYTES);
        if let Some(input) = &self.input {
            // A bot may close its input and still have moves to give.
            let _ = input.send(turn);
        }
        self.lines.recv_timeout(timeout).map_err(|error| match error {
            RecvTimeoutError::Timeout if !self.has_exited() => NoAnswer::TimedOut,
            _ => NoAnswer::Exited,
        })
    }

    /// A child of the bot may keep its output open after it has gone.
    fn has_exited(&self) -> bool {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        matches!(waitid(WaitId::Pid(Pid::from_child(&self.child)), peek), Ok(Some(_)))
    }

    /// Ends the bot, and returns the last lines of its stderr, safe to print.
    pub fn finish(self) -> Vec<String> {
        let (tail, stderr_open) = (self.stderr_tail.clone(), self.stderr_open.clone());
        drop(self);
        let _ = stderr_open.recv_timeout(Duration::from_millis(200));
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(tail.make_contiguous());
        let earlier = text.lines().count().saturating_sub(STDERR_TAIL_LINES);
        text.lines().skip(earlier).map(printable).collect()
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        process_groups::end(&self.child);
    }
}

/// C, Perl and Python flush each line by themselves only when they write to a terminal.
fn raw_terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let our_end = rustix::fs::open("/dev/ptmx", flags, Mode::empty())?;
    pty::grantpt(&our_end)?;
    pty::unlockpt(&our_end)?;
    let its_end = rustix::fs::open(pty::ptsname(&our_end, [])?, flags, Mode::empty())?;
    let mut settings = termios::tcgetattr(&its_end)?;
    settings.make_raw();
    termios::tcsetattr(&its_end, termios::OptionalActions::Now, &settings)?;
    Ok((our_end, its_end))
}

fn read_lines(terminal: File, heard: &Sender<String>) {
    let mut reader = BufReader::new(terminal);
    loop {
        let mut line = Vec::new();
        // A terminal reports its end as an error, which leaves a last unfinished line in `line`.
        let _ = reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        if line.is_empty() || heard.send(String::from_utf8_lossy(&line).into()).is_err() {
            return;
        }
    }
}

fn keep_tail(mut stderr: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = vec![0; 64 << 10];
    while let Ok(length @ 1..) = stderr.read(&mut buffer) {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend(&buffer[length.saturating_sub(STDERR_TAIL_BYTES)..length]);
        let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
        tail.drain(..excess);
    }
}
