//! The referee's end of a [supervisor](super::supervisor).

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IoSlice, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, bail};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::{Pid, Signal, kill_process_group};

use super::supervisor::{Event, MAX_TIME_TO_END, PROGRAM_NAME};
use crate::referee::failure::Exit;

/// The socket of each running supervisor, by its process id.
static RUNNING: Mutex<BTreeMap<u32, UnixStream>> = Mutex::new(BTreeMap::new());

fn running() -> MutexGuard<'static, BTreeMap<u32, UnixStream>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every bot after an interrupt. From now on, a thread that starts or ends a bot waits for
/// ever, so that the interrupt loses or resigns no game.
pub(crate) fn end_all_bots() {
    let running = running();
    running.values().for_each(ask_to_end);
    running.values().for_each(wait_for_end);
    std::mem::forget(running);
}

/// A bot and all its processes. Dropping it ends them.
pub(super) struct Supervised {
    supervisor: Child,
    events: BufReader<UnixStream>,
    bot: Option<Pid>,
    exit: Option<Exit>,
}

impl Supervised {
    pub fn start(
        words: &[OsString],
        variables: impl Iterator<Item = (OsString, OsString)>,
        streams: [OwnedFd; 3],
    ) -> anyhow::Result<Self> {
        let mut this = Self::start_supervisor(variables).context("its supervisor did not start")?;
        let mut socket = this.events.get_ref();
        send_streams(socket, streams)?;
        socket.write_all(format!("{}\n", serde_json::to_string(words)?).as_bytes())?;
        match this.next_event() {
            Some(Event::Started(bot)) => this.bot = Pid::from_raw(bot),
            Some(Event::CannotStart(cause)) => bail!(cause),
            _ => bail!("its supervisor ended early"),
        }
        Ok(this)
    }

    fn start_supervisor(variables: impl Iterator<Item = (OsString, OsString)>) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let events = BufReader::new(ours.try_clone()?);
        let mut command = Command::new(this_program()?);
        command.arg0(PROGRAM_NAME).env_clear().envs(variables);
        // In a group of its own, it is spared the terminal's Ctrl-C.
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).process_group(0);
        let mut running = running();
        let supervisor = command.spawn()?;
        running.insert(supervisor.id(), ours);
        Ok(Self { supervisor, events, bot: None, exit: None })
    }

    /// The process from which all of the bot's processes descend.
    pub fn root(&self) -> Pid {
        Pid::from_child(&self.supervisor)
    }

    /// How the bot exited, if it has or does so within `wait`, which must be above 0.
    pub fn exit(&mut self, wait: Duration) -> Option<Exit> {
        if self.exit.is_none()
            && self.events.get_ref().set_read_timeout(Some(wait)).is_ok()
            && let Some(Event::Exited(exit)) = self.next_event()
        {
            self.exit = Some(exit);
        }
        self.exit
    }

    fn next_event(&mut self) -> Option<Event> {
        let mut line = String::new();
        self.events.read_line(&mut line).ok()?;
        serde_json::from_str(&line).ok()
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        ask_to_end(self.events.get_ref());
        wait_for_end(self.events.get_ref());
        running().remove(&self.supervisor.id());
        // These matter only if somebody has stopped or killed the supervisor.
        let _ = self.supervisor.kill();
        if !self.supervisor.wait().is_ok_and(|status| status.success())
            && let Some(bot) = self.bot
        {
            let _ = kill_process_group(bot, Signal::KILL);
        }
    }
}

/// Linux's link still works after the program's file has been replaced.
fn this_program() -> io::Result<PathBuf> {
    let link = Path::new("/proc/self/exe");
    if link.exists() { Ok(link.into()) } else { std::env::current_exe() }
}

fn send_streams(socket: &UnixStream, streams: [OwnedFd; 3]) -> io::Result<usize> {
    let streams = streams.each_ref().map(AsFd::as_fd);
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut attached = SendAncillaryBuffer::new(&mut space);
    attached.push(SendAncillaryMessage::ScmRights(&streams));
    Ok(sendmsg(socket, &[IoSlice::new(&[0])], &mut attached, SendFlags::empty())?)
}

fn ask_to_end(socket: &UnixStream) {
    let _ = socket.shutdown(Shutdown::Write);
}

/// The socket closes when the supervisor exits.
fn wait_for_end(mut socket: &UnixStream) {
    let _ = socket.set_read_timeout(Some(2 * MAX_TIME_TO_END));
    let _ = io::copy(&mut socket, &mut io::sink());
}
