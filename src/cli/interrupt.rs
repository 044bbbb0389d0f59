//! Leaves nothing behind when a signal ends the program.

use std::{io, process, thread};

use crossbeam_channel::{Receiver, bounded};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::terminal;
use crate::referee::end_all_bots;

pub(super) fn clean_up_on_signal() -> io::Result<()> {
    catch_first_signal().map(drop)
}

/// A signal ends all bots and is sent to the receiver, whose owner must then exit. If the receiver
/// has been dropped, or at a second signal, the program exits at once.
pub(super) fn catch_first_signal() -> io::Result<Receiver<i32>> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT])?;
    let (sender, receiver) = bounded(1);
    thread::spawn(move || {
        let mut signals = signals.forever();
        let Some(first) = signals.next() else { return };
        end_all_bots();
        if sender.send(first).is_ok() {
            signals.next();
        }
        let _no_more_drawing = terminal::restore();
        process::exit(exit_status(first).into());
    });
    Ok(receiver)
}

/// The exit status by which a shell reports that signal.
pub(super) fn exit_status(signal: i32) -> u8 {
    128 + signal as u8
}
