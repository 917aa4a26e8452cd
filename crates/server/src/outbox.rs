//! What waits to be written to one socket. Whoever fills it never waits for the reader.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Poll, Waker};

use axum::extract::ws::{CloseCode, Utf8Bytes, close_code};
use parking_lot::Mutex;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Number;
use tilerace_core::RoomCode;
use tilerace_core::wire::{ErrorCode, Refusal, ServerMessage};

const MAX_QUEUED_BYTES: usize = 128 * 1024;

/// Each connection has its own number, so a late word from an old one is never taken for news.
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
pub(crate) enum Parcel {
    /// From a room. On overflow all news is dropped, and a view replaces it.
    News(Frame),
    /// For this socket alone, and never dropped. These are bounded all the same, since each
    /// follows from a request, and no request is read until the last is answered.
    Answer(Frame),
    /// An answer that is a whole `room`.
    View(Frame),
    /// Closes the socket once what is queued has been written.
    Close(CloseCode),
}

type Relay = Box<dyn Fn(Parcel) + Send + Sync>;

pub(crate) struct Outbox {
    pub(crate) id: SocketId,
    state: Mutex<State>,
    /// Takes every parcel at once, for a socket on another node.
    relay: Option<Relay>,
}

#[derive(Default)]
struct State {
    /// Each with the bytes that it counts for, which are 0 for an answer.
    frames: VecDeque<(Frame, usize)>,
    news_bytes: usize,
    /// News was dropped, so more is useless until the socket has had a fresh `room`.
    behind: bool,
    resync_owed: bool,
    /// With the room that it is to name.
    welcome_owed: Option<Option<RoomCode>>,
    closing: Option<CloseCode>,
    writer: Option<Waker>,
}

pub(crate) enum Next {
    Write(Frame),
    Resync,
    Welcome(Option<RoomCode>),
    Close(CloseCode),
}

impl Outbox {
    pub(crate) fn new() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), state: Mutex::default(), relay: None }
    }

    pub(crate) fn relaying(relay: impl Fn(Parcel) + Send + Sync + 'static) -> Self {
        Self { relay: Some(Box::new(relay)), ..Self::new() }
    }

    pub(crate) fn answer(&self, message: &ServerMessage) {
        if let ServerMessage::Error { refusal, .. } = message {
            crate::telemetry::count_error(refusal.code);
        }
        let is_view = matches!(message, ServerMessage::Room(_));
        self.put(if is_view { Parcel::View } else { Parcel::Answer }(Frame::of(message)));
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
        self.put(Parcel::News(frame.clone()));
    }

    pub(crate) fn close(&self, code: CloseCode) {
        self.put(Parcel::Close(code));
    }

    pub(crate) fn put(&self, parcel: Parcel) {
        if let Some(relay) = &self.relay {
            return relay(parcel);
        }
        self.change(|state| match parcel {
            Parcel::News(frame) => state.add_news(frame),
            Parcel::Answer(frame) => state.frames.push_back((frame, 0)),
            Parcel::View(frame) => {
                (state.behind, state.resync_owed) = (false, false);
                state.frames.push_back((frame, 0));
            }
            Parcel::Close(code) => state.closing = state.closing.or(Some(code)),
        });
    }

    pub(crate) fn has_answers(&self) -> bool {
        self.state.lock().frames.iter().any(|&(_, bytes)| bytes == 0)
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.state.lock().closing.is_some()
    }

    /// Asks the socket's task for a `welcome`, since only that task holds the token.
    pub(crate) fn owe_welcome(&self, room: Option<RoomCode>) {
        self.change(|state| state.welcome_owed = Some(room));
    }

    /// Ends a resync for a socket that is in no room by now.
    pub(crate) fn forget_backlog(&self) {
        self.state.lock().behind = false;
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock();
        change(&mut state);
        let writer = state.writer.take();
        drop(state);
        if let Some(writer) = writer {
            writer.wake();
        }
    }

    pub(crate) fn take(&self) -> Option<Next> {
        let mut state = self.state.lock();
        if let Some(room) = state.welcome_owed.take() {
            return Some(Next::Welcome(room));
        }
        if let Some((frame, bytes)) = state.frames.pop_front() {
            state.news_bytes -= bytes;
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

    /// Waits until [`Outbox::take`] has something.
    pub(crate) fn filled(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            let mut state = self.state.lock();
            if state.frames.is_empty()
                && !state.resync_owed
                && state.welcome_owed.is_none()
                && state.closing.is_none()
            {
                state.writer = Some(context.waker().clone());
                return Poll::Pending;
            }
            Poll::Ready(())
        })
    }
}

impl State {
    fn add_news(&mut self, frame: Frame) {
        if self.news_bytes > MAX_QUEUED_BYTES {
            self.frames.retain(|&(_, bytes)| bytes == 0);
            self.frames.shrink_to_fit();
            self.news_bytes = 0;
            (self.behind, self.resync_owed) = (true, true);
        }
        if !self.behind {
            let bytes = frame.0.len();
            self.news_bytes += bytes;
            self.frames.push_back((frame, bytes));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overflow_drops_news_keeps_answers_and_asks_for_a_resync() {
        let outbox = Outbox::new();
        let news = Frame::of(&ServerMessage::pong(1.into()));
        outbox.tell(&news);
        outbox.answer(&ServerMessage::Left);
        for _ in 0..100_000 {
            outbox.tell(&news);
            assert!(outbox.state.lock().news_bytes <= MAX_QUEUED_BYTES + news.0.len());
        }
        assert!(
            matches!(outbox.take(), Some(Next::Write(frame)) if frame.0 == r#"{"type":"left"}"#)
        );
        assert!(matches!(outbox.take(), Some(Next::Resync)));
    }
}
