//! The admin key, and what the host does with players.

use serde_json::{Value, json};

use crate::support::{Api, Database, Server, assert_has, run};

on_both_stores!(the_host_manages_players, an_import_makes_each_person_once_or_nobody);

const ADMIN: [&str; 2] = ["--admin-key", "host-key"];
const RANKED: &str = r#"{"ranked": true}"#;

#[test]
fn the_admin_key_opens_all_that_the_access_key_does_and_more() {
    let server = Server::in_memory(&["--admin-key", "host-key", "--access-key", "class-key"]);
    let (host, guest) = (server.bearing("host-key"), server.bearing("class-key"));
    host.create("");
    let player = server.bearing(&host.enrol("team"));
    for stranger in [&*server, &guest, &player] {
        stranger.get("/v1/players").refused(401, "unauthorized");
    }
    guest.post("/v1/players", json!({"name": "sly", "group": "7b"})).refused(401, "unauthorized");
    assert_eq!(host.get("/v1/players").expect(200)["total"], 1);

    Server::in_memory(&ADMIN).create("");
    assert_has(&Server::in_memory(&[]).get("/v1/players").refused(403, "forbidden"), "--admin-key");
    let same = run(&["serve", "--admin-key", "key", "--access-key", "key"]).exited(2);
    assert_has(&same.stderr, "the same as --access-key");
}

fn the_host_manages_players(database: &Database) {
    let server = database.serve(&ADMIN);
    let host = server.bearing("host-key");
    server.enrol("other");
    let new = json!({"name": "one", "full_name": " Student One ", "group": "7b"});
    let key = host.post("/v1/players", new).expect(201)["key"].take();
    let game = server.bearing(key.as_str().unwrap()).create(RANKED);
    assert_eq!(server.get("/v1/players/one").expect(200)["live_watch_id"], game.first["watch_id"]);
    assert_eq!(server.get("/v1/leaderboard?limit=1").expect(200)["total"], 2);

    host.patch("/v1/players/one", json!({"name": "OTHER"})).refused(409, "name_taken");
    host.patch("/v1/players/one", json!({"email": "nowhere"})).refused(422, "invalid_request");
    let changes =
        json!({"name": "uno", "full_name": null, "email": "a@example.org", "disabled": true});
    let edited = host.patch("/v1/players/ONE", changes).expect(200);
    let expected = json!({
        "name": "uno", "full_name": null, "email": "a@example.org", "group": "7b", "disabled": true,
    });
    assert_eq!(edited, expected);
    assert_eq!(
        host.get("/v1/players?group=7B").expect(200),
        json!({"players": [edited], "total": 1})
    );
    host.get("/v1/players?group=%00").refused(422, "invalid_request");
    assert_eq!(game.state()["player"], "uno");
    game.api.post("/v1/sessions", RANKED).refused(403, "forbidden");

    host.patch("/v1/players/uno", json!({"disabled": false})).expect(200);
    let key = host.post("/v1/players/uno/key", "").expect(200)["key"].take();
    game.api.post("/v1/sessions", RANKED).refused(401, "unauthorized");
    let player = server.bearing(key.as_str().unwrap());
    player.post("/v1/sessions", RANKED).refused(409, "ranked_in_progress");

    assert_eq!(host.send("DELETE", "/v1/players/uno").status, 204);
    game.post("resign", "").refused(404, "not_found");
    assert_eq!(server.get("/v1/leaderboard").expect(200)["total"], 1);
}

/// The rows of the reply, each without the columns that were sent.
fn import(host: &Api, list: &str) -> Vec<(String, String)> {
    let reply = host.post("/v1/imports", list);
    assert_eq!(reply.status, 200, "{}", reply.text);
    let name_and_key = |row: &str| {
        let mut cells = row.rsplit(',').map(str::to_owned);
        let key = cells.next().unwrap();
        (cells.next().unwrap(), key)
    };
    reply.text.lines().skip(1).map(name_and_key).collect()
}

fn an_import_makes_each_person_once_or_nobody(database: &Database) {
    let server = database.serve(&ADMIN);
    let host = server.bearing("host-key");
    let total = || -> Value { host.get("/v1/players").expect(200)["total"].take() };
    server.enrol("squatter");
    let many: String = (0..250).map(|n| format!("Student {n};s{n}@example.org;7b;\n")).collect();
    let list = format!("name;email;group;handle\n{many}No Mail;;7b;chosen\n");

    for handle in ["SQUATTER", "a b"] {
        let bad = format!("{list}Late Comer;;7b;{handle}\n");
        assert_has(&host.post("/v1/imports", bad).refused(422, "invalid_request"), "line 253: ");
    }
    assert_eq!(total(), 1);

    let first = import(&host, &list);
    assert_eq!((first.len(), &*first[250].0, total()), (251, "chosen", json!(252)));
    assert_eq!(server.bearing(&first[7].1).create(RANKED).first["player"], first[7].0);

    let again =
        import(&host, "name,email,group\nRenamed,S7@EXAMPLE.org,8a\nno mail,,7B\nNo Mail,,8a\n");
    assert_eq!(again[..2], [(first[7].0.clone(), String::new()), ("chosen".into(), String::new())]);
    assert!(again[2].1.starts_with("lab_"));
    assert_eq!(total(), 253);
}
