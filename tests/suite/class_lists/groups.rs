//! What the host does with many players at once.

use serde_json::json;

use super::{School, keys};
use crate::support::{Api, Database, assert_has};

on_both_stores!(a_group_gets_new_keys, a_group_is_removed_but_for_those_in_another);

const LIST: &str = "name;groups;handle\nZoë Roth;Équipe;zoe\nEmil;équipe, club;emil\nJin;club;jin";

fn a_group_gets_new_keys(database: &Database) {
    let school = School::on(database);
    let old = school.import(LIST, "").stdout;
    let work = |csv: &str| keys(csv).iter().map(|key| school.accepts(key)).collect::<Vec<_>>();
    school.host.post("/v1/keys", json!({"players": ["zoe", "nobody"]})).refused(404, "not_found");
    school.host.post("/v1/keys", "{}").refused(422, "invalid_request");
    assert_has(&school.run("players reset-key --group 9z").exited(2).stderr, "nobody is in");
    assert_eq!(work(&old), [true; 3]);

    let new = school.run("players reset-key --group ÉQUIPE").exited(0).stdout;
    assert_has(&new, "full_name,email,student_id,groups,player,key\nZoë Roth,,,Équipe,zoe,lab_");
    assert_eq!((work(&old), work(&new)), (vec![false, false, true], vec![true; 2]));
    let one = school.host.post("/v1/keys", json!({"players": ["JIN"]})).expect(200);
    assert!(school.accepts(one["players"][0]["key"].as_str().unwrap()));
    assert_eq!(work(&old), [false; 3]);
}

fn a_group_is_removed_but_for_those_in_another(database: &Database) {
    let school = School::on(database);
    let made = school.import(LIST, "").stdout;
    school.host.post("/v1/contests", json!({"name": "quiz", "games": 1})).expect(201);
    let game =
        Api::new(&school.host.url).bearing(keys(&made)[0]).create(json!({"contest": "quiz"}));
    let listed = school.run("players remove --group équipe").exited(0).stdout;
    assert_has(
        &listed,
        "would remove zoe: Zoë Roth, Équipe\nwould only take out of the group emil",
    );
    let groups = json!([{"name": "club", "players": 2}, {"name": "Équipe", "players": 2}]);
    assert_eq!(school.host.get("/v1/groups").expect(200), json!({"groups": groups, "total": 2}));

    school.run("players remove --group équipe --force").exited(0);
    assert_eq!(school.roster(), ["Emil|||club", "Jin|||club"]);
    game.post("resign", "").refused(404, "not_found");
    school.host.send("DELETE", "/v1/groups").refused(422, "invalid_request");
}

#[test]
fn the_roster_is_searched_by_any_words_of_a_player() {
    let school = School::new();
    school.import(LIST, "");
    for (search, total) in [("ROTH+zoe", 1), ("equi", 2), ("equi+club", 1), ("roth+club", 0)] {
        let found = school.host.get(&format!("/v1/players?search={search}")).expect(200);
        assert_eq!(found["total"], total, "{search}");
    }
}

#[test]
fn qr_codes_are_drawn_within_their_limits() {
    let school = School::new();
    let draw = |texts: Vec<String>| school.host.post("/v1/qr-codes", json!({"texts": texts}));
    let svgs = draw(vec!["a".into(), "b".repeat(512), "a".into()]).expect(200)["svgs"].take();
    // The smallest code has 21 modules a side and a margin of 4, and a module is 4 units wide.
    assert_has(svgs[0].as_str().unwrap(), r#"viewBox="0 0 116 116""#);
    assert!(svgs[0] == svgs[2] && svgs[0] != svgs[1]);
    draw(vec!["b".repeat(513)]).refused(422, "invalid_request");
    draw(vec![String::new(); 101]).refused(422, "invalid_request");
}
