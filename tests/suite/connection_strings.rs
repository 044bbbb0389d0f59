//! The ways to name a PostgreSQL database, and to give its password.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{Cluster, Ran, Server, assert_has, labyrinth};

/// `labyrinth serve`, with a folder of its own as its home.
fn serve(home: &TempDir, flags: &[&str]) -> Command {
    let mut command = labyrinth();
    command.args(["serve", "--listen", "127.0.0.1:0"]).args(flags);
    command.current_dir(home).env("HOME", home.path());
    command
}

#[test]
fn a_connection_string_never_names_a_file() {
    let home = TempDir::new().unwrap();
    let no_server = format!("host={} password=hunter2", home.path().display());
    for (more, cause) in [
        ("dbname=games", "check that it runs"),
        ("colour=red", "colour is not a connection parameter"),
        ("sslcrl=list.pem", "sslcrl is not supported"),
        ("gssencmode=require", "GSSAPI"),
        ("sslmode=always", "verify-full"),
        ("port=1,2", "different numbers"),
        ("connect_timeout=soon", "whole number"),
    ] {
        let text = format!("{no_server} {more}");
        let complaint = Ran::of(&mut serve(&home, &["--database", &text])).exited(2).stderr;
        assert_has(&complaint, cause);
        assert!(!complaint.contains("hunter2"));
    }
    assert_eq!(fs::read_dir(home).unwrap().count(), 0);
}

#[test]
fn protection_that_cannot_be_given_is_refused_before_connecting() {
    let (home, listener) = (TempDir::new().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    listener.set_nonblocking(true).unwrap();
    let url =
        format!("postgres://me:hunter2@{}/x?connect_timeout=1", listener.local_addr().unwrap());
    let assert_refused = |query: &str, variable: Option<(&str, &[u8])>, name: &str| {
        let mut command = serve(&home, &["--database", &format!("{url}&{query}")]);
        command.envs(variable.map(|(name, value)| (name, OsStr::from_bytes(value))));
        assert_has(&Ran::of(&mut command).exited(2).stderr, name);
        assert!(listener.accept().is_err(), "it connected with {query} and {variable:?}");
    };
    for mode in ["prefer", "allow", "disable"] {
        assert_refused(&format!("sslrootcert=system&sslmode={mode}"), None, "sslrootcert");
        assert_refused(&format!("sslnegotiation=direct&sslmode={mode}"), None, "sslnegotiation");
    }
    assert_refused("sslnegotiation=direct", None, "sslnegotiation");
    for (query, variable, value) in [
        ("", "PGREQUIRESSL", b"1".as_slice()),
        ("", "PGSERVICE", b"school"),
        ("", "PGSSLCERTMODE", b"require"),
        ("sslmode=", "PGSSLMODE", b"verify-full"),
        ("channel_binding=", "PGCHANNELBINDING", b"require"),
        ("gssencmode=", "PGGSSENCMODE", b"require"),
        ("sslrootcert=", "PGSSLROOTCERT", b"system"),
        ("require_auth=", "PGREQUIREAUTH", b"scram-sha-256"),
        ("sslmode=require", "PGSSLROOTCERT", b"caf\xe9.pem"),
        ("", "PGSSLMODE", b"require\xa0"),
    ] {
        assert_refused(query, Some((variable, value)), variable);
    }
}

#[test]
fn an_unused_database_url_is_warned_of() {
    let home = TempDir::new().unwrap();
    let log = |flags| {
        Server::spawn(serve(&home, flags).env("DATABASE_URL", "postgres://me:hunter2@db/x")).stop()
    };
    let by_default = log(&[]);
    assert_has(&by_default, "DATABASE_URL is set");
    assert!(!by_default.contains("hunter2"));
    assert!(!log(&["--database", "labyrinth.db"]).contains("DATABASE_URL"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_password_and_the_host_can_come_from_anywhere() {
    let (mut cluster, home) = (Cluster::new(), TempDir::new().unwrap());
    cluster.psql("ALTER USER labyrinth PASSWORD 'a b:''@'");
    cluster.stop();
    let rules = "host all all all scram-sha-256\nlocal all all trust";
    fs::write(cluster.folder().join("data/pg_hba.conf"), rules).unwrap();
    let (folder, port) = (cluster.folder().display().to_string(), cluster.port.to_string());
    cluster.start(&[&format!("unix_socket_directories={folder}")]);

    let on = |database: &str| serve(&home, &["--database", database]);
    let works = |command: &mut Command| drop(Server::spawn(command).create(""));
    let pairs = format!("port={port} user=labyrinth dbname=postgres");
    assert_has(&Ran::of(on(&cluster.url()).env("PGPASSWORD", "x")).exited(2).stderr, "failed");
    works(on(&cluster.url()).env("PGPASSWORD", "a b:'@"));
    works(on(&cluster.url().replace('@', ":a%20b:'%40@")).env("PGPASSWORD", "x"));
    works(&mut on(&format!(r"{pairs} host = localhost password='a b:\'@'")));
    works(&mut on(&format!("{pairs} host={folder} sslmode=require")));
    let variables = [("PGHOST", folder.as_str()), ("PGPORT", &port), ("PGUSER", "labyrinth")];
    works(on("postgres:///postgres").envs(variables));

    let file = home.path().join(".pgpass");
    fs::write(&file, format!("*:1:*:*:x\n127.0.0.1:{port}:*:labyrinth:a b\\:'@\n")).unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o644)).unwrap();
    assert_has(&Ran::of(&mut on(&cluster.url())).exited(2).stderr, "chmod 600");
    fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
    works(&mut on(&cluster.url()));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_first_host_that_hangs_is_passed_over() {
    let (cluster, silent) = (Cluster::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let hosts = format!("@{},", silent.local_addr().unwrap());
    // Longer than a request waits, so only a server that remembers the second host can serve.
    let server = Server::on(&(cluster.url().replace('@', &hosts) + "?connect_timeout=4"), &[]);
    server.create("");
    silent.set_nonblocking(true).unwrap();
    assert_eq!(std::iter::from_fn(|| silent.accept().ok()).count(), 1);
}
