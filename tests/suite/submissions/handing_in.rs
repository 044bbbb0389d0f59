use std::thread;

use serde_json::{Value, json};

use super::{ADMIN_KEY, CONTEST, Class, KEYS, SUBMISSIONS, hand_in, pick, send};
use crate::support::stand_in_judge::{StandInJudge, crash, win};
use crate::support::{Database, Server, assert_has};

on_both_stores! {
    a_judged_submission_is_an_attempt,
    a_slip_costs_no_attempt,
    waiting_submissions_hold_attempts,
    hand_ins_at_once_take_no_more_than_the_attempts,
    the_deadline_applies_to_handing_in,
    checks_come_first_and_players_take_turns,
}

fn a_judged_submission_is_an_attempt(database: &Database) {
    let class = Class::new(database, json!({"attempts": 2, "bot_time": "3s"}));
    let source = "print('\0 é')\r\n";
    let first = hand_in(&class.ada, source);
    assert_eq!(
        pick(&class.read(&first), &["state", "attempt", "ahead"]),
        json!(["queued", null, 0])
    );
    let check = class.judge.play("quick", win);
    assert_eq!(pick(&check, &["source", "bot_time_ms"]), json!([source, 3000]));
    assert_eq!(pick(&check["games"][0]["rules"], &["rows", "cols"]), json!([15, 30]));

    let task = class.judge.take("contest");
    class.judge.report(&task, json!({"played": [win(&task["games"][0])]})).expect(204);
    assert_eq!(class.read(&first)["games_judged"], 1);
    assert_eq!((class.standings(), class.games().len()), (json!([]), 0));
    let rest = class.judge.take("contest");
    assert_eq!(rest["games"].as_array().unwrap()[..], task["games"].as_array().unwrap()[1..]);
    assert_eq!(class.read(&first)["state"], "judging");
    let played = [win(&rest["games"][0]), crash(&Value::Null)];
    class.judge.report(&rest, json!({"played": played})).expect(204);

    let judged = class.ada.get(&first).expect(200);
    assert_eq!(
        pick(&judged, &["state", "attempt", "wins", "source"]),
        json!(["judged", 1, 2, source])
    );
    assert!((judged["efficiency"].as_f64().unwrap() - 200.0 / 3.0).abs() < 1e-9);
    let reasons: Value = class.games().iter().map(|game| game["reason"].clone()).collect();
    assert_eq!(reasons, json!(["escaped", "escaped", "bot_exited"]));

    hand_in(&class.ada, "better");
    class.judge.judge(win);
    assert_eq!(class.standings(), json!([["ada", 3]]));
    assert_has(&class.host.get(&format!("{CONTEST}/results")).text, "1,ada,,,,3,3,100.00");
    send(&class.ada, "a third").refused(409, "contest_done");
}

fn a_slip_costs_no_attempt(database: &Database) {
    let class = Class::new(database, json!({}));
    let unbuilt = hand_in(&class.ada, "does not build");
    let task = class.judge.take("quick");
    class.judge.report(&task, json!({"rejected": "line 1: error"})).expect(204);
    let fields = ["state", "message", "record", "attempt"];
    assert_eq!(
        pick(&class.read(&unbuilt), &fields),
        json!(["rejected", "line 1: error", null, null])
    );

    let crashed = hand_in(&class.ada, "crashes");
    class.judge.play("quick", crash);
    let rejected = class.read(&crashed);
    assert_has(rejected["message"].as_str().unwrap(), "corridor, the program exited with status 3");
    assert_eq!(pick(&rejected["record"], &["reason", "map"]), json!(["bot_exited", "corridor"]));

    // The same program is judged anew, and only the latest rejections are kept.
    for _ in 0..19 {
        hand_in(&class.ada, "crashes");
        class.judge.play("quick", crash);
    }
    assert_eq!(class.ada.get(&format!("{SUBMISSIONS}?state=rejected")).expect(200)["total"], 20);
    class.ada.get(&unbuilt).refused(404, "not_found");

    // A program that plays, however badly, passes the check.
    let good = hand_in(&class.ada, "walks into a wall");
    class.judge.play("quick", |_| json!({"moves": "U".repeat(moves_to_wall()), "notes": []}));
    class.judge.play("contest", win);
    assert_eq!(pick(&class.read(&good), &["state", "attempt"]), json!(["judged", 1]));
}

