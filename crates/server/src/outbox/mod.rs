//! What waits to be written to one socket. Whoever fills it never waits for the reader.

mod writer;

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::task::{Poll, Waker};

use axum::extract::ws::{CloseCode, Utf8Bytes, close_code};
use parking_lot::Mutex;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Number;
use tilerace_core::RoomCode;
use tilerace_core::wire::{ErrorCode, OwnSeat, Refusal, ServerMessage};

pub(crate) use writer::Writer;

const MAX_QUEUED_BYTES: usize = 128 * 1024;

/// Each connection has its own number, which is never used again.
pub(crate) type SocketId = u64;

/// A message that is encoded once and shared by everyone who gets it.
#[derive(Clone)]
pub(crate) struct Frame(pub(crate) Utf8Bytes);

impl Frame {
    pub(crate) fn of(message: &ServerMessage) -> Self {
        Self(serde_json::to_string(message).expect("wire types are plain JSON").into())
    }
}

impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Frame {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from).map(|text| Self(text.into()))
    }
}

/// One thing that is put in an outbox.
#[derive(Serialize, Deserialize)]
pub(crate) enum Outgoing {
    /// From a room. On overflow all of these are dropped, and a fresh `room` replaces them.
    Broadcast(Frame),
    /// For this socket alone, and never dropped. These are bounded all the same, since each
    /// follows from a request, and no request is read until the last is answered.
    Answer(Frame),
    /// For this socket's player, unasked. One that finds too much waiting closes the socket.
    Personal(Frame),
    /// An answer that is a whole `room`.
    View(Frame),
    /// Closes the socket once what is queued has been written.
    Close(CloseCode),
}

type Relay = Box<dyn Fn(Outgoing) + Send + Sync>;

pub(crate) struct Outbox {
    pub(crate) id: SocketId,
    state: Mutex<State>,
    /// Takes everything at once, for a socket on another node.
    relay: Option<Relay>,
}

#[derive(Default)]
struct State {
    /// Each with the bytes that it counts for, which are 0 for an answer.
    frames: VecDeque<(Frame, usize)>,
    broadcast_bytes: usize,
    /// Broadcasts were dropped, so more are useless until the socket has had a fresh `room`.
    behind: bool,
    resync_owed: bool,
    /// With the seat that it is to name.
    welcome_owed: Option<Option<(RoomCode, OwnSeat)>>,
    closing: Option<CloseCode>,
    /// Set only while the socket's task has written all that it was given, and waits for more.
    idle_task: Option<Waker>,
    /// Weak, so that the connection closes with its task.
    writer: Weak<Writer>,
    /// The writer holds bytes that the socket did not take at once.
    flush_owed: bool,
}

pub(crate) enum Next {
    Write(Frame),
    Resync,
    Welcome(Option<(RoomCode, OwnSeat)>),
    Close(CloseCode),
}

