//! `run --contest`

use std::fs;

use serde_json::{Value, json};

use crate::support::{BINARY, Ran, Server, assert_has, eventually, run};

const SCOUT: [&str; 2] = [BINARY, "bot"];

/// A server with the contest `quiz` on three corridors, and a player's key.
fn quiz(mut fields: Value) -> (Server, String) {
    let server = Server::in_memory(&["--admin-key", "host-key"]);
    let host = server.bearing("host-key");
    fields["name"] = "quiz".into();
    fields["layouts"] = vec![json!({"name": "secret", "text": "1 9 2\nT.C###..."}); 3].into();
    host.post("/v1/contests", fields).expect(201);
    let key = host.enrol("team");
    (server, key)
}

fn run_contest(server: &Server, key: &str, flags: &[&str], bot: &[&str]) -> Ran {
    run(&[
        &["run", "--contest", "quiz", "--server", &server.url, "--key", key],
        flags,
        &["--"],
        bot,
    ]
    .concat())
}

#[test]
fn a_run_plays_the_rest_of_one_attempt_and_tells_the_standing() {
    let (server, key) = quiz(json!({"attempts": 2, "walls": "block", "private": true}));
    let next = || server.bearing(&key).create(json!({"contest": "quiz"}));
    next().play("R2 L2");
    next().play("R U");

    let folder = tempfile::tempdir().unwrap();
    let flags = ["--json", "--record", folder.path().to_str().unwrap()];
    let ran = run_contest(&server, &key, &flags, &SCOUT).exited(0);
    let output = ran.json();
    let games = output["games"].as_array().unwrap();
    let played: Vec<_> =
        games.iter().map(|it| json!([it["contest"]["number"], it["moves"]])).collect();
    assert_eq!(played, [json!([2, 5]), json!([3, 4])]);
    assert_eq!([&output["standing"]["rank"], &output["standing"]["wins"]], [1, 3]);
    assert!(output["summary"]["efficiency"].is_null() && games[0]["optimum"].is_null());
    assert_eq!(ran.stderr.matches("/watch/").count(), 2);
    let record = fs::read_to_string(folder.path().join("2-quiz-2.json")).unwrap();
    assert_has(&record, r#""view":["T.C##????"],"maze":null"#);

    let standing = "rank 1 for team, whose best attempt won 3 of 3 at an efficiency of 100.0";
    assert_has(&run_contest(&server, &key, &[], &SCOUT).exited(0).stdout, standing);
    let refused = run_contest(&server, &key, &[], &SCOUT).exited(2).stderr;
    assert_has(&refused, "contest_done");
    assert_has(&refused, standing);
}

#[test]
fn the_index_also_lists_the_games_of_earlier_runs() {
    let (server, key) = quiz(json!({"attempts": 2}));
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--record", folder.path().to_str().unwrap()];
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    // It loses its first game, and then stops the run by failing before a first move.
    let once = ["sh", "-c", "mkdir $0/played && echo UP", flags[1]];
    run_contest(&server, &key, &flags, &once).exited(2);
    for (status, summary) in [(0, "Won 2 of 3."), (0, "Won 5 of 6."), (2, "Won 5 of 6.")] {
        run_contest(&server, &key, &flags, &SCOUT).exited(status);
        assert_has(&read("index.html"), summary);
    }
    let first_row = r#"</thead>
<tr><td class="game"><a href="1-quiz-1.html">quiz, attempt 1, game 1</a><div>moved UP off the grid"#;
    assert_has(&read("index.html"), first_row);
    let caption = r#""map_name":"quiz, attempt 2, game 3","index":"index.html""#;
    assert_has(&read("3-quiz-3-attempt-2.html"), caption);
}

#[test]
fn a_broken_bot_or_a_wrong_key_costs_no_game() {
    let (server, key) = quiz(json!({}));
    assert_has(&run_contest(&server, "host-key", &[], &SCOUT).exited(2).stderr, "player's key");
    for bot in [&["false"][..], &["echo", "hello"]] {
        assert_has(&run_contest(&server, &key, &[], bot).exited(2).stderr, "before its first move");
    }
    assert_has(&run_contest(&server, &key, &[], &SCOUT).exited(0).stdout, "won 3 of 3");
}

#[test]
fn a_close_in_mid_game_ends_the_run_with_the_standing() {
    let (server, key) = quiz(json!({}));
    let folder = tempfile::tempdir().unwrap();
    let script = "cd $0; read a; touch asked; until [ -e closed ]; do sleep 0.02; done; echo RIGHT";
    let bot = ["sh", "-c", script, folder.path().to_str().unwrap()];
    let ran = std::thread::scope(|scope| {
        let running = scope.spawn(|| run_contest(&server, &key, &["--timeout", "1m"], &bot));
        eventually("the bot is asked", || folder.path().join("asked").exists());
        server
            .bearing("host-key")
            .patch("/v1/contests/quiz", json!({"closes_at": "now"}))
            .expect(200);
        fs::write(folder.path().join("closed"), "").unwrap();
        running.join().unwrap().exited(2)
    });
    assert_has(&ran.stdout, "lost quiz:1 (out_of_time)");
    assert_has(&ran.stdout, "won 0 of 1");
    assert_has(&ran.stderr, "contest_closed");
}
