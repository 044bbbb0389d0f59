//! `labyrinth play`

use std::io::{IsTerminal, stdin, stdout};

use anyhow::ensure;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use super::flags::{RuleFlags, ServerFlags, SourceFlags};
use super::terminal::{Board, Screen, Style, ring_for};
use super::{Outcome, interrupt, print};
use crate::autopilot::Goal;
use crate::game::Status;
use crate::maze::Direction;
use crate::referee::RefereedGame;
use crate::util::quoting::{printable, quote};
use crate::wire::Hint;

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
    let setup = args.server.setup(&args.rules)?;
    let source = args.source.source(setup.options)?;
    ensure!(
        stdin().is_terminal() && stdout().is_terminal(),
        "play needs a terminal; for a bot, use `labyrinth run`"
    );
    let mut game = setup.open(&source)?;
    let mut style = Style::for_stdout(args.tiles);
    interrupt::clean_up_on_signal()?;
    play(&mut *game, &mut style)?;

    let (maze, recipe) = game.reveal()?;
    print(Board::of_view(game.seen(), style).with_maze(maze.as_ref()))?;
    let reason = printable(game.reason().unwrap_or_default());
    print(format!("\n{} ({reason}) after {} moves", game.status(), game.seen().turn()))?;
    if let Some(recipe) = recipe {
        print(format!("maze: {}, seed {}", recipe.generator(), quote(recipe.seed())))?;
    }
    if let Some(link) = game.watch_link() {
        print(format!("watch: {link}"))?;
    }
    ring_for(game.reason())?;
    Ok((game.status() == Status::Won).into())
}

fn play(game: &mut dyn RefereedGame, style: &mut Style) -> anyhow::Result<()> {
    let screen = Screen::open(true)?;
    let mut hint: Option<Hint> = None;
    while game.status() == Status::Playing {
        let route = hint.as_ref().map_or(&[][..], |hint| &hint.directions);
        let board = Board::of_view(game.seen(), *style).with_route(route);
        let remark = match &hint {
            Some(hint) => describe(hint),
            None if game.seen().bumped() => "that is a wall; the move cost a turn".into(),
            None => String::new(),
        };
        screen.draw_game(game, &board, vec![remark, KEYS.into()])?;
        let Event::Key(key) = event::read()? else { continue };
        match action(key) {
            Some(Action::Move(direction)) => {
                hint = None;
                game.play(direction)?;
            }
            Some(Action::Hint) => hint = game.hint()?,
            Some(Action::Tiles) => style.has_tiles ^= true,
            Some(Action::Quit) => game.resign()?,
            None => {}
        }
    }
    Ok(())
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

fn describe(hint: &Hint) -> String {
    let why = match hint.goal.parse() {
        Ok(Goal::Explore) => ", to explore",
        Ok(Goal::ControlRoom) => ", to the control room",
        Ok(Goal::Start) => ", back to the start",
        Ok(Goal::Cover) => ", to a new cell",
        Err(_) => "",
    };
    let first = hint.directions.first().map_or("", |direction| direction.name());
    format!("hint: go {first} and follow the stars{why}")
}
