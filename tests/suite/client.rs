//! The command line as a client: proxies, redirects, certificates and newer servers.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::Arc;
use std::{io, thread};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde_json::json;

use crate::support::{Api, BINARY, Mcp, Ran, Server, assert_has, labyrinth};

/// Listens on a free port, and returns its address.
fn listen(serve: impl Fn(TcpStream) -> io::Result<()> + Send + Sync + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || listener.incoming().for_each(|stream| drop(serve(stream.unwrap()))));
    address
}

/// Reads one request, and returns its first line and its body.
fn read_request(stream: impl Read) -> io::Result<(String, String)> {
    let mut reader = BufReader::new(stream);
    let lines =
        reader.by_ref().lines().take_while(|line| !line.as_ref().is_ok_and(String::is_empty));
    let head: Vec<String> = lines.collect::<io::Result<_>>()?;
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let body = io::read_to_string(reader.take(length.unwrap_or(0)))?;
    Ok((head.first().cloned().unwrap_or_default(), body))
}

fn reply(mut stream: impl Write, head: &str, body: &str) -> io::Result<()> {
    let length = body.len();
    write!(
        stream,
        "HTTP/1.1 {head}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}"
    )?;
    stream.flush()
}

/// Passes one request on to `server`, and edits the reply.
fn relay(mut stream: impl Read + Write, server: &Api, edit: fn(&str) -> String) -> io::Result<()> {
    let (line, body) = read_request(&mut stream)?;
    let answer = match line.split(' ').collect::<Vec<_>>()[..] {
        ["POST", path, _] => server.post(path, body),
        [_, path, _] => server.get(path),
        _ => return Ok(()),
    };
    reply(stream, &format!("{} Relayed", answer.status), &edit(&answer.text))
}

fn play(url: &str, variables: &[(&str, &str)], bot: &[&str]) -> Ran {
    let mut command = labyrinth();
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    command.args(["run", "--json", "--map", "corridor", "--server", url, "--"]).args(bot);
    Ran::of(command.envs(variables.iter().copied()))
}

#[test]
fn a_proxy_is_used_for_its_scheme_alone_and_is_named() {
    let server = Server::in_memory(&[]);
    let address = listen(|stream| read_request(&stream).and_then(|_| reply(stream, "403 No", "")));
    let proxy = &*format!("http://user:hidden@{address}");
    play(&server.url, &[("HTTPS_PROXY", proxy)], &[BINARY, "bot"]).exited(0);
    play(&server.url, &[("http_proxy", proxy), ("no_proxy", "127.0.0.1")], &[BINARY, "bot"])
        .exited(0);
    let error = play(&server.url, &[("http_proxy", proxy)], &["true"]).exited(2).stderr;
    assert_has(&error, &format!("the proxy {address} that http_proxy names"));
    assert!(!error.contains("hidden"), "{error}");
}

#[test]
fn a_redirect_says_where_it_points() {
    for status in [301, 308] {
        let address = listen(move |stream| {
            let (line, _) = read_request(&stream)?;
            let path = line.split(' ').nth(1).unwrap();
            reply(stream, &format!("{status} Moved\r\nlocation: https://maze.test{path}"), "")
        });
        assert_has(
            &play(&address, &[], &["true"]).exited(2).stderr,
            "use --server https://maze.test\n",
        );
    }
}

#[test]
fn a_reason_from_a_newer_server_is_passed_on() {
    let server = Server::in_memory(&[]);
    let api = Api::clone(&server);
    let address = listen(move |stream| relay(stream, &api, |it| it.replace("hit_wall", "eaten")));
    let report = play(&address, &[], &["yes", "UP"]).exited(1).json();
    assert_eq!([&report["status"], &report["reason"]], ["lost", "eaten"]);

    let mut mcp = Mcp::stdio(&["--server", &address, "--map", "corridor", "--walls", "lose"]);
    let game = mcp.start(json!({}));
    assert_has(&mcp.play(&game, "UP").text, "You lost (eaten) after 1 move.");
}

#[test]
#[ignore = "needs openssl"]
fn an_authority_in_ssl_cert_file_is_trusted() {
    let folder = tempfile::tempdir().unwrap();
    let script = "new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'
        $new -subj /CN=authority -keyout ca.key -out ca.pem
        $new -subj /CN=server -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key \
            -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    Ran::of(Command::new("sh").args(["-ec", script]).current_dir(&folder)).exited(0);
    let file = |name| folder.path().join(name).to_str().unwrap().to_owned();
    #[allow(deprecated, reason = "rustls' other provider takes minutes to compile")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let builder = rustls::ServerConfig::builder_with_provider(provider);
    let config = builder
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(
            vec![CertificateDer::from_pem_file(file("cert.pem")).unwrap()],
            PrivateKeyDer::from_pem_file(file("key.pem")).unwrap(),
        );
    let (config, server) = (Arc::new(config.unwrap()), Server::in_memory(&[]));
    let api = Api::clone(&server);
    let address = listen(move |stream| {
        let connection = rustls::ServerConnection::new(config.clone()).unwrap();
        relay(rustls::StreamOwned::new(connection, stream), &api, str::to_owned)
    });
    let url = format!("https://{address}");
    play(&url, &[("SSL_CERT_FILE", &file("ca.pem"))], &[BINARY, "bot"]).exited(0);
    assert_has(&play(&url, &[], &["true"]).exited(2).stderr, "SSL_CERT_FILE");
    assert_has(
        &play(&url, &[("SSL_CERT_FILE", &file("no.pem"))], &["true"]).exited(2).stderr,
        "no.pem",
    );
}