impl Outbox {
    pub(crate) fn new() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), state: Mutex::default(), relay: None }
    }

    pub(crate) fn relaying(relay: impl Fn(Outgoing) + Send + Sync + 'static) -> Self {
        Self { relay: Some(Box::new(relay)), ..Self::new() }
    }

    pub(crate) fn answer(&self, message: &ServerMessage) {
        if let ServerMessage::Error { refusal, .. } = message {
            crate::telemetry::count_error(refusal.code);
        }
        let is_view = matches!(message, ServerMessage::Room(_));
        self.put(if is_view { Outgoing::View } else { Outgoing::Answer }(Frame::of(message)));
    }

    pub(crate) fn refuse(&self, refusal: Refusal) {
        self.answer(&ServerMessage::error(refusal, None));
    }

    /// Answers a request with an error, and with the fresh `room` or the close that its code brings.
    pub(crate) fn refuse_request(
        &self,
        refusal: Refusal,
        reference: Option<Number>,
        resync: impl FnOnce(),
    ) {
        let code = refusal.code;
        self.answer(&ServerMessage::error(refusal, reference));
        match code {
            ErrorCode::IllegalMove | ErrorCode::OutOfSync | ErrorCode::TooFast => resync(),
            ErrorCode::UnsupportedProtocol | ErrorCode::Flooding | ErrorCode::Banned => {
                self.close(close_code::POLICY);
            }
            _ => {}
        }
    }

    pub(crate) fn tell(&self, frame: &Frame) {
        self.put(Outgoing::Broadcast(frame.clone()));
    }

    pub(crate) fn connect(&self, writer: &Arc<Writer>) {
        self.state.lock().writer = Arc::downgrade(writer);
    }

    /// As [`Outbox::tell`], but if nothing is waiting the caller writes the frame to the socket.
    /// That spares waking the socket's task, and gives up sharing a write with the next frame.
    pub(crate) fn tell_at_once(&self, frame: &Frame) {
        let state = self.state.lock();
        let is_idle = state.idle_task.is_some() && !state.behind;
        let Some(writer) = state.writer.upgrade().filter(|_| is_idle) else {
            drop(state);
            return self.tell(frame);
        };
        writer.queue_text(&frame.0);
        drop(state);
        if writer.try_flush().is_err() {
            self.change(|state| state.flush_owed = true);
        }
    }

    pub(crate) fn close(&self, code: CloseCode) {
        self.put(Outgoing::Close(code));
    }

    pub(crate) fn put(&self, outgoing: Outgoing) {
        if let Some(relay) = &self.relay {
            return relay(outgoing);
        }
        self.change(|state| match outgoing {
            Outgoing::Broadcast(frame) => state.add_broadcast(frame),
            Outgoing::Answer(frame) => state.frames.push_back((frame, 0)),
            Outgoing::Personal(frame) => state.add_personal(frame),
            Outgoing::View(frame) => {
                (state.behind, state.resync_owed) = (false, false);
                state.frames.push_back((frame, 0));
            }
            Outgoing::Close(code) => state.closing = state.closing.or(Some(code)),
        });
    }

    pub(crate) fn has_answers(&self) -> bool {
        self.state.lock().frames.iter().any(|&(_, bytes)| bytes == 0)
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.state.lock().closing.is_some()
    }

    /// Asks the socket's task for a `welcome`, since only that task holds the token.
    pub(crate) fn owe_welcome(&self, seat: Option<(RoomCode, OwnSeat)>) {
        self.change(|state| state.welcome_owed = Some(seat));
    }

    /// Ends a resync for a socket that is in no room by now.
    pub(crate) fn forget_backlog(&self) {
        self.state.lock().behind = false;
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock();
        change(&mut state);
        let task = state.idle_task.take();
        drop(state);
        if let Some(task) = task {
            task.wake();
        }
    }

    pub(crate) fn take(&self) -> Option<Next> {
        let mut state = self.state.lock();
        if let Some(seat) = state.welcome_owed.take() {
            return Some(Next::Welcome(seat));
        }
        if let Some((frame, bytes)) = state.frames.pop_front() {
            state.broadcast_bytes -= bytes;
            return Some(Next::Write(frame));
        }
        state
            .closing
            .map(Next::Close)
            .or_else(|| std::mem::take(&mut state.resync_owed).then_some(Next::Resync))
    }

    /// Reads the outbox from inside the process. `resync` asks for a fresh `room`, if there is one.
    pub(crate) async fn next_message(&self, resync: impl Fn() -> bool) -> Option<ServerMessage> {
        loop {
            match self.take() {
                Some(Next::Write(frame)) => return serde_json::from_str(&frame.0).ok(),
                Some(Next::Resync) => resync().then_some(())?,
                Some(Next::Welcome(_) | Next::Close(_)) => return None,
                None => self.filled().await,
            }
        }
    }

    /// Waits until [`Outbox::take`] has something, or the writer needs a flush.
    pub(crate) fn filled(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            let mut state = self.state.lock();
            if !std::mem::take(&mut state.flush_owed)
                && state.frames.is_empty()
                && !state.resync_owed
                && state.welcome_owed.is_none()
                && state.closing.is_none()
            {
                state.idle_task = Some(context.waker().clone());
                return Poll::Pending;
            }
            Poll::Ready(())
        })
    }
}

impl State {
    fn add_personal(&mut self, frame: Frame) {
        if self.frames.iter().map(|(frame, _)| frame.0.len()).sum::<usize>() > 2 * MAX_QUEUED_BYTES
        {
            self.closing = self.closing.or(Some(close_code::AGAIN));
        } else {
            self.frames.push_back((frame, 0));
        }
    }

