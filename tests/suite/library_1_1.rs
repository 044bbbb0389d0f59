//! A program that uses every public item that release 1.1 added to those in `library_1_0.rs`.
//! It must go on working as it is: never edit it.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::fmt::Debug;
use std::time::{Duration, SystemTime};

use labyrinth::Server;
use labyrinth::autopilot::{Pilot, Strategy};
use labyrinth::game::{
    Game, Mode, MovesError, Observation, Options, Reason, Status, Walls, parse_moves,
};
use labyrinth::maze::Direction::{Down, Left, Right, Up};
use labyrinth::maze::{
    Cell, Direction, Format, Generator, Limits, Map, MapErrorKind, Maze, Placement, Position,
    Reader, Reading, Recipe, Size, map_text,
};
use labyrinth::record::{self, DamagedRecord, Note, Optimum, Record};
use labyrinth::scoring::{Efficiency, Sample, optimum, worth};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

fn plain<T: Debug + Clone + PartialEq + Send + Sync + 'static>(value: T) -> T {
    assert_eq!(value.clone(), value);
    value
}

fn copied<T: Debug + Copy + Eq + Send + Sync + 'static>(value: T) -> T {
    plain(value)
}

fn message(error: impl Error + Clone + Eq + Send + Sync + 'static) -> String {
    plain(error).to_string()
}

/// Returns the value as JSON, having checked that it reads back.
fn as_json<T: Serialize + DeserializeOwned + Debug + Eq>(value: T) -> serde_json::Value {
    let json = serde_json::to_value(&value).unwrap();
    assert_eq!(serde_json::from_value::<T>(json.clone()).unwrap(), value);
    json
}

fn short_game(walls: Walls) -> Game {
    let mut options = Options::default();
    options.walls = walls;
    Game::new(&Map::read("1 3 2\nT.C").unwrap(), options).unwrap()
}

#[test]
fn the_names() {
    const { assert!(!Walls::Lose.name().is_empty()) };
    assert_eq!((Walls::default(), "BLOCK".parse()), (Walls::Lose, Ok(copied(Walls::Block))));
    assert_eq!(BTreeSet::from_iter(Walls::ALL).len(), HashSet::<_>::from_iter(Walls::ALL).len());
    assert_eq!(Reason::OutOfTime.to_string(), "out_of_time");
    assert_eq!(
        [as_json(Walls::Block), as_json(Up), as_json(Mode::Coverage), as_json(Status::Won)],
        [json!("block"), json!("UP"), json!("coverage"), json!("won")]
    );
    assert_eq!(
        [as_json(Reason::HitWall), as_json(Generator::Caves), as_json(Strategy::Bfs)],
        [json!("hit_wall"), json!("caves"), json!("bfs")]
    );
}

#[test]
fn the_readers() {
    let mut placement: Placement = plain(Placement::default());
    (placement.start, placement.goal) = (None, Some(Position { row: 1, col: 2 }));
    placement.seed = String::from("seed");
    let mut reader: Reader = plain(Reader::default());
    (reader.limits, reader.needs_control_room) = (Limits::Server, true);
    (reader.wall, reader.placement) = (Some('1'), Some(placement));
    let Reading { map, format, assumptions, .. } = plain(reader.read(b"1111\n1S01\n1111").unwrap());
    assert_eq!((map.to_string().as_str(), format), ("3 4 1\n####\n#TC#\n####\n", Format::Figures));
    assert!(assumptions.iter().any(|it: &String| it.contains("1,2")));
    assert_eq!(map_text(b"1 2 1\r\nTC\r\n"), Ok(String::from("1 2 1\nTC\n")));

    use Format::*;
    let formats =
        [MapText, Letters, Figures, Pacman, WallDrawing, MicromouseMaz, MicromouseNum, MovingAi];
    assert_eq!(HashSet::from(formats.map(copied)).len(), 8);
    assert_eq!(MapText.to_string(), "map text");

    const SERVER: (usize, u32) = (Limits::Server.max_side(), Limits::Server.max_fuel());
    assert_eq!((SERVER, copied(Limits::default())), ((256, 200_000), Limits::Local));
}

#[test]
fn the_mazes_and_their_errors() {
    let maze: Maze = Maze::from_cells(&[[Cell::Start, Cell::ControlRoom]]).unwrap();
    assert_eq!(Map::from(maze).to_string(), "1 2 1\nTC\n");
    let recipe = Recipe::new(Generator::Caves, 7, 9, "seed").unwrap();
    assert_eq!((recipe.generator(), recipe.seed()), (Generator::Caves, "seed"));
    assert_eq!(Some(recipe.size()), Size::new(7, 9));

    use MapErrorKind::*;
    assert_eq!(Map::read("####\n#TC").unwrap_err().kind(), RaggedRow);
    let kinds = [
        NoRows,
        BadHeader,
        SizeMismatch,
        TooLarge,
        RaggedRow,
        StrangeCharacter,
        StrayLine,
        Ambiguous,
        NoStart,
        SecondStart,
        NoControlRoom,
        SecondControlRoom,
        BadPlacement,
    ];
    assert_eq!(HashSet::from(kinds.map(copied)).len(), 13);
}

