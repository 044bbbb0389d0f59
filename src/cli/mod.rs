//! The command line, with one file or folder for each subcommand.

mod backup;
mod bot;
mod bots;
mod contest;
mod copy_database;
mod eval;
mod flags;
mod healthcheck;
mod host;
mod interrupt;
mod judge;
mod logging;
mod maps;
mod mcp;
mod play;
mod players;
mod replay;
mod run;
mod scoreboard;
mod scored;
mod serve;
mod submit;
mod terminal;
mod usage;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::referee::{self, NoFirstMove};
use crate::util::quoting::printable;

/// Find the control room in a hidden maze, and get back before the alarm.
#[derive(Parser)]
#[command(
    name = "labyrinth",
    version,
    after_help = "\
Examples:
  labyrinth serve                    the server, with its web page on http://127.0.0.1:8080
  labyrinth play                     play in this terminal
  labyrinth eval -- python3 bot.py   test a bot on many mazes

Exit status: 0 done or won, 1 lost or a failed check, 2 could not run."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the game server
    #[command(after_help = serve::EXAMPLES)]
    Serve(serve::Args),
    /// Referee one game of a stdio bot, or its ranked or contest games on a server
    #[command(after_help = run::EXAMPLES)]
    Run(run::Args),
    /// Play a stdio bot or a strategy on many mazes
    #[command(after_help = eval::EXAMPLES)]
    Eval(eval::Args),
    /// Step through a recorded game, or turn it into a web page
    #[command(after_help = replay::EXAMPLES)]
    Replay(replay::Args),
    /// Be a stdio bot that plays as the autopilot
    #[command(after_help = "Example:\n  labyrinth run --map loops -- labyrinth bot --strategy bfs")]
    Bot(bot::Args),
    /// Let an agent play over stdio, by the Model Context Protocol
    #[command(after_help = mcp::EXAMPLES)]
    Mcp(mcp::Args),
    /// Play in the terminal
    #[command(after_help = play::EXAMPLES)]
    Play(play::Args),
    /// List, check, convert and generate maps
    #[command(subcommand, after_help = maps::EXAMPLES)]
    Maps(maps::Command),
    /// Copy a SQLite database, even while a server uses it
    #[command(
        after_help = "Example:\n  labyrinth backup --database /data/labyrinth.db /data/copy.db"
    )]
    Backup(backup::Args),
    /// Copy every game and player into an empty database, such as from SQLite to PostgreSQL
    #[command(after_help = copy_database::EXAMPLES)]
    CopyDatabase(copy_database::Args),
    /// Ask a running server whether it is ready
    #[command(after_help = "Example:\n  labyrinth healthcheck --listen 127.0.0.1:8080")]
    Healthcheck(healthcheck::Args),
    /// Run homework, a tournament or an exam on a server
    #[command(after_help = contest::EXAMPLES)]
    Contest(contest::Args),
    /// Import, list and change a server's players
    #[command(after_help = players::EXAMPLES)]
    Players(players::Args),
    /// Hand in a program to a code contest, and wait for its result
    #[command(after_help = submit::EXAMPLES)]
    Submit(submit::Args),
    /// Build and play handed-in programs for a server, in a sandbox
    #[command(after_help = judge::EXAMPLES)]
    Judge(judge::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(labyrinth completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// How a command ended, which decides the exit status. A command that cannot run is an error instead.
enum Outcome {
    Success,
    Failure,
    /// The signal with this number stopped it.
    Interrupted(i32),
}

impl From<bool> for Outcome {
    fn from(is_success: bool) -> Self {
        if is_success { Self::Success } else { Self::Failure }
    }
}

/// Runs the `labyrinth` command with this process's arguments.
pub fn command_line() -> ExitCode {
    let outcome = match referee::is_supervisor() {
        true => referee::supervise().map(|()| Outcome::Success),
        false => dispatch(Cli::try_parse().unwrap_or_else(|it| usage::mend(it).exit()).command),
    };
    match outcome {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Failure) => ExitCode::FAILURE,
        Ok(Outcome::Interrupted(signal)) => interrupt::exit_status(signal).into(),
        Err(error) => {
            complain(&error);
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command) -> anyhow::Result<Outcome> {
    match command {
        Command::Serve(args) => serve::run(args),
        Command::Run(args) => run::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Bot(args) => bot::run(&args),
        Command::Mcp(args) => mcp::run(args),
        Command::Play(args) => play::run(args),
        Command::Maps(command) => maps::run(command),
        Command::Backup(args) => backup::run(&args),
        Command::CopyDatabase(args) => copy_database::run(&args),
        Command::Healthcheck(args) => healthcheck::run(&args),
        Command::Contest(args) => contest::run(args),
        Command::Players(args) => players::run(args),
        Command::Submit(args) => submit::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "labyrinth", &mut script);
            print(String::from_utf8_lossy(&script).trim_end()).map(|()| Outcome::Success)
        }
    }
}

/// Prints a line. A reader that has left, such as `head`, is no error.
fn print(text: impl std::fmt::Display) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Prints a line on stderr, where a failure has nowhere to be reported.
fn note(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

fn complain(error: &anyhow::Error) {
    if let Some(NoFirstMove { stderr_tail, .. }) = error.downcast_ref()
        && let Some(text) = run::stderr_section(stderr_tail)
    {
        note(text);
    }
    note(format!("error: {}", printable(&format!("{error:#}"))));
}