/// How often a player on `corridor` can move up, with the move that loses.
fn moves_to_wall() -> usize {
    let maps = labyrinth::maze::Catalogue::bundled();
    let mut game =
        labyrinth::game::Game::new(maps.get("corridor").unwrap(), Default::default()).unwrap();
    game.play_batch(&[labyrinth::maze::Direction::Up; 15])
}

fn waiting_submissions_hold_attempts(database: &Database) {
    let class = Class::new(database, json!({"attempts": 4}));
    let paths = ["one", "two", "three"].map(|source| hand_in(&class.ada, source));
    assert_eq!(format!("{SUBMISSIONS}/{}", send(&class.ada, "three").expect(200)["id"]), paths[2]);
    send(&class.ada, "two").refused(429, "rate_limited");
    class.judge.judge(win);
    hand_in(&class.ada, "four");
    send(&class.ada, "five").refused(409, "contest_done");
    let entrant = &class.ada.get(CONTEST).expect(200)["entrant"];
    assert_eq!(pick(entrant, &["next", "attempts_left"]), json!([null, 0]));
    assert_eq!(class.bob.get(CONTEST).expect(200)["entrant"]["next"], "hand_in");

    let list = class.ada.get(&format!("{SUBMISSIONS}?limit=1&state=queued")).expect(200);
    assert_eq!((&list["total"], list["submissions"][0].get("source")), (&json!(3), None));
    assert_eq!(class.bob.get(SUBMISSIONS).expect(200)["total"], 0);
    class.bob.get(&format!("{SUBMISSIONS}?player=ada")).refused(401, "unauthorized");
    class.bob.get(&paths[0]).refused(404, "not_found");
    class.server.get(&paths[0]).refused(401, "unauthorized");

    hand_in(&class.bob, "waiting");
    class.host.send("DELETE", "/v1/players/bob").refused(409, "has_contest_games");
}

fn hand_ins_at_once_take_no_more_than_the_attempts(database: &Database) {
    let class = Class::new(database, json!({"attempts": 2}));
    let statuses = |player, source: fn(usize) -> String| {
        let mut statuses: Vec<_> = thread::scope(|scope| {
            let sends: Vec<_> =
                (0..6).map(|n| scope.spawn(move || send(player, &source(n)).status)).collect();
            sends.into_iter().map(|it| it.join().unwrap()).collect()
        });
        statuses.sort_unstable();
        statuses
    };
    assert_eq!(statuses(&class.ada, |n| format!("program {n}")), [202, 202, 409, 409, 409, 409]);
    assert_eq!(statuses(&class.bob, |_| "the same".into()), [200, 200, 200, 200, 200, 202]);
}

fn the_deadline_applies_to_handing_in(database: &Database) {
    let class = Class::new(database, json!({"attempts": 2, "closes_at": "2030-01-01T01:00:00Z"}));
    hand_in(&class.ada, "in time");
    class.clock.advance("2h");
    send(&class.ada, "in time").expect(200);
    send(&class.ada, "too late").refused(409, "contest_closed");
    let reveal = || class.host.patch(CONTEST, json!({"revealed": true}));
    assert_has(&reveal().refused(409, "contest_open"), "wait for a judge");
    class.judge.judge(win);

    let grant = json!({"player": "bob", "closes_at": class.clock.after("1h")});
    class.host.post(&format!("{CONTEST}/grants"), grant).expect(200);
    hand_in(&class.bob, "extended");
    class.judge.judge(win);
    let entrants = class.host.get(&format!("{CONTEST}/entrants")).expect(200);
    assert_eq!([0, 1].map(|row| &entrants["entrants"][row]["results"][0]["late"]), [false, true]);
    class.clock.advance("2h");
    reveal().expect(200);
}

