use labyrinth::maze::{Cell, Format, Map, MapErrorKind, Maze, Reader, map_text};

use crate::{assert_refused, rows};

const SMALL: &str = "#####/#T.C#/#####";
const DRAWING: &str = "+--+--+--+\n|S    |G |\n+  +  +  +\n|  |     |\n+--+--+--+\n";

/// Text, its format and its rows.
const SAMPLES: &[(&str, Format, &str)] = &[
    ("#####\n#S.E#\n#####\n", Format::Letters, SMALL),
    ("XXXXX\nXSOFX\nXXXXX\n", Format::Letters, SMALL),
    ("xxxxx\nxsogx\nxxxxx\n", Format::Letters, SMALL),
    ("█████\n█A B█\n█████\n", Format::Letters, SMALL),
    ("*S***\n*   *\n***G*\n", Format::Letters, "#T###/#...#/###C#"),
    ("######\n#S. E#\n######\n", Format::Letters, "######/#T..C#/######"),
    ("3 5\n#####\n#S.E#\n#####\n", Format::Letters, SMALL),
    ("##B \n  # \nA## \n", Format::Letters, "##C/..#/T##"),
    ("2\nS.\n#E\n", Format::Letters, "T./#C"),
    ("# # # # #\n# S . E #\n# # # # #\n", Format::Letters, SMALL),
    ("#;#;#\n#;S;#\n ; ;E\n#;#;#\n", Format::Letters, "###/#T#/..C/###"),
    ("11111\n1S0E1\n11111\n", Format::Figures, SMALL),
    ("0 0 0 0 0\n0 A 1 B 0\n0 0 0 0 0\n", Format::Figures, SMALL),
    ("3 5\n1,1,1,1,1\n1,S,0,G,1\n1,1,1,1,1\n", Format::Figures, SMALL),
    ("[[1,1,1,1,1],[1,\"S\",0,\"E\",1],[1,1,1,1,1]]\n", Format::Figures, SMALL),
    ("maze = [\n [1,1,1,1,1],\n [1,'S',0,'E',1],\n [1,1,1,1,1],\n]\n", Format::Figures, SMALL),
    ("char m[3][5] = {{1,1,1,1,1},\n{1,'S',0,'E',1},\n{1,1,1,1,1}};\n", Format::Figures, SMALL),
    ("[[1. 1. 1. 1. 1.]\n [1. S 0. E 1.]\n [1. 1. 1. 1. 1.]]\n", Format::Figures, SMALL),
    ("1.0,1.0,1.0\nS,0.00e+00,E\n1.0,1.0,1.0\n", Format::Figures, "###/T.C/###"),
    ("[1 1 1 1 1\n 1 S 0 E 1\n 1 1 1 1 1]\n", Format::Figures, SMALL),
    ("[\n[\n1,\n1,\n1\n],\n[\n\"S\",\n0,\n\"E\"\n]\n,[1,1,1]]\n", Format::Figures, "###/T.C/###"),
    ("%%%%%\n%PG.%\n%%%%%\n", Format::Pacman, SMALL),
    ("%%%%%%\n%P.o.%\n%%%%%%\n", Format::Pacman, "######/#T...#/######"),
    ("%%%%%%\n%PTC.%\n%%%%%%\n", Format::Pacman, "######/#T..C#/######"),
    (DRAWING, Format::WallDrawing, "#######/#T..#C#/#.#.#.#/#.#...#/#######"),
    ("+--+--+\n|C   T|\n+--+--+\n", Format::WallDrawing, "#####/#C.T#/#####"),
    ("+-+-+-+-+\n|T S C G|\n+-+-+-+-+\n", Format::WallDrawing, "#########/#..T...C#/#########"),
    // The G that is nearer as the crow flies is farther to walk to.
    (
        "o---o---o---o\n| G |   | G |\no   o   o   o\n|   | S     |\no   o---o   o\n|           |\no---o---o---o\n",
        Format::WallDrawing,
        "#######/#.#.#C#/#.#.#.#/#.#T..#/#.###.#/#.....#/#######",
    ),
    // No marks and a missing post. Two centre cells are equally near.
    ("+-+-+\n|   |\n+   +\n|   |\n+-+-+\n", Format::WallDrawing, "#####/#C..#/#.#.#/#T..#/#####"),
    (
        "0 0 0 0 1 1\n0 1 1 1 0 1\n1 0 0 0 1 0\n1 1 1 0 0 1\n2 0 1 1 1 0\n2 1 1 1 1 0\n",
        Format::MicromouseNum,
        "#######/#.#...#/#.#.###/#T.C..#/#######",
    ),
    ("X Y N E S W\n0 0 1 0 1 1\n1 0 1 1 1 0\n", Format::MicromouseNum, SMALL),
];

