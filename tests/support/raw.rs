//! Clients that need the socket itself: to come from another address, to stall, or not to read.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use socket2::{Domain, Socket, Type};

use super::Server;

/// Lets this process open as many files as it may.
pub fn allow_many_files() {
    let maximum = getrlimit(Resource::Nofile).maximum;
    let current = Some(maximum.unwrap_or(u64::MAX).min(20_000));
    setrlimit(Resource::Nofile, Rlimit { current, maximum }).unwrap();
}

/// Connects from 127.0.0.`host`, which needs Linux for any but 1, and sends the text. The socket
/// takes in little until it is read, as one at the far end of a slow line does.
pub fn send_from(server: &Server, host: u8, text: &str) -> TcpStream {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(4096).unwrap();
    // With loopback's huge segments, the server's kernel would take megabytes of a reply at once.
    #[cfg(target_os = "linux")]
    socket.set_tcp_mss(1400).unwrap();
    if host != 1 {
        socket.bind(&SocketAddr::from((Ipv4Addr::new(127, 0, 0, host), 0)).into()).unwrap();
    }
    socket.connect(&server.address().parse::<SocketAddr>().unwrap().into()).unwrap();
    let mut stream = TcpStream::from(socket);
    stream.set_read_timeout(Some(Duration::from_secs(180))).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

/// The text of a request. Each of `headers` ends in `\r\n`.
pub fn request(method: &str, path: &str, headers: &str, body: &str) -> String {
    let length = body.len();
    format!(
        "{method} {path} HTTP/1.1\r\nhost: test\r\n{headers}content-length: {length}\r\n\r\n{body}"
    )
}

/// Reads the status of the next reply, and no further.
pub fn status(mut stream: &TcpStream) -> u16 {
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start).unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

/// All that the server says before it closes the connection.
pub fn hear(mut stream: TcpStream) -> String {
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}
