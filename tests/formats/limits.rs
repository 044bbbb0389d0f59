use labyrinth::game::{Game, Options};
use labyrinth::maze::{Limits, Map, MapErrorKind, Reader};

use crate::assert_refused;

fn open_field(rows: usize, cols: usize) -> String {
    let row = ".".repeat(cols) + "\n";
    format!("T{}C\n{}", ".".repeat(cols - 2), row.repeat(rows - 1))
}

#[test]
fn the_largest_maze_has_the_fuel_that_it_needs_and_reads_back() {
    let map = Map::read(open_field(1024, 1024)).unwrap();
    assert_eq!((map.alarm(), map.fuel()), (1023, 2 * 1024 * 1024));
    assert!(Game::new(&map, Options::default()).is_ok());

    let thrifty = Map::read(format!("2 300 299 1200\n{}", open_field(2, 300))).unwrap();
    assert_eq!(Map::read(thrifty.to_string()), Ok(thrifty));
    assert_eq!(Map::read(open_field(256, 256)).unwrap().fuel(), 1200);
}

#[test]
fn each_format_refuses_what_is_over_the_limit() {
    for (limits, limit) in [(Limits::Local, "at most 1024"), (Limits::Server, "256 on a server")] {
        let mut reader = Reader::default();
        reader.limits = limits;
        let over = limits.max_side() + 1;
        let posts = "+-".repeat(over / 2) + "+\n";
        for text in [
            open_field(over, 2),
            open_field(2, over),
            format!("T{0}C\n#{0}#\n", " ".repeat(over - 1)).replace("# ", "##"),
            format!("{over} 2 1\nTC\n"),
            "99999999999 99999999999\nS.E\n...\n".into(),
            "%%\n".repeat(over),
            "11\n".repeat(over),
            format!("[{}]", "[1,1],".repeat(over)),
            format!("{posts}|\n{posts}"),
            format!("type octile\nheight 4000000000\nwidth {over}\nmap\n..\n"),
            "0 0 1 1 1 1\n99999999999 5 1 1 1 1\n5 99999999999 1 1 1 1\n".into(),
        ] {
            assert_refused(reader.read(text.as_bytes()), MapErrorKind::TooLarge, limit);
        }
    }
}

/// Were each row filled up to the margin, this would take gigabytes.
#[test]
fn a_margin_is_not_paid_for_on_every_row() {
    let text = format!("1024 2 5\n{}TC\n{}", " ".repeat(500_000), "\n".repeat(1023));
    assert_eq!(Map::read(text).unwrap().maze().size().rows(), 1024);
}
