//! The whole way from a student's file to the marks, with judges that run the programs.

use std::fs;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::json;

use super::{ADMIN_KEY, CONTEST, KEYS, SUBMISSIONS};
use crate::support::{
    Api, Database, JudgeProcess, Server, assert_has, eventually, only_languages, run,
};

const STARTER: &str = include_str!("../../../examples/stdio/bot.py");

#[test]
#[ignore = "needs bubblewrap, Python and a C compiler"]
fn slips_cost_no_attempt_and_a_good_program_gets_the_efficiency_of_eval() {
    let languages = only_languages(&["c", "python"], "");
    let server = Server::in_memory(&[
        "--admin-key",
        ADMIN_KEY,
        "--judge",
        "--languages",
        languages.path().to_str().unwrap(),
    ]);
    let as_host =
        |args: &[&str]| run(&[args, &["--server", &server.url, "--admin-key", ADMIN_KEY]].concat());
    let key = as_host(&["players", "add", "ada"]).exited(0).stdout;
    let created = as_host(&["contest", "create", "homework", "maps", "--code", "--bot-time", "1m"]);
    assert_has(&created.exited(0).stdout, "code, which a judge runs");

    let folder = tempfile::tempdir().unwrap();
    let submit = |name: &str, source: &str| {
        let file = folder.path().join(name);
        fs::write(&file, source).unwrap();
        let contest = ["--contest", "homework", "--server", &server.url, "--key", key.trim()];
        run(&[&["submit", file.to_str().unwrap()], &contest[..]].concat())
    };
    let unbuilt = submit("bot.c", "int main(void) {\n\n  return missing;\n}\n").exited(1).stdout;
    assert_has(&unbuilt, ":3:");
    let talkative = submit("bot.py", &format!("print('starting')\n{STARTER}"));
    assert_has(&talkative.exited(1).stdout, "stderr");
    submit("bot.py", STARTER).exited(0);

    let eval =
        run(&["eval", "maps", "--json", "--", "python3", "examples/stdio/bot.py"]).exited(0).json();
    let (games, efficiency) =
        (&eval["summary"]["games"], eval["summary"]["efficiency"].as_f64().unwrap());
    let marks = as_host(&["contest", "results", "homework"]).exited(0).stdout;
    assert_has(&marks, &format!("1,ada,,,,{games},{games},{efficiency:.2}"));
}

#[test]
#[ignore = "needs PostgreSQL, bubblewrap and Python"]
fn every_submission_counts_once_though_judges_and_servers_are_killed() {
    const PLAYERS: usize = 6;
    const ATTEMPTS: usize = 3;
    const GAMES: usize = 8;
    let database = Database::postgres();
    let mut servers = database.replicas(&KEYS);
    let urls: Vec<_> = servers.iter().map(|server| server.url.clone()).collect();
    let python = only_languages(&["python"], "");
    let start_judge = |index: usize| JudgeProcess::begin(&urls[index % 2], &python);
    let mut judges = [0, 1, 2].map(start_judge);
    let host = Api::new(&urls[0]).bearing(ADMIN_KEY);
    eventually("the judges are alive", || host.get("/v1/languages").json["judges"] == 3);
    let contest =
        json!({"name": "homework", "entry": "code", "games": GAMES, "attempts": ATTEMPTS});
    host.post("/v1/contests", contest).expect(201);
    let keys: Vec<_> = (0..PLAYERS).map(|number| host.enrol(&format!("player-{number}"))).collect();

    thread::scope(|scope| {
        scope.spawn(|| {
            for (attempt, key) in
                (0..ATTEMPTS).flat_map(|attempt| keys.iter().map(move |key| (attempt, key)))
            {
                let program =
                    json!({"language": "python", "source": format!("{STARTER}# {attempt}")})
                        .to_string();
                let mut replicas = urls.iter().cycle().skip(attempt);
                eventually("a replica accepts it", || {
                    let player = Api::new(replicas.next().unwrap()).bearing(key);
                    player
                        .try_send("POST", SUBMISSIONS, program.as_bytes())
                        .is_ok_and(|it| it.status < 300)
                });
                sleep(Duration::from_millis(300));
            }
        });
        // A lease takes ten seconds to expire, so in this time no submission can lose three judges.
        let (mut random, started) = (ChaCha8Rng::seed_from_u64(5), Instant::now());
        for victim in [0, 3, 1, 4, 2, 3, 0, 4, 1] {
            sleep(Duration::from_millis(300 + random.next_u64() % 1200));
            if started.elapsed() > Duration::from_secs(15) {
                break;
            } else if victim < judges.len() {
                judges[victim] = start_judge(victim);
            } else {
                let address = servers.remove(victim - 3).address().to_owned();
                servers.insert(
                    victim - 3,
                    database.serve(&[&KEYS[..], &["--listen", &address]].concat()),
                );
            }
        }
    });

    let host = Api::new(&urls[1]).bearing(ADMIN_KEY);
    let total = |path: &str| host.get(path).expect(200)["total"].as_u64().unwrap() as usize;
    for judged in 1..=PLAYERS * ATTEMPTS {
        eventually("one more is judged", || {
            total(&format!("{SUBMISSIONS}?state=judged")) >= judged
        });
    }
    assert_eq!(total(SUBMISSIONS), PLAYERS * ATTEMPTS);
    assert_eq!(total(&format!("{CONTEST}/games")), PLAYERS * ATTEMPTS * GAMES);
    assert_eq!(
        database.number("SELECT count(*) FROM sessions") as usize,
        PLAYERS * ATTEMPTS * GAMES
    );
    for listed in host.get(SUBMISSIONS).expect(200)["submissions"].as_array().unwrap() {
        let submission = host.get(&format!("{SUBMISSIONS}/{}", listed["id"])).expect(200);
        let attempt = submission["attempt"].as_u64().unwrap();
        assert_eq!(submission["source"], format!("{STARTER}# {}", attempt - 1));
        assert_eq!(submission["wins"], GAMES);
    }
}
