use std::collections::HashSet;

use labyrinth::maze::{MapError, MapErrorKind, Placement, Position, Reader};

use crate::{assert_refused, rows};

type Spot = Option<(usize, usize)>;

fn convert(text: &str, start: Spot, goal: Spot, wall: Option<char>) -> Result<String, MapError> {
    let mut placement = Placement::default();
    placement.start = start.map(|(row, col)| Position { row, col });
    placement.goal = goal.map(|(row, col)| Position { row, col });
    let mut reader = Reader::default();
    (reader.placement, reader.wall) = (Some(placement), wall);
    Ok(rows(&reader.read(text.as_bytes())?.map))
}

#[test]
fn what_is_missing_is_drawn_far_apart_in_the_largest_area() {
    let text = b"type octile\nheight 1\nwidth 12\nmap\n.GS@T.......\n";
    let mut starts = HashSet::new();
    for seed in 0..40 {
        let mut reader = Reader::default();
        reader.placement.get_or_insert_default().seed = seed.to_string();
        let map = reader.read(text).unwrap().map;
        let (start, goal) = (map.maze().start().col, map.maze().control_room().unwrap().col);
        assert_eq!(rows(&map).replace(['T', 'C'], "."), "...##.......");
        assert!(start.min(goal) >= 5 && start.abs_diff(goal) >= 2, "{map}");
        assert_eq!(map.alarm() as usize, start.abs_diff(goal));
        assert_eq!(reader.read(text).unwrap().map, map);
        starts.insert(start);
    }
    assert_eq!(starts.len(), 7);
}

#[test]
fn what_is_given_wins_and_the_rest_stays_within_its_reach() {
    for (text, start, goal, wall, expected) in [
        ("S.#...\n###...", None, None, None, "TC#.../###..."),
        ("E.#...\n###...", None, None, None, "CT#.../###..."),
        ("T.C\n...", Some((1, 0)), None, None, "..C/T.."),
        ("S.E\n.EE", None, Some((1, 1)), None, "T../.C."),
        ("S01\n10E", None, None, Some('1'), "T.#/#.C"),
        ("S01\n10E", None, None, Some('0'), "T#./.#C"),
        ("#S*\n#*E", None, None, Some('#'), "#T./#.C"),
        ("@S.\n@.E", None, None, Some('@'), "#T./#.C"),
        ("%S.\n%.E", None, None, Some('%'), "#T./#.C"),
        ("0 0 1 0 1 1\n1 0 1 1 1 0", Some((0, 0)), Some((0, 1)), Some('1'), "TC#.##/#.###."),
        // The nearest G is counted from the new start.
        (
            "+-+-+-+-+\n|G S   G|\n+-+-+-+-+",
            Some((1, 5)),
            None,
            None,
            "#########/#....T.C#/#########",
        ),
    ] {
        assert_eq!(convert(text, start, goal, wall).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn a_place_that_cannot_be_is_refused() {
    for (text, start, goal, part) in [
        ("#..\n...", Some((0, 0)), None, "the start 0,0 is a wall"),
        ("#..\n...", None, Some((2, 0)), "the goal 2,0 is outside the maze of 2 by 3"),
        ("#..\n...", Some((1, 1)), Some((1, 1)), "the same cell"),
        ("#.#\n.#.", None, None, "no room"),
        ("###\n###", None, None, "no room"),
    ] {
        assert_refused(convert(text, start, goal, None), MapErrorKind::BadPlacement, part);
    }
}
