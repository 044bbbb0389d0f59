//! The marks: grades, lateness, and exports that meet a removal.

use std::thread;

use serde_json::json;

use crate::contest_rules::add_games;
use crate::contests::{ADMIN, NEXT, PATH, SLOW_WIN, WIN, entrant, play, quiz};
use crate::support::{Api, Clock, Database, Server, assert_has};

on_both_stores!(a_grade_is_late_by_the_last_move_of_its_attempt, an_export_outlasts_a_removal);

/// The name, grade and lateness in each row.
fn grades(host: &Api, query: &str) -> Vec<String> {
    let reply = host.get(&format!("{PATH}/results?{query}"));
    assert_eq!(reply.status, 200, "{}", reply.text);
    let rows = reply.text.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>());
    rows.map(|cells| format!("{} {} {}", cells[1], cells[9], cells[10])).collect()
}

#[test]
fn the_grade_goes_by_wins_or_by_efficiency() {
    let server = Server::in_memory(&ADMIN);
    let host = quiz(&server, json!({"attempts": 2}));
    // A slow win is worth 50. Ada's second attempt wins more games, but is less efficient.
    let ada = entrant(&server, "ada");
    play(&ada, &[WIN, "up", "R L R L R L R L R2 L2", SLOW_WIN]);
    play(&entrant(&server, "ben"), &[SLOW_WIN]);
    entrant(&server, "cy");

    assert_eq!(grades(&host, ""), ["ada 100.00 false", "ben 50.00 false", "cy 0.00 false"]);
    assert_eq!(grades(&host, "points=7.5")[1], "ben 3.75 false");
    assert_eq!(
        grades(&host, "points=20&full_marks_at=75")[..2],
        ["ada 13.33 false", "ben 6.67 false"]
    );
    assert_eq!(grades(&host, "full_marks_at=40")[..2], ["ada 100.00 false", "ben 62.50 false"]);
    for query in ["points=0", "points=NaN", "points=-1", "full_marks_at=101", "full_marks_at=x"] {
        let refusal = host.get(&format!("{PATH}/results?{query}")).refused(422, "invalid_request");
        assert_has(&refusal, "must be a number above 0");
    }
}

fn a_grade_is_late_by_the_last_move_of_its_attempt(database: &Database) {
    let clock = Clock::new();
    let server = clock.serve(database, &ADMIN);
    let host = quiz(&server, json!({"attempts": 2, "closes_at": clock.after("10m")}));
    let names = ["equal", "better", "live", "resigned", "timed-out"];
    let [equal, better, live, resigned, timed_out] = names.map(|name| {
        let player = entrant(&server, name);
        let grant = json!({"player": name, "closes_at": clock.after("1d")});
        host.post(&format!("{PATH}/grants"), grant).expect(200);
        play(&player, &[WIN]);
        player
    });
    play(&equal, &[SLOW_WIN]);
    play(&better, &["up"]);
    let [live, resigned, _] = [live, resigned, timed_out].map(|player| {
        let game = player.create(NEXT);
        game.play("right");
        game
    });

    clock.advance("20m");
    play(&equal, &[WIN, WIN]);
    play(&better, &[WIN, WIN]);
    live.play("left");
    resigned.post("resign", "").expect(200);
    let expected = [
        "equal 100.00 false",
        "better 100.00 true",
        "live 50.00 true",
        "resigned 50.00 false",
        "timed-out 50.00 false",
    ];
    assert_eq!(grades(&host, ""), expected);
    clock.advance("2h");
    assert_eq!(grades(&host, ""), expected);
    assert_eq!(grades(&host, "full_marks_at=100")[0], "equal 100.00 true");
}

fn an_export_outlasts_a_removal(database: &Database) {
    let server = database.serve(&ADMIN);
    let host = quiz(&server, json!({}));
    entrant(&server, "ada").create(NEXT);
    add_games(database, 3000);
    let names: Vec<_> = (0..30).map(|number| format!("p{number}")).collect();
    for name in &names {
        let player = entrant(&server, name);
        play(&player, &[WIN]);
        player.create(NEXT);
    }

    thread::scope(|scope| {
        let removing = scope.spawn(|| {
            for name in names.iter().rev().map(String::as_str).chain(["ada"]) {
                host.send("DELETE", &format!("/v1/players/{name}?force=true")).expect(204);
            }
        });
        scope.spawn(|| {
            let games = format!("{PATH}/games?live=true");
            while host.get(&games).expect(200)["total"] != 0 {}
        });
        loop {
            let export = host.get(&format!("{PATH}/results?games=true"));
            assert_eq!(export.status, 200, "{}", export.text);
            let rows_of = |name: &str| {
                export.text.lines().filter(|row| row.split(',').next() == Some(name)).count()
            };
            assert!(matches!(rows_of("ada"), 0 | 3001), "{} rows", rows_of("ada"));
            assert!(names.iter().all(|name| matches!(rows_of(name), 0 | 2)));
            if removing.is_finished() {
                break;
            }
        }
    });
}
