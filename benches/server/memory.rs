//! The server's resident memory as sessions are created and played.

use serde_json::json;

use crate::support::Database;
use crate::{process_figure, wrk};

pub fn measure() {
    for (rows, cols, step) in [(15, 30, 20_000), (256, 256, 600)] {
        let database = Database::sqlite();
        let server = database.serve(&["--create-rate", "0"]);
        let resident = || process_figure(&server, "status", "VmRSS:") as f64 / 1024.0;
        // A session enters the cache when it is first used.
        let create_and_use = |count| {
            wrk::many(count, || drop(server.create(json!({"rows": rows, "cols": cols})).state()))
        };
        print!("{rows}×{cols}: {:.0} MiB at the start", resident());
        for round in 1..=7 {
            create_and_use(step);
            print!(", {:.0} at {}", resident(), round * step);
        }
        println!();
    }

    let database = Database::sqlite();
    let server = database.serve(&["--create-rate", "0"]);
    let games = wrk::many(20_000, || server.create("{}"));
    let before = process_figure(&server, "status", "VmRSS:");
    games.iter().for_each(|game| drop(game.state()));
    let grown = process_figure(&server, "status", "VmRSS:") - before;
    println!("a cached 15×30 session: {} bytes", grown * 1024 / games.len() as u64);
}
