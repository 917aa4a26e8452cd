//! What waits to be written to one socket. Whoever fills it never waits for the reader.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Poll, Waker};

use axum::extract::ws::{CloseCode, Utf8Bytes};
use parking_lot::Mutex;
use tilerace_core::wire::{Refusal, ServerMessage};

const MAX_QUEUED_BYTES: usize = 128 * 1024;

/// Each connection has its own number, so a late word from an old one is never taken for news.
pub(crate) type SocketId = u64;

/// A message that is encoded once and shared by everyone who gets it.
#[derive(Clone)]
pub(crate) struct Frame(pub(super) Utf8Bytes);

impl Frame {
    pub(crate) fn of(message: &ServerMessage) -> Self {
        Self(serde_json::to_string(message).expect("wire types are plain JSON").into())
    }
}

pub(crate) struct Outbox {
    pub(crate) id: SocketId,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Each with the bytes that it counts for, which are 0 for an answer.
    frames: VecDeque<(Frame, usize)>,
    news_bytes: usize,
    /// News was dropped, so more is useless until the socket has had a fresh `room`.
    behind: bool,
    welcome_owed: bool,
    closing: Option<CloseCode>,
    writer: Option<Waker>,
}

pub(super) enum Next {
    Write(Frame),
    Resync,
    Welcome,
    Close(CloseCode),
}

impl Outbox {
    pub(crate) fn new() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), state: Mutex::default() }
    }

    /// Queues a message for this socket alone. It is never dropped. These are bounded all the
    /// same, since each follows from a request, and no request is read until the last is answered.
    pub(crate) fn answer(&self, message: &ServerMessage) {
        if let ServerMessage::Error { refusal, .. } = message {
            crate::telemetry::count_error(refusal.code);
        }
        let frame = Frame::of(message);
        self.change(|state| {
            state.behind &= !matches!(message, ServerMessage::Room(_));
            state.frames.push_back((frame, 0));
        });
    }

    pub(crate) fn refuse(&self, refusal: Refusal) {
        self.answer(&ServerMessage::Error { refusal, reference: None });
    }

    /// Queues news from a room. On overflow all news is dropped, and a `room` will replace it.
    pub(crate) fn tell(&self, frame: &Frame) {
        self.change(|state| {
            if state.news_bytes > MAX_QUEUED_BYTES {
                state.frames.retain(|&(_, bytes)| bytes == 0);
                state.frames.shrink_to_fit();
                state.news_bytes = 0;
                state.behind = true;
            }
            if !state.behind {
                state.news_bytes += frame.0.len();
                state.frames.push_back((frame.clone(), frame.0.len()));
            }
        });
    }

    /// Closes the socket once what is queued has been written.
    pub(crate) fn close(&self, code: CloseCode) {
        self.change(|state| state.closing = state.closing.or(Some(code)));
    }

    pub(super) fn is_closing(&self) -> bool {
        self.state.lock().closing.is_some()
    }

    /// Asks the socket's task for a `welcome`, since only that task holds the token.
    pub(super) fn owe_welcome(&self) {
        self.change(|state| state.welcome_owed = true);
    }

    /// Ends a resync for a socket that is in no room by now.
    pub(super) fn forget_backlog(&self) {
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

    pub(super) fn take(&self) -> Option<Next> {
        let mut state = self.state.lock();
        if std::mem::take(&mut state.welcome_owed) {
            return Some(Next::Welcome);
        }
        if let Some((frame, bytes)) = state.frames.pop_front() {
            state.news_bytes -= bytes;
            return Some(Next::Write(frame));
        }
        state.closing.map(Next::Close).or(state.behind.then_some(Next::Resync))
    }

    /// Reads the outbox from inside the process. `resync` asks for a fresh `room`, if there is one.
    pub(crate) async fn next_message(&self, resync: impl Fn() -> bool) -> Option<ServerMessage> {
        loop {
            match self.take() {
                Some(Next::Write(frame)) => return serde_json::from_str(&frame.0).ok(),
                Some(Next::Resync) => resync().then_some(())?,
                Some(Next::Welcome | Next::Close(_)) => return None,
                None => self.filled().await,
            }
        }
    }

    /// Waits until [`Outbox::take`] has something.
    pub(super) fn filled(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            let mut state = self.state.lock();
            if state.frames.is_empty()
                && !state.behind
                && !state.welcome_owed
                && state.closing.is_none()
            {
                state.writer = Some(context.waker().clone());
                return Poll::Pending;
            }
            Poll::Ready(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overflow_drops_news_keeps_answers_and_asks_for_a_resync() {
        let outbox = Outbox::new();
        let news = Frame::of(&ServerMessage::Countdown { round: 1, ms: 3000 });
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
