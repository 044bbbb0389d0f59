//! What a handed-in program writes reaches only those who may see it, and a judge's key opens nothing.

use serde_json::{Value, json};

use super::ADMIN_KEY;
use super::walk::{CONTEST, Heard, PLAYER, Walker, fields};
use crate::support::stand_in_judge::{StandInJudge, win};
use crate::support::{Api, JUDGE_KEY, Server, only_languages};

/// It passes the check, and then tells what it sees of each maze on every channel that it has.
/// Its source does not hold the word that marks that text.
const TELLTALE: &str = r#"# A private comment.
import sys
rows, cols, alarm = map(int, input().split())
input()
secret = "LEAK" "ED " + "".join(input() for _ in range(rows)).replace("?", "")
while cols == 30:
    print("UP", flush=True)
    [input() for _ in range(rows + 1)]
print(secret, file=sys.stderr, flush=True)
if cols == 24:
    print(secret, flush=True)
sys.exit(77)
"#;
const WRITTEN: [&str; 2] = ["LEAKED", "code 77"];

/// Two games of a code contest that a judge has played with [`TELLTALE`].
struct Exam {
    server: Server,
    host: Api,
    author: Api,
    rival: Api,
    watch_ids: Vec<String>,
}

impl Exam {
    fn with_stand_in(contest: Value) -> Self {
        let server = Server::in_memory(&[
            "--admin-key",
            ADMIN_KEY,
            "--judge-key",
            JUDGE_KEY,
            "--log",
            "debug",
        ]);
        let judge = StandInJudge::register(&server);
        Self::new(server, contest, || {
            judge.play("quick", win);
            judge.play("contest", |_| {
                let notes = [json!({"turn": 0, "text": "LEAKED"})];
                json!({"moves": "", "forfeit": "bot_exited", "cause": "exited with code 77", "notes": notes})
            });
        })
    }

    fn new(server: Server, mut contest: Value, judge: impl FnOnce()) -> Self {
        let host = server.bearing(ADMIN_KEY);
        let [author, rival] = [PLAYER, "rival"].map(|name| server.bearing(&host.enrol(name)));
        (contest["name"], contest["entry"]) = (CONTEST.into(), "code".into());
        host.post("/v1/contests", contest).expect(201);
        let program = json!({"language": "python", "source": TELLTALE});
        let submission = author.post(&path("/submissions"), program).header("location").to_owned();
        judge();
        assert_eq!(host.result_of(&submission)["state"], "judged");
        let games = host.get(&path("/games")).expect(200);
        let watch_ids =
            fields(&games, "watch_id").iter().map(|it| it.as_str().unwrap().into()).collect();
        Self { server, host, author, rival, watch_ids }
    }

    fn heard_by(&self, api: &Api) -> Vec<Heard> {
        let walker = |watch_id| Walker { watch_id, ..Walker::stranger(api, None) };
        self.watch_ids.iter().flat_map(|watch_id| walker(watch_id).walk()).collect()
    }

    fn assert_others_hear_nothing_of_the_program(&self) {
        for api in [&*self.server, &self.rival] {
            assert_eq!(
                find(&self.heard_by(api), &[WRITTEN[0], WRITTEN[1], "private comment"]),
                None
            );
        }
    }

    fn check_shared_mazes(self) {
        let own = self.heard_by(&self.author);
        assert_eq!(find(&own, &WRITTEN), None);
        assert_eq!(find(&own, &["telltale-name", r#""directions":["#]), None);
        assert!(find(&own, &[r#""reason":"bot_exited""#]).is_some());
        for ending in ["", "?format=text", "/replay", "/events"] {
            let watch = format!("/v1/watch/{}{ending}", self.watch_ids[0]);
            self.author.get(&watch).refused(403, "forbidden");
            self.host.get(&watch).expect(200);
        }
        self.assert_others_hear_nothing_of_the_program();

        // The same walk after the reveal shows that it would have found a leak.
        self.host.patch(&path(""), json!({"closes_at": "now", "revealed": true})).expect(200);
        let own = self.heard_by(&self.author);
        assert!(WRITTEN.iter().all(|text| find(&own, &[text]).is_some()));
        self.assert_others_hear_nothing_of_the_program();
        let log = self.server.stop();
        assert!(
            !["LEAKED", "private comment", JUDGE_KEY].iter().any(|text| log.contains(text)),
            "{log}"
        );
    }
}

fn path(ending: &str) -> String {
    format!("/v1/contests/{CONTEST}{ending}")
}

/// The first reply that has one of these texts.
fn find(heard: &[Heard], texts: &[&str]) -> Option<String> {
    let found = heard.iter().find(|it| texts.iter().any(|text| it.text.contains(text)));
    found.map(|it| format!("{}: {}", it.request, it.text))
}

fn shared_mazes() -> Value {
    let layouts = [super::LAYOUT, "3 6 3\n######\n#T..C#\n######"];
    json!({"layouts": layouts.map(|text| json!({"name": "telltale-name", "text": text}))})
}

#[test]
fn judged_games_on_shared_mazes_stay_secret() {
    Exam::with_stand_in(shared_mazes()).check_shared_mazes();
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn a_real_program_gets_no_maze_to_its_author() {
    let python = only_languages(&["python"], "");
    let judge = ["--judge", "--languages", python.path().to_str().unwrap()];
    let server =
        Server::in_memory(&[&["--admin-key", ADMIN_KEY, "--log", "debug"], &judge[..]].concat());
    Exam::new(server, shared_mazes(), || {}).check_shared_mazes();
}

#[test]
fn on_own_mazes_anyone_may_watch_but_only_the_author_gets_the_notes() {
    let exam = Exam::with_stand_in(json!({"games": 2, "own_mazes": true}));
    let replay = format!("/v1/watch/{}/replay", exam.watch_ids[0]);
    let [public, own] = [&*exam.server, &exam.author].map(|api| api.get(&replay).expect(200));
    assert_eq!([&public["reason"], &own["reason"]], ["bot_exited"; 2]);
    assert_eq!([&public["maze"], &own["maze"], &public["cause"]], [&Value::Null; 3]);
    assert_eq!([&own["cause"], &own["notes"][0]["text"]], ["exited with code 77", "LEAKED"]);
    exam.assert_others_hear_nothing_of_the_program();
}

#[test]
fn the_judges_key_opens_no_other_route() {
    let exam = Exam::with_stand_in(shared_mazes());
    let codes = |key| {
        let heard = exam.heard_by(&exam.server.bearing(key));
        let code = |it: &Heard| {
            serde_json::from_str::<Value>(&it.text).unwrap_or_default()["code"].clone()
        };
        heard.iter().map(|it| (it.request.clone(), code(it))).collect::<Vec<_>>()
    };
    for (wrong, judge) in codes("a-wrong-key").iter().zip(&codes(JUDGE_KEY)) {
        assert_eq!(wrong == judge, !judge.0.contains("/v1/judge/"), "{wrong:?}, {judge:?}");
    }
    for api in [&exam.host, &exam.author] {
        api.post("/v1/judge/tasks", "{}").refused(401, "unauthorized");
    }
    let guarded = Server::in_memory(&["--access-key", "door", "--judge-key", JUDGE_KEY]);
    guarded.bearing(JUDGE_KEY).post("/v1/sessions", "").refused(401, "unauthorized");
}
