//! The process between the referee and a bot: this program again, under another name.
//!
//! It adopts the bot's orphans, so it can find every process of that bot, even one that called
//! `setsid`. It ends them all when the referee's socket closes, which even `kill -9` brings about.
//! The socket is its stdin. It receives one byte that carries the bot's three streams, then the
//! command as a line of JSON, and it answers with [`Event`]s.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::Context;
use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use rustix::io::{Errno, FdFlags, fcntl_setfd};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, wait};
use serde::{Deserialize, Serialize};

use super::tree;
use crate::referee::failure::Exit;

/// The supervisor's name differs from the program's, so that `pkill labyrinth` leaves the supervisor to clean up.
pub(super) const PROGRAM_NAME: &str = "referee-supervisor";
pub(super) const MAX_TIME_TO_END: Duration = Duration::from_secs(5);

#[derive(Serialize, Deserialize)]
pub(super) enum Event {
    Started(i32),
    CannotStart(String),
    Exited(Exit),
}

/// Whether this process was started to [`supervise`].
pub(crate) fn is_supervisor() -> bool {
    env::args_os().next().is_some_and(|name| name == PROGRAM_NAME)
}

/// Runs one bot, and returns when it is gone.
pub(crate) fn supervise() -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut requests = BufReader::new(socket.try_clone()?);
    let bot = match start(&mut requests) {
        Ok(bot) => bot,
        Err(error) => {
            report(&socket, &Event::CannotStart(format!("{error:#}")));
            return Ok(());
        }
    };
    report(&socket, &Event::Started(bot.as_raw_nonzero().get()));
    let (has_children, children_gone) = bounded::<()>(0);
    thread::spawn(move || {
        reap_children(bot, &socket);
        drop(has_children);
    });
    let _ = io::copy(&mut requests, &mut io::sink());
    end_descendants(bot, &children_gone);
    Ok(())
}

fn start(requests: &mut BufReader<UnixStream>) -> anyhow::Result<Pid> {
    let [stdin, stdout, stderr] = receive_streams(requests.get_ref())?;
    let mut line = String::new();
    requests.read_line(&mut line)?;
    let words: Vec<OsString> = serde_json::from_str(&line)?;
    let (program, arguments) = words.split_first().context("the command is empty")?;
    let mut command = Command::new(program);
    command.args(arguments).stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
    Ok(Pid::from_child(&command.spawn()?))
}

fn receive_streams(socket: &UnixStream) -> anyhow::Result<[OwnedFd; 3]> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut attached = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut attached, RecvFlags::empty())?;
    let streams: Vec<OwnedFd> = match attached.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(streams)) => streams.collect(),
        _ => Vec::new(),
    };
    streams.iter().try_for_each(|stream| fcntl_setfd(stream, FdFlags::CLOEXEC))?;
    streams.try_into().ok().context("the referee sent no streams")
}

/// This fails only if the referee has gone.
fn report(mut socket: &UnixStream, event: &Event) {
    let _ = socket.write_all(format!("{}\n", serde_json::json!(event)).as_bytes());
}

/// Returns when no child is left.
fn reap_children(bot: Pid, socket: &UnixStream) {
    while let Ok(Some((child, status))) = wait(WaitOptions::empty()) {
        let code = status.exit_status().map(Exit::Code);
        let exit = code.or(status.terminating_signal().map(Exit::Signal));
        if let Some(exit) = exit.filter(|_| child == bot) {
            report(socket, &Event::Exited(exit));
        }
    }
}

/// Goes round until all are gone, as one may have forked since the list was read.
fn end_descendants(bot: Pid, children_gone: &Receiver<()>) {
    let started = Instant::now();
    let _ = kill_process_group(bot, Signal::KILL);
    while children_gone.recv_timeout(Duration::from_millis(2)) == Err(RecvTimeoutError::Timeout)
        && started.elapsed() < MAX_TIME_TO_END
    {
        let mut protected = tree::descendants(getpid());
        protected.retain(|&process| kill_process(process, Signal::KILL) == Err(Errno::PERM));
        if let Some(process) = protected.first() {
            let _ = writeln!(
                io::stderr(),
                "warning: the bot's process {} belongs to another user, and could not be ended",
                process.as_raw_nonzero()
            );
            return;
        }
    }
}
