//! `play` and `run` on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

use rustix::fs::{Mode, OFlags, open};
use rustix::process::Signal;
use rustix::{pty, termios};

use crate::support::{BINARY, Server, assert_has, eventually, labyrinth, run, signal};

const LEAVE_SCREEN: &str = "\x1b[?25h\x1b[?1049l";

struct Terminal {
    ours: File,
    theirs: File,
    child: Child,
    shown: Vec<u8>,
}

impl Terminal {
    fn run(args: &[&str], no_color: &str) -> Self {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let ours = File::from(open("/dev/ptmx", flags | OFlags::NONBLOCK, Mode::empty()).unwrap());
        pty::grantpt(&ours).and_then(|()| pty::unlockpt(&ours)).unwrap();
        let theirs =
            File::from(open(pty::ptsname(&ours, []).unwrap(), flags, Mode::empty()).unwrap());
        termios::tcsetwinsize(
            &ours,
            termios::Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
        let end = || theirs.try_clone().unwrap();
        let child = labyrinth()
            .args(args)
            .env("NO_COLOR", no_color)
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn();
        Self { child: child.unwrap(), ours, theirs, shown: Vec::new() }
    }

    fn shown(&mut self) -> String {
        // It ends in "would block".
        let _ = self.ours.read_to_end(&mut self.shown);
        String::from_utf8_lossy(&self.shown).into()
    }

    fn wait_for(&mut self, text: &str) -> &mut Self {
        eventually(text, || self.shown().contains(text));
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.wait_for("turn 0").ours.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Checks that the terminal is as it was, and returns all that was shown.
    fn exited(&mut self, code: i32) -> String {
        eventually("it exits", || (self.shown(), self.child.try_wait().unwrap()).1.is_some());
        assert_eq!(self.child.wait().unwrap().code(), Some(code), "{}", self.shown());
        let modes = termios::tcgetattr(&self.theirs).unwrap().local_modes;
        assert!(modes.contains(termios::LocalModes::ECHO | termios::LocalModes::ICANON));
        self.wait_for(LEAVE_SCREEN).shown()
    }
}

#[test]
fn every_set_of_keys_moves() {
    let shown = Terminal::run(&["play", "--map", "corridor"], "")
        .press("\x1b[C\x1b[CddDll\x1b[D\x1b[Daahhh")
        .exited(0);
    assert_has(&shown, "won (escaped) after 14 moves");
    assert_has(&shown, "\x1b[38;5;");
}

#[test]
fn a_hint_is_drawn_and_no_color_is_honoured_on_a_server() {
    let server = Server::in_memory(&[]);
    let mut terminal = Terminal::run(&["play", "--map", "corridor", "--server", &server.url], "1");
    let shown = terminal
        .press("ddddd?")
        .wait_for("Toooo@*C")
        .wait_for("to the control room")
        .press("w")
        .exited(1);
    assert_has(&shown, "lost (hit_wall)");
    assert_has(&shown, &format!("{}/watch/", server.url));
    assert!(!shown.contains("\x1b[38;"));
}

#[test]
fn a_wall_that_blocks_is_told_and_the_game_goes_on() {
    let mut terminal = Terminal::run(&["play", "--map", "corridor", "--walls", "block"], "1");
    let shown = terminal.press("w").wait_for("that is a wall").press("dddddddaaaaaaa").exited(0);
    assert_has(&shown, "won (escaped) after 15 moves");
}

#[test]
fn a_replay_steps_through_the_notes_and_keeps_them_text() {
    let file = tempfile::NamedTempFile::with_suffix(".json").unwrap();
    let path = file.path().to_str().unwrap();
    let bot = r"head -n 17 >/dev/null; echo RIGHT; head -n 16 >/dev/null; printf '\033]0;title\007\n' >&2; seq 30 >&2; echo UP";
    run(&["run", "--map", "corridor", "--record", path, "--", "sh", "-c", bot]).exited(1);
    let mut terminal = Terminal::run(&["replay", path], "1");
    terminal
        .press("n")
        .wait_for("turn 1 of 2")
        .wait_for(r"\u{1b}]0;title\u{7}")
        .wait_for("↓ 26 more");
    terminal.press("j").wait_for("↓ 25 more").press(" ").wait_for("lost (hit_wall)");
    assert!(!terminal.press("q").exited(0).contains('\x07'));
}

#[test]
fn the_terminal_is_restored_on_any_exit() {
    for keys in ["q", "\x03"] {
        assert_has(&Terminal::run(&["play"], "").press(keys).exited(1), "resigned");
    }
    let mut terminal = Terminal::run(&["play", "--rows", "256", "--cols", "256"], "");
    signal(terminal.wait_for("@").child.id(), Signal::TERM);
    terminal.exited(143);
}

#[test]
fn coverage_draws_tiles_and_rings_at_the_end() {
    let mut terminal = Terminal::run(&["play", "--map", "corridor", "--mode", "coverage"], "1");
    assert!(!terminal.press("dddt").wait_for("T━━@──").shown().contains('\x07'));
    terminal.press("dddd").wait_for("\x07").exited(0);

    let args = [
        "run", "--seed", "1", "--mode", "coverage", "--tiles", "--delay", "0s", "--", BINARY, "bot",
    ];
    let shown = Terminal::run(&args, "1").wait_for("\x07").exited(0);
    assert!("┃━┛┓┗┏┫┣┻┳╋".chars().all(|tile| shown.contains(tile)), "{shown}");
}
