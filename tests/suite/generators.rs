use std::collections::{HashMap, VecDeque};

use labyrinth::game::{Game, Options};
use labyrinth::maze::{Cell, Direction, Generator, Map, Maze, Position, Recipe};
use sha2::{Digest, Sha256};

const SIZES: [(usize, usize); 7] =
    [(7, 7), (8, 8), (7, 256), (256, 8), (15, 30), (16, 31), (41, 40)];

fn maps(generator: Generator) -> impl Iterator<Item = Map> {
    let recipes = SIZES
        .into_iter()
        .flat_map(|size| (0..12).map(move |seed| (size, seed)))
        .chain([((256, 256), 0)]);
    recipes.map(move |((rows, cols), seed)| {
        Recipe::new(generator, rows, cols, seed.to_string()).unwrap().generate()
    })
}

fn exits(maze: &Maze, from: Position) -> Vec<Position> {
    let around = Direction::ALL.iter().filter_map(|&direction| maze.size().step(from, direction));
    around.filter(|&to| maze.cell(to) != Cell::Wall).collect()
}

fn floor(maze: &Maze) -> Vec<Position> {
    maze.size().positions().filter(|&at| maze.cell(at) != Cell::Wall).collect()
}

fn distances(maze: &Maze) -> HashMap<Position, u32> {
    let (mut distances, mut queue) =
        (HashMap::from([(maze.start(), 0)]), VecDeque::from([maze.start()]));
    while let Some(from) = queue.pop_front() {
        for to in exits(maze, from) {
            if !distances.contains_key(&to) {
                distances.insert(to, distances[&from] + 1);
                queue.push_back(to);
            }
        }
    }
    distances
}

/// If this fails, a promise is broken: give the changed generator a new name instead.
#[test]
fn a_seed_gives_the_same_maze_for_good() {
    let digest = |&generator: &Generator| {
        let digest = Sha256::digest(maps(generator).map(|map| map.to_string()).collect::<String>());
        digest[..8].iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    };
    assert_eq!(
        Generator::ALL.iter().map(digest).collect::<Vec<_>>(),
        ["8731df686300cb04", "d46318957ca28f1d", "8cfd92050a3c3c1f", "002f39508840cdb6"]
    );
    let small = Recipe::new(Generator::Corridors, 7, 7, "1").unwrap().generate();
    assert_eq!(
        small.to_string(),
        "7 7 6\n#######\n#.....#\n#.#.#.#\n#..C..#\n#.###.#\n#.T...#\n#######\n"
    );
}

#[test]
fn every_maze_is_connected_and_winnable_with_a_far_control_room() {
    for map in Generator::ALL.iter().flat_map(|&generator| maps(generator)) {
        let distances = distances(map.maze());
        let way_back = distances[&map.maze().control_room().unwrap()];
        assert_eq!(distances.len(), floor(map.maze()).len(), "{map}");
        assert!(
            distances.values().filter(|&&other| other > way_back).count() < distances.len() / 2,
            "{map}"
        );
        assert!((way_back..=way_back + way_back / 4).contains(&map.alarm()), "{map}");
        assert!(Game::new(&map, Options::default()).is_ok(), "{map}");
    }
}

#[test]
fn corridors_take_every_tile_and_have_no_dead_end() {
    for map in maps(Generator::Corridors) {
        let (maze, size) = (map.maze(), map.maze().size());
        let tiles = floor(maze).into_iter().filter(|at| at.row % 2 == 1 && at.col % 2 == 1);
        assert_eq!(tiles.count(), ((size.rows() - 1) / 2) * ((size.cols() - 1) / 2), "{map}");
        assert!(floor(maze).iter().all(|&at| exits(maze, at).len() >= 2), "{map}");
    }
}

#[test]
fn the_backtracker_leaves_no_loop() {
    for map in maps(Generator::Backtracker) {
        let cells = floor(map.maze());
        let links = cells.iter().map(|&at| exits(map.maze(), at).len()).sum::<usize>() / 2;
        assert_eq!(links, cells.len() - 1, "{map}");
    }
}
