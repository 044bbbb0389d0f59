//! Until the reveal, no reply gives a contest's maze away, and none ever holds a person's details.

mod code;
mod walk;

use serde_json::{Value, json};

use self::walk::{CONTEST, Heard, PLAYER, Walker, fields};
use crate::support::{Api, Game, Server};

const ADMIN_KEY: &str = "the-hosts-own-key";
const PERSONAL: [&str; 5] =
    ["Fullname", "candidate@example.org", "hidden-student-id", "hidden-group", "second-group"];
/// The game is won near the start, so most of the maze is never scanned.
const LAYOUT: &str = "; A telltale description
5 24 9
########################
#T..C#.#.###..#.####.#.#
#.##...#..#.##.#..#...##
#....#..##...#..##.#.#.#
########################";

#[test]
fn layouts_stay_secret() {
    let layout = json!({"name": "telltale-name", "text": LAYOUT});
    check(json!({"layouts": [layout, layout]}), Some("R3 L R L3"), false);
}

#[test]
fn generated_mazes_stay_secret() {
    check(json!({"games": 2}), None, false);
}

#[test]
fn own_mazes_stay_secret_though_anyone_may_watch() {
    check(json!({"games": 2, "own_mazes": true}), None, true);
}

#[test]
fn the_games_of_a_private_contest_stay_secret() {
    check(json!({"games": 2, "own_mazes": true, "private": true}), None, false);
}

/// What the player heard, and what everybody else did.
#[derive(Default)]
struct Transcript {
    own: Vec<Heard>,
    others: Vec<Heard>,
}

fn check(mut contest: Value, winning_moves: Option<&str>, are_links_public: bool) {
    let server = Server::in_memory(&["--admin-key", ADMIN_KEY, "--log", "debug"]);
    let host = server.bearing(ADMIN_KEY);
    let [full_name, email, student_id, groups @ ..] = PERSONAL;
    let person = json!({
        "name": PLAYER, "full_name": full_name, "email": email, "student_id": student_id,
        "groups": groups,
    });
    let key = host.post("/v1/players", person).expect(201)["key"].as_str().unwrap().to_owned();
    let (player, rival) = (server.bearing(&key), server.bearing(&host.enrol("rival")));
    // The host's queries hold personal details, which must stay out of the log too.
    let found = host.get(&format!("/v1/players?player={student_id}&group={}", groups[1]));
    assert_eq!(found.expect(200)["total"], 1);
    contest["name"] = CONTEST.into();
    host.post("/v1/contests", contest).expect(201);

    let walk = |heard: &mut Transcript, game: Option<&Game>, is_live: bool| {
        let id = game.map_or(Walker::NO_ID, Game::id);
        heard
            .own
            .extend(Walker { id, may_give_up: !is_live, ..Walker::stranger(&player, game) }.walk());
        heard
            .others
            .extend([&*server, &rival].iter().flat_map(|api| Walker::stranger(api, game).walk()));
    };
    let mut heard = Transcript::default();
    walk(&mut heard, None, false);
    let played = player.create(json!({"contest": CONTEST}));
    walk(&mut heard, Some(&played), true);
    played.play(winning_moves.unwrap_or("up 30"));
    walk(&mut heard, Some(&played), false);
    let given_up = player.create(json!({"contest": CONTEST}));
    given_up.post("resign", "").expect(200);
    walk(&mut heard, Some(&given_up), false);
    let path = format!("/v1/contests/{CONTEST}");
    host.patch(&path, json!({"closes_at": "now"})).expect(200);
    walk(&mut heard, Some(&played), false);

    let games = [&played, &given_up];
    let secrets = Secrets::of(&host, games);
    assert_eq!(secrets.first_leak(heard.own.iter().chain(&heard.others)), None);
    let links_heard = |game: &&Game| {
        let watch_id = game.first["watch_id"].as_str().unwrap();
        heard.others.iter().any(|it| it.text.contains(watch_id) && !it.request.contains(watch_id))
    };
    assert_eq!(games.each_ref().map(links_heard), [are_links_public; 2]);
    assert!(!heard.others.iter().any(|it| games.iter().any(|game| it.text.contains(game.id()))));

    // The same walk after the reveal shows that it would have found a leak.
    host.patch(&path, json!({"revealed": true})).expect(200);
    walk(&mut heard, Some(&played), false);
    assert!(secrets.first_leak(heard.others.iter()).is_some());
    let texts = heard.own.iter().chain(&heard.others).map(|it| it.text.as_str());
    for text in texts.chain([server.stop().as_str()]) {
        for secret in PERSONAL.iter().chain(&[ADMIN_KEY, &key]) {
            assert!(!text.contains(secret), "{secret} is in {text}");
        }
    }
}

