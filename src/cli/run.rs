//! `labyrinth run`

use std::ffi::OsString;
use std::io::{IsTerminal, stdout};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;

use super::flags::{BotFlags, RuleFlags, ServerFlags, SourceFlags};
use super::terminal::{Board, Screen, Style, ring_for};
use super::{Outcome, interrupt, note, print, scoreboard};
use crate::referee::{self, Bot, FinishedGame, GameHandle, GameSetup, Report, Source, Summary};

pub(super) const EXAMPLES: &str = "\
Examples:
  labyrinth run --map loops -- python3 bot.py
  labyrinth run --generator rooms --seed 7 --server http://localhost:8080 -- ./bot
  labyrinth run --ranked --games 100 --server http://localhost:8080 --key KEY -- ./bot";

/// Nobody wants to sit through a long game, or a bot that has stopped finding anything.
const MAX_SLOW_TURNS: u32 = 400;
const MAX_TURNS_WITHOUT_NEWS: u32 = 60;
const FRAME: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub(super) struct Args {
    /// The bot to run
    #[arg(last = true, required = true)]
    command: Vec<OsString>,

    /// Play a ranked game, or take up the one that the player left
    #[arg(long, requires = "server", requires = "key", conflicts_with_all = [
        "map", "generator", "rows", "cols", "seed", "mode", "fuel", "scan_radius", "alarm_slack",
    ])]
    ranked: bool,

    /// Play this many ranked games, one after another
    #[arg(long, value_name = "N", requires = "ranked", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    /// Draw corridors as lines
    #[arg(long)]
    tiles: bool,

    /// The pause after each turn that is drawn on a terminal
    #[arg(long, value_name = "TIME", default_value = "25ms", value_parser = humantime::parse_duration)]
    delay: Duration,

    #[command(flatten)]
    timeouts: BotFlags,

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
    interrupt::clean_up_on_signal()?;
    if let Some(games) = args.games {
        return ranked_series(games, &setup, &bot, args.json);
    }
    let source = if args.ranked { Source::Ranked } else { args.source.source(setup.options)? };
    let game = setup.open(&source)?;
    if let Some(link) = game.watch_link() {
        note(format!("watch at {link}"));
    }
    let style = Style::for_stdout(args.tiles);
    let finished = if stdout().is_terminal() && !args.json {
        play_live(game, &bot, style, args.delay)?
    } else {
        referee::play(game, &bot, |_| Ok(()))?
    };
    let report = Report::new(&finished, &source, &setup, &bot);
    if args.json {
        print(json!(report))?;
    } else {
        print_result(&finished, &report, style)?;
    }
    Ok(report.is_won().into())
}

fn play_live(
    game: Box<dyn GameHandle>,
    bot: &Bot,
    style: Style,
    delay: Duration,
) -> anyhow::Result<FinishedGame> {
    let screen = Screen::open(false)?;
    let mut drawn_at: Option<Instant> = None;
    referee::play(game, bot, |game| {
        let seen = game.seen();
        let latest_news = seen.last_discovery().max(seen.alarm_started_at().unwrap_or(0));
        let is_slow =
            seen.turn() < MAX_SLOW_TURNS && seen.turn() - latest_news < MAX_TURNS_WITHOUT_NEWS;
        if is_slow || drawn_at.is_none_or(|at| at.elapsed() > FRAME) {
            screen.draw(game, &Board::of_view(seen, style), &[])?;
            drawn_at = Some(Instant::now());
        }
        if is_slow {
            sleep(delay);
        }
        Ok(())
    })
}

fn print_result(finished: &FinishedGame, report: &Report, style: Style) -> anyhow::Result<()> {
    let seen = finished.game.seen();
    if !report.is_won() {
        print(format!("The last view:\n{}\n", Board::of_view(seen, style).without_trail()))?;
    }
    print(format!(
        "The whole maze, with the path taken:\n{}\n",
        Board::of_maze(&finished.maze, seen, style)
    ))?;
    if !report.is_won() && !report.stderr_tail.is_empty() {
        print(format!("The end of the bot's stderr:\n  {}\n", report.stderr_tail.join("\n  ")))?;
    }
    let optimum =
        report.optimum.map(|moves| format!("; the optimum is {moves}")).unwrap_or_default();
    print(format!("{} ({}) after {} moves{optimum}", report.status, report.reason, report.moves))?;
    let details = [
        ("cause", report.cause.as_ref()),
        ("watch", report.watch_url.as_ref()),
        ("repeat", Some(&report.repeat)),
    ];
    for (label, text) in details {
        text.map_or(Ok(()), |text| print(format!("{label}: {text}")))?;
    }
    ring_for(finished.game.reason())
}

fn ranked_series(
    games: u32,
    setup: &GameSetup,
    bot: &Bot,
    as_json: bool,
) -> anyhow::Result<Outcome> {
    let sources: Vec<Source> = (0..games).map(|_| Source::Ranked).collect();
    let reports = scoreboard::play(&sources, setup, bot, 1)?;
    let summary = Summary::of(&reports);
    if as_json {
        // As for one game, `status` and `reason` are at the top: those of the first loss, if any.
        let Report { status, reason, .. } =
            reports.iter().find(|it| !it.is_won()).unwrap_or(&reports[0]);
        print(
            json!({"status": status, "reason": reason, "moves": summary.moves, "games": reports, "summary": summary}),
        )?;
    } else {
        scoreboard::show(&reports, &summary)?;
    }
    Ok((summary.lost == 0).into())
}
