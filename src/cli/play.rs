//! `labyrinth play`

use std::io::{IsTerminal, stdin, stdout};

use anyhow::ensure;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use super::flags::{RuleFlags, ServerFlags, SourceFlags};
use super::terminal::{Board, Screen, Style, ring_for};
use super::{Outcome, interrupt, print};
use crate::autopilot::{Advice, Goal};
use crate::game::{Reason, Status};
use crate::maze::Direction;
use crate::quoting::quote;
use crate::referee::Table;

pub(super) const EXAMPLES: &str = "\
Keys: arrows, WASD or hjkl move; ? gives a hint; t draws corridors as lines; q gives up.

Examples:
  labyrinth play --map loops
  labyrinth play --generator corridors --mode coverage --tiles";

const KEYS: &str = "arrows, WASD or hjkl move   ? hint   t tiles   q quit";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Draw corridors as lines
    #[arg(long)]
    tiles: bool,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    server: ServerFlags,
}

enum Action {
    Move(Direction),
    Hint,
    Tiles,
    Quit,
}

pub(super) fn run(args: Args) -> anyhow::Result<Outcome> {
    let venue = args.server.venue(&args.rules)?;
    let source = args.source.source(venue.options)?;
    ensure!(
        stdin().is_terminal() && stdout().is_terminal(),
        "play needs a terminal; for a bot, use `labyrinth run`"
    );
    let mut table = venue.open(&source)?;
    let mut style = Style::for_stdout(args.tiles);
    interrupt::clean_up_on_signal()?;
    let reason = play(&mut *table, &mut style)?;

    let (maze, recipe) = table.reveal()?;
    print(Board::of_maze(&maze, table.seen(), style))?;
    print(format!("\n{} ({reason}) after {} moves", reason.status(), table.seen().turn()))?;
    if let Some(recipe) = recipe {
        print(format!("maze: {}, seed {}", recipe.generator(), quote(recipe.seed())))?;
    }
    if let Some(link) = table.watch_link() {
        print(format!("watch: {link}"))?;
    }
    ring_for(Some(reason))?;
    Ok((reason.status() == Status::Won).into())
}

fn play(table: &mut dyn Table, style: &mut Style) -> anyhow::Result<Reason> {
    let screen = Screen::open(true)?;
    let mut advice: Option<Advice> = None;
    loop {
        if let Some(reason) = table.reason() {
            return Ok(reason);
        }
        let board = Board::of_view(table.seen(), *style).with_route(advice.as_ref());
        screen.draw(
            table,
            &board,
            &[advice.as_ref().map(describe).unwrap_or_default(), KEYS.into()],
        )?;
        let Event::Key(key) = event::read()? else { continue };
        match action(key) {
            Some(Action::Move(direction)) => {
                advice = None;
                table.play(direction)?;
            }
            Some(Action::Hint) => advice = table.hint()?,
            Some(Action::Tiles) => style.has_tiles ^= true,
            Some(Action::Quit) => table.resign()?,
            None => {}
        }
    }
}

fn action(key: KeyEvent) -> Option<Action> {
    if key.modifiers.contains(KeyModifiers::CONTROL) {
        return matches!(key.code, KeyCode::Char('c' | 'd')).then_some(Action::Quit);
    }
    let code =
        key.code.as_char().map_or(key.code, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
    Some(match code {
        KeyCode::Up | KeyCode::Char('w' | 'k') => Action::Move(Direction::Up),
        KeyCode::Down | KeyCode::Char('s' | 'j') => Action::Move(Direction::Down),
        KeyCode::Left | KeyCode::Char('a' | 'h') => Action::Move(Direction::Left),
        KeyCode::Right | KeyCode::Char('d' | 'l') => Action::Move(Direction::Right),
        KeyCode::Char('?' | ' ') => Action::Hint,
        KeyCode::Char('t') => Action::Tiles,
        KeyCode::Char('q') => Action::Quit,
        _ => return None,
    })
}

fn describe(advice: &Advice) -> String {
    let why = match advice.goal {
        Goal::Explore => "to explore",
        Goal::ControlRoom => "to the control room",
        Goal::Start => "back to the start",
        Goal::Cover => "to a new cell",
    };
    let first = advice.directions.first().map_or("", |direction| direction.name());
    format!("hint: go {first} and follow the stars, {why}")
}