struct Secrets {
    /// Names, seeds, and the rows that hold an unscanned cell.
    texts: Vec<String>,
    /// For each game, its watch id, its id, and which cells its player's path came near.
    scans: Vec<([String; 2], Vec<Vec<bool>>)>,
}

impl Secrets {
    fn of(host: &Api, games: [&Game; 2]) -> Self {
        let mut secrets = Self { texts: vec!["telltale".into()], scans: Vec::new() };
        for game in games {
            let record = game.via(host).record();
            let (maze, scanned) = (rows(&record["maze"]), scanned_cells(&record));
            let hidden = maze.iter().zip(&scanned).filter(|(_, scanned)| scanned.contains(&false));
            // A row with few turns from wall to floor could be in any maze.
            let telling = hidden.map(|(row, _)| *row).filter(|row| row.matches("#.").count() >= 4);
            secrets.texts.extend(telling.chain(record["seed"].as_str()).map(str::to_owned));
            let ids = ["watch_id", "id"].map(|field| game.first[field].as_str().unwrap().into());
            secrets.scans.push((ids, scanned));
        }
        secrets
    }

    fn first_leak<'a>(&self, mut heard: impl Iterator<Item = &'a Heard>) -> Option<String> {
        heard.find(|it| self.is_in(it)).map(|it| format!("{}: {}", it.request, it.text))
    }

    fn is_in(&self, heard: &Heard) -> bool {
        let json: Value = serde_json::from_str(&heard.text).unwrap_or_default();
        let has_field = |name| fields(&json, name).iter().any(|value| !value.is_null());
        let shows_unscanned = |(ids, scanned): &([String; 2], Vec<Vec<bool>>)| {
            let mut cells =
                rows(&json["view"]).into_iter().flat_map(str::chars).zip(scanned.concat());
            ids.iter().any(|id| heard.request.contains(id))
                && cells.any(|(cell, is_scanned)| cell != '?' && !is_scanned)
        };
        // An agent's picture has spaces between its cells.
        let text = heard.text.replace(' ', "");
        self.texts.iter().any(|secret| text.contains(secret))
            || (json.get("inputSchema").is_none()
                && ["maze", "mazes", "map", "seed", "optimum"].into_iter().any(has_field))
            || self.scans.iter().any(shows_unscanned)
    }
}

fn rows(grid: &Value) -> Vec<&str> {
    grid.as_array().into_iter().flatten().map(|row| row.as_str().unwrap()).collect()
}

/// Worked out from the path, so that it does not rest on the server's own view.
fn scanned_cells(record: &Value) -> Vec<Vec<bool>> {
    let maze = rows(&record["maze"]);
    let start = ["row", "col"].map(|axis| record["start"][axis].as_u64().unwrap() as usize);
    let mut path = vec![start];
    for direction in rows(&record["directions"]) {
        let [row, col] = *path.last().unwrap();
        let next = match direction {
            "UP" => [row - 1, col],
            "DOWN" => [row + 1, col],
            "LEFT" => [row, col - 1],
            _ => [row, col + 1],
        };
        path.extend((maze[next[0]].as_bytes()[next[1]] != b'#').then_some(next));
    }
    let is_near = |row: usize, col: usize| {
        path.iter().any(|at| at[0].abs_diff(row).max(at[1].abs_diff(col)) <= 2)
    };
    (0..maze.len()).map(|row| (0..maze[0].len()).map(|col| is_near(row, col)).collect()).collect()
}
