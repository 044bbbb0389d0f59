//! The pure core, each figure beside a baseline from the same run: `cargo bench --bench core`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use labyrinth::autopilot::Strategy;
use labyrinth::game::{Game, Mode, Options, Status};
use labyrinth::maze::{Generator, Map, Recipe};

const SIZES: [(usize, usize); 3] = [(15, 30), (100, 200), (256, 256)];
const MOVES_IN_A_REQUEST: usize = 10_000;

fn main() {
    rules();
    generators();
    strategies();
    hints();
    largest_maze();
    reading();
}

/// The time of one unit of work, where each call does as many units as it returns.
fn time(mut work: impl FnMut(usize) -> usize) -> Duration {
    let (started, mut calls, mut units) = (Instant::now(), 0, 0);
    while started.elapsed() < Duration::from_millis(300) {
        units += work(calls);
        calls += 1;
    }
    started.elapsed() / units as u32
}

fn time_once<T>(mut work: impl FnMut(usize) -> T) -> Duration {
    time(|call| {
        black_box(work(call));
        1
    })
}

/// Prints one line, with each time as a ratio to the first.
fn print(title: &str, times: impl IntoIterator<Item = (&'static str, Duration)>) {
    let times: Vec<_> = times.into_iter().collect();
    let cell = |&(name, time): &(&str, Duration)| {
        format!("{name} {time:.1?} ({:.1}×)", time.div_duration_f64(times[0].1))
    };
    println!("{title:<34} {}", times.iter().map(cell).collect::<Vec<_>>().join("   "));
}

fn maze(generator: Generator, (rows, cols): (usize, usize), seed: usize) -> Map {
    Recipe::new(generator, rows, cols, seed.to_string()).unwrap().generate()
}

fn game(map: &Map, mode: Mode) -> Game {
    let mut options = Options::default();
    options.mode = mode;
    Game::new(map, options).unwrap()
}

fn rules() {
    let fresh = game(&maze(Generator::Corridors, SIZES[0], 1), Mode::Escape);
    let moves = Strategy::Bfs.play(&mut fresh.clone(), usize::MAX);
    let copy = time_once(|_| fresh.clone());
    let one_move = time(|_| {
        let mut game = fresh.clone();
        moves.iter().filter(|&&direction| game.play(direction).is_ok()).count()
    });
    let view = time_once(|_| fresh.observation().view().rows().collect::<String>());
    print("15×30", [("copying a game", copy), ("a move", one_move), ("a view as text", view)]);
}

fn generators() {
    for size in [SIZES[0], SIZES[2]] {
        let times = Generator::ALL
            .iter()
            .map(|&each| (each.name(), time_once(|seed| maze(each, size, seed))));
        print(&format!("generating {}×{}", size.0, size.1), times);
    }
}

/// The time a move, in requests for as many moves as the API allows, over all generators.
fn strategies() {
    for (mode, size) in Mode::ALL.iter().flat_map(|&mode| SIZES.map(|size| (mode, size))) {
        let seeds = 0..if size == SIZES[0] { 100 } else { 4 };
        let games: Vec<Game> =
            seeds.map(|seed| game(&maze(Generator::ALL[seed % 4], size, seed), mode)).collect();
        let mut slowest_request = Duration::ZERO;
        let mut win = |strategy: Strategy, mut game: Game| {
            while game.status() == Status::Playing {
                let started = Instant::now();
                strategy.play(&mut game, MOVES_IN_A_REQUEST);
                slowest_request = slowest_request.max(started.elapsed());
            }
            assert_eq!(game.status(), Status::Won);
            game.observation().turn() as usize
        };
        let times = Strategy::ALL.iter().map(|&each| {
            (each.name(), time(|_| games.iter().map(|game| win(each, game.clone())).sum()))
        });
        print(&format!("a move in {mode}, {}×{}", size.0, size.1), times);
        if size == SIZES[2] {
            println!("  the slowest request for 10,000 moves: {slowest_request:.1?}");
        }
    }
}

/// With no pilot kept from before. Late is nine tenths of the way to the control room.
fn hints() {
    let fresh = game(&maze(Generator::Backtracker, SIZES[2], 1), Mode::Escape);
    for &strategy in Strategy::ALL {
        let after = |moves| {
            let mut game = fresh.clone();
            strategy.play(&mut game, moves);
            game
        };
        let late_turn =
            after(usize::MAX).observation().alarm_started_at().unwrap() as usize * 9 / 10;
        let hint = |game: Game| time_once(|_| strategy.advise(game.observation()));
        print(
            &format!("a first {strategy} hint, late at {late_turn}"),
            [("early", hint(after(10))), ("late", hint(after(late_turn)))],
        );
    }
}

/// The time a move over the first moves of a game on each generator's maze.
fn largest_maze() {
    const MOVES: usize = 20_000;
    for (&mode, &strategy) in
        Mode::ALL.iter().flat_map(|mode| Strategy::ALL.iter().map(move |each| (mode, each)))
    {
        let a_move = |side| {
            let start = |&generator| game(&maze(generator, (side, side), 1), mode);
            let games: Vec<Game> = Generator::ALL.iter().map(start).collect();
            time(|_| games.iter().map(|game| strategy.play(&mut game.clone(), MOVES).len()).sum())
        };
        let times = [("256×256", a_move(256)), ("1024×1024", a_move(1024))];
        print(&format!("a {strategy} move in {mode}"), times);
    }
}

/// The time for a thousand bytes, which must not grow with the size or depend on the margin.
fn reading() {
    let kilobyte = |text: String| time(|_| Map::read(&text).map(|_| text.len() / 1000).unwrap());
    let generated = |side| maze(Generator::Corridors, (side, side), 1).to_string();
    let indented = format!("256 2 5\n{}TC\n{}", " ".repeat(150_000), "\n".repeat(255));
    let texts =
        [("256×256", generated(256)), ("1024×1024", generated(1024)), ("indented", indented)];
    print("reading a kB of map text", texts.map(|(name, text)| (name, kilobyte(text))));
}
