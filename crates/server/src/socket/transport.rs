//! WebSocket frames over TCP. tungstenite reads them out of memory, and the system calls are made
//! here. So a move costs one `recv` and one `send`, and a socket at rest holds next to no buffer.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::io::{self, ErrorKind, Read, Write};
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use axum::extract::ws::{CloseCode, Message};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tilerace_core::wire::MAX_MESSAGE_BYTES;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio_tungstenite::tungstenite::protocol::{
    CloseFrame, Role, WebSocketConfig, WebSocketContext,
};
use tokio_tungstenite::tungstenite::{self, Bytes, Error};

use crate::outbox::Writer;

/// Holds a move. The library's default of 128 KiB would be most of a socket's memory.
const PARSER_BYTES: usize = 128;
const READ_BYTES: usize = 1024;

pub(super) struct Transport {
    stream: OwnedReadHalf,
    parser: WebSocketContext,
    /// The parser has no message until more bytes come.
    starved: bool,
    buffers: Buffers,
}

/// What the parser takes for the network.
struct Buffers {
    /// Freed as soon as it is empty.
    unread: VecDeque<u8>,
    writer: Arc<Writer>,
}

impl Transport {
    /// None if the connection ends before the handshake does.
    pub(super) async fn accept(upgrade: OnUpgrade) -> Option<Self> {
        let connection = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
        let config = WebSocketConfig::default()
            .read_buffer_size(PARSER_BYTES)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let (stream, write_half) = connection.io.into_inner().into_split();
        let writer = Arc::new(Writer::new(write_half));
        Some(Self {
            stream,
            parser: WebSocketContext::new(Role::Server, Some(config)),
            starved: false,
            buffers: Buffers { unread: connection.read_buf.to_vec().into(), writer },
        })
    }

    pub(super) fn writer(&self) -> &Arc<Writer> {
        &self.buffers.writer
    }

    /// The answer to a ping or a close is queued. Cancelling this loses nothing.
    pub(super) fn receive(&mut self) -> impl Future<Output = Result<Message, Error>> {
        poll_fn(|context| {
            loop {
                if self.starved {
                    ready!(self.poll_fill(context))?;
                }
                match self.parser.read(&mut self.buffers) {
                    Err(Error::Io(_)) => self.starved = true,
                    message => return Poll::Ready(self.take_in(message?)),
                }
            }
        })
    }

    fn poll_fill(&mut self, context: &mut Context) -> Poll<io::Result<()>> {
        let mut space = [MaybeUninit::uninit(); READ_BYTES];
        let mut chunk = ReadBuf::uninit(&mut space);
        ready!(Pin::new(&mut self.stream).poll_read(context, &mut chunk))?;
        if chunk.filled().is_empty() {
            return Poll::Ready(Err(ErrorKind::UnexpectedEof.into()));
        }
        (self.buffers.unread, self.starved) = (chunk.filled().to_vec().into(), false);
        Poll::Ready(Ok(()))
    }

    fn take_in(&mut self, message: tungstenite::Message) -> Result<Message, Error> {
        if message.is_ping() || message.is_close() {
            // Writing to memory cannot fail. The error only says that a close has been answered.
            let _ = self.parser.flush(&mut self.buffers);
        }
        Ok(match message {
            tungstenite::Message::Text(text) => Message::Text(Bytes::from(text).try_into()?),
            tungstenite::Message::Ping(payload) => Message::Ping(payload),
            tungstenite::Message::Pong(payload) => Message::Pong(payload),
            tungstenite::Message::Close(_) => Message::Close(None),
            other => Message::Binary(other.into_data()),
        })
    }

    /// Does nothing if the peer has closed first.
    pub(super) fn queue_close(&mut self, code: CloseCode) {
        let frame = CloseFrame { code: code.into(), reason: "".into() };
        let _ = self.parser.close(&mut self.buffers, Some(frame));
    }
}

impl Read for Buffers {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            self.unread = VecDeque::new();
            return Err(ErrorKind::WouldBlock.into());
        }
        Read::read(&mut self.unread, into)
    }
}

impl Write for Buffers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.queue_encoded(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
