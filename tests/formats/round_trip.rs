//! A maze that is written in each format reads back as itself.

use labyrinth::maze::{Cell, Format, Generator, Maze, Placement, Position, Reader, Recipe};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Mazes of these two generators have a post at each even row and column.
fn maze(seed: u32, rows: usize, cols: usize) -> Maze {
    let generator = [Generator::Corridors, Generator::Backtracker][seed as usize % 2];
    let recipe = Recipe::new(generator, 2 * rows + 1, 2 * cols + 1, seed.to_string()).unwrap();
    recipe.generate().maze().clone()
}

/// With symbols for wall, floor, start and goal.
fn grid(maze: &Maze, symbols: &str, separator: &str) -> Vec<String> {
    let symbol = |row, col| {
        let index = "#.TC".find(maze.cell(Position { row, col }).symbol()).unwrap();
        symbols.chars().nth(index).unwrap().to_string()
    };
    let row = |row| (0..maze.size().cols()).map(|col| symbol(row, col)).collect::<Vec<_>>();
    (0..maze.size().rows()).map(|index| row(index).join(separator)).collect()
}

fn drawing(maze: &Maze, post: &str, width: usize) -> String {
    let piece = |at: Position| match (at.row % 2, at.col % 2, maze.cell(at) == Cell::Wall) {
        (0, 0, _) if at.col + 1 == maze.size().cols() => format!("{post}\n"),
        (0, 0, _) => post.into(),
        (0, _, true) => "-".repeat(width),
        (_, 0, true) if at.col + 1 == maze.size().cols() => "|\n".into(),
        (_, 0, true) => "|".into(),
        (_, 0, false) => " ".into(),
        _ => " ".repeat(width),
    };
    maze.size().positions().map(piece).collect()
}

/// X, Y and the walls to the north, east, south and west, column by column from the bottom left.
fn cells(maze: &Maze) -> impl Iterator<Item = (usize, usize, [u8; 4])> {
    let (rows, cols) = (maze.size().rows() / 2, maze.size().cols() / 2);
    (0..cols).flat_map(move |x| (0..rows).map(move |y| (x, y))).map(move |(x, y)| {
        let (row, col) = (2 * (rows - y) - 1, 2 * x + 1);
        let sides = [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)];
        (x, y, sides.map(|(row, col)| u8::from(maze.cell(Position { row, col }) == Cell::Wall)))
    })
}

#[track_caller]
fn check(maze: &Maze, format: Format, bytes: impl AsRef<[u8]>) {
    let mut reader = Reader::default();
    // These formats cannot mark every cell, so they are told where the start and the goal are.
    if !matches!(format, Format::MapText | Format::Letters | Format::Figures | Format::Pacman) {
        let mut placement = Placement::default();
        (placement.start, placement.goal) = (Some(maze.start()), maze.control_room());
        reader.placement = Some(placement);
    }
    let shown = String::from_utf8_lossy(bytes.as_ref());
    let reading = reader.read(bytes.as_ref()).unwrap_or_else(|error| panic!("{shown}\n{error}"));
    assert_eq!((reading.format, reading.map.maze()), (format, maze), "{shown}");
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn through_text(seed: u32, rows in 3..9_usize, cols in 3..9_usize) {
        let maze = &maze(seed, rows, cols);
        let (height, width) = (maze.size().rows(), maze.size().cols());
        let text = |symbols, separator| grid(maze, symbols, separator).join("\n");
        for separator in ["", ",", ";", "\t"] {
            check(maze, Format::MapText, text("# TC", separator));
            for symbols in ["#.SE", "XOSG", "* SF", "█ AB"] {
                check(maze, Format::Letters, text(symbols, separator));
            }
            for symbols in ["10SE", "01AB"] {
                check(maze, Format::Figures, text(symbols, separator));
                check(maze, Format::Figures, format!("{height} {width}\n{}", text(symbols, separator)));
            }
        }
        check(maze, Format::Figures, format!("[[{}]]", grid(maze, "10SG", ", ").join("], [")));
        check(maze, Format::Pacman, text("% P.", ""));
        let header = format!("type octile\nheight {height}\nwidth {width}\nmap\n");
        check(maze, Format::MovingAi, header + &text("T.SG", ""));
        for (post, width) in [("o", 3), ("+", 2), ("+", 1)] {
            check(maze, Format::WallDrawing, drawing(maze, post, width));
        }
        let line = |(x, y, [n, e, s, w]): (_, _, [u8; 4])| format!("{x} {y} {n} {e} {s} {w}\n");
        check(maze, Format::MicromouseNum, cells(maze).map(line).collect::<String>());
    }

    #[test]
    fn through_bytes(seed: u32, flags in 0..2_u8) {
        let maze = &maze(seed, 16, 16);
        let byte = |(_, _, [n, e, s, w]): (_, _, [u8; 4])| n + 2 * e + 4 * s + 8 * w + 16 * flags;
        check(maze, Format::MicromouseMaz, cells(maze).map(byte).collect::<Vec<_>>());
    }
}
