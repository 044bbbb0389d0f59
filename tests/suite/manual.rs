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
fn fields_of_one_name_each_get_their_own_set_of_values() {
    let spec = Server::in_memory(&[]).get("/openapi.yaml").text;
    let field = |schema: &str, field: &str| {
        let (_, rest) = spec.split_once(&format!("\n    {schema}:\n")).unwrap();
        let (_, rest) = rest.split_once(&format!("\n        {field}:\n")).unwrap();
        let lines = rest.lines().take_while(|it| it.is_empty() || it.starts_with("          "));
        lines.collect::<String>()
    };
    assert_has(&field("Entrant", "state"), "schemas/ContestState");
    assert_has(&field("LeftRow", "reason"), "- can_still_play");
    assert_has(&field("Record", "reason"), "- hit_wall");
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
