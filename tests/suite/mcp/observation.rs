//! The observation is enough to play by, costs little, and keeps to its view.

use std::collections::{BTreeMap, HashSet, VecDeque};

use serde_json::json;

use super::every_way;
use crate::support::{Mcp, ToolResult};

type Place = (i32, i32);
type Cells = BTreeMap<Place, char>;

/// The scanned cells of a picture, placed by its rulers alone.
fn read_picture(text: &str) -> Cells {
    let (mut cols, mut cells) = (Vec::new(), Cells::new());
    for line in text.lines().filter(|line| line.trim_start().starts_with(char::is_numeric)) {
        let words: Vec<_> = line.split_whitespace().collect();
        if let Ok(digits) = words.iter().map(|it| it.parse()).collect::<Result<Vec<i32>, _>>() {
            cols.resize(digits.len(), 0);
            cols.iter_mut().zip(digits).for_each(|(col, digit)| *col = 10 * *col + digit);
        } else {
            let places = cols.iter().map(|&col| (words[0].parse().unwrap(), col));
            cells.extend(places.zip(words[1..].concat().chars()).filter(|&(_, it)| it != '?'));
        }
    }
    cells
}

/// The shortest way over known floor to the first cell with that symbol.
fn way(known: &Cells, from: Place, goal: char) -> Option<String> {
    let (mut queue, mut reached) = (VecDeque::from([(from, String::new())]), HashSet::new());
    while let Some(((row, col), way)) = queue.pop_front() {
        for (letter, down, right) in [('U', -1, 0), ('D', 1, 0), ('L', 0, -1), ('R', 0, 1)] {
            let to = (row + down, col + right);
            match known.get(&to).copied().unwrap_or('?') {
                symbol if symbol == goal => return Some(format!("{way}{letter}")),
                '.' | 'o' | 'T' if reached.insert(to) => {
                    queue.push_back((to, format!("{way}{letter}")))
                }
                _ => {}
            }
        }
    }
    None
}

/// Wins a generated maze by single moves, from what `read` takes out of each result. Returns the
/// longest text of a move.
fn win(mcp: &mut Mcp, read: fn(&ToolResult) -> (&str, &str)) -> usize {
    let mut result = mcp.call("start_game", json!({"generator": "rooms", "seed": "1"}));
    let (mut known, mut longest) = (Cells::new(), 0);
    while result.json["status"] == "playing" {
        let (game, observation) = read(&result);
        let mut picture = read_picture(observation);
        let (&player, _) = picture.iter().find(|(_, symbol)| **symbol == '@').unwrap();
        picture.insert(player, *known.get(&player).unwrap_or(&'T'));
        known.extend(picture);

        let room = known.iter().find(|(_, symbol)| **symbol == 'C');
        let way_back = room.and_then(|(&room, _)| way(&known, room, 'T'));
        let alarm = observation.split("it allows ").nth(1).and_then(|it| it.split(' ').next());
        let goal = match alarm.map(|moves| moves.parse().unwrap()) {
            None => 'T',
            Some(alarm) if way_back.is_some_and(|way| way.len() <= alarm) => 'C',
            Some(_) => '?',
        };
        result = mcp.play(game, &way(&known, player, goal).unwrap()[..1]);
        longest = longest.max(result.text.chars().count());
    }
    assert_eq!(result.json["reason"], "escaped");
    longest
}

#[test]
fn the_text_alone_wins_and_keeps_to_its_budget() {
    for (view, budget) in [("map", 1500), ("scan", 500)] {
        let longest = win(&mut Mcp::stdio(&["--view", view]), |result| {
            (result.text.split([' ', ':']).nth(1).unwrap(), &result.text)
        });
        println!("the longest result with view={view} has {longest} characters");
        assert!(longest <= budget);
    }
}

#[test]
fn the_structured_content_alone_wins() {
    win(&mut Mcp::stdio(&[]), |ToolResult { json, .. }| {
        (json["game"].as_str().unwrap(), json["observation"].as_str().unwrap())
    });
}

#[test]
fn with_scan_no_call_gives_back_the_remembered_map() {
    every_way(&[("view", "scan")], |mcp| {
        let game = mcp.start(json!({"map": "corridor"}));
        for (tool, arguments, cols) in [
            ("move", json!({"game": game, "moves": "R3"}), 4..=10),
            ("move", json!({"game": game, "moves": "R3"}), 7..=13),
            ("look", json!({"game": game}), 9..=13),
            // The whole game so far, dressed up as a retry.
            ("move", json!({"game": game, "moves": "R6", "turn": 0}), 9..=13),
            ("move", json!({"game": game, "moves": "U"}), 9..=13),
            ("give_up", json!({"game": game}), 9..=13),
            ("look", json!({"game": game}), 9..=13),
        ] {
            let result = mcp.call(tool, arguments);
            let expected = (4..=8).flat_map(|row| cols.clone().map(move |col| (row, col)));
            assert!(read_picture(&result.text).into_keys().eq(expected), "{}", result.text);
            let walls = |text: &str| text.matches('#').count();
            assert_eq!(walls(&result.json.to_string()), walls(&result.text));
        }
    });
}
