use std::io::{Cursor, Read};

use serde_json::{Value, json};

use super::{ADMIN_KEY, CONTEST, Class, KEYS, SUBMISSIONS, hand_in, pick, send};
use crate::support::stand_in_judge::{StandInJudge, crash, win};
use crate::support::{Database, assert_has, run};

on_both_stores! {
    a_rejudge_replaces_results_whole_or_not_at_all,
    a_rejudge_starts_a_half_judged_submission_again,
    a_removed_submission_gives_its_attempt_back_but_not_its_mazes,
    removing_a_contest_or_a_player_leaves_nothing_behind,
    the_sources_are_those_in_the_standings,
    a_copy_goes_on_judging_where_its_original_stopped,
}

fn rejudge(class: &Class, request: Value) -> Value {
    class.host.post(&format!("{CONTEST}/rejudge"), request).expect(202)["queued"].clone()
}

fn a_rejudge_replaces_results_whole_or_not_at_all(database: &Database) {
    let class = Class::new(database, json!({"own_mazes": true}));
    let submission = hand_in(&class.ada, "ada");
    let first = class.judge.judge(win);
    hand_in(&class.bob, "bob");
    class.judge.judge(win);
    let old_games = class.games();

    assert_eq!(rejudge(&class, json!({"player": "ada"})), 1);
    assert_eq!(pick(&class.read(&submission), &["state", "wins"]), json!(["queued", 3]));
    class.judge.play("contest", crash);
    let kept = class.read(&submission);
    assert_eq!(pick(&kept, &["state", "wins", "record"]), json!(["judged", 3, null]));
    assert_has(kept["message"].as_str().unwrap(), "the earlier results stand");

    class.host.patch(CONTEST, json!({"bot_time": "1s"})).expect(200);
    rejudge(&class, json!({"player": "ada"}));
    class.judge.play("contest", win);
    let task = class.judge.take("contest");
    assert_eq!((&task["games"], &task["bot_time_ms"]), (&first["games"], &json!(1000)));
    class.judge.report(&task, json!({"played": [crash(&Value::Null)]})).expect(204);
    assert_eq!(class.games(), old_games);
    class.judge.play("contest", crash);
    assert_eq!(class.standings(), json!([["bob", 3], ["ada", 0]]));
    let fields = ["state", "attempt", "wins", "message"];
    assert_eq!(pick(&class.read(&submission), &fields), json!(["judged", 1, 0, null]));
    let old_game = format!("/v1/watch/{}", old_games[0]["watch_id"].as_str().unwrap());
    class.host.get(&old_game).refused(404, "not_found");
    assert_eq!(database.number("SELECT count(*) FROM sessions"), 6);

    // A second rejudge starts the first one again, since the host may have changed a setting.
    assert_eq!(rejudge(&class, json!({})), 2);
    let overtaken = class.judge.take("contest");
    assert_eq!(rejudge(&class, json!({})), 2);
    class.judge.report(&overtaken, json!({"rejected": "too late"})).refused(404, "not_found");
}

fn a_rejudge_starts_a_half_judged_submission_again(database: &Database) {
    let class = Class::new(database, json!({}));
    hand_in(&class.ada, "slow");
    class.judge.play("quick", win);
    let first = class.judge.take("contest");
    let one_loss = json!({"played": [crash(&Value::Null)]});
    class.judge.report(&first, one_loss.clone()).expect(204);
    let overtaken = class.judge.take("contest");

    class.host.patch(CONTEST, json!({"bot_time": "1m"})).expect(200);
    rejudge(&class, json!({}));
    class.judge.report(&overtaken, one_loss).refused(404, "not_found");
    let task = class.judge.play("contest", win);
    assert_eq!((&task["games"], &task["bot_time_ms"]), (&first["games"], &json!(60_000)));
    assert_eq!(class.standings(), json!([["ada", 3]]));
    assert_eq!(database.number("SELECT count(*) FROM sessions"), 3);
}