fn checks_come_first_and_players_take_turns(database: &Database) {
    let class = Class::new(database, json!({"attempts": 2}));
    let run = json!({"language": "python", "source": "a run", "games": [{}]});
    class.bob.post("/v1/runs", run).expect(202);
    for (player, source) in [(&class.ada, "ada 1"), (&class.ada, "ada 2"), (&class.bob, "bob 1")] {
        hand_in(player, source);
    }
    assert!(class.judge.must_wait("contest"));
    let order = [(); 4].map(|()| class.judge.play("quick", win)["source"].clone());
    assert_eq!(order, ["ada 1", "ada 2", "bob 1", "a run"]);

    let (ada, bob) = (class.judge.take("contest"), class.judge.take("contest"));
    assert_eq!([&ada["source"], &bob["source"]], ["ada 1", "bob 1"]);
    assert!(class.judge.must_wait("contest"), "a player's submissions go one after another");
    for task in [&ada, &bob] {
        class.judge.report(task, json!({"played": [win(&task["games"][0])]})).expect(204);
    }
    assert_eq!(class.judge.play("contest", win)["source"], "ada 1");
    class.host.post(&format!("{CONTEST}/rejudge"), "").expect(202);
    let order = [(); 3].map(|()| class.judge.play("contest", win)["source"].clone());
    assert_eq!(order, ["bob 1", "ada 2", "ada 1"]);
}

#[test]
fn a_code_contest_says_what_it_cannot_take() {
    let server = Server::in_memory(&KEYS);
    let host = server.bearing(ADMIN_KEY);
    let create = |mut contest: Value| {
        (contest["name"], contest["games"]) = ("homework".into(), 1.into());
        host.post("/v1/contests", contest)
    };
    assert_has(&create(json!({"entry": "code"})).refused(409, "no_judge"), "--judge");
    StandInJudge::register(&server);
    for (contest, cause) in [
        (json!({"entry": "code", "bot_time": "11m"}), "from 1s to 10m"),
        (json!({"entry": "code", "bot_time": "0.5s"}), "from 1s to 10m"),
        (json!({"entry": "code", "languages": ["cobol"]}), "the judges offer python"),
        (json!({"entry": "essay"}), "play, code"),
        (json!({"bot_time": "5s"}), "only a code contest"),
    ] {
        assert_has(&create(contest).refused(422, "invalid_request"), cause);
    }
    let contest = create(json!({"entry": "code", "languages": ["python"]})).expect(201);
    let fields = ["entry", "bot_time", "languages"];
    assert_eq!(pick(&contest, &fields), json!(["code", "10s", ["python"]]));
    assert_eq!(host.patch(CONTEST, json!({"bot_time": "90s"})).expect(200)["bot_time"], "1m 30s");

    let ada = server.bearing(&host.enrol("ada"));
    let playing = ada.post("/v1/sessions", json!({"contest": "homework"}));
    assert_has(&playing.refused(403, "forbidden"), "labyrinth submit");
    let in_c = ada.post(SUBMISSIONS, json!({"language": "c", "source": "int main;"}));
    assert_has(&in_c.refused(422, "invalid_request"), "this contest takes python");
    assert_has(&send(&ada, " \n").refused(422, "invalid_request"), "empty");
    assert_has(&send(&ada, &"x".repeat((128 << 10) + 1)).refused(413, "too_large"), "128 KiB");
    send(&ada, &"\u{1}".repeat(128 << 10)).expect(202);
    send(&server, "anonymous").refused(401, "unauthorized");
    send(&server.bearing(&server.enrol("stranger")), "uninvited").refused(403, "forbidden");
}
