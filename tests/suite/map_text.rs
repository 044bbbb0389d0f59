use std::fs;

use labyrinth::maze::{Generator, Map, Recipe};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Server, assert_has, run};

const CLEAN: &str = "4 6 4\n######\n#T.#.#\n#...C#\n######\n";
const ROWS: &str = "######\n#T.#.#\n#...C#\n######\n";

fn separated(text: &str, separator: &str) -> String {
    let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(separator) + "\n";
    text.lines().map(row).collect()
}

fn each_line(text: &str, before: &str, after: &str) -> String {
    text.lines().map(|line| format!("{before}{line}{after}\n")).collect()
}

fn spellings() -> Vec<Vec<u8>> {
    let blanks = ROWS.replace('.', " ");
    let texts = [
        CLEAN.trim_end().into(),
        ROWS.into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        format!("\n\n{}", CLEAN.replace('\n', "\n\n")),
        each_line(CLEAN, "", " \t "),
        each_line(CLEAN, "    ", ""),
        each_line(ROWS, "\t", ""),
        format!("```\n{ROWS}```\n"),
        format!("# My maze\n\n```text\n{CLEAN}```\nHave fun!\n"),
        format!("Level 2: the cellar\n{CLEAN}"),
        format!("2024\n{CLEAN}"),
        CLEAN.to_lowercase(),
        CLEAN.replacen('#', "?", 7),
        separated(ROWS, " "),
        format!("4\t6\t4\t\t\t\n{}", separated(ROWS, "\t")),
        format!("4,6,4,,,\n{},,,,,\n", separated(ROWS, ",")),
        format!("4, 6, 4\n{}", separated(ROWS, ", ")),
        format!("sep=;\n4;6;4;;;\n{}", separated(ROWS, ";")),
        format!("sep=,\n{}", separated(ROWS, ",")),
        each_line(&separated(ROWS, ";"), ";", ""),
        each_line(&separated(ROWS, "\",\""), "\"", "\""),
        format!("4,6,4\n{}", each_line(ROWS, "", ",,")),
        blanks.clone(),
        each_line(&blanks, "  ", "  "),
        format!("4 6 4\n{}", separated(&blanks, " ")),
        separated(ROWS, ",").replace('.', ""),
    ];
    let utf16 = |mark: &str, to_bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{CLEAN}").encode_utf16().flat_map(to_bytes).collect()
    };
    let binary = [
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        [b"Caf\xe9\n", CLEAN.as_bytes()].concat(),
    ];
    texts.into_iter().map(String::into_bytes).chain(binary).collect()
}

#[test]
fn every_spelling_reads_as_the_clean_map_from_a_file_and_from_a_request() {
    let (server, file) = (Server::in_memory(&[]), tempfile::NamedTempFile::new().unwrap());
    for bytes in spellings() {
        let shown = String::from_utf8_lossy(&bytes);
        fs::write(&file, &bytes).unwrap();
        let checked = run(&["maps", "check", file.path().to_str().unwrap()]);
        assert_eq!(checked.stdout, CLEAN, "{shown}\n{}", checked.stderr);

        let game =
            server.game(server.try_send("POST", "/v1/sessions", &bytes).unwrap().expect(201));
        assert_eq!(game.post("resign", "").expect(200)["rules"]["alarm"], 4, "{shown}");
        assert_eq!(game.record()["maze"], json!(ROWS.lines().collect::<Vec<_>>()), "{shown}");
    }
}

#[test]
fn the_header_decides_what_blanks_at_an_open_border_mean() {
    let cases = [
        ("2 4 9\n T# \n   C\n", "2 4 9\n.T#.\n...C\n"),
        ("2 4 9\nT#\n   C\n", "2 4 9\nT#..\n...C\n"),
        ("3 3 9\nT #\n\n# C\n", "3 3 9\nT.#\n...\n#.C\n"),
        ("3 3 9\n   \nT #\n# C\n", "3 3 9\n...\nT.#\n#.C\n"),
        ("3 4 9\n####\n#TC \n####\n", "3 4 9\n####\n#TC.\n####\n"),
        ("1 3 9\nT C\n", "1 3 9\nT.C\n"),
        ("1 2 9\nT C\n", "1 2 9\nTC\n"),
        ("2;3;9\n;T;#\n;;C\n", "2 3 9\n.T#\n..C\n"),
    ];
    for (text, clean) in cases {
        assert_eq!(Map::read(text).map(|map| map.to_string()), Ok(clean.into()), "{text}");
    }
}