fn a_removed_submission_gives_its_attempt_back_but_not_its_mazes(database: &Database) {
    let class = Class::new(database, json!({"own_mazes": true, "attempts": 2}));
    let worse = hand_in(&class.ada, "worse");
    class.judge.judge(crash);
    let better = hand_in(&class.ada, "better");
    let mazes = class.judge.judge(win)["games"].clone();
    class.ada.send("DELETE", &better).refused(401, "unauthorized");
    class.host.send("DELETE", &better).expect(204);
    class.host.send("DELETE", &better).refused(404, "not_found");
    assert_eq!((class.standings(), class.games().len()), (json!([["ada", 0]]), 3));

    let again = hand_in(&class.ada, "better");
    assert_ne!(class.judge.judge(win)["games"], mazes);
    assert_eq!(class.read(&again)["attempt"], 3);
    send(&class.ada, "one too many").refused(409, "contest_done");
    for submission in [&worse, &again] {
        class.host.send("DELETE", submission).expect(204);
    }
    assert_eq!(
        (class.standings(), database.number("SELECT count(*) FROM sessions")),
        (json!([]), 0)
    );
}

fn removing_a_contest_or_a_player_leaves_nothing_behind(database: &Database) {
    let class = Class::new(database, json!({"attempts": 2}));
    let half_judged = [&class.ada, &class.bob].map(|player| {
        hand_in(player, "first");
        class.judge.judge(win);
        hand_in(player, "second");
        class.judge.play("quick", win);
        let task = class.judge.take("contest");
        class.judge.report(&task, json!({"played": [win(&task["games"][0])]})).expect(204);
        class.judge.take("contest")
    });
    let rows = || {
        ["sessions", "judged_games", "submissions", "queue"]
            .map(|table| database.number(&format!("SELECT count(*) FROM {table}")))
    };
    assert_eq!(rows(), [8, 8, 4, 2]);
    class.host.send("DELETE", "/v1/players/ada?force=true").expect(204);
    assert_eq!(rows(), [4, 4, 2, 1]);
    class.host.send("DELETE", CONTEST).expect(204);
    assert_eq!(rows(), [0; 4]);
    assert_eq!(class.judge.heartbeat(&half_judged.each_ref()), 2);
}

fn the_sources_are_those_in_the_standings(database: &Database) {
    let class = Class::new(database, json!({"attempts": 2}));
    for (player, source, play) in [
        (&class.ada, "best", win as fn(&Value) -> Value),
        (&class.ada, "latest", crash),
        (&class.bob, "only", crash),
    ] {
        hand_in(player, source);
        class.judge.judge(play);
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sources.zip");
    let contest = |args: &[&str]| {
        run(&[&["contest"], args, &["--server", &class.server.url, "--admin-key", ADMIN_KEY]]
            .concat())
    };
    let save = ["sources", "homework", "--output", file.to_str().unwrap()];
    contest(&save).exited(0);
    assert_has(&contest(&save).exited(2).stderr, "exists");
    let mut archive = zip::ZipArchive::new(Cursor::new(std::fs::read(&file).unwrap())).unwrap();
    assert_eq!(archive.len(), 2);
    for (name, source) in [("ada/bot.py", "best"), ("bob/bot.py", "only")] {
        let mut text = String::new();
        archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        assert_eq!(text, source);
    }
    assert_has(
        &contest(&["rejudge", "homework", "ada"]).exited(0).stdout,
        "2 submissions are queued",
    );
}

fn a_copy_goes_on_judging_where_its_original_stopped(target: &Database) {
    let (original, backup) = (Database::sqlite(), Database::sqlite());
    let class = Class::new(&original, json!({"attempts": 2}));
    let judged = hand_in(&class.ada, "judged \0");
    class.judge.judge(win);
    let rejected = hand_in(&class.ada, "rejected");
    class.judge.play("quick", crash);
    hand_in(&class.bob, "half judged");
    class.judge.play("quick", win);
    let task = class.judge.take("contest");
    class.judge.report(&task, json!({"played": [win(&task["games"][0])]})).expect(204);
    let replay = format!("/v1/watch/{}/replay", class.games()[0]["watch_id"].as_str().unwrap());

    run(&["backup", "--database", &original.location(), &backup.location()]).exited(0);
    run(&["copy-database", &backup.location(), &target.location()]).exited(0);
    let copy = class.clock.serve(target, &KEYS);
    let host = copy.bearing(ADMIN_KEY);
    for path in [SUBMISSIONS, &judged, &rejected, &replay] {
        assert_eq!(host.get(path).expect(200), class.read(path));
    }
    assert_eq!(
        StandInJudge::register(&copy).play("contest", win)["games"].as_array().unwrap().len(),
        2
    );
    assert_eq!(host.get(&format!("{CONTEST}/games")).expect(200)["total"], 6);
}
