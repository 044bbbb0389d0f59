//! A program that uses every public item of release 1.0. It must go on working as it is: never edit it.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::fmt::Debug;
use std::net::SocketAddr;
use std::process::ExitCode;

use labyrinth::autopilot::{Advice, Goal, Strategy};
use labyrinth::game::{
    Game, GameOver, Mode, Observation, Options, Reason, Rules, RulesError, Status, View,
};
use labyrinth::maze::{
    Catalogue, Cell, Direction, Generator, Map, MapError, Maze, Position, Recipe, RecipeError, Size,
};
use labyrinth::{Server, UnknownName};

fn plain<T: Debug + Clone + Eq + Send + Sync + 'static>(value: T) -> T {
    assert_eq!(value.clone(), value);
    value
}

fn message(error: impl Error + Clone + Eq + Send + Sync + 'static) -> String {
    plain(error).to_string()
}

macro_rules! check_names {
    ($type:ident: $($variant:ident $name:literal),+) => {$(
        const { assert!(!$type::$variant.name().is_empty()) };
        assert_eq!(plain($type::$variant).to_string(), $name);
        assert_eq!($name.to_uppercase().parse::<$type>(), Ok($type::$variant));
        assert!(BTreeSet::from_iter($type::ALL).contains(&$type::$variant));
        assert!(HashSet::<_>::from_iter($type::ALL).contains(&$type::$variant));
    )+};
}

#[test]
fn the_names() {
    check_names!(Direction: Up "UP", Down "DOWN", Left "LEFT", Right "RIGHT");
    check_names!(Generator: Corridors "corridors", Backtracker "backtracker", Rooms "rooms", Caves "caves");
    check_names!(Mode: Escape "escape", Coverage "coverage");
    check_names!(Status: Playing "playing", Won "won", Lost "lost");
    check_names!(Reason: Escaped "escaped", Covered "covered", HitWall "hit_wall");
    check_names!(Reason: AlarmExpired "alarm_expired", OutOfFuel "out_of_fuel", Resigned "resigned");
    check_names!(Strategy: Bfs "bfs", Junctions "junctions", Scout "scout");
    check_names!(Goal: Explore "explore", ControlRoom "control_room", Start "start", Cover "cover");
    let defaults = (Generator::default(), Mode::default(), Strategy::default());
    assert_eq!(defaults, (Generator::Corridors, Mode::Escape, Strategy::Scout));
    let unknown: UnknownName = "sideways".parse::<Direction>().unwrap_err();
    assert!(message(unknown).contains("sideways"));
}

#[test]
fn the_mazes() {
    let map: Map = plain(Map::read("; Short.\n1 4 2 50\nT.C#").unwrap());
    assert_eq!((map.description(), map.alarm(), map.fuel()), ("Short.".to_owned(), 2, 50));
    assert_eq!(map.to_string(), "; Short.\n1 4 2 50\nT.C#\n");
    let maze: Maze = plain(map.maze().clone());
    let size: Size = plain(maze.size());
    assert_eq!(
        (size.rows(), size.cols(), Size::new(1, 4), Size::new(0, 4)),
        (1, 4, Some(size), None)
    );
    let cells: Vec<Cell> = size.positions().map(|position| plain(maze.cell(position))).collect();
    assert_eq!(cells, [Cell::Start, Cell::Floor, Cell::ControlRoom, Cell::Wall]);
    assert_eq!(cells.into_iter().map(Cell::symbol).collect::<String>(), "T.C#");
    assert_eq!(
        size.step(maze.start(), Direction::Left.opposite()),
        Some(Position { row: 0, col: 1 })
    );
    assert!(maze.control_room() > Some(plain(maze.start())));
    assert_eq!(maze.shortest_round_trip().unwrap().len(), 4);

    let error: MapError = Map::read(b"T.C\n.T.").unwrap_err();
    assert_eq!((error.line(), error.column()), (2, 2));
    assert!(message(error).starts_with("line 2"));

    let catalogue: Catalogue = Catalogue::bundled().clone();
    assert_eq!(catalogue.iter().next(), Some(("corridor", catalogue.get("corridor").unwrap())));
    let recipe: Recipe = plain(Recipe::new(Generator::Caves, 7, 9, "seed").unwrap());
    assert_eq!(Size::new(7, 9), Some(recipe.generate().maze().size()));
    assert!(!Generator::Caves.description().is_empty());
    assert_eq!(Recipe::new(Generator::Caves, 6, 9, "seed"), Err(RecipeError::Size(6, 9)));
    assert!(message(RecipeError::SeedLength(0)).contains("seed"));
}

#[test]
fn the_game_and_the_autopilot() {
    let map = Map::read("1 5 3\nT..C#").unwrap();
    let mut options: Options = plain(Options::default());
    (options.mode, options.fuel) = (Mode::Escape, Some(5));
    (options.scan_radius, options.alarm_slack) = (Some(1), Some(2));
    assert!(matches!(Game::new(&map, options), Err(RulesError::Unwinnable(_))));
    assert_eq!(message(RulesError::InvalidOption("why".to_owned())), "why");
    options.fuel = Some(20);

    let mut game: Game = plain(Game::new(&map, options).unwrap());
    assert_eq!(game.play(Direction::Right), Ok(Status::Playing));
    let seen: Observation = plain(game.observation().clone());
    let Rules { mode, size, alarm, fuel, scan_radius, .. } = plain(*seen.rules());
    assert_eq!((mode, alarm, fuel, scan_radius), (Mode::Escape, Some(5), 20, 1));
    let view: View = plain(seen.view().clone());
    assert_eq!((view.size(), view.rows().collect::<Vec<&str>>()), (size, vec!["T..??"]));
    assert_eq!(view.cell(seen.position()), Some(Cell::Floor));
    assert_eq!((seen.turn(), seen.fuel_left(), seen.directions().len()), (1, 19, 1));
    assert_eq!((seen.alarm_started_at(), seen.alarm_left()), (None, None));
    assert!(seen.has_visited(seen.start()));

    let Advice { directions, target, goal, .. } = plain(Strategy::Bfs.advise(&seen).unwrap());
    assert_eq!((directions, target.col, goal), (vec![Direction::Right], 2, Goal::Explore));
    assert_eq!((game.revealed_maze(), game.cells_left()), (None, None));
    assert_eq!(Strategy::Scout.play(&mut game, 100).len(), 5);
    game.resign();
    assert_eq!(
        (game.status(), game.reason().map(Reason::status)),
        (Status::Won, Some(Status::Won))
    );
    assert_eq!(game.play(Direction::Up), Err(GameOver(Reason::Escaped)));
    assert!(message(GameOver(Reason::Escaped)).contains("escaped"));
}

#[tokio::test]
async fn the_server_and_the_command() -> Result<(), Box<dyn Error + Send + Sync>> {
    let server = Server::start(["--listen", "127.0.0.1:0", "--database", ":memory:"]).await?;
    let address: SocketAddr = server.address();
    tokio::net::TcpStream::connect(address).await?;
    server.stop().await;
    // It would read this process's arguments, so it is only named. Every test of the binary runs it.
    let _: fn() -> ExitCode = labyrinth::command_line;
    Ok(())
}
