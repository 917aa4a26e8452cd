//! Moves frames between a socket and its handler.

use std::convert::Infallible;
use std::pin::pin;
use std::time::Duration;

use axum::extract::ws::{CloseCode, Message, close_code};
use tilerace_core::refusal;
use tokio::task::coop::unconstrained;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite;

use super::handler::Handler;
use super::transport::Transport;
use crate::outbox::{Frame, Next, Writer};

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

/// What a turn leaves to do, besides writing out the outbox.
#[derive(PartialEq)]
enum Then {
    Nothing,
    Ping,
    /// A `hello` was refused, and the next one gets the full time.
    AwaitHello,
}

pub(super) async fn run(socket: &mut Transport, handler: &mut Handler) {
    let Err(end) = pump(socket, handler).await;
    handler.depart();
    // Boxed, so that an open socket does not carry the memory of this rare state.
    Box::pin(timeout(LINGER, say_goodbye(socket, end))).await.ok();
}

async fn pump(socket: &mut Transport, handler: &mut Handler) -> Result<Infallible, End> {
    let outbox = handler.outbox.clone();
    outbox.connect(socket.writer());
    let mut timer = pin!(sleep(handler.limits().hello_timeout));
    loop {
        // Each turn ends by writing, so reading first starves nothing. The timer is outside the
        // task's budget, which an endless message could use up in every turn.
        let then = tokio::select! {
            biased;
            incoming = socket.receive() => hear(handler, incoming.map_err(unreadable)?).await?,
            () = unconstrained(&mut timer) => check_silence(handler)?,
            () = outbox.filled() => Then::Nothing,
        };
        tokio::select! {
            biased;
            written = write(socket.writer(), handler, then == Then::Ping) => written?,
            // Only a write that has to wait pays for a timer.
            () = async { Box::pin(sleep(WRITE_TIMEOUT)).await } => return Err(End::Gone),
        }
        let wait = match then {
            Then::Nothing => continue,
            Then::Ping => handler.limits().ping_interval,
            Then::AwaitHello => handler.limits().hello_timeout,
        };
        timer.as_mut().reset(Instant::now() + wait);
    }
}

async fn hear(handler: &mut Handler, message: Message) -> Result<Then, End> {
    if matches!(message, Message::Close(_)) {
        return Err(End::Close(close_code::NORMAL));
    }
    let was_greeted = handler.is_greeted();
    let Some(request) = handler.receive(message) else { return Ok(Then::Nothing) };
    // Boxed, so that an idle socket does not carry the memory of a query.
    Box::pin(handler.handle_waiting(request)).await;
    Ok(if !handler.is_greeted() {
        Then::AwaitHello
    } else if !was_greeted || handler.heartbeat.is_awaiting_pong() {
        Then::Ping
    } else {
        Then::Nothing
    })
}

fn check_silence(handler: &Handler) -> Result<Then, End> {
    if !handler.is_greeted() {
        handler.outbox.refuse(refusal!(BadMessage, "late_hello", "No hello came in time."));
        handler.outbox.close(close_code::POLICY);
        return Ok(Then::Nothing);
    }
    if handler.heartbeat.is_silent() { Err(End::Gone) } else { Ok(Then::Ping) }
}

/// Writes what is queued, with one system call unless it is much.
async fn write(writer: &Writer, handler: &mut Handler, ping: bool) -> Result<(), End> {
    while let Some(next) = handler.outbox.take() {
        match next {
            Next::Write(frame) => writer.queue_text(&frame.0),
            Next::Resync => handler.resync(),
            Next::Welcome(seat) => {
                if let Some(welcome) = handler.welcome(seat) {
                    writer.queue_text(&Frame::of(&welcome).0);
                }
            }
            Next::Close(code) => return Err(End::Close(code)),
        }
        if writer.is_full() {
            writer.flush().await.or(Err(End::Gone))?;
            // More broadcasts can wait for the next turn, so that a slow reader's moves are heard.
            if !handler.outbox.has_answers() {
                break;
            }
        }
    }
    if ping {
        writer.queue_ping(&handler.heartbeat.ping());
    }
    writer.flush().await.or(Err(End::Gone))
}

fn unreadable(error: tungstenite::Error) -> End {
    match error {
        tungstenite::Error::Capacity(_) => End::Unreadable(close_code::SIZE),
        tungstenite::Error::Utf8(_) => End::Unreadable(close_code::INVALID),
        tungstenite::Error::Protocol(_) => End::Unreadable(close_code::PROTOCOL),
        _ => End::Gone,
    }
}

async fn say_goodbye(socket: &mut Transport, end: End) {
    let (End::Close(code) | End::Unreadable(code)) = end else { return };
    socket.queue_close(code);
    if socket.writer().flush().await.is_err() {
        return;
    }
    match end {
        End::Unreadable(_) => sleep(LINGER).await,
        _ => while socket.receive().await.is_ok() {},
    }
}
