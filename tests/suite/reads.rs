//! Lists, standings and exports: they hold up no move, and are never behind one.

use std::fs;
use std::net::TcpStream;

use serde_json::json;

use crate::support::raw::{request, send_from, status};
use crate::support::{Api, Database, Game, Server};

on_both_stores!(a_player_reads_their_own_last_move);

const FLAGS: [&str; 2] = ["--admin-key", "host-key"];
const HALL: &str = "1 3 2 9999\nT.C";
/// Each of these reads the table of players.
const LISTS: [&str; 6] = [
    "/v1/contests/cup/standings?limit=1000",
    "/v1/contests/cup/games",
    "/v1/contests/cup/results",
    "/v1/contests/cup/results?games=true",
    "/v1/leaderboard",
    "/v1/players",
];

/// Sets a contest of twenty games, and returns the API as its player.
fn entrant(server: &Api) -> Api {
    let host = server.bearing("host-key");
    let layouts = vec![json!({"name": "hall", "text": HALL}); 20];
    host.post("/v1/contests", json!({"name": "cup", "layouts": layouts})).expect(201);
    server.bearing(&host.enrol("ada"))
}

fn a_player_reads_their_own_last_move(database: &Database) {
    let servers = database.replicas(&FLAGS);
    let player = entrant(&servers[0]);
    let reader = servers.last().unwrap().bearing("host-key");
    for wins in 1..=20 {
        let game = player.create(json!({"contest": "cup"}));
        game.play("RR");
        let live = reader.get("/v1/contests/cup/games?live=true").expect(200);
        assert_eq!(live["games"][0]["moves"], 2);
        game.play("LL");
        assert_eq!(reader.get(LISTS[0]).expect(200)["standings"][0]["wins"], wins);
        player.create(json!({"ranked": true})).post("resign", "").expect(200);
        assert_eq!(reader.get("/v1/leaderboard").expect(200)["players"][0]["games"], wins);
    }
}

/// Returns a casual game, on a server whose contest has a result.
fn game_beside_a_contest(server: &Server) -> Game {
    entrant(server).create(json!({"contest": "cup"})).play("RRLL");
    let game = server.create(HALL);
    game.play("RL");
    game
}

fn ask_often(server: &Server, path: &str) -> Vec<TcpStream> {
    let text = request("GET", path, "authorization: Bearer host-key\r\n", "");
    (0..24).map(|_| send_from(server, 1, &text)).collect()
}

fn assert_others_are_served(server: &Server, game: &Game) {
    (0..5).for_each(|_| drop(game.play("RL")));
    if cfg!(target_os = "linux") {
        assert_eq!(status(&send_from(server, 2, &request("GET", "/v1/contests", "", ""))), 200);
    }
}

#[test]
fn reads_that_never_end_hold_up_no_move_on_sqlite() {
    for path in LISTS {
        let database = Database::sqlite();
        let server = database.serve(&FLAGS);
        let game = game_beside_a_contest(&server);
        database.execute(
            "ALTER TABLE players RENAME TO stored_players;
             CREATE VIEW players AS SELECT * FROM stored_players WHERE id <= (
                 WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up)
                 SELECT max(n) FROM up)",
        );
        let _waiting = ask_often(&server, path);
        assert_others_are_served(&server, &game);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn reads_that_wait_for_a_lock_hold_up_no_move_on_postgres() {
    let database = Database::postgres();
    let Database::Postgres(cluster) = &database else { unreachable!() };
    let server = database.serve(&FLAGS);
    let game = game_beside_a_contest(&server);
    cluster.with_lock("players", || {
        let _waiting = LISTS.map(|path| ask_often(&server, path));
        assert_others_are_served(&server, &game);
    });
}

/// The overload benchmark makes the log grow with real reads, which overlap without a gap.
#[test]
fn a_log_that_readers_made_long_is_cut_back_before_the_next_read() {
    let database = Database::sqlite();
    let server = database.serve(&[]);
    let log_bytes = || fs::metadata(database.location() + "-wal").unwrap().len();
    let reader = rusqlite::Connection::open(database.location()).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM players").unwrap();
    database.execute("CREATE TABLE ballast AS SELECT zeroblob(20000000)");
    server.get("/v1/leaderboard").expect(200);
    assert!(log_bytes() > 20_000_000);
    reader.execute_batch("COMMIT").unwrap();
    server.get("/v1/leaderboard").expect(200);
    assert_eq!(log_bytes(), 0);
}