    fn add_broadcast(&mut self, frame: Frame) {
        if self.broadcast_bytes > MAX_QUEUED_BYTES {
            self.frames.retain(|&(_, bytes)| bytes == 0);
            self.frames.shrink_to_fit();
            self.broadcast_bytes = 0;
            (self.behind, self.resync_owed) = (true, true);
        }
        if !self.behind {
            let bytes = frame.0.len();
            self.broadcast_bytes += bytes;
            self.frames.push_back((frame, bytes));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::sync::atomic::AtomicBool;
    use std::task::{Context, Wake};

    use tokio::io::AsyncReadExt;
    use tokio::net::{TcpListener, TcpStream};

    use super::*;

    /// With the socket's other end.
    async fn connected() -> (Outbox, Arc<Writer>, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let peer = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let stream = listener.accept().await.unwrap().0;
        stream.writable().await.unwrap();
        let (outbox, writer) = (Outbox::new(), Arc::new(Writer::new(stream.into_split().1)));
        outbox.connect(&writer);
        (outbox, writer, peer)
    }

    #[tokio::test]
    async fn a_frame_that_the_socket_takes_only_in_part_wakes_its_task() {
        struct Woken(AtomicBool);
        impl Wake for Woken {
            fn wake(self: Arc<Self>) {
                self.0.store(true, Ordering::Relaxed);
            }
        }
        let (outbox, _writer, _peer) = connected().await;
        let woken = Arc::new(Woken(false.into()));
        let (waker, mut filled) = (Waker::from(woken.clone()), pin!(outbox.filled()));
        let mut context = Context::from_waker(&waker);
        assert!(filled.as_mut().poll(&mut context).is_pending());

        let frame = Frame("x".repeat(60_000).into());
        let is_woken = (0..1000).any(|_| {
            outbox.tell_at_once(&frame);
            woken.0.load(Ordering::Relaxed)
        });
        assert!(is_woken && outbox.take().is_none(), "the flush alone wakes it");
        assert!(filled.poll(&mut context).is_ready());
    }

    #[tokio::test]
    async fn frames_told_at_once_stay_whole_and_in_order_when_the_socket_fills() {
        let (outbox, writer, mut peer) = connected().await;
        assert!(futures_util::FutureExt::now_or_never(outbox.filled()).is_none());

        let mut expected = Vec::new();
        for number in 0.. {
            let text = format!("{number:099}");
            expected.extend([&[0x81, 99], text.as_bytes()].concat());
            outbox.tell_at_once(&Frame(text.into()));
            if outbox.state.lock().frames.len() == 3 {
                break;
            }
        }
        assert!(expected.len() > 10 * 101, "the first frames needed no task");

        let write_out = async move {
            while let Some(Next::Write(frame)) = outbox.take() {
                writer.queue_text(&frame.0);
            }
            writer.flush().await.unwrap();
        };
        let mut received = Vec::new();
        tokio::join!(write_out, peer.read_to_end(&mut received)).1.unwrap();
        assert!(received == expected);
    }

    #[test]
    fn a_socket_that_does_not_read_its_personal_frames_is_closed_and_holds_no_more() {
        let (outbox, frame) = (Outbox::new(), Frame("x".repeat(MAX_QUEUED_BYTES).into()));
        (0..10).for_each(|_| outbox.put(Outgoing::Personal(frame.clone())));
        assert!(outbox.is_closing());
        assert_eq!(outbox.state.lock().frames.len(), 3);
    }

    #[test]
    fn overflow_drops_broadcasts_keeps_answers_and_asks_for_a_resync() {
        let outbox = Outbox::new();
        let frame = Frame::of(&ServerMessage::pong(1.into()));
        outbox.tell(&frame);
        outbox.answer(&ServerMessage::Left);
        for _ in 0..100_000 {
            outbox.tell(&frame);
            assert!(outbox.state.lock().broadcast_bytes <= MAX_QUEUED_BYTES + frame.0.len());
        }
        assert!(
            matches!(outbox.take(), Some(Next::Write(frame)) if frame.0 == r#"{"type":"left"}"#)
        );
        assert!(matches!(outbox.take(), Some(Next::Resync)));
    }
}
