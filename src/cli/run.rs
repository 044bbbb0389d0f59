//! `labyrinth run`

use std::ffi::OsString;
use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::flags::{RuleFlags, ServerFlags, SourceFlags, TimeoutFlags};
use super::terminal::{Board, Screen, Style, ring_for};
use super::{Outcome, interrupt, note, print, scored};
use crate::referee::{FinishedGame, RecordFile, Referee, RefereedGame, Source};
use crate::wire::ContestName;

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth run --map loops -- python3 bot.py
  labyrinth run --map loops --record game.html -- python3 bot.py
  labyrinth run --generator rooms --seed 7 --server http://localhost:8080 -- ./bot
  labyrinth run --ranked --games 100 --server http://localhost:8080 --key KEY -- ./bot
  labyrinth run --contest homework-1 --server http://localhost:8080 --key KEY -- ./bot";

/// The live display drops its pauses after this many turns, or this many that showed nothing new.
const MAX_SLOW_TURNS: u32 = 400;
const MAX_TURNS_WITHOUT_NEWS: u32 = 60;
const FRAME: Duration = Duration::from_millis(20);

/// The server chooses the maze and the rules of a game that it scores.
const MAZE_AND_RULE_FLAGS: [&str; 10] = [
    "map",
    "generator",
    "rows",
    "cols",
    "seed",
    "mode",
    "fuel",
    "scan_radius",
    "alarm_slack",
    "walls",
];

#[derive(clap::Args)]
pub(super) struct Args {
    /// The bot to run
    #[arg(last = true, required = true)]
    command: Vec<OsString>,

    /// Play a ranked game, or take up the one that the player left
    #[arg(long, requires = "server", requires = "key", conflicts_with_all = MAZE_AND_RULE_FLAGS)]
    ranked: bool,

    /// Play this many ranked games, one after another
    #[arg(long, value_name = "N", requires = "ranked", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,

    /// Play the rest of the player's attempt in this contest, and print their standing
    #[arg(long, value_name = "NAME", requires = "server", requires = "key")]
    #[arg(conflicts_with_all = MAZE_AND_RULE_FLAGS, conflicts_with_all = ["ranked", "games"])]
    contest: Option<ContestName>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    /// Write the game to FILE.json or FILE.html, with the bot's stderr as notes; several games go into a folder
    #[arg(long, value_name = "FILE|DIR")]
    record: Option<PathBuf>,

    /// Draw corridors as lines
    #[arg(long)]
    tiles: bool,

    /// The pause after each turn that is drawn on a terminal
    #[arg(long, value_name = "TIME", default_value = "25ms", value_parser = humantime::parse_duration)]
    delay: Duration,

    #[command(flatten)]
    timeouts: TimeoutFlags,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    server: ServerFlags,
}

pub(super) fn run(args: Args) -> anyhow::Result<Outcome> {
    let bot = args.timeouts.bot(args.command)?;
    let setup = args.server.setup(&args.rules)?;
    let referee = Referee { setup, bot, keeps_records: args.record.is_some() };
    if let Some(games) = args.games {
        return scored::play_ranked(referee, games as usize, args.record, args.json);
    }
    if let Some(name) = args.contest {
        return scored::play_contest(referee, name, args.record, args.json);
    }
    let record_file = args.record.map(RecordFile::new).transpose()?;
    let source =
        if args.ranked { Source::Ranked } else { args.source.source(referee.setup.options)? };
    interrupt::clean_up_on_signal()?;
    let mut game = referee.setup.open(&source)?;
    if let Some(link) = game.watch_link() {
        note(format!("watch at {link}"));
    }
    let style = Style::for_stdout(args.tiles);
    let finished = if stdout().is_terminal() && !args.json {
        referee.play(&source, &mut *game, live_display(style, args.delay)?)?
    } else {
        referee.play(&source, &mut *game, |_| Ok(()))?
    };
    if args.json {
        print(serde_json::to_string(&finished.report)?)?;
    } else {
        print_result(&*game, &finished, style)?;
    }
    if let (Some(file), Some(record)) = (record_file, &finished.record) {
        file.write(record)?;
    }
    Ok(finished.report.is_won().into())
}

/// Draws each turn. The terminal is restored when it is dropped.
fn live_display(
    style: Style,
    delay: Duration,
) -> anyhow::Result<impl FnMut(&dyn RefereedGame) -> anyhow::Result<()>> {
    let screen = Screen::open(false)?;
    let mut drawn_at: Option<Instant> = None;
    Ok(move |game: &dyn RefereedGame| {
        let seen = game.seen();
        let latest_news = seen.last_discovery().max(seen.alarm_started_at().unwrap_or(0));
        let is_slow =
            seen.turn() < MAX_SLOW_TURNS && seen.turn() - latest_news < MAX_TURNS_WITHOUT_NEWS;
        if is_slow || drawn_at.is_none_or(|at| at.elapsed() > FRAME) {
            screen.draw_game(game, &Board::of_view(seen, style), Vec::new())?;
            drawn_at = Some(Instant::now());
        }
        if is_slow {
            sleep(delay);
        }
        Ok(())
    })
}

fn print_result(
    game: &dyn RefereedGame,
    FinishedGame { report, maze, .. }: &FinishedGame,
    style: Style,
) -> anyhow::Result<()> {
    let board = || Board::of_view(game.seen(), style);
    if !report.is_won() {
        print(format!("The last view:\n{}\n", board().without_trail()))?;
    }
    print(format!("The whole maze, with the path taken:\n{}\n", board().with_maze(maze.as_ref())))?;
    if let Some(text) = stderr_section(&report.stderr_tail).filter(|_| !report.is_won()) {
        print(text)?;
    }
    let optimum =
        report.optimum.map(|moves| format!("; the optimum is {moves}")).unwrap_or_default();
    print(format!("{} ({}) after {} moves{optimum}", report.status, report.reason, report.moves))?;
    let details =
        [("cause", &report.cause), ("watch", &report.watch_url), ("repeat", &report.repeat)];
    for (label, text) in details {
        text.as_ref().map_or(Ok(()), |text| print(format!("{label}: {text}")))?;
    }
    ring_for(game.reason())
}

pub(super) fn stderr_section(lines: &[String]) -> Option<String> {
    (!lines.is_empty()).then(|| format!("The end of the bot's stderr:\n  {}\n", lines.join("\n  ")))
}
