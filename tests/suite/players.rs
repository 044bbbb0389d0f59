//! The admin key, and what the host does with players.

use std::sync::Barrier;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Api, Database, Server, assert_has, run};

on_both_stores!(
    the_host_manages_players,
    an_import_makes_each_person_once_or_nobody,
    groups_match_in_any_letter_case_and_unicode_form,
    two_edits_at_once_both_apply,
);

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
        "student_id": null, "groups": ["7b"],
    });
    assert_eq!(edited, expected);
    assert_eq!(
        host.get("/v1/players?group=7B").expect(200),
        json!({"players": [edited], "total": 1})
    );
    host.get("/v1/players?group=%00").refused(422, "invalid_request");
    assert_eq!(game.state()["player"], "uno");
    let refusal = game.api.post("/v1/sessions", RANKED);
    refusal.refused(403, "forbidden");
    assert_eq!(refusal.json["kind"], "player_disabled");

    host.patch("/v1/players/uno", json!({"disabled": false})).expect(200);
    let key = host.post("/v1/players/uno/key", "").expect(200)["key"].take();
    game.api.post("/v1/sessions", RANKED).refused(401, "unauthorized");
    let player = server.bearing(key.as_str().unwrap());
    player.post("/v1/sessions", RANKED).refused(409, "ranked_in_progress");

    assert_eq!(host.send("DELETE", "/v1/players/uno").status, 204);
    game.post("resign", "").refused(404, "not_found");
    assert_eq!(server.get("/v1/leaderboard").expect(200)["total"], 1);
}

/// Whether a player in these groups may enter a contest for that one.
fn may_enter(host: &Api, name: &str, groups: &[&str], contest_group: &str) -> bool {
    let key = host.post("/v1/players", json!({"name": name, "groups": groups})).expect(201);
    let contest = json!({"name": name, "games": 1, "groups": [contest_group]});
    host.post("/v1/contests", contest).expect(201);
    let player = Api::new(&host.url).bearing(key["key"].as_str().unwrap());
    player.post("/v1/sessions", json!({"contest": name})).status == 201
}

fn groups_match_in_any_letter_case_and_unicode_form(database: &Database) {
    let server = database.serve(&ADMIN);
    let host = server.bearing("host-key");
    let spellings = [
        ("Équipe", "équipe"),
        ("E\u{301}te\u{301}", "ÉTÉ"),
        ("Straße", "STRASSE"),
        ("７Ｂ’s–1", "7b's-1"),
    ];
    for (number, (stored, asked)) in spellings.into_iter().enumerate() {
        let name = format!("p{number}");
        assert!(may_enter(&host, &name, &["other", stored], asked), "{asked}");
        let asked: String = form_urlencoded::byte_serialize(asked.as_bytes()).collect();
        let list = host.get(&format!("/v1/players?group={asked}")).expect(200);
        assert_eq!((&list["total"], &list["players"][0]["name"]), (&json!(1), &json!(name)));
    }
    assert!(!may_enter(&host, "plain", &["Equipe"], "équipe"));
    let second_page = host.get("/v1/players?group=OTHER&limit=1&offset=1").expect(200);
    assert_eq!(
        (&second_page["total"], &second_page["players"][0]["name"]),
        (&json!(4), &json!("p1"))
    );
}

#[test]
fn a_contest_for_an_unsplit_section_admits_whoever_is_in_all_its_parts() {
    let server = Server::in_memory(&ADMIN);
    let host = server.bearing("host-key");
    assert!(may_enter(&host, "unsplit", &["Lab A and Lecture 1"], "Lab A and Lecture 1"));
    assert!(may_enter(&host, "both", &["lecture 1", "Lab A"], "Lab A and Lecture 1"));
    assert!(may_enter(&host, "three", &["A", "B", "C"], "A, B, and C"));
    assert!(!may_enter(&host, "one", &["Lab A"], "Lab A and Lecture 1"));
    assert!(!may_enter(&host, "none", &["Lab A"], ","));
}

#[test]
fn group_reads_as_the_joined_groups_and_another_value_replaces_them() {
    let server = Server::in_memory(&ADMIN);
    let host = server.bearing("host-key");
    let new = json!({"name": "one", "student_id": " 17 ", "groups": ["A", " B ", "a", ""]});
    server.post("/v1/players", &new).refused(401, "unauthorized");
    host.post("/v1/players", new).expect(201);
    let edit = |changes: Value| host.patch("/v1/players/one", changes);

    let read = edit(json!({})).expect(200);
    assert_eq!([&read["student_id"], &read["group"]], ["17", "A, B"]);
    assert_eq!(edit(read.clone()).expect(200), read);
    assert_eq!(edit(json!({"group": "A, B"})).expect(200)["groups"], json!(["A", "B"]));
    assert_eq!(edit(json!({"group": "A, B", "groups": ["C"]})).expect(200)["group"], "C");
    assert_eq!(
        edit(json!({"group": "D, E", "groups": ["C"]})).expect(200)["groups"],
        json!(["D, E"])
    );
    edit(json!({"group": "F", "groups": ["G"]})).refused(422, "invalid_request");
    edit(json!({"groups": ["F\nG"]})).refused(422, "invalid_request");
    assert_eq!(edit(json!({"group": null})).expect(200)["groups"], json!([]));
}

fn two_edits_at_once_both_apply(database: &Database) {
    let server = database.serve(&ADMIN);
    let host = server.bearing("host-key");
    host.enrol("one");
    for round in 0..20 {
        let edits = [
            ("disabled", json!(round % 2 == 0)),
            ("group", json!(format!("group {round}"))),
            ("full_name", json!(format!("Name {round}"))),
        ];
        let start = Barrier::new(edits.len());
        thread::scope(|scope| {
            for (field, value) in &edits {
                let (host, start) = (&host, &start);
                scope.spawn(move || {
                    start.wait();
                    host.patch("/v1/players/one", json!({*field: value})).expect(200);
                });
            }
        });
        let list = host.get("/v1/players").expect(200);
        edits.iter().for_each(|(field, value)| assert_eq!(list["players"][0][field], *value));
    }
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
