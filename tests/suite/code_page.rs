//! How `/code` and its libraries are served.

use std::fs;
use std::io::Read;

use flate2::read::GzDecoder;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Server, assert_has, run};

/// A folder in which each file of the manifest holds its own name, and those names.
fn filled_folder() -> (TempDir, Vec<String>) {
    let manifest: Value =
        serde_json::from_slice(&fs::read("web/code/libraries.json").unwrap()).unwrap();
    let (folder, mut names) = (TempDir::new().unwrap(), Vec::new());
    for (package, pinned) in manifest["packages"].as_object().unwrap() {
        for file in pinned["files"].as_object().unwrap().keys() {
            let name = format!("{package}@{}/{file}", pinned["version"].as_str().unwrap());
            let path = folder.path().join(&name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, &name).unwrap();
            names.push(name);
        }
    }
    (folder, names)
}

#[test]
fn only_the_listed_files_of_the_folder_are_served() {
    let (folder, names) = filled_folder();
    fs::write(folder.path().join("notes.txt"), "private").unwrap();
    let server = Server::in_memory(&["--code-libraries", folder.path().to_str().unwrap()]);
    for name in &names {
        let path = format!("/code/libraries/{name}");
        let plain = server.with("accept-encoding", "identity").get(&path);
        assert_eq!(&plain.text, name);
        assert_has(plain.header("cache-control"), "immutable");

        let request = server.agent.get(format!("{}{path}", server.url));
        let gzipped = request.header("accept-encoding", "gzip").call().unwrap().into_body();
        let mut text = String::new();
        GzDecoder::new(gzipped.into_reader()).read_to_string(&mut text).unwrap();
        assert_eq!(&text, name);
    }
    for name in ["notes.txt".into(), format!("{}/../../notes.txt", names[0])] {
        server.get(&format!("/code/libraries/{name}")).refused(404, "not_found");
    }
}

#[test]
fn only_the_code_page_and_its_worker_have_a_looser_policy() {
    let (folder, _) = filled_folder();
    let server = Server::in_memory(&["--code-libraries", folder.path().to_str().unwrap()]);
    let policy = |path| server.get(path).header("content-security-policy").to_owned();
    assert_has(&policy("/code"), "blob:");
    assert!(!policy("/code").contains("https:") && !policy("/code").contains("unsafe-eval"));
    assert!(!policy("/assets/code/sandbox/worker.js").contains("'self'"));
    for path in ["/", "/editor", "/host", "/contests/cup", "/assets/code/code.html"] {
        assert!(!policy(path).contains("blob:") && !policy(path).contains("unsafe"), "{path}");
    }
}

#[test]
fn a_folder_that_lacks_a_file_stops_the_start_and_names_the_cure() {
    let (folder, names) = filled_folder();
    fs::remove_file(folder.path().join(&names[0])).unwrap();
    let folder = folder.path().to_str().unwrap();
    let flags = ["--listen", "127.0.0.1:0", "--database", ":memory:", "--code-libraries", folder];
    let stderr = run(&[&["serve"], &flags[..]].concat()).exited(2).stderr;
    assert_has(&stderr, &names[0]);
    assert_has(&stderr, "node vendor/fetch.mjs");
}
