//! Moves frames between a socket and its session.

use std::error::Error;
use std::pin::pin;
use std::time::Duration;

use axum::extract::ws::{CloseCode, CloseFrame, Message, WebSocket, close_code};
use futures_util::SinkExt;
use tilerace_core::wire::ErrorCode;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite;

use super::outbox::{Frame, Next};
use super::session::Session;

/// A socket that takes nothing for this long is stuck.
const WRITE_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a peer gets to read our close frame. Closing on unread input resets the connection.
const LINGER: Duration = Duration::from_secs(1);

/// Why the pump stopped.
enum End {
    Close(CloseCode),
    /// The input cannot be read any further, but a close frame can be written.
    Unreadable(CloseCode),
    Gone,
}

pub(super) async fn run(mut socket: WebSocket, mut session: Session) {
    let Err(end) = pump(&mut socket, &mut session).await;
    session.depart();
    // Boxed, so that an open socket does not carry the memory of this rare state.
    Box::pin(timeout(LINGER, say_goodbye(&mut socket, end))).await.ok();
}

async fn pump(
    socket: &mut WebSocket,
    session: &mut Session,
) -> Result<std::convert::Infallible, End> {
    let outbox = session.outbox.clone();
    let mut timer = pin!(sleep(session.limits().hello_timeout));
    loop {
        let mut ping = false;
        // Each turn ends by writing, so reading first starves nothing.
        tokio::select! {
                    biased;
                    incoming = socket.recv() => {
                        let was_greeted = session.is_greeted();
        let request = match incoming.ok_or(End::Gone)?.map_err(unreadable)? {
        Message::Close(_) => return Err(End::Close(close_code::NORMAL)),
        message => session.receive(message),
        };
        if let Some(request) = request {
        // Boxed, so that an idle socket does not carry the memory of a query.
        Box::pin(session.handle_waiting(request)).await;
        ping = session.is_greeted() && (!was_greeted || session.heartbeat.is_awaiting_pong());
        }
                    }
                    () = &mut timer => {
                        if !session.is_greeted() {
                    outbox.refuse(ErrorCode::BadMessage.because("No hello came in time."));
                    outbox.close(close_code::POLICY);
                } else if session.heartbeat.is_silent() {
                    return Err(End::Gone);
                }
                ping = session.is_greeted();
                    }
                    () = outbox.filled() => {}
                }
        let next = outbox.take();
        if next.is_some() || ping {
            timeout(WRITE_TIMEOUT, write(socket, session, next, ping))
                .await
                .or(Err(End::Gone))??;
        }
        if ping {
            timer.as_mut().reset(Instant::now() + session.limits().ping_interval);
        }
    }
}

/// Writes all that is queued, with one system call if it fits the buffer.
async fn write(
    socket: &mut WebSocket,
    session: &mut Session,
    mut next: Option<Next>,
    ping: bool,
) -> Result<(), End> {
    while let Some(item) = next {
        match item {
            Next::Write(frame) => socket.feed(Message::Text(frame.0)).await.or(Err(End::Gone))?,
            Next::Resync => session.resync(),
            Next::Welcome(room) => {
                if let Some(welcome) = session.welcome(room) {
                    socket.feed(Message::Text(Frame::of(&welcome).0)).await.or(Err(End::Gone))?
                }
            }
            Next::Close(code) => return Err(End::Close(code)),
        }
        next = session.outbox.take();
    }
    if ping {
        socket.feed(Message::Ping(session.heartbeat.ping())).await.or(Err(End::Gone))?;
    }
    socket.flush().await.or(Err(End::Gone))
}

fn unreadable(error: axum::Error) -> End {
    match error.source().and_then(|source| source.downcast_ref()) {
        Some(tungstenite::Error::Capacity(_)) => End::Unreadable(close_code::SIZE),
        Some(tungstenite::Error::Utf8(_)) => End::Unreadable(close_code::INVALID),
        _ => End::Gone,
    }
}

async fn say_goodbye(socket: &mut WebSocket, end: End) {
    let (End::Close(code) | End::Unreadable(code)) = end else { return };
    // If the peer closed first this fails, and the reading below writes the reply instead.
    let _ = socket.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await;
    while let Some(Ok(_)) = socket.recv().await {}
    if matches!(end, End::Unreadable(_)) {
        sleep(LINGER).await;
    }
}
