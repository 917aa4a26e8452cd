//! The sending half of a WebSocket. Every frame passes through its one buffer, so frames stay whole
//! and in order, whichever task writes them.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::task::{Poll, ready};

use parking_lot::Mutex;
use tokio::net::tcp::OwnedWriteHalf;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Control, Data, OpCode};

const FULL_BYTES: usize = 4096;
const LONGEST_HEADER_BYTES: usize = 10;

pub(crate) struct Writer {
    stream: OwnedWriteHalf,
    /// Freed as soon as it is empty.
    unsent: Mutex<Vec<u8>>,
}

impl Writer {
    pub(crate) fn new(stream: OwnedWriteHalf) -> Self {
        Self { stream, unsent: Mutex::default() }
    }

    pub(crate) fn queue_text(&self, text: &str) {
        self.queue(OpCode::Data(Data::Text), text.as_bytes());
    }

    pub(crate) fn queue_ping(&self, payload: &[u8]) {
        self.queue(OpCode::Control(Control::Ping), payload);
    }

    /// For frames that have their headers already.
    pub(crate) fn queue_encoded(&self, frames: &[u8]) {
        self.unsent.lock().extend_from_slice(frames);
    }

    fn queue(&self, opcode: OpCode, payload: &[u8]) {
        let unsent = &mut *self.unsent.lock();
        unsent.reserve(LONGEST_HEADER_BYTES + payload.len());
        let header = FrameHeader { opcode, ..FrameHeader::default() };
        header.format(payload.len() as u64, unsent).expect("a vector takes any write");
        unsent.extend_from_slice(payload);
    }

    /// Whether it is time to flush before more is queued.
    pub(crate) fn is_full(&self) -> bool {
        self.unsent.lock().len() >= FULL_BYTES
    }

    /// Writes what the socket takes now. Fails with `WouldBlock` if that is not everything.
    pub(super) fn try_flush(&self) -> io::Result<()> {
        let mut unsent = self.unsent.lock();
        while !unsent.is_empty() {
            let written = self.stream.try_write(&unsent)?;
            unsent.drain(..written);
        }
        *unsent = Vec::new();
        Ok(())
    }

    /// Only the socket's own task may wait on this. Cancelling it loses nothing.
    pub(crate) fn flush(&self) -> impl Future<Output = io::Result<()>> {
        poll_fn(|context| {
            loop {
                match self.try_flush() {
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {
                        ready!(self.stream.as_ref().poll_write_ready(context))?;
                    }
                    outcome => return Poll::Ready(outcome),
                }
            }
        })
    }
}