#[track_caller]
fn check(bytes: &[u8], format: Format, expected: &str) {
    let shown = String::from_utf8_lossy(bytes);
    let reading = Reader::default().read(bytes).unwrap_or_else(|error| panic!("{shown}\n{error}"));
    assert_eq!((reading.format, rows(&reading.map).as_str()), (format, expected), "{shown}");
}

#[test]
fn each_format_gives_its_rows_however_it_was_saved() {
    for &(text, format, expected) in SAMPLES {
        let variants = [
            text.into(),
            text.trim_end().into(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}\n\n"),
            format!("Easy\n{text}"),
            format!("# Maze 1: the cellar\n\n; A description.\n{text}"),
            format!("Try this:\n```text\n{text}```\nHave fun!\n"),
        ];
        for variant in variants {
            check(variant.as_bytes(), format, expected);
            let utf16: Vec<u8> = "\u{feff}"
                .encode_utf16()
                .chain(variant.encode_utf16())
                .flat_map(u16::to_le_bytes)
                .collect();
            check(&utf16, format, expected);
        }
    }
}

#[test]
fn margins_and_blank_lines_around_a_closed_maze_are_dropped() {
    for text in ["*S***\n*   *\n***G*\n", "%%%%%\n%P .%\n%%%%%\n", "1S1\n1E1\n", DRAWING] {
        let padded: String = text.lines().map(|line| format!("   {line}  \n\n")).collect();
        assert_eq!(map_text(padded).unwrap(), map_text(text).unwrap());
    }
}

#[test]
fn another_format_gets_the_shortest_alarm_and_a_generated_mazes_fuel() {
    let text = format!("S.E{}\n", ".".repeat(37)) + &format!("{}\n", ".".repeat(40)).repeat(29);
    let map = Map::read(text).unwrap();
    assert_eq!((map.alarm(), map.fuel()), (2, 2 * 30 * 40));
}

#[test]
fn what_was_assumed_is_told() {
    let told = |text: &str| Reader::default().read(text.as_bytes()).unwrap().assumptions;
    assert_eq!(
        told("Cellar\n0000\n0SF0\n0000"),
        ["0 is the wall", "'S' is the start", "'F' is the goal", "line 1 is a title"]
    );
    assert_eq!(
        told("X Y N E S W\n0 0 1 0 1 1\n1 0 0 1 1 1\n")[..2],
        [
            "a wall that only one of its two cells lists is a wall",
            "the gaps in the outer wall are meant"
        ]
    );
    assert!(told("T.C\n###").is_empty());
}

#[test]
fn a_sheets_row_that_starts_with_a_blank_is_no_comment() {
    let sheet =
        |header: &str, row: &str| format!("{header}#;#;#;#;#\n#;T; ;C;#\n{row}\n#;#;#;#;#\n");
    for header in ["", "4 5 2\n", "4;5;2;;\n", "; About it.\n"] {
        for row in [" ; ;#;#;#", "; ;#;#;#", ";;#;#;#", "; ; #; #; #"] {
            let text = sheet(header, row);
            check(text.as_bytes(), Format::MapText, "#####/#T.C#/..###/#####");
        }
        check(sheet(header, " ; ; ; ; ").as_bytes(), Format::MapText, "#####/#T.C#/...../#####");
    }
    check(b" ; ;#\n#;T;C\n", Format::MapText, "..#/#TC");
    check(b" ;T;#\n ;C;#\n#;#;#", Format::MapText, ".T#/.C#/###");
    check(b"T;C\n;#\n", Format::MapText, "TC/.#");
    assert_refused(Map::read(sheet("", " ; ;#;x;#")), MapErrorKind::StrangeCharacter, "line 3");
    assert_refused(Map::read(sheet("", " ; ;#;#")), MapErrorKind::RaggedRow, "line 3");
}

