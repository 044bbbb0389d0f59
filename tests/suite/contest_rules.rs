//! A contest's rules hold when the clock steps back, when requests meet, and in a live game.

use std::thread;

use serde_json::json;

use crate::contests::{ADMIN, NEXT, PATH, WIN, entrant, quiz};
use crate::support::{Clock, Database, eventually};

on_both_stores!(
    a_revealed_contest_stays_closed_when_the_clock_steps_back,
    sending_back_the_close_that_was_read_keeps_extensions,
    a_disabled_player_cannot_go_on_with_a_live_game,
    removals_that_meet_or_are_cut_off_leave_nothing_behind,
);

fn a_revealed_contest_stays_closed_when_the_clock_steps_back(database: &Database) {
    let clock = Clock::new();
    let server = clock.serve(database, &ADMIN);
    let close = clock.after("30m");
    let host = quiz(&server, json!({"closes_at": close}));
    let game = entrant(&server, "slow").create(NEXT);
    game.play("right");
    clock.advance("1h");
    host.patch(PATH, json!({"revealed": true})).expect(200);

    clock.set_back("50m");
    assert_eq!(server.get(PATH).expect(200)["state"], "closed");
    entrant(&server, "late").post("/v1/sessions", NEXT).refused(409, "contest_closed");
    game.post("moves", "R L2").refused(409, "game_over");
    assert_eq!(game.state()["reason"], "out_of_time");
    host.patch(PATH, json!({"title": "Quiz", "closes_at": close, "revealed": true})).expect(200);
}

fn sending_back_the_close_that_was_read_keeps_extensions(database: &Database) {
    let clock = Clock::new();
    let server = clock.serve(database, &ADMIN);
    let host = quiz(&server, json!({}));
    let player = entrant(&server, "ada");
    let extend = || {
        let grant = json!({"player": "ada", "closes_at": clock.after("1d")});
        host.post(&format!("{PATH}/grants"), grant).expect(200);
    };
    let state = || player.get(PATH).expect(200)["entrant"]["state"].clone();
    // The close is stored with a part of a second, which the reply leaves out.
    clock.advance("5s 250ms");
    let close = host.patch(PATH, json!({"closes_at": "now"})).expect(200)["closes_at"].clone();
    extend();
    let game = player.create(NEXT);
    host.patch(PATH, json!({"title": "Quiz", "closes_at": close})).expect(200);
    assert_eq!(game.play(WIN)["status"], "won");
    assert_eq!(state(), "open");

    host.patch(PATH, json!({"closes_at": "now"})).expect(200);
    assert_eq!(state(), "closed");
    extend();
    host.patch(PATH, json!({"closes_at": "2030-01-01T00:00:04Z"})).expect(200);
    assert_eq!(state(), "closed");
}

fn a_disabled_player_cannot_go_on_with_a_live_game(database: &Database) {
    let servers = database.replicas(&ADMIN);
    let host = quiz(&servers[0], json!({}));
    let player = entrant(servers.last().unwrap(), "ada");
    let [game, ranked] = [NEXT, r#"{"ranked": true}"#].map(|request| player.create(request));
    // A move needs no key.
    let [game, ranked] = [game, ranked].map(|it| it.via(servers.last().unwrap()));
    game.play("right");

    host.patch("/v1/players/ada", json!({"disabled": true})).expect(200);
    for game in [&game, &ranked] {
        game.post("moves", "R L2").refused(403, "forbidden");
        game.post("resign", "").refused(403, "forbidden");
        assert_eq!(game.state()["status"], "playing");
    }

    host.patch("/v1/players/ada", json!({"disabled": false})).expect(200);
    assert_eq!(game.play("R L2")["status"], "won");
    assert_eq!(ranked.post("resign", "").expect(200)["reason"], "resigned");
}

/// Gives the contest's only player this many more lost games, as playing them would take too long.
pub fn add_games(database: &Database, count: u32) {
    let id = match database {
        Database::Sqlite(_) => "randomblob(16)",
        Database::Postgres(_) => "gen_random_uuid()",
    };
    let columns = "mode, height, width, alarm, fuel, scan_radius, floor, start, control_room, player, \
                   created_at, changed_at, deadline";
    database.execute(&format!(
        "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {count})
         INSERT INTO sessions (watch_id, {columns}) SELECT {id}, {columns} FROM sessions, copies;
         INSERT INTO contest_games (contest, player, attempt, number, watch_id, optimum, reason)
         SELECT (SELECT max(id) FROM contests), player, 1 + id, 1, watch_id, 4, 'resigned'
         FROM sessions WHERE watch_id NOT IN (SELECT watch_id FROM contest_games)"
    ));
}

fn removals_that_meet_or_are_cut_off_leave_nothing_behind(database: &Database) {
    let server = database.serve(&ADMIN);
    let host = quiz(&server, json!({}));
    entrant(&server, "ada").create(NEXT);
    add_games(database, 8000);
    let count = |table| database.number(&format!("SELECT count(*) FROM {table}"));
    thread::scope(|scope| {
        scope.spawn(|| drop(host.try_send("DELETE", PATH, b"")));
        eventually("the removal has begun", || count("sessions") < 8000);
        drop(server);
    });

    let server = database.serve(&ADMIN);
    let host = server.bearing("host-key");
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert!(matches!(host.send("DELETE", PATH).status, 204 | 404)));
        }
    });
    for table in ["contests", "contest_games", "attempts", "sessions", "moves"] {
        assert_eq!(count(table), 0, "{table}");
    }
}
