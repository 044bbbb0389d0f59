//! The tools for agents, through `/mcp` and `labyrinth mcp`.

mod exam;
mod http;
mod observation;
mod stdio;
mod tools;

use crate::support::{Mcp, Server};

/// Runs a test on `/mcp`, on `labyrinth mcp`, and on that with `--server`.
fn every_way(settings: &[(&str, &str)], test: impl Fn(&mut Mcp)) {
    let server = Server::in_memory(&[]);
    let query: Vec<_> = settings.iter().map(|(name, value)| format!("{name}={value}")).collect();
    test(&mut server.mcp(&query.join("&")));

    let flags: Vec<_> = query.iter().map(|pair| format!("--{}", pair.replace('_', "-"))).collect();
    let mut flags: Vec<_> = flags.iter().map(String::as_str).collect();
    test(&mut Mcp::stdio(&flags));
    flags.extend(["--server", &server.url]);
    test(&mut Mcp::stdio(&flags));
}
