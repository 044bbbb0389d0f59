//! The library, and the real binary through its ports and terminals.
//!
//! Tests that need more than Rust and a shell are marked ignored; `.ci/run` runs them.

/// Runs each `fn(&Database)` on SQLite and on PostgreSQL.
macro_rules! on_both_stores {
    ($($test:ident),+ $(,)?) => {
        mod sqlite {
            $(#[test]
            fn $test() {
                super::$test(&crate::support::Database::sqlite());
            })+
        }

        mod postgres {
            $(#[test]
            #[ignore = "needs PostgreSQL"]
            fn $test() {
                super::$test(&crate::support::Database::postgres());
            })+
        }
    };
}

#[path = "../support/mod.rs"]
mod support;

mod access;
mod autopilot;
mod bot_processes;
mod bots;
mod budgets;
mod certificates;
mod chat;
mod class_lists;
mod client;
mod code_page;
mod commands;
mod compatibility;
mod connection_strings;
mod connections;
mod contest_rules;
mod contest_runs;
mod contests;
mod copied_contests;
mod copying;
mod database_files;
mod durability;
mod entrants;
mod erasure;
mod events;
mod failover;
mod generators;
mod gradebooks;
mod grants;
mod guides;
mod headers;
mod homework;
mod judge;
mod large_removals;
mod library_1_0;
mod library_1_1;
mod manual;
mod map_check;
mod map_text;
mod marks;
mod mcp;
mod notes;
mod operating;
mod outages;
mod players;
mod proxy;
mod ranked;
mod reads;
mod requests;
mod room;
mod rules;
mod secrets;
mod sessions;
mod submissions;
mod terminal;
mod workbench;

/// The same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
