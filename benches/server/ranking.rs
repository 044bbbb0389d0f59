//! Ranked play with 10,000 players and a million results, against a tenth of that.

use crate::support::{Api, Database, Server};
use crate::{compare, race, time};

/// Players with 100 results each.
fn filled(database: Database, players: usize) -> (Server, Database) {
    database.serve(&[]).stop();
    let (blob, id) = match database {
        Database::Sqlite(_) => ("randomblob(32)", "randomblob(16)"),
        Database::Postgres(_) => ("uuid_send(gen_random_uuid())", "gen_random_uuid()"),
    };
    let up_to = |last| {
        format!(
            "WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {last})"
        )
    };
    database.execute(&format!(
        "{} INSERT INTO players (name, folded_name, key_hash, created_at, games, wins, standing, par_sum,
                cost_sum, par_squares, cost_squares, par_cost_products)
            SELECT 'p' || n, 'p' || n, {blob}, 0, 100, 100, 10000.0 / (100 + n % 97), 10000,
                100 * (100 + n % 97), 1000000, 100 * (100 + n % 97) * (100 + n % 97), 10000 * (100 + n % 97) FROM up;
         {} INSERT INTO results SELECT id, n, {id}, 'escaped', cost_sum / 100, cost_sum / 100, 100, 0 FROM players, up;
         ANALYZE;",
        up_to(players),
        up_to(100),
    ));
    (database.serve(&[]), database)
}

/// The time of a move that ends a ranked game, in a wall.
fn finishing_move(player: &Api) -> std::time::Duration {
    let game = player.create(r#"{"ranked": true}"#);
    time(|| assert_eq!(game.play("UP ".repeat(15))["status"], "lost"))
}

pub fn measure() {
    for (store, empty) in
        [("SQLite", Database::sqlite as fn() -> Database), ("PostgreSQL", Database::postgres)]
    {
        let [(small, _small_data), (large, _large_data)] =
            [1000, 10_000].map(|players| filled(empty(), players));
        let page =
            |api: &Api| time(|| drop(api.get("/v1/leaderboard?limit=50&offset=500").expect(200)));
        compare(
            &format!("{store}: a leaderboard page"),
            race(500, || page(&small), || page(&large)),
        );
        let [a, b] = [&small, &large].map(|server| server.bearing(&server.enrol("newcomer")));
        compare(
            &format!("{store}: a finishing move"),
            race(600, || finishing_move(&a), || finishing_move(&b)),
        );
    }
}
