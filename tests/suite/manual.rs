//! The spec and the manual, held to the code.

use std::fs;
use std::process::Command;

use crate::support::{Ran, Server, assert_has, run};

#[test]
fn the_committed_spec_is_the_served_one() {
    let served = Server::in_memory(&[]).get("/openapi.yaml").text;
    if std::env::var_os("UPDATE_SPEC").is_some() {
        fs::write("openapi.yaml", &served).unwrap();
    }
    assert!(
        fs::read_to_string("openapi.yaml").unwrap() == served,
        "it is out of date: UPDATE_SPEC=1 cargo test spec"
    );
}

#[test]
fn the_hosting_page_has_every_flag() {
    let (help, page) = (
        run(&["serve", "--help"]).exited(0).stdout,
        fs::read_to_string("docs/hosting.md").unwrap(),
    );
    let flags: Vec<&str> = help
        .lines()
        .filter_map(|line| line.split_whitespace().next().filter(|it| it.starts_with("--")))
        .collect();
    assert!(flags.len() >= 11);
    flags.iter().for_each(|flag| assert_has(&page, &format!("| `{flag}")));
}

#[test]
#[ignore = "needs curl"]
fn the_readmes_game_works_as_pasted() {
    let (server, readme) = (Server::in_memory(&[]), fs::read_to_string("README.md").unwrap());
    let block = readme
        .split("```")
        .find(|block| block.starts_with("sh\n") && block.contains("/moves"))
        .unwrap();
    let script = block[3..].replace("localhost:8080", server.address());
    assert_has(
        &Ran::of(Command::new("sh").args(["-ec", &script])).exited(0).stdout,
        "won (escaped)",
    );
}
