//! WebSockets: one task each, which reads requests and writes out its outbox.

mod budget;
mod heartbeat;
mod outbox;
mod pump;
mod registry;
mod session;

use std::sync::Arc;

use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;

use tilerace_core::wire::MAX_MESSAGE_BYTES;

pub(crate) use budget::Budget;
pub(crate) use outbox::{Frame, Outbox, Parcel, SocketId};
pub(crate) use registry::Sockets;

use crate::app::App;
use crate::limits::Address;

/// Holds several moves. The library's default of 128 KiB would be most of a socket's memory.
const READ_BUFFER_BYTES: usize = 512;
const WRITE_BUFFER_BYTES: usize = 4096;
/// A write waits once the buffer above is full, so this need only exceed the largest frame.
const MAX_WRITE_BUFFER_BYTES: usize = 2 << 20;

pub(crate) async fn upgrade(
    State(app): State<Arc<App>>,
    from: Address,
    request: WebSocketUpgrade,
) -> Response {
    let permit = app.limits.admit_socket(from);
    request
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        .max_write_buffer_size(MAX_WRITE_BUFFER_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .on_upgrade(move |socket| pump::run(socket, session::Session::open(app, from, permit)))
}
