//! `copy-database` and `backup` carry contests whole.

use serde_json::{Value, json};

use crate::support::stand_in_judge::{StandInJudge, win};
use crate::support::{Api, Database, Game, JUDGE_KEY, Server, run};

on_both_stores!(a_copy_there_and_back_carries_contests);

const FLAGS: &[&str] =
    &["--admin-key", "host-key", "--judge-key", JUDGE_KEY, "--retention", "never"];
const WIN: &str = "R2 L2";

/// Three contests in mid-play, with a row in every table, and what the host is told of them.
struct Class {
    keys: [String; 2],
    live: Game,
    replies: Vec<(String, String)>,
}

fn next_game(player: &Api, contest: &str) -> Game {
    player.create(json!({"contest": contest}))
}

fn played(player: &Api, moves: impl ToString) -> Game {
    let game = next_game(player, "quiz");
    game.play(moves);
    game
}

impl Class {
    /// The server is killed, so that SQLite's journal holds the last moves.
    fn play(server: Server) -> Self {
        let host = server.bearing("host-key");
        let keys = ["first", "second"].map(|name| {
            let player = json!({"name": name, "full_name": "Test Élève", "group": "A"});
            host.post("/v1/players", player).expect(201)["key"].as_str().unwrap().to_owned()
        });
        let layouts = [("one", "1 3 2\nT.C"), ("two", "1 4 2\n#T.C")]
            .map(|(name, text)| json!({"name": name, "text": text}));
        for contest in [
            json!({"name": "quiz", "layouts": layouts, "groups": ["A"], "walls": "block"}),
            json!({"name": "exam", "games": 2, "private": true, "closes_at": "2100-01-01T00:00:00Z"}),
        ] {
            host.post("/v1/contests", contest).expect(201);
        }
        host.post("/v1/contests/quiz/grants", json!({"player": "first", "attempts": 1}))
            .expect(200);
        let [first, second] = keys.each_ref().map(|key| server.bearing(key));
        first.create(json!({"ranked": true})).post("resign", "").expect(200);
        let games = [
            next_game(&first, "exam"),
            played(&first, "R L R2 L2"),
            played(&first, WIN),
            played(&second, json!({"direction": "RIGHT", "note": "so far"})),
        ];

        let judge = StandInJudge::register(&server);
        host.post("/v1/contests", json!({"name": "code", "entry": "code", "games": 2})).expect(201);
        let program = json!({"language": "python", "source": "pass"});
        let submission = first.post("/v1/contests/code/submissions", program);
        judge.judge(win);
        let waiting =
            first.start_run(json!({"language": "python", "source": "pass", "games": [{}]}));

        let mut paths = vec!["/v1/contests".to_owned(), "/v1/players".to_owned()];
        paths.extend([submission.header("location").to_owned(), waiting]);
        for contest in ["quiz", "exam", "code"] {
            let parts = ["", "/standings", "/games", "/results"];
            paths.extend(parts.map(|part| format!("/v1/contests/{contest}{part}")));
        }
        paths.extend(games.iter().flat_map(|it| [it.path.clone(), format!("{}/replay", it.path)]));
        let read = |path: String| (path.clone(), read(&host, &path));
        Self { keys, live: games[3].clone(), replies: paths.into_iter().map(read).collect() }
    }

    fn assert_goes_on_in(&self, database: &Database) {
        let server = database.serve(FLAGS);
        let host = server.bearing("host-key");
        for (path, reply) in &self.replies {
            assert_eq!(read(&host, path), *reply, "{path}");
        }
        let [first, second] = self.keys.each_ref().map(|key| server.bearing(key));
        let taken_up = second.post("/v1/sessions", json!({"contest": "quiz"})).expect(200);
        assert_eq!(taken_up["id"], self.live.id());
        self.live.via(&server).play("R L2");
        next_game(&second, "quiz").play(WIN);
        second.post("/v1/sessions", json!({"contest": "quiz"})).refused(409, "contest_done");
        let standings = host.get("/v1/contests/quiz/standings").expect(200);
        let efficiencies = [0, 1].map(|row| &standings["standings"][row]["efficiency"]);
        assert_eq!(efficiencies.map(|it| it.as_f64().unwrap().round()), [100.0, 83.0]);
        assert_eq!(next_game(&first, "quiz").first["contest"]["attempt"], 2);

        // The secret seed came along: a later entrant gets the maze that an earlier one got.
        let earlier = first.post("/v1/sessions", json!({"contest": "exam"})).expect(200);
        let start = |state: &Value| [state["position"].clone(), state["view"].clone()];
        assert_eq!(start(&next_game(&second, "exam").first), start(&earlier));
        host.post("/v1/contests", json!({"name": "later", "games": 1})).expect(201);
    }
}

fn read(host: &Api, path: &str) -> String {
    let reply = host.get(path);
    assert_eq!(reply.status, 200, "{path}: {}", reply.text);
    reply.text
}

fn a_copy_there_and_back_carries_contests(there: &Database) {
    let (original, back) = (Database::sqlite(), Database::sqlite());
    let class = Class::play(original.serve(FLAGS));
    let report = run(&["copy-database", &original.location(), &there.location()]).exited(0).stdout;
    let has_an_empty_table = report.split([' ', ',', '\n']).any(|word| word == "0");
    assert!(!has_an_empty_table, "give every table a row in this test: {report}");
    run(&["copy-database", &there.location(), &back.location()]).exited(0);
    class.assert_goes_on_in(there);
    class.assert_goes_on_in(&back);
}

#[test]
fn a_backup_carries_contests() {
    let (original, copy) = (Database::sqlite(), Database::sqlite());
    let class = Class::play(original.serve(FLAGS));
    run(&["backup", &copy.location(), "--database", &original.location()]).exited(0);
    class.assert_goes_on_in(&copy);
}
