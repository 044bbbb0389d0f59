//! The processes of one sandbox: starting them, learning how they ended, and ending them.

use std::io::{BufRead, BufReader, PipeReader};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, PoisonError};

use anyhow::Context;
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use crate::referee::Exit;

/// Held while files are open to inheritance, so that no sandbox inherits those of another.
static STARTING: Mutex<()> = Mutex::new(());

/// Dropping it ends every process in the sandbox, and waits until they are gone.
pub(in crate::judge) struct Running {
    bubblewrap: Child,
    /// The first process inside. When it ends, the kernel kills all the others.
    init: Option<Pid>,
    /// Bubblewrap writes a line of JSON here when it has made `init`, and one at the end.
    status: BufReader<PipeReader>,
}

impl Running {
    /// Runs bubblewrap's `command`, which inherits the `passed` files.
    pub(super) fn start(
        mut command: Command,
        passed: Vec<OwnedFd>,
        status: PipeReader,
    ) -> anyhow::Result<Self> {
        let bubblewrap = {
            let _alone = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
            // The files are moved into this block, so that they close before the lock is released.
            let passed = passed;
            passed.iter().try_for_each(|file| fcntl_setfd(file, FdFlags::empty()))?;
            // In a group of its own, it is spared the terminal's Ctrl-C.
            command.process_group(0).spawn().context("cannot start the sandbox")?
        };
        let mut running = Self { bubblewrap, init: None, status: BufReader::new(status) };
        running.init = running.next_status("child-pid").and_then(Pid::from_raw);
        Ok(running)
    }

    /// The process from which all the others descend.
    pub fn root(&self) -> Pid {
        Pid::from_child(&self.bubblewrap)
    }

    /// How the program ended, if it has. It is an error if the sandbox could not be set up or was
    /// killed from outside, because the program must not be blamed for that.
    pub fn exit(&mut self) -> anyhow::Result<Option<Exit>> {
        let Some(status) = self.bubblewrap.try_wait()? else { return Ok(None) };
        let code = self.next_status("exit-code");
        // Like a shell, bubblewrap reports a signal as 128 plus its number.
        Ok(Some(match code.with_context(|| format!("bubblewrap failed ({status})"))? {
            code @ 129..=159 => Exit::Signal(code - 128),
            code => Exit::Code(code),
        }))
    }

    fn next_status(&mut self, field: &str) -> Option<i32> {
        (&mut self.status).lines().map_while(Result::ok).find_map(|line| {
            serde_json::from_str::<serde_json::Value>(&line).ok()?[field].as_i64()?.try_into().ok()
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.bubblewrap.kill();
        let _ = self.bubblewrap.wait();
        // Unless bubblewrap has reaped it, `init` is now our child, so its id cannot be reused.
        if let Some(init) = self.init
            && let Ok(None) = waitpid(Some(init), WaitOptions::NOHANG)
        {
            let _ = kill_process(init, Signal::KILL);
            let _ = retry_on_intr(|| waitpid(Some(init), WaitOptions::empty()));
        }
    }
}
