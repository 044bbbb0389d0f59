//! Leaves nothing behind when a signal ends the program.

use std::{io, process, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::terminal;
use crate::referee::end_all_bots;

pub(super) fn clean_up_on_signal() -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT])?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _no_more_bots = end_all_bots();
            let _no_more_drawing = terminal::restore();
            process::exit(128 + signal);
        }
    });
    Ok(())
}
