use serde_json::{Value, json};

use super::{ADMIN_KEY, CONTEST, Class, KEYS, hand_in, pick};
use crate::support::stand_in_judge::{StandInJudge, crash, win};
use crate::support::{Api, Database, Server, assert_has, eventually};

on_both_stores! {
    a_judge_that_comes_back_too_late_changes_nothing,
    a_lease_outlasts_an_outage_of_the_database,
    impossible_games_are_refused,
    three_failures_in_turn_cost_no_attempt,
}

fn a_judge_that_comes_back_too_late_changes_nothing(database: &Database) {
    let class = Class::new(database, json!({}));
    let submission = hand_in(&class.ada, "program");
    class.judge.play("quick", win);
    let lost = class.judge.take("contest");
    for _ in 0..3 {
        class.clock.advance("9s");
        assert_eq!(class.judge.heartbeat(&[&lost]), 0);
    }
    class.clock.advance("11s");
    assert_eq!(class.server.get("/v1/languages").expect(200)["judges"], 0);
    eventually("the lease has expired", || class.read(&submission)["state"] == "queued");

    let other = StandInJudge::register(&class.server);
    let task = other.take("contest");
    let crashes = json!({"played": vec![crash(&Value::Null); 3]});
    assert_eq!(class.judge.heartbeat(&[&lost]), 1);
    class.judge.report(&lost, crashes.clone()).refused(404, "not_found");
    other.stop();
    class.judge.report(&task, crashes.clone()).refused(404, "not_found");
    let last = class.judge.play("contest", win);
    class.judge.report(&last, crashes).refused(404, "not_found");
    assert_eq!((class.standings(), class.games().len()), (json!([["ada", 3]]), 3));
}

fn a_lease_outlasts_an_outage_of_the_database(database: &Database) {
    let class = Class::new(database, json!({}));
    let submission = hand_in(&class.ada, "program");
    let task = class.judge.take("quick");
    database.execute("ALTER TABLE queue RENAME TO away");
    class.judge.report(&task, json!({"rejected": "unheard"})).refused(503, "unavailable");
    class.clock.advance("11s");
    database.execute("ALTER TABLE away RENAME TO queue");
    // The server looks for expired leases once a second.
    std::thread::sleep(std::time::Duration::from_millis(2500));
    assert_eq!(class.read(&submission)["state"], "judging");
    assert_eq!(class.judge.heartbeat(&[&task]), 0);
}

/// Spoils a reported game, given its moves.
type Forgery = fn(&mut Value, &str);

fn impossible_games_are_refused(database: &Database) {
    let class = Class::new(database, json!({"games": 20}));
    let submission = hand_in(&class.ada, "program");
    class.judge.play("quick", win);
    let forgeries: [(Forgery, &str); 6] = [
        (|game, moves| game["moves"] = format!("{moves}U").into(), "after its end"),
        (|game, moves| game["moves"] = moves[..moves.len() - 1].into(), "is not over"),
        (|game, _| game["moves"] = "X".into(), "other than U, D, L and R"),
        (|game, _| game["forfeit"] = "bot_timeout".into(), "forfeited after its end"),
        (|game, _| game["notes"][0]["turn"] = 100_000.into(), "out of turn"),
        (|game, _| game["notes"][0]["text"] = "x".repeat(300_000).into(), "more text"),
    ];
    for (forge, cause) in forgeries {
        let task = class.judge.take("contest");
        let (honest, mut forged) = (win(&task["games"][0]), win(&task["games"][1]));
        let moves = forged["moves"].as_str().unwrap().to_owned();
        forge(&mut forged, &moves);
        let refusal = class.judge.report(&task, json!({"played": [honest, forged]}));
        assert_has(&refusal.refused(422, "invalid_request"), cause);
        // Nothing of that report was kept, and progress makes up for the failure.
        let again = class.judge.take("contest");
        assert_eq!(again["games"], task["games"]);
        class.judge.report(&again, json!({"played": [honest]})).expect(204);
    }
    for count in [0, 15] {
        let report = json!({"played": vec![crash(&Value::Null); count]});
        let refusal = class.judge.report(&class.judge.take("contest"), report);
        assert_has(&refusal.refused(422, "invalid_request"), "1 to 14 games");
    }
    assert_eq!(pick(&class.read(&submission), &["state", "games_judged"]), json!(["queued", 6]));
}

fn three_failures_in_turn_cost_no_attempt(database: &Database) {
    let class = Class::new(database, json!({}));
    let fail = |player| {
        let submission = hand_in(player, "program");
        class.judge.play("quick", win);
        for _ in 0..3 {
            assert_eq!(class.read(&submission)["state"], "queued");
            class
                .judge
                .report(&class.judge.take("contest"), json!({"failed": "a secret"}))
                .expect(204);
        }
        submission
    };
    let [ada, bob] = [&class.ada, &class.bob].map(fail);
    let failed = class.read(&ada);
    assert_eq!(pick(&failed, &["state", "attempt"]), json!(["failed", null]));
    assert!(!failed.to_string().contains("a secret"));
    let entrants = class.host.get(&format!("{CONTEST}/entrants")).expect(200);
    assert_eq!(pick(&entrants["entrants"][0], &["pending", "attempts_left"]), json!([true, 1]));
    class.host.patch("/v1/players/ada", json!({"full_name": "Ada Byron"})).expect(200);
    let gradebook =
        class.host.post(&format!("{CONTEST}/gradebook?heading=Maze"), "Name\nAda Byron");
    assert_eq!(gradebook.expect(200)["left"][0]["reason"], "pending");

    // A rejudge takes up only the submission of the player who has an attempt left.
    hand_in(&class.bob, "another");
    assert_eq!(class.host.post(&format!("{CONTEST}/rejudge"), "").expect(202)["queued"], 1);
    for _ in 0..2 {
        class.judge.judge(win);
    }
    assert_eq!(
        pick(&class.read(&ada), &["state", "attempt", "message"]),
        json!(["judged", 1, null])
    );
    assert_eq!(class.read(&bob)["state"], "failed");
}

#[test]
fn the_host_is_told_when_work_waits_and_no_judge_is_alive() {
    let mut server = Server::in_memory(&[&KEYS[..], &["--metrics-listen", "127.0.0.1:0"]].concat());
    let metrics = Api::new(&server.announced("metrics on "));
    let has_metric = |line: &str| metrics.get("").text.lines().any(|it| it == line);
    let (host, judge) = (server.bearing(ADMIN_KEY), StandInJudge::register(&server));
    host.post("/v1/contests", json!({"name": "homework", "entry": "code", "games": 1})).expect(201);
    eventually("the judge is counted", || {
        judge.heartbeat(&[]) == 0 && has_metric("labyrinth_judges 1")
    });
    judge.stop();
    hand_in(&server.bearing(&host.enrol("ada")), "program");
    eventually("the log warns", || server.log().contains("no judge for python is alive"));
    assert!(has_metric("labyrinth_judges 0") && has_metric("labyrinth_queue_length 1"));
    eventually("the wait is counted", || !has_metric("labyrinth_queue_oldest_wait_seconds 0"));
}
