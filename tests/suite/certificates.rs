//! TLS to PostgreSQL, with psql as the judge: what it accepts must connect, and nothing else.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::{Cluster, Ran, Server, assert_has, labyrinth, program, without_settings};

const AUTHORITY: &str = "basicConstraints=critical,CA:TRUE";
const LOCALHOST: &str = "subjectAltName=DNS:localhost";

/// A cluster with a player, whose folder holds the certificates and is the clients' home.
struct Site(Cluster);

impl Site {
    fn new() -> Self {
        let cluster = Cluster::new();
        Server::on(&cluster.url(), &[]).enrol("probe");
        let site = Self(cluster);
        site.admit("hostssl all all all trust");
        site.issue("root", "root", "root", AUTHORITY);
        site
    }

    fn admit(&self, rules: &str) {
        fs::write(self.0.folder().join("data/pg_hba.conf"), rules).unwrap();
    }

    fn openssl(&self, words: &str) -> String {
        Ran::of(self.0.command("openssl").args(words.split_whitespace())).exited(0).stdout
    }

    /// Makes `file.crt` and `file.key`. With no extensions, the certificate is of version 1.
    fn issue(&self, file: &str, name: &str, issuer: &str, extensions: &str) {
        let key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
        self.openssl(&format!(
            "req -new {key} -subj /CN={name} -keyout {file}.key -out {file}.csr"
        ));
        self.sign(file, issuer, extensions, 30);
    }

    fn sign(&self, file: &str, issuer: &str, extensions: &str, days: i32) {
        let mut words = format!("x509 -req -in {file}.csr -out {file}.crt -days {days} ");
        words += &match issuer == file {
            true => format!("-signkey {file}.key"),
            false => format!("-CA {issuer}.crt -CAkey {issuer}.key -CAcreateserial"),
        };
        if !extensions.is_empty() {
            fs::write(self.0.folder().join("extensions"), extensions.replace(' ', "\n")).unwrap();
            words += " -extfile extensions";
        }
        self.openssl(&words);
    }

    /// Restarts the server, presenting these certificates: its own, then intermediates.
    fn present(&mut self, chain: &[&str], settings: &[&str]) {
        let read = |file| fs::read(self.0.folder().join(format!("{file}.crt"))).unwrap();
        fs::write(self.0.folder().join("chain.crt"), Vec::from_iter(chain.iter().flat_map(read)))
            .unwrap();
        let key = format!("ssl_key_file=../{}.key", chain[0]);
        self.0.stop();
        self.0.start(
            &[&["ssl=on", "fsync=off", "ssl_cert_file=../chain.crt", &key], settings].concat(),
        );
    }

    /// Runs psql and Labyrinth with the same parameters.
    fn connect(&self, parameters: &str) -> (Ran, Ran) {
        let port = self.0.port;
        let text = format!(
            "host=localhost port={port} user=labyrinth dbname=postgres password=hunter2 {parameters}"
        );
        let run = |mut command: Command, args: &[&str]| {
            let folder = self.0.folder();
            Ran::of(command.args(args).arg(&text).current_dir(folder).env("HOME", folder))
        };
        let psql = without_settings(Command::new(program("psql")));
        (
            run(psql, &["-Xwc", "SELECT"]),
            run(labyrinth(), &["players", "reset-key", "probe", "--database"]),
        )
    }

    #[track_caller]
    fn accepts(&self, parameters: &str) {
        let (psql, ours) = self.connect(parameters);
        psql.exited(0);
        ours.exited(0);
    }

    #[track_caller]
    fn refuses(&self, parameters: &str, cause: &str) {
        let (psql, ours) = self.connect(parameters);
        psql.exited(2);
        let complaint = ours.exited(2).stderr;
        assert_has(&complaint, cause);
        assert!(!complaint.contains("hunter2"));
    }
}