#[test]
fn a_comment_that_looks_like_cells_stays_one_where_it_cannot_be_a_row() {
    for (text, description) in [
        ("; #####\n#####\n#T.C#\n#####\n", "#####"),
        ("; C\n#;#;#;#;#\n#;T; ;C;#\n#;#;#;#;#\n", "C"),
        ("3 5 2\n#;#;#;#;#\n; #;#;#;#\n#;T; ;C;#\n#;#;#;#;#\n", "#;#;#;#"),
    ] {
        let map = Map::read(text).unwrap();
        assert_eq!((rows(&map), map.description()), (SMALL.into(), description.into()));
    }
}

#[test]
fn a_maze_is_built_from_cells() {
    use Cell::{ControlRoom, Floor, Start, Wall};
    let maze = Maze::from_cells(&[[Start, Wall], [Floor, ControlRoom]]).unwrap();
    assert_eq!(&maze, Map::read("T#\n.C").unwrap().maze());
    for (cells, kind, part) in [
        (vec![], MapErrorKind::NoRows, "no cells"),
        (vec![vec![Start, Floor], vec![Floor]], MapErrorKind::RaggedRow, "line 2, column 2"),
        (vec![vec![Floor, ControlRoom]], MapErrorKind::NoStart, "start"),
        (vec![vec![Start, Start]], MapErrorKind::SecondStart, "line 1, column 2"),
        (vec![vec![Floor; 1025]], MapErrorKind::TooLarge, "at most 1024"),
    ] {
        assert_refused(Maze::from_cells(&cells), kind, part);
    }
}

#[test]
fn percent_signs_are_walls_in_a_grid_of_letters_too() {
    let text = "%%%%%%\n%S.%.%\n%...E%\n%%%%%%";
    let mut placing = Reader::default();
    placing.placement = Some(labyrinth::maze::Placement::default());
    for reader in [Reader::default(), placing] {
        for text in [text, &text.to_lowercase(), &text.replace('E', "G")] {
            let reading = reader.read(text.as_bytes()).unwrap();
            assert_eq!(rows(&reading.map), "######/#T.#.#/#...C#/######", "{text}");
        }
        let mixed = reader.read(text.replace('S', "T").replace('E', "C").as_bytes()).unwrap_err();
        assert!(mixed.to_string().contains("strange character '%'"), "{mixed}");
    }
}

#[test]
fn an_exit_or_a_finish_is_the_goal_of_a_wall_drawing() {
    for letter in ["E", "F", "e"] {
        let map = Map::read(format!("+--+--+--+\n|S      {letter}|\n+--+--+--+")).unwrap();
        assert_eq!(rows(&map), "#######/#T...C#/#######");
    }
}

#[test]
fn no_symbol_that_could_be_a_start_or_a_goal_becomes_floor_untold() {
    for (text, wall, symbols) in [
        ("+--+--+--+--+\n|S  A  E  G |\n+--+--+--+--+", None, "'A' or 'E'"),
        ("%%%%%%%\n%P.@EG%\n%%%%%%%", None, "'@', 'E' or 'G'"),
        ("%%%%%\n%S.X%\n%%%%%", None, "'X'"),
        ("#####\n#S.*#\n#####", Some('#'), "'*'"),
        ("#####\n#S.O#\n#####", None, "'O'"),
    ] {
        let mut reader = Reader::default();
        reader.wall = wall;
        let told = reader.read(text.as_bytes()).unwrap().assumptions;
        let expected = format!("a cell with {symbols} in it is plain floor");
        assert!(told.contains(&expected), "{text}\n{told:?}");
    }
}
