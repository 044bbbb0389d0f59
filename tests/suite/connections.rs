//! Clients that are too large, too slow or too many.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;

use crate::support::{BINARY, Server, assert_has, eventually, without_settings};

fn send(server: &Server, bytes: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.write_all(bytes.as_bytes()).unwrap();
    stream
}

/// All that the server says before it closes the connection.
fn hear(mut stream: TcpStream) -> String {
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

const POST: &str = "POST /v1/sessions HTTP/1.1\r\nhost: test\r\n";

#[test]
fn a_large_body_is_refused_before_its_end() {
    let server = Server::in_memory(&[]);
    let announced = format!("{POST}content-length: 524289\r\n\r\n");
    let chunked =
        format!("{POST}transfer-encoding: chunked\r\n\r\n100000\r\n{}", " ".repeat(600_000));
    for request in [announced, chunked] {
        assert_has(&hear(send(&server, &request)), r#""status":413,"code":"too_large""#);
    }
    server.create(" ".repeat(524_288));
}

#[test]
fn stalled_clients_delay_nobody_and_are_dropped() {
    let server = Server::in_memory(&[]);
    let in_the_body = format!("{POST}content-length: 9\r\n\r\n{{");
    let stalled: Vec<_> = ["", POST, &in_the_body, &in_the_body]
        .repeat(50)
        .iter()
        .map(|it| send(&server, it))
        .collect();
    assert_eq!(server.create("").post("autopilot", "").expect(200)["status"], "won");
    let timeouts =
        stalled.into_iter().map(hear).filter(|reply| reply.contains(r#""code":"request_timeout""#));
    assert_eq!(timeouts.count(), 100);
}

#[test]
fn connections_over_the_cap_get_a_problem() {
    // The cap follows the limit on open files.
    let script = r#"ulimit -n 160; exec "$0" serve --database :memory: --listen 127.0.0.1:0"#;
    let server = Server::spawn(without_settings(Command::new("sh")).args(["-c", script, BINARY]));
    let idle: Vec<_> = (0..32).map(|_| send(&server, "")).collect();
    server.get("/healthz").refused(503, "unavailable");
    drop(idle);
    eventually("there is room again", || server.get("/healthz").status == 200);
}

#[test]
fn a_request_in_flight_is_finished_on_shutdown() {
    let server = Server::in_memory(&[]);
    let mut stream =
        send(&server, &format!("{POST}expect: 100-continue\r\ncontent-length: 2\r\n\r\n"));
    stream.read_exact(&mut [0; 25]).unwrap();
    crate::support::signal(server.pid(), rustix::process::Signal::TERM);
    eventually("it stops accepting", || TcpStream::connect(server.address()).is_err());
    stream.write_all(b"{}").unwrap();
    assert_has(&hear(stream), "201 Created");
    server.stop();
}