const FULL: &str = "sslmode=verify-full sslrootcert=root.crt";

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn each_mode_checks_what_it_promises() {
    let mut site = Site::new();
    site.issue("stranger", "stranger", "stranger", AUTHORITY);
    site.issue("impostor", "root", "impostor", AUTHORITY);
    site.issue("server", "localhost", "root", LOCALHOST);
    site.present(&["server"], &[]);
    for parameters in [FULL, "", "sslmode=allow", "sslmode=require", "gssencmode=disable"] {
        site.accepts(parameters);
    }
    site.accepts("host=127.0.0.1 sslmode=verify-ca sslrootcert=root.crt");
    site.accepts(&format!("{FULL} hostaddr=127.0.0.1"));
    site.refuses(&format!("{FULL} host=127.0.0.1"), "not valid for name");
    for mode in ["prefer", "require", "verify-ca", "verify-full"] {
        site.refuses(&format!("sslmode={mode} sslrootcert=stranger.crt"), "UnknownIssuer");
    }
    site.refuses("sslmode=verify-ca sslrootcert=impostor.crt", "BadSignature");
    site.refuses("sslmode=verify-ca sslrootcert=server.crt", "UnknownIssuer");
    site.refuses("sslmode=verify-full", "UnknownIssuer");
    site.refuses("sslmode=disable", "no encryption");

    let defaults = site.0.folder().join(".postgresql");
    fs::create_dir(&defaults).unwrap();
    fs::copy(site.0.folder().join("stranger.crt"), defaults.join("root.crt")).unwrap();
    site.refuses("sslmode=require", "UnknownIssuer");
    fs::remove_dir_all(defaults).unwrap();

    site.admit("hostnossl all all all trust");
    site.present(&["server"], &[]);
    site.accepts("");
    site.refuses("sslmode=require", "SSL encryption");
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn the_recipes_of_postgresqls_manual_connect() {
    let mut site = Site::new();
    site.openssl("req -new -x509 -nodes -subj /CN=localhost -out own.crt -keyout own.key");
    site.present(&["own"], &[]);
    site.accepts("");
    site.accepts("sslmode=verify-full sslrootcert=own.crt");
    site.refuses("sslmode=verify-full sslrootcert=own.crt host=127.0.0.1", "not valid for name");
    site.refuses(FULL, "UnknownIssuer");

    site.issue("middle", "middle", "root", AUTHORITY);
    site.openssl("req -new -nodes -subj /CN=localhost -out old.csr -keyout old.key");
    site.sign("old", "middle", "", 30);
    assert_has(&site.openssl("x509 -text -in old.crt"), "Version: 1");
    for version in ["TLSv1.3", "TLSv1.2"] {
        site.present(&["old", "middle"], &[&format!("ssl_max_protocol_version={version}")]);
        site.accepts("");
        site.accepts(FULL);
        site.refuses("sslmode=verify-ca sslrootcert=own.crt", "UnknownIssuer");
    }
    site.refuses("ssl_min_protocol_version=TLSv1.3", "ProtocolVersion");
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn a_flawed_chain_is_refused() {
    let mut site = Site::new();
    let elsewhere = format!("{AUTHORITY} nameConstraints=critical,permitted;DNS:example.test");
    for (middle, server, cause) in [
        ("", "", "InvalidPurpose"),
        ("basicConstraints=CA:FALSE", "", "InvalidPurpose"),
        ("basicConstraints=CA:TRUE keyUsage=digitalSignature", "", "InvalidPurpose"),
        (AUTHORITY, "extendedKeyUsage=clientAuth", "InvalidPurpose"),
        (AUTHORITY, "1.2.3.4=critical,ASN1:NULL", "CriticalExtension"),
        (AUTHORITY, "subjectAltName=DNS:example.test", "not valid for name"),
        (&elsewhere, LOCALHOST, "NameConstraintViolation"),
    ] {
        site.issue("middle", "middle", "root", middle);
        site.issue("server", "localhost", "middle", server);
        site.present(&["server", "middle"], &[]);
        site.refuses(FULL, cause);
    }

    site.issue("middle", "middle", "root", AUTHORITY);
    site.issue("server", "localhost", "middle", "basicConstraints=CA:FALSE");
    site.present(&["server", "middle"], &[]);
    site.accepts(FULL);
    site.sign("root", "root", "basicConstraints=CA:TRUE,pathlen:0", 30);
    site.refuses(FULL, "InvalidPurpose");
    site.sign("root", "root", AUTHORITY, -1);
    site.refuses(FULL, "Expired");

    site.sign("server", "server", "", -1);
    site.present(&["server"], &[]);
    site.accepts("sslmode=require");
    site.refuses("sslmode=verify-full sslrootcert=server.crt", "Expired");
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn a_client_can_show_a_certificate() {
    let mut site = Site::new();
    site.issue("server", "localhost", "root", "subjectAltName=IP:127.0.0.1");
    site.issue("client", "labyrinth", "root", "");
    site.admit("hostssl all all all cert");
    site.present(&["server"], &["ssl_ca_file=../root.crt"]);
    let identified = format!("{FULL} sslcert=client.crt sslkey=client.key");
    site.accepts(&identified);
    site.accepts(&format!("{identified} host=127.0.0.1"));
    site.refuses(FULL, "valid client certificate");
    site.refuses(&format!("{identified} sslkey=server.key"), "not the key of sslcert");
    fs::set_permissions(site.0.folder().join("client.key"), Permissions::from_mode(0o644)).unwrap();
    site.refuses(&identified, "chmod 600");
}