#[test]
fn a_description_and_unusual_fuel_are_kept() {
    let map = Map::read("; One,\n;two \x1b[2J\n1 2 1 50\nTC\n").unwrap();
    assert_eq!(map.to_string(), "; One,\n; two  [2J\n1 2 1 50\nTC\n");
    assert_eq!(Map::read("1 2 1 1200\nTC").unwrap().to_string(), "1 2 1\nTC\n");
}

#[test]
fn a_broken_map_is_refused_with_its_place_and_cause() {
    let too_wide = format!("TC{0}\n..{0}\n", ".".repeat(255));
    let cases = [
        ("3 4 1\n#TC#\n####\n", "line 1, column 1: the header says 3 rows, but 2 follow"),
        ("1 4 1\n#TC#\n####\n", "line 1, column 1: the header says 1 rows, but 2 follow"),
        ("2 5 1\n#TC#\n####\n", "line 1, column 3: the header says 5 columns, but the rows have 4"),
        ("3 6 2\n#####\n#T C#\n#####\n", "line 1, column 3: the header says 6 columns"),
        ("2 4\n#TC#\n####\n", "line 1, column 1: the header must be"),
        ("2 4 1 0\n#TC#\n####\n", "line 1, column 7: the header's FUEL"),
        ("2 999 1\n#TC#\n", "line 1, column 3: the header's COLS"),
        ("#####\n#T.C\n#####\n", "line 2, column 5: a ragged row"),
        ("####\n#T.C#\n####\n", "line 2, column 5: a ragged row"),
        ("3 5 2\n#####\n#T C\n#####\n", "line 3, column 5: a ragged row"),
        ("#####\n#TxC#\n#####\n", "line 2, column 3: strange character 'x'"),
        ("##x##\n#T.C#\n#####\n", "line 1, column 3: strange character 'x'"),
        ("######\n#T. C#\n######\n", "line 2, column 4: a gap"),
        ("#,#,#,#\nT,.,,C\n", "line 2, column 4: a gap"),
        ("#####\n#T.C#\n#T###\n", "line 3, column 2: a second T"),
        ("#C###\n#T.C#\n", "line 2, column 4: a second C"),
        ("#####\n#..C#\n", "line 1, column 1: the map has no T"),
        ("#####\n#T..#\n", "line 1, column 1: the map has no C"),
        ("######T.C######", "line 1, column 1: a single row with no header"),
        ("3 5 2######T.C######", "line 1, column 1: a single row with no header"),
        ("######S.E######", "--data-binary"),
        ("; about it3 5 2######T.C######", "--data-binary"),
        ("#####\n2 5 2\n#T.C#\n#####\n", "line 2, column 1: a row cannot start with a digit"),
        ("1 3 -2\nT.C\n", "line 1, column 1: a row cannot start with a digit; a header is"),
        ("##x##\n```\n#T.C#\n#####\n```\n", "line 3, column 1: a row after the closing fence"),
        ("```\n#####\n#T.C#\n```\n#####\n", "line 5, column 1: a row after the closing fence"),
        ("# # #\nT   C\n", "line 1, column 1: the spaces could be floor"),
        (" T #\n  C#\n", "line 1, column 1: the blanks beside the rows"),
        ("T  #\n\n#  C\n", "line 2, column 1: this blank line could be a row"),
        (&too_wide, "a side may be at most 256"),
    ];
    let server = Server::in_memory(&[]);
    for (text, cause) in cases {
        assert_has(&server.post("/v1/sessions", text).refused(422, "invalid_map"), cause);
        assert_has(
            &server.post("/v1/sessions", json!({"layout": text})).refused(422, "invalid_map"),
            cause,
        );
    }
}

