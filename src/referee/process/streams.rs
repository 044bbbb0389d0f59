//! A bot's stdin, stdout and stderr. None of them can block the referee.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{ioctl_fionbio, ioctl_fionread};
use rustix::{pty, termios};

use super::stderr::StderrLog;

const MAX_LINE_BYTES: usize = 1024;
/// A bot that is this far behind with its input is not reading it, and gets no more.
const MAX_UNSENT_BYTES: usize = 32 << 20;
const READ_BYTES: usize = 64 << 10;
/// How long a bot that works on after its answer is given to finish that turn's stderr.
const IDLE_WAIT: Duration = Duration::from_millis(50);
/// A bot that works on after this many answers in a row is not waited for again.
const MAX_BUSY_TURNS: u32 = 5;

/// A stream is `None` once it is closed.
pub(crate) struct Streams {
    stdin: Option<File>,
    stdout: Option<File>,
    stderr: Option<File>,
    unsent: VecDeque<u8>,
    received: VecDeque<u8>,
    buffer: Vec<u8>,
    log: StderrLog,
    busy_turns: u32,
}

impl Streams {
    /// Also returns the bot's own ends of stdin, stdout and stderr.
    pub fn open(takes_notes: bool) -> io::Result<(Self, [OwnedFd; 3])> {
        let (its_stdin, stdin) = io::pipe()?;
        let (stdout, its_stdout) = raw_terminal()?;
        let (stderr, its_stderr) = io::pipe()?;
        let nonblocking = |end: OwnedFd| ioctl_fionbio(&end, true).map(|()| Some(end.into()));
        let streams = Self {
            stdin: nonblocking(stdin.into())?,
            stdout: nonblocking(stdout)?,
            stderr: nonblocking(stderr.into())?,
            unsent: VecDeque::new(),
            received: VecDeque::new(),
            buffer: vec![0; READ_BYTES],
            log: StderrLog::new(takes_notes),
            busy_turns: 0,
        };
        Ok((streams, [its_stdin.into(), its_stdout, its_stderr.into()]))
    }

    pub fn send(&mut self, text: &str) {
        if self.stdin.is_some() {
            self.unsent.extend(text.as_bytes());
            self.write_stdin();
        }
    }

    /// The next line without its terminal codes, which .NET writes to any terminal. A line that is
    /// too long is cut, and the last one needs no line break.
    pub fn take_line(&mut self) -> Option<String> {
        let bytes: Vec<u8> = self.received.drain(..self.line_length()?).collect();
        let text = String::from_utf8_lossy(&bytes);
        let line = anstream::adapter::strip_str(text.trim_start_matches('\u{feff}')).to_string();
        let is_only_codes_at_exit = line.is_empty() && self.is_finished();
        (!is_only_codes_at_exit).then_some(line)
    }

    pub fn has_line(&self) -> bool {
        self.line_length().is_some()
    }

    /// Whether stdout is closed, and all its lines are taken.
    pub fn is_finished(&self) -> bool {
        self.stdout.is_none() && self.received.is_empty()
    }

    fn line_length(&self) -> Option<usize> {
        let length = self.received.len().min(MAX_LINE_BYTES);
        match self.received.range(..length).position(|&byte| byte == b'\n') {
            Some(end) => Some(end + 1),
            None if length == MAX_LINE_BYTES || self.stdout.is_none() && length > 0 => Some(length),
            None => None,
        }
    }

    /// Waits up to `time` until a stream is ready, and serves those that are. Returns whether
    /// stdin or stdout was among them.
    pub fn serve(&mut self, time: Duration) -> bool {
        let wanted = [
            (self.stdin.as_ref().filter(|_| !self.unsent.is_empty()), PollFlags::OUT),
            (self.stdout.as_ref().filter(|_| !self.has_line()), PollFlags::IN),
            (self.stderr.as_ref(), PollFlags::IN),
        ];
        let mut polled: Vec<PollFd> =
            wanted.iter().filter_map(|&(file, flags)| Some(PollFd::new(file?, flags))).collect();
        // A signal may cut it short, and then none is ready.
        let _ = poll(&mut polled, Some(&Timespec::try_from(time).unwrap_or_default()));
        let mut results = polled.iter().map(|it| !it.revents().is_empty());
        let [stdin, stdout, stderr] =
            wanted.map(|(file, _)| file.is_some() && results.next() == Some(true));
        if stdin {
            self.write_stdin();
        }
        if stdout {
            self.received.extend(read_some(&mut self.stdout, &mut self.buffer));
        }
        if stderr {
            self.log.add(read_some(&mut self.stderr, &mut self.buffer));
        }
        stdin || stdout
    }

    /// Makes the turn's stderr its note. What a bot writes just after its answer still belongs to
    /// that turn, so this waits a little while the bot `is_working`.
    pub fn end_turn(&mut self, turn: u32, is_working: impl Fn() -> bool) {
        if !self.log.takes_notes() {
            return;
        }
        // Most bots need only microseconds to get back to their input, so the pauses start short.
        let (started, mut pause) = (Instant::now(), Duration::from_micros(10));
        while self.busy_turns < MAX_BUSY_TURNS && !self.has_line() {
            let was_working = is_working();
            if !self.drain_stderr() && !was_working {
                self.busy_turns = 0;
                break;
            }
            if started.elapsed() > IDLE_WAIT {
                self.busy_turns += 1;
                break;
            }
            self.serve(pause);
            pause = (2 * pause).min(Duration::from_millis(1));
        }
        self.drain_stderr();
        self.log.end_turn(turn);
    }

    /// Returns all that is kept of stderr. The bot must have been ended first.
    pub fn close(mut self) -> StderrLog {
        self.drain_stderr();
        self.log
    }

    /// Reads what stderr holds now, and returns whether there was any.
    fn drain_stderr(&mut self) -> bool {
        let held = self.stderr.as_ref().and_then(|it| ioctl_fionread(it).ok()).unwrap_or(0);
        for _ in 0..held.div_ceil(READ_BYTES as u64) {
            self.log.add(read_some(&mut self.stderr, &mut self.buffer));
        }
        held > 0
    }

    /// A bot may close its input, and still have moves to give.
    fn write_stdin(&mut self) {
        let Some(stdin) = &mut self.stdin else { return };
        let outcome = stdin.write(self.unsent.as_slices().0);
        self.unsent.drain(..*outcome.as_ref().unwrap_or(&0));
        if outcome.is_err_and(|error| !is_temporary(&error)) || self.unsent.len() > MAX_UNSENT_BYTES
        {
            (self.stdin, self.unsent) = (None, VecDeque::new());
        }
    }
}

/// Reads what is ready, and closes the stream at its end. A terminal reports its end as an error.
fn read_some<'a>(stream: &mut Option<File>, buffer: &'a mut [u8]) -> &'a [u8] {
    match stream.as_mut().map(|file| file.read(buffer)) {
        Some(Ok(length @ 1..)) => return &buffer[..length],
        Some(Err(error)) if is_temporary(&error) => {}
        _ => *stream = None,
    }
    &[]
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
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
