//! Addresses to listen on.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use anyhow::{Context, anyhow};
use tokio::net::{TcpListener, TcpSocket};

/// Long enough for a whole class, or a load test, to connect at once.
const BACKLOG: u32 = 4096;

/// Reads `HOST[:PORT]`. Of several addresses for a name, one of IPv4 is taken.
pub(super) fn resolve(
    text: &str,
    default_port: impl FnOnce() -> anyhow::Result<u16>,
) -> anyhow::Result<SocketAddr> {
    let unreadable =
        || format!("cannot listen on {text:?}; write HOST[:PORT], such as 0.0.0.0:8080");
    // The resolver would take a bare port for an address.
    anyhow::ensure!(text.parse::<u32>().is_err(), unreadable());
    let found = match text.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>() {
        Ok(address) => return Ok((address, default_port()?).into()),
        Err(_) if text.contains(':') => text.to_socket_addrs(),
        Err(_) => (text, default_port()?).to_socket_addrs(),
    };
    found.with_context(unreadable)?.min_by_key(SocketAddr::is_ipv6).with_context(unreadable)
}

pub(super) fn bind(address: SocketAddr, flag: &str) -> anyhow::Result<TcpListener> {
    listen(address).map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::AddrInUse => {
                "the port is already in use; stop what uses it, or choose another"
            }
            ErrorKind::AddrNotAvailable => "this machine has no such address; choose another",
            ErrorKind::PermissionDenied => "this user may not use that port; choose one above 1023",
            _ => return anyhow!("cannot listen on {address}: {error}; check {flag}"),
        };
        anyhow!("cannot listen on {address}: {cause} with {flag} HOST:PORT")
    })
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
