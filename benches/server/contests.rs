//! A contest with 1,000 players of 100 games each, against a tenth of the players.

use std::time::Duration;

use serde_json::json;

use crate::support::{Api, Database, Server};
use crate::{compare, race, time};

const FLAGS: [&str; 2] = ["--admin-key", "host-key"];
const NEXT: &str = r#"{"contest": "cup"}"#;
const WIN: &str = "right left";

/// One player plays through the API, and its rows are copied for the others.
pub fn filled(database: Database, players: usize, games: usize) -> (Server, Database) {
    let server = database.serve(&FLAGS);
    let host = server.bearing("host-key");
    let layouts = vec![json!({"name": "short", "text": "1 2 1\nTC"}); games];
    host.post("/v1/contests", json!({"name": "cup", "layouts": layouts, "attempts": 10}))
        .expect(201);
    let first = server.bearing(&host.enrol("first"));
    (0..games).for_each(|_| drop(first.create(NEXT).play(WIN)));
    let names: String = (1..players).map(|number| format!("Student {number}\n")).collect();
    host.post("/v1/imports", format!("name\n{names}")).expect(200);
    server.stop();

    let id = if matches!(database, Database::Sqlite(_)) {
        "randomblob(16)"
    } else {
        "gen_random_uuid()"
    };
    let setup = "created_at, changed_at, mode, height, width, alarm, fuel, scan_radius, start, control_room, floor";
    database.execute(&format!(
        "INSERT INTO attempts (contest, player, attempt, is_best, played, wins, points, worth_sum)
             SELECT 1, id, 1, TRUE, {games}, {games} - id % 3, id % 97 * 1000000000, id % 97 FROM players WHERE id > 1;
         INSERT INTO contest_games (contest, player, attempt, number, watch_id, optimum, reason, moves)
             SELECT 1, id, 1, number, {id}, 2, 'escaped', 2 FROM players, layouts WHERE id > 1;
         INSERT INTO sessions (watch_id, player, {setup})
             SELECT watch_id, player, {setup}
             FROM contest_games, (SELECT {setup} FROM sessions WHERE id = 1) AS model WHERE player > 1;"
    ));
    if matches!(database, Database::Postgres(_)) {
        database.execute("VACUUM ANALYZE");
    }
    (database.serve(&FLAGS), database)
}

fn finishing_move(player: &Api) -> Duration {
    let game = player.create(NEXT);
    time(|| assert_eq!(game.play(WIN)["status"], "won"))
}

pub fn measure() {
    for (store, empty) in
        [("SQLite", Database::sqlite as fn() -> Database), ("PostgreSQL", Database::postgres)]
    {
        let [(small, _small_data), (large, _large_data)] =
            [100, 1000].map(|players| filled(empty(), players, 100));
        let [small, large] = [&small, &large].map(|server| server.bearing("host-key"));
        for (what, path, rounds) in [
            ("a page of standings", "standings?limit=50&offset=50", 500),
            ("the marks", "results", 20),
            ("the export of all games", "results?games=true", 5),
        ] {
            let get = |host: &Api| {
                let request = host.agent.get(format!("{}/v1/contests/cup/{path}", host.url));
                time(|| {
                    let reply = request.header("authorization", "Bearer host-key").call().unwrap();
                    assert_eq!(reply.status(), 200);
                    std::io::copy(&mut reply.into_body().into_reader(), &mut std::io::sink())
                        .unwrap();
                })
            };
            compare(&format!("{store}: {what}"), race(rounds, || get(&small), || get(&large)));
        }
        let [a, b] =
            [&small, &large].map(|host| Api::new(&host.url).bearing(&host.enrol("newcomer")));
        compare(
            &format!("{store}: a finishing move"),
            race(600, || finishing_move(&a), || finishing_move(&b)),
        );
    }
}
