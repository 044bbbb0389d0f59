//! One player's moves, while 64 connections read about a contest of 1,000 players and 20 games.

use std::time::Duration;

use crate::rates::paced_moves;
use crate::support::Database;
use crate::{contests, percentile, wrk};

const MAX_SLOWEST: Duration = Duration::from_millis(500);
/// For the median beside reads that need no key, as a multiple of an idle server's.
const MAX_SLOWDOWN: f64 = 5.0;

const READS: [(&str, Option<&str>); 5] = [
    ("/v1/contests/cup/standings?limit=1000", None),
    ("/v1/leaderboard?limit=1000", None),
    ("/v1/contests/cup/games?limit=1000&offset=19000", Some("host-key")),
    ("/v1/contests/cup/results", Some("host-key")),
    ("/v1/contests/cup/results?games=true", Some("host-key")),
];

pub fn measure() {
    let mut are_met = Vec::new();
    for (store, empty) in
        [("SQLite", Database::sqlite as fn() -> Database), ("PostgreSQL", Database::postgres)]
    {
        let (server, _database) = contests::filled(empty(), 1000, 20);
        let game = server.create(wrk::hall());
        let idle = percentile(paced_moves(&game), 50);
        for (path, key) in READS {
            let (times, rate) = wrk::beside_reads(&server, path, key, || paced_moves(&game));
            let [median, slowest] = [50, 100].map(|percent| percentile(times.clone(), percent));
            let slowdown = median.div_duration_f64(idle);
            println!(
                "{store}, {rate:.0}/s of {path}: the median move took {median:.2?} \
                 ({slowdown:.1}× idle), and the slowest {slowest:.0?}"
            );
            are_met.push((key.is_some() || slowdown <= MAX_SLOWDOWN) && slowest < MAX_SLOWEST);
        }
    }
    assert!(
        cfg!(debug_assertions) || !are_met.contains(&false),
        "a target was missed: {are_met:?}"
    );
}
