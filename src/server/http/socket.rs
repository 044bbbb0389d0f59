//! The socket as hyper sees it. hyper has one deadline for idling and for headers, and does not
//! tell how far its read buffer has grown, so headers are timed and counted here.

use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::sync::{Mutex, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio::time::{Sleep, sleep, timeout};

use crate::server::access::{ClientAddress, Reservation, Shares};

pub(super) const MAX_HEADER_BYTES: usize = 64 << 10;
/// The time allowed for a request's headers. It runs from connecting, or from the first byte of a
/// later request.
const HEADER_DEADLINE: Duration = Duration::from_secs(20);
/// Reads and headers longer than this make hyper grow its buffer, which it then keeps for as long
/// as the connection lasts.
const MAX_READ_BYTES: usize = 8 << 10;
const LINGER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    ReadingHeaders,
    Answering,
    /// The reply is on its way or has gone, so the next byte starts a request.
    Replied,
    /// The reply is an event stream, which stays open.
    Streaming,
}

/// The phase of a connection, which both the connection and its socket can change.
#[derive(Default)]
pub(super) struct SharedPhase(Mutex<Phase>);

impl SharedPhase {
    pub fn get(&self) -> Phase {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set(&self, phase: Phase) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = phase;
    }
}

pub(super) struct Socket<'a> {
    reader: &'a mut OwnedReadHalf,
    writer: &'a TcpStream,
    phase: &'a SharedPhase,
    /// This timer is started only when headers have to be waited for, which is rare after the first
    /// request.
    header_deadline: Option<Pin<Box<Sleep>>>,
    header_bytes: usize,
    header_budget: &'a Shares,
    peer: ClientAddress,
    large_buffer: Option<Reservation>,
}

impl<'a> Socket<'a> {
    pub fn new(
        reader: &'a mut OwnedReadHalf,
        writer: &'a TcpStream,
        phase: &'a SharedPhase,
        header_budget: &'a Shares,
        peer: ClientAddress,
    ) -> Self {
        let (header_deadline, header_bytes, large_buffer) = (None, 0, None);
        Self {
            reader,
            writer,
            phase,
            header_deadline,
            header_bytes,
            header_budget,
            peer,
            large_buffer,
        }
    }

    fn poll_short_read(
        &mut self,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let reader = Pin::new(&mut *self.reader);
        if buffer.remaining() <= MAX_READ_BYTES {
            return reader.poll_read(context, buffer);
        }
        let mut part = ReadBuf::new(buffer.initialize_unfilled_to(MAX_READ_BYTES));
        ready!(reader.poll_read(context, &mut part))?;
        let length = part.filled().len();
        buffer.advance(length);
        Poll::Ready(Ok(()))
    }

    /// Fails if the headers that hyper is waiting for have grown too long, or have taken too long.
    fn check_headers(&mut self, context: &mut Context) -> io::Result<()> {
        if self.header_bytes >= MAX_READ_BYTES && self.large_buffer.is_none() {
            let reservation = self.header_budget.take(self.peer, MAX_HEADER_BYTES);
            self.large_buffer = Some(reservation.ok_or(ErrorKind::OutOfMemory)?);
        }
        let deadline = self.header_deadline.get_or_insert_with(|| Box::pin(sleep(HEADER_DEADLINE)));
        match deadline.as_mut().poll(context) {
            Poll::Ready(()) => Err(ErrorKind::TimedOut.into()),
            Poll::Pending => Ok(()),
        }
    }
}

impl AsyncRead for Socket<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let phase = self.phase.get();
        match phase {
            Phase::ReadingHeaders => self.check_headers(context)?,
            _ => (self.header_deadline, self.header_bytes) = (None, 0),
        }
        let before = buffer.filled().len();
        ready!(self.poll_short_read(context, buffer))?;
        if phase != Phase::Answering {
            self.phase.set(Phase::ReadingHeaders);
            self.header_bytes += buffer.filled().len() - before;
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket<'_> {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context,
        parts: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        loop {
            ready!(self.writer.poll_write_ready(context))?;
            match self.writer.try_write_vectored(parts) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                outcome => return Poll::Ready(outcome),
            }
        }
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    /// The sending side is shut when its half is dropped.
    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

/// Reads and discards input for a moment. Closing with unread input would reset the connection, and
/// could take the last reply with it.
pub(super) async fn linger(mut reader: impl AsyncRead + Unpin) {
    let _ = timeout(LINGER, tokio::io::copy(&mut reader, &mut tokio::io::sink())).await;
}
