//! Clients that are too large, too slow or too many.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::Command;

use crate::support::raw::{allow_many_files, hear, request, send_from, status};
use crate::support::{BINARY, Server, assert_has, eventually, without_settings};

fn send(server: &Server, text: &str) -> TcpStream {
    send_from(server, 1, text)
}

/// The cap follows the limit on open files: here it is 32, of which one address may hold 26.
fn server_with_few_files(flags: &str) -> Server {
    let script = format!(
        r#"ulimit -n 160; exec "$0" serve --database :memory: --listen 127.0.0.1:0 {flags}"#
    );
    Server::spawn(without_settings(Command::new("sh")).args(["-c", &script, BINARY]))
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
fn a_contest_and_a_class_list_may_have_larger_bodies() {
    let server = Server::in_memory(&["--admin-key", "host"]);
    for path in ["/v1/contests", "/v1/imports"] {
        let head = format!(
            "POST {path} HTTP/1.1\r\nauthorization: Bearer host\r\ncontent-length: 8388609\r\n\r\n"
        );
        assert_has(&hear(send(&server, &head)), "the body is over 8 MiB");
    }
    let contest = r#"{"name": "large", "games": 1}"#;
    let padded = contest.to_owned() + &" ".repeat((8 << 20) - contest.len());
    server.bearing("host").post("/v1/contests", padded).expect(201);
}

#[test]
fn stalled_clients_delay_nobody_and_are_dropped() {
    let server = Server::in_memory(&[]);
    let health = request("GET", "/healthz", "", "");
    let [mut idle, mut stalled_later] = [(); 2].map(|()| send(&server, &health));
    assert_eq!([status(&idle), status(&stalled_later)], [200, 200]);
    stalled_later.write_all(POST.as_bytes()).unwrap();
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

    // A later request has no longer for its headers, but a connection may idle for longer than that.
    assert!(!hear(stalled_later).contains("HTTP/1.1"));
    idle.write_all(request("GET", "/readyz", "connection: close\r\n", "").as_bytes()).unwrap();
    assert_has(&hear(idle), "ready");
}

#[test]
fn connections_over_the_cap_get_a_problem() {
    let server = server_with_few_files("");
    let idle: Vec<_> = (0..32).map(|_| send(&server, "")).collect();
    server.get("/healthz").refused(503, "unavailable");
    drop(idle);
    eventually("there is room again", || server.get("/healthz").status == 200);
}

#[test]
#[cfg(target_os = "linux")]
fn far_past_its_share_an_address_still_gets_its_503_and_another_gets_in() {
    allow_many_files();
    let server = server_with_few_files("");
    let health = request("GET", "/healthz", "", "");
    let greedy: Vec<_> = (0..600).map(|_| send(&server, &health)).collect();
    let statuses: Vec<u16> = greedy.iter().map(status).collect();
    assert_eq!(statuses, [vec![200; 26], vec![503; 574]].concat());
    assert_eq!(status(&send_from(&server, 2, &health)), 200);
}

#[test]
fn a_trusted_proxys_connections_count_as_its_clients() {
    let server = server_with_few_files("--trusted-proxy 127.0.0.1");
    let open = |client: &str| {
        let forwarded = format!("x-forwarded-for: {client}\r\n");
        let stream = send(&server, &request("GET", "/healthz", &forwarded, ""));
        (status(&stream), stream)
    };
    let greedy: Vec<_> = (0..26).map(|_| open("203.0.113.1")).collect();
    assert!(greedy.iter().all(|(status, _)| *status == 200));
    assert_has(&hear(open("203.0.113.1").1), "too many connections");
    let others: Vec<_> = (0..4).map(|_| open("203.0.113.2")).collect();
    assert!(others.iter().all(|(status, _)| *status == 200));
}

#[test]
#[cfg(target_os = "linux")]
fn long_headers_share_a_budget() {
    allow_many_files();
    let server = Server::in_memory(&[]);
    let long = request("GET", "/healthz", &format!("cookie: {}\r\n", "x".repeat(9000)), "");
    let open = |host| {
        Some(send_from(&server, host, &long)).filter(|it| it.peek(&mut [0]).is_ok_and(|n| n > 0))
    };
    let greedy: Vec<_> = std::iter::from_fn(|| open(1)).take(500).collect();
    assert_eq!(greedy.len(), 409);
    assert_eq!(status(&open(2).unwrap()), 200);
    assert_eq!(server.get("/healthz").status, 200);
}

#[test]
fn a_client_that_shuts_its_sending_side_is_answered() {
    let server = Server::in_memory(&[]);
    let game = server.create(r#"{"map": "corridor"}"#);
    let send_and_shut = |text: &str| {
        let stream = send(&server, text);
        stream.shutdown(Shutdown::Write).unwrap();
        stream
    };
    let moves = format!("{}/moves", game.path);
    assert_has(&hear(send_and_shut(&request("POST", &moves, "", "right"))), r#""turn":1"#);
    assert_has(&hear(send_and_shut(&format!("{POST}content-length: 9\r\n\r\n{{"))), "broke off");

    let events = send_and_shut(&request("GET", &format!("{}/events", game.watch), "", ""));
    assert_eq!(status(&events), 200);
    game.post("resign", "").expect(200);
    assert_has(&hear(events), r#""reason":"resigned""#);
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

#[test]
fn a_refusal_before_the_body_has_come_leaves_the_connection_usable() {
    let server = Server::in_memory(&[]);
    let mut stream =
        send_from(&server, 1, "POST /nope HTTP/1.1\r\nhost: x\r\ncontent-length: 2\r\n\r\n");
    stream.peek(&mut [0]).unwrap();
    let next = request("GET", "/healthz", "connection: close\r\n", "");
    stream.write_all(format!("{{}}{next}").as_bytes()).unwrap();
    let replies = hear(stream);
    assert!(replies.starts_with("HTTP/1.1 404") && replies.contains("HTTP/1.1 200"), "{replies}");
}