#[test]
fn other_formats_are_taken_from_a_folder_and_from_a_request() {
    // Sixteen corridors run north from an open bottom row. The walls are 1, 2, 4 and 8 from north on.
    let maz = (0..256).map(|index| match (index / 16, index % 16) {
        (x, 0) => 4 + 8 * u8::from(x == 0) + 2 * u8::from(x == 15),
        (_, y) => 10 + u8::from(y == 15),
    });
    let files: [(&str, Vec<u8>, u32); 3] = [
        ("comb", maz.collect(), 28),
        ("pacman", "%%%%%\n%P .%\n%%%%%\n".into(), 2),
        ("figures", r#"[[1,1,1,1], [1,"S","E",1], [1,1,1,1]]"#.into(), 1),
    ];
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes, _)| fs::write(folder.path().join(name), bytes).unwrap());
    let server = Server::in_memory(&["--maps", folder.path().to_str().unwrap()]);
    for (name, bytes, alarm) in files {
        let sent = server.try_send("POST", "/v1/sessions", &bytes).unwrap().expect(201);
        let named = server.post("/v1/sessions", json!({"map": name})).expect(201);
        assert_eq!([&sent["rules"]["alarm"], &named["rules"]["alarm"]], [alarm, alarm], "{name}");
    }
}

#[test]
fn check_names_convert_and_convert_says_what_it_assumed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "11111\n10001\n11111\n").unwrap();
    let path = file.path().to_str().unwrap();
    assert_has(&run(&["maps", "check", path]).exited(1).stderr, "labyrinth maps convert");

    let converted = run(&["maps", "convert", path, "--start", "1,3"]).exited(0);
    assert_eq!(converted.stdout, "3 5 2\n#####\n#C.T#\n#####\n");
    for part in ["read as a grid of figures", "1 is the wall", "the goal is at 1,1, drawn"] {
        assert_has(&converted.stderr, part);
    }
    let inverted = run(&["maps", "convert", path, "--wall", "0", "--start=0,0", "--goal=2,4"]);
    assert_eq!(inverted.exited(0).stdout, "3 5 6\nT....\n.###.\n....C\n");
    assert_has(&run(&["maps", "convert", path, "--goal", "0,0"]).exited(1).stderr, "is a wall");
    assert_has(&run(&["maps", "convert", path, "--goal", "7"]).exited(2).stderr, "3,14");
}

#[test]
fn a_server_refuses_by_name_what_the_local_commands_take() {
    let wide = run(&["maps", "generate", "--rows", "7", "--cols", "1024"]).exited(0).stdout;
    let server = Server::in_memory(&[]);
    for (text, limit) in [(&*wide, "256 on a server"), ("1 2 1 200001\nTC", "200000 on a server")] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("large.txt"), text).unwrap();
        let path = folder.path().to_str().unwrap();
        run(&["eval", path, "--strategy", "bfs"]).exited(0);
        assert_has(&server.post("/v1/sessions", text).refused(422, "invalid_map"), limit);
        let served =
            run(&["serve", "--database", ":memory:", "--listen", "127.0.0.1:0", "--maps", path]);
        assert_has(&served.exited(2).stderr, limit);
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn the_reader_never_panics_on_bytes(bytes: Vec<u8>) {
        if let Err(error) = Map::read(bytes) {
            prop_assert!(error.line() >= 1 && error.column() >= 1);
        }
    }

    #[test]
    fn whatever_is_read_is_written_in_a_form_that_reads_the_same(
        text in "([1-4] [1-4] 9\n)?([#.TC ]{0,5}\n|[#TC ,;\t\"`é]{0,7}\n){0,5}"
    ) {
        if let Ok(map) = Map::read(&text) {
            let written = text.lines().filter(|line| !line.trim_start().starts_with([';', '"', '`']));
            let walls = |rows: &str| rows.matches('#').count();
            prop_assert!(text.contains(['`', 'é']) || walls(&map.to_string()) >= written.map(walls).sum());
            prop_assert_eq!(Map::read(map.to_string()), Ok(map));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn reading_what_was_written_gives_the_same_map(generator in 0..4_usize, rows in 7..40_usize, cols in 7..40_usize, seed: u32) {
        let map = Recipe::new(Generator::ALL[generator], rows, cols, seed.to_string()).unwrap().generate();
        prop_assert_eq!(Map::read(map.to_string().replace('.', " ")), Ok(map.clone()));
        prop_assert_eq!(Map::read(map.to_string()), Ok(map));
    }
}