#[test]
fn the_moves_and_the_pilot() {
    assert_eq!(parse_moves("R2 south", 3), Ok(vec![Right, Right, Down]));
    assert_eq!(parse_moves("R4", 3), Err(MovesError::TooMany { count: 4_u64, limit: 3_usize }));
    assert_eq!(parse_moves("R0", 3), Err(MovesError::BadCount(String::from("R0"))));
    assert!(message(MovesError::UnknownWord(String::from("sideways"))).contains("sideways"));

    let mut game = short_game(Walls::Block);
    assert_eq!(game.play_batch(&[Right, Up, Right]), 2_usize);
    let seen: &Observation = game.observation();
    assert_eq!((seen.bumped(), seen.rules().walls), (true, Walls::Block));
    assert_eq!((seen.visited_bits(), seen.view().as_bytes()), (&[0b011_u8][..], &b"T.C"[..]));

    let mut pilot: Pilot = Pilot::new(Strategy::Scout, seen);
    assert_eq!(pilot.next_move(seen), Some(Right));
    assert_eq!(pilot.advise(seen), Strategy::Scout.advise(seen));
    assert_eq!(pilot.play(&mut game, 10_usize), vec![Right, Left, Left]);
}

#[test]
fn the_scores() {
    assert_eq!(optimum(Map::read("1 3 2\nT.C").unwrap().maze(), Mode::Escape), Some(4_u32));
    let mut efficiency: Efficiency = [worth(Status::Won, 4_u32, 4_u32)].into_iter().collect();
    efficiency.add(worth(Status::Lost, 4, 1));
    assert_eq!((plain(efficiency).percent(), efficiency.margin()), (50.0_f64, Some(98.0_f64)));
    assert_eq!((Efficiency::default().percent(), Sample::default().margin()), (0.0, None));
    let mut sample: Sample = [1.0_f64].into_iter().collect();
    sample.add(3.0);
    assert_eq!((plain(sample).count(), sample.mean(), sample.margin()), (2_u64, 2.0, Some(1.96)));
}

#[test]
fn the_records() {
    let mut game = short_game(Walls::Lose);
    game.play_batch(&[Right, Right, Left, Left]);
    let maze = game.revealed_maze().unwrap();
    let bare = Record::without_maze(game.observation(), game.reason());
    assert_eq!(
        (bare.revealed_maze(), bare.observation()),
        (Ok(None), Ok(game.observation().clone()))
    );
    assert_eq!(bare.with_maze(maze), Record::of(&game));

    let recipe = Recipe::new(Generator::Caves, 7, 9, "seed").unwrap();
    let mut record: Record = plain(Record::of(&game).with_recipe(&recipe));
    record.notes.push(plain(Note { turn: 0_u32, text: String::from("east") }));
    assert_eq!(as_json(record.clone())["notes"], json!([{"turn": 0, "text": "east"}]));
    assert_eq!((Note::MAX_CHARS, Note::MAX_BYTES_PER_GAME), (4000_usize, 262_144_usize));

    let Record { rules, start, directions, status, reason, assisted, player, .. } = record.clone();
    let _: (&Vec<Direction>, &Option<Cow<'static, str>>) = (&directions, &reason);
    assert_eq!((status, reason.as_deref(), assisted), (Status::Won, Some("escaped"), false));
    let Record { alarm_started_at, view, maze, map, generator, seed, optimum, .. } = record.clone();
    let rows = vec![String::from("T.C")];
    assert_eq!((alarm_started_at, &view, maze), (Some(2_u32), &rows, Some(rows.clone())));
    let names: [Option<String>; 4] = [player, map, generator, seed];
    assert_eq!(names, [None, None, Some("caves".into()), Some("seed".into())]);
    let Optimum { moves, directions: best, .. } = plain(optimum.unwrap());
    assert_eq!((moves, best), (4_usize, directions));

    assert_eq!(record::Rules::from(game.observation().rules()), copied(rules));
    let record::Rules { mode, rows, cols, alarm, fuel, scan_radius, walls, .. } = rules;
    assert_eq!((mode, rows, cols, alarm), (Mode::Escape, 1_usize, 3_usize, Some(2_u32)));
    assert_eq!((fuel, scan_radius, walls), (1200_u32, 2_u32, Walls::Lose));
    assert_eq!(record::Position::from(start.on_grid().unwrap()), copied(start));

    record.start = record::Position { row: -1_i32, col: 0_i32 };
    let damage: DamagedRecord = copied(record.observation().unwrap_err());
    assert!(message(damage).contains("damaged"));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_server_with_a_clock() -> Result<(), Box<dyn Error + Send + Sync>> {
    let flags = ["--listen", "127.0.0.1:0", "--database", ":memory:", "--retention", "1d"];
    let now = || SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000);
    let server = Server::start_with_clock(flags, now).await?;
    let game = crate::support::Api::new(&format!("http://{}", server.address())).create("");
    assert_eq!(game.first["expires_at"], "2027-01-16T08:00:00Z");
    server.stop().await;
    Ok(())
}
