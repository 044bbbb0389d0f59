//! Single moves in each kind of game, each on a server of its own with the same hall.

use std::env;
use std::process::Command;

use serde_json::json;

use crate::bare;
use crate::support::{Api, Database, Game, Server, without_settings};
use crate::wrk::{self, side_by_side};

const FLAGS: [&str; 4] = ["--admin-key", "host-key", "--create-rate", "0"];
const NOTE: &str = "nothing new to the east, so turning back";

pub fn measure() {
    let databases = [(); 4].map(|()| Database::sqlite());
    let [plain, noted, contest] = [0, 1, 2].map(|index| databases[index].serve(&FLAGS));
    let (ranked, ranked_games) = ranked_halls(&databases[3]);
    let games = wrk::halls(&plain, wrk::LIVE_GAMES);
    let (bare, requests) = (bare::like(&games[0]), wrk::pacing(&games));
    let with_notes = ["RIGHT", "LEFT"].map(|it| json!({"direction": it, "note": NOTE}).to_string());
    let with_notes =
        wrk::moves(&wrk::halls(&noted, wrk::LIVE_GAMES), &[&with_notes[0], &with_notes[1]]);
    let [limit, plain, ranked, contest, noted] = side_by_side(
        64,
        [
            (&bare, &requests),
            (&plain, &requests),
            (&ranked, &wrk::pacing(&ranked_games)),
            (&contest, &wrk::pacing(&contest_halls(&contest))),
            (&noted, &with_notes),
        ],
    );
    limit.print("bare", limit);
    plain.print("plain moves", limit);
    for (kind, figures) in [("ranked", ranked), ("contest", contest), ("noted", noted)] {
        figures.print(&format!("{kind} moves"), limit);
        figures.print("  against plain ones", plain);
    }
}

/// Against the binary that `LABYRINTH_BASELINE` names, such as an earlier release.
pub fn against_baseline() {
    let Some(binary) = env::var_os("LABYRINTH_BASELINE") else {
        return println!("not run: LABYRINTH_BASELINE names no binary to compare with");
    };
    for live_games in [wrk::LIVE_GAMES, 10 * wrk::LIVE_GAMES] {
        let databases = [(); 2].map(|()| Database::sqlite());
        let mut command = without_settings(Command::new(&binary));
        command.args(["serve", "--listen", "127.0.0.1:0", "--create-rate", "0", "--database"]);
        let servers =
            [Server::spawn(command.arg(databases[0].location())), databases[1].serve(&FLAGS)];
        let requests =
            servers.each_ref().map(|server| wrk::pacing(&wrk::halls(server, live_games)));
        let [baseline, ours] = side_by_side(64, [0, 1].map(|it| (&*servers[it], &*requests[it])));
        baseline.print(&format!("baseline, {live_games} live games"), baseline);
        ours.print(&format!("this build, {live_games} live games"), baseline);
    }
}

/// Moves that skip the router, against moves that go through it because their id is percent-encoded.
pub fn against_the_router() {
    let databases = [(); 2].map(|()| Database::sqlite());
    let servers = databases.each_ref().map(|database| database.serve(&FLAGS));
    let [mut routed, direct] = servers.each_ref().map(|server| wrk::halls(server, wrk::LIVE_GAMES));
    for game in &mut routed {
        game.path = format!("/v1/sessions/{}", game.id().replacen('-', "%2D", 1));
    }
    let requests = [wrk::pacing(&routed), wrk::pacing(&direct)];
    let [routed, direct] = side_by_side(64, [0, 1].map(|it| (&*servers[it], &*requests[it])));
    routed.print("moves through the router", routed);
    direct.print("moves by the shortcut", routed);
}

/// One game for each of many new players.
fn players_games(server: &Api, request: &str) -> Vec<Game> {
    let names: String = (0..wrk::LIVE_GAMES).map(|number| format!("Student {number}\n")).collect();
    let keys = server.bearing("host-key").post("/v1/imports", format!("name\n{names}")).text;
    let keys = keys.lines().skip(1).map(|row| row.rsplit(',').next().unwrap());
    keys.map(|key| server.bearing(key).create(request)).collect()
}

fn contest_halls(server: &Api) -> Vec<Game> {
    let hall = wrk::hall();
    let layouts = json!([{"name": "hall", "text": hall["layout"]}]);
    let contest = json!({"name": "cup", "layouts": layouts, "fuel": hall["fuel"]});
    server.bearing("host-key").post("/v1/contests", contest).expect(201);
    players_games(server, r#"{"contest": "cup"}"#)
}

/// The server draws a ranked game's maze, so the hall is put in its place in the database.
fn ranked_halls(database: &Database) -> (Server, Vec<Game>) {
    let server = database.serve(&FLAGS);
    server.create(wrk::hall());
    let games = players_games(&server, r#"{"ranked": true}"#);
    server.stop();
    let columns = "floor, start, control_room, alarm, fuel";
    database.execute(&format!(
        "UPDATE sessions SET ({columns}) = (SELECT {columns} FROM sessions WHERE id = 1)"
    ));
    (database.serve(&FLAGS), games)
}
