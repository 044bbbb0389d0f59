use serde_json::{Value, json};

use super::{ADMIN_KEY, Class, KEYS, pick};
use crate::support::stand_in_judge::{StandInJudge, crash, win};
use crate::support::{Api, Database, Reply, Server, assert_has, eventually};

on_both_stores! {
    a_run_gives_a_record_for_each_game_and_is_kept_for_an_hour,
    a_caller_has_two_unfinished_runs,
}

fn start(caller: &Api, games: Value) -> Reply {
    caller.post("/v1/runs", json!({"language": "python", "source": "program", "games": games}))
}

fn a_run_gives_a_record_for_each_game_and_is_kept_for_an_hour(database: &Database) {
    let class = Class::new(database, json!({}));
    let started = start(&class.ada, json!([{"map": "loops"}, {"seed": 7, "fuel": 999}]));
    let path = started.header("location").to_owned();
    assert_eq!(started.expect(202)["state"], "queued");
    let task = class.judge.take("quick");
    class.judge.report(&task, json!({"played": [win(&task["games"][0])]})).expect(204);
    assert_eq!(class.server.get(&path).expect(200)["records"], json!([]));
    class.judge.play("quick", crash);

    let run = class.server.get(&path).expect(200);
    let (won, lost) = (&run["records"][0], &run["records"][1]);
    assert_eq!(run["state"], "judged");
    assert_eq!(pick(won, &["status", "map", "cause"]), json!(["won", "loops", null]));
    assert_eq!(won["notes"][0]["text"], "thinking aloud");
    let expected = json!(["lost", "bot_exited", "exited with status 3", "7"]);
    assert_eq!(pick(lost, &["status", "reason", "cause", "seed"]), expected);
    assert_eq!(lost["rules"]["fuel"], 999);

    class.clock.advance("61m");
    class.server.get(&path).refused(404, "not_found");
    eventually("the run is removed", || database.number("SELECT count(*) FROM run_games") == 0);
}

fn a_caller_has_two_unfinished_runs(database: &Database) {
    let class = Class::new(database, json!({}));
    let first = start(&class.ada, json!([{}])).header("location").to_owned();
    start(&class.ada, json!([{}])).expect(202);
    start(&class.ada, json!([{}])).refused(429, "rate_limited");
    start(&class.bob, json!([{}])).expect(202);
    class
        .judge
        .report(&class.judge.take("quick"), json!({"rejected": "line 1: error"}))
        .expect(204);
    assert_eq!(
        pick(&class.read(&first), &["state", "message"]),
        json!(["rejected", "line 1: error"])
    );
    start(&class.ada, json!([{}])).expect(202);
}

#[test]
fn a_run_says_what_it_cannot_take() {
    let server = Server::in_memory(&KEYS);
    let host = server.bearing(ADMIN_KEY);
    assert_eq!(server.get("/v1/languages").expect(200), json!({"languages": [], "judges": 0}));
    assert_has(&start(&host, json!([{}])).refused(503, "unavailable"), "no judge");
    let judge = StandInJudge::register(&server);
    for caller in [&*server, &server.bearing(&server.enrol("stranger"))] {
        start(caller, json!([{}])).refused(401, "unauthorized");
    }
    for (games, cause) in [
        (json!([]), "from 1 to 20 games"),
        (json!(vec![json!({}); 21]), "from 1 to 20 games"),
        (json!([{}, {"ranked": true}]), "game 2: a run plays only casual games"),
        (json!([{"contest": "homework"}]), "only casual games"),
    ] {
        assert_has(&start(&host, games).refused(422, "invalid_request"), cause);
    }
    start(&host, json!([{"map": "nowhere"}])).refused(422, "unknown_map");
    let slow = json!({"language": "python", "source": "x", "games": [{}], "bot_time": "61s"});
    assert_has(&host.post("/v1/runs", slow).refused(422, "invalid_request"), "from 1s to 1m");

    judge.stop();
    let python = json!({"name": "python", "version": "3.0"});
    assert_eq!(
        server.get("/v1/languages").expect(200),
        json!({"languages": [python], "judges": 0})
    );
    start(&host, json!([{}])).refused(503, "unavailable");
}

#[test]
fn runs_can_be_opened_to_whoever_may_create_a_session() {
    let server =
        Server::in_memory(&[&KEYS[..], &["--runs", "anyone", "--access-key", "door"]].concat());
    StandInJudge::register(&server);
    start(&server, json!([{}])).refused(401, "unauthorized");
    let guest = server.bearing("door");
    start(&guest, json!([{}])).expect(202);
    // A new name is no new caller.
    start(&server.bearing(&guest.enrol("one")), json!([{}])).expect(202);
    start(&server.bearing(&guest.enrol("two")), json!([{}])).refused(429, "rate_limited");
}
