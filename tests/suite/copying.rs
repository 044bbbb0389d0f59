//! `labyrinth copy-database`

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::support::{Api, Cluster, Database, Game, Ran, Server, assert_has, eventually, run};

on_both_stores!(
    a_copy_needs_an_empty_target,
    a_running_server_is_warned_of,
    what_has_no_place_stops_the_copy
);

const FLAGS: &[&str] = &["--retention", "never", "--create-rate", "0"];
/// More than one batch of rows holds.
const LONG_GAME_ROUNDS: usize = 14;

fn copy(from: &str, to: &str) -> Ran {
    run(&["copy-database", from, to])
}

/// Games of every kind, and what the server says of them.
struct Contents {
    key: String,
    long_game: Game,
    replies: BTreeMap<String, Value>,
}

impl Contents {
    /// The last move is still in SQLite's journal when this returns.
    fn play(server: &Server) -> Self {
        let key = server.enrol("Veteran");
        server.enrol("newcomer");
        let player = server.bearing(&key);
        let mut games = Vec::new();
        for _ in 0..3 {
            games.push(player.create(json!({"ranked": true})));
            games[games.len() - 1].post("resign", "").expect(200);
        }
        games.push(player.create(json!({"ranked": true})));
        for body in [json!({"generator": "caves", "seed": "é\u{0}'"}), json!({"mode": "coverage"})]
        {
            games.push(server.create(body));
            games[games.len() - 1].post("autopilot", "").expect(200);
        }
        let long_game = server.create("2 3 9 200000\nT.C\n...");
        for _ in 0..LONG_GAME_ROUNDS {
            long_game.play("right down left up ".repeat(2500));
        }
        games.push(long_game.clone());
        assert_eq!(server.send("DELETE", &server.create("").path).status, 204);

        let mut paths = vec!["/v1/leaderboard".to_owned(), "/v1/players/veteran".to_owned()];
        for game in games {
            paths.extend([format!("{}/replay", game.path), game.path, game.watch]);
        }
        let read = |path: String| (path.clone(), server.get(&path).expect(200));
        let mut replies: BTreeMap<_, _> = paths.into_iter().map(read).collect();
        long_game.play(json!({"direction": "RIGHT", "note": "é\u{0}'"}));
        let changed =
            [format!("{}/replay", long_game.path), long_game.path.clone(), long_game.watch.clone()];
        replies.extend(changed.map(read));
        Self { key, long_game, replies }
    }

    fn assert_served_by(&self, server: &Api) {
        for (path, reply) in &self.replies {
            assert!(server.get(path).expect(200) == *reply, "{path} differs");
        }
    }

    /// Play goes on, with ids and counts that follow the original's.
    fn assert_goes_on_in(&self, database: &Database) {
        let server = database.serve(FLAGS);
        self.assert_served_by(&server);
        assert_eq!(self.long_game.via(&server).play("down")["status"], "playing");
        let player = server.bearing(&self.key);
        player.post("/v1/sessions", json!({"ranked": true})).refused(409, "ranked_in_progress");
        server.enrol("latecomer");
        let (sessions, last_id) = ("SELECT count(*) FROM sessions", "SELECT max(id) FROM sessions");
        let deleted_id = database.number(last_id) + 1;
        server.create("");
        assert!(database.number(last_id) > deleted_id);
        assert_eq!(database.number("SELECT sum(players) FROM player_counts"), 3);
        let counted = database.number("SELECT sum(sessions) FROM session_counts");
        assert_eq!(counted, database.number(sessions));
    }
}

#[test]
fn a_killed_servers_database_is_copied_whole_and_left_as_it_is() {
    let (from, to) = (Database::sqlite(), Database::sqlite());
    let contents = Contents::play(&from.serve(FLAGS));
    let report = copy(&from.location(), &to.location()).exited(0).stdout;
    assert_has(&report, "players 2");
    contents.assert_goes_on_in(&to);

    let Database::Sqlite(folder) = &from else { unreachable!() };
    let mut names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(!names.any(|name| name.to_string_lossy().contains("partial")));
    contents.assert_served_by(&from.serve(FLAGS));
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer"]
fn a_copy_to_postgres_and_back_serves_the_same() {
    let (first, cluster, last) = (Database::sqlite(), Cluster::new(), Database::sqlite());
    let pooler = cluster.pooler();
    let contents = Contents::play(&first.serve(FLAGS));
    copy(&first.location(), &pooler.url).exited(0);
    copy(&cluster.url(), &last.location()).exited(0);
    cluster.psql("CREATE DATABASE second");
    let second = cluster.url() + "?dbname=second";
    copy(&pooler.url, &second).exited(0);
    contents.assert_served_by(&Server::on(&second, FLAGS));
    contents.assert_goes_on_in(&Database::Postgres(cluster));
    contents.assert_goes_on_in(&last);
}

fn a_copy_needs_an_empty_target(to: &Database) {
    let from = Database::sqlite();
    let game = from.serve(&[]).create("");
    to.serve(&[]).stop();
    copy(&from.location(), &to.location()).exited(0);
    assert_has(&copy(&from.location(), &to.location()).exited(2).stderr, "not empty");
    assert_has(&copy(&to.location(), &to.location()).exited(2).stderr, "not empty");
    assert_eq!(game.via(&to.serve(&[])).state(), game.first);
}

fn a_running_server_is_warned_of(from: &Database) {
    let server = from.serve(&[]);
    let game = server.create(json!({"map": "corridor"}));
    let state = game.play("right");
    let to = Database::sqlite();
    assert_has(&copy(&from.location(), &to.location()).exited(0).stderr, "a server is using");
    assert_eq!(game.via(&to.serve(&[])).state()["view"], state["view"]);
    server.stop();
    eventually("its connections are gone", || {
        copy(&from.location(), &Database::sqlite().location()).exited(0).stderr.is_empty()
    });
}

fn what_has_no_place_stops_the_copy(from: &Database) {
    let to = Database::sqlite();
    from.serve(&[]).create("");
    from.execute("CREATE TABLE medals (player BIGINT)");
    assert_has(&copy(&from.location(), &to.location()).exited(2).stderr, "medals");
    from.execute("DROP TABLE medals; ALTER TABLE sessions ADD COLUMN colour TEXT");
    assert_has(&copy(&from.location(), &to.location()).exited(2).stderr, "sessions.colour");
    from.execute("ALTER TABLE sessions DROP COLUMN colour");
    assert_has(&copy(&from.location(), &to.location()).exited(0).stdout, "sessions 1");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_copy_that_fails_leaves_the_target_empty() {
    let (from, to) = (Database::sqlite(), Database::postgres());
    let server = from.serve(&[]);
    server.enrol("first");
    server.create("");
    server.stop();
    from.execute("UPDATE sessions SET watch_id = x'00'");
    assert_has(&copy(&from.location(), &to.location()).exited(2).stderr, "table sessions");
    assert_eq!(to.number("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), 0);
}

#[test]
fn a_faulty_location_is_named_without_its_password() {
    let (missing, to) = (Database::sqlite(), Database::sqlite());
    assert_has(&copy(&missing.location(), &to.location()).exited(2).stderr, "no such file");
    assert!(!fs::exists(to.location()).unwrap());
    let complaint = copy(&missing.location(), "mysql://me:hunter2@db").exited(2).stderr;
    assert_has(&complaint, "TO: ");
    assert!(!complaint.contains("hunter2"));
}
