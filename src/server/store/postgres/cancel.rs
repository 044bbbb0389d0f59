//! The request that cancels a connection's statement.
//!
//! The driver could send it, but hangs up at once, and PgBouncer then drops the request. The driver
//! also keeps the announced process id private. So it writes the request into memory instead.

use std::future::{Ready, ready};
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::{TcpStream, UnixStream};
use tokio_postgres::config::Host;
use tokio_postgres::tls::{ChannelBinding, TlsConnect, TlsStream};
use tokio_postgres::{CancelToken, Config};

pub(super) struct CancelRequest {
    /// A length, a code, the process id and a secret, of four bytes each.
    bytes: [u8; 16],
    /// The configuration of the connection. It names one host, with its address unless the host is
    /// a socket.
    config: Config,
}

impl CancelRequest {
    pub async fn new(token: CancelToken, config: &Config) -> Result<Self, tokio_postgres::Error> {
        let mut written = Vec::new();
        token.cancel_query_raw(Recorder(&mut written), NoEncryption).await?;
        let bytes = *written.last_chunk().expect("the driver has written a request");
        Ok(Self { bytes, config: config.clone() })
    }

    pub fn names_process(&self, id: i32) -> bool {
        self.bytes[8..12] == id.to_be_bytes()
    }

    /// Sends the request without TLS, as libpq's `PQcancel` does. The secret in it belongs to a
    /// connection that is about to close.
    pub async fn send(&self) -> io::Result<()> {
        match (self.config.get_hosts(), self.config.get_hostaddrs(), self.config.get_ports()) {
            (_, &[address], &[port]) => {
                self.send_on(TcpStream::connect((address, port)).await?).await
            }
            ([Host::Unix(folder)], _, [port]) => {
                self.send_on(UnixStream::connect(folder.join(socket_name(*port))).await?).await
            }
            _ => Err(io::ErrorKind::AddrNotAvailable.into()),
        }
    }

    /// The server hangs up once it has acted.
    async fn send_on(&self, mut socket: impl AsyncRead + AsyncWrite + Unpin) -> io::Result<()> {
        socket.write_all(&self.bytes).await?;
        socket.read(&mut [0]).await.map(drop)
    }
}

/// The name of the socket's file within its folder.
pub(super) fn socket_name(port: u16) -> String {
    format!(".s.PGSQL.{port}")
}

/// A socket that agrees to TLS, and keeps what is written to it.
struct Recorder<'a>(&'a mut Vec<u8>);

struct NoEncryption;

impl<'a> TlsConnect<Recorder<'a>> for NoEncryption {
    type Stream = Recorder<'a>;
    type Error = io::Error;
    type Future = Ready<io::Result<Recorder<'a>>>;

    fn connect(self, stream: Recorder<'a>) -> Self::Future {
        ready(Ok(stream))
    }
}

impl TlsStream for Recorder<'_> {
    fn channel_binding(&self) -> ChannelBinding {
        ChannelBinding::none()
    }
}

impl AsyncRead for Recorder<'_> {
    fn poll_read(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        buffer.put_slice(b"S");
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Recorder<'_> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.0.extend(bytes);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
