//! A client that can reach under its WebSocket, to end it badly.

use std::net::SocketAddr;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tilerace_core::wire::{ErrorCode, RoomView, ServerMessage, Welcome};
use tilerace_core::{Board, Move, Moves, RoomCode};
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::sleep;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::Result;

/// Small, so that a peer that stops reading is soon felt by the server.
const RECEIVE_BUFFER_BYTES: u32 = 4096;
const RETRY_BUSY: Duration = Duration::from_millis(500);
/// Well within a socket's allowance of messages.
const NAG_EVERY: Duration = Duration::from_millis(300);

pub(crate) struct Peer(WebSocketStream<TcpStream>);

/// Matches a message and gives something from it.
macro_rules! pick {
    ($pattern:pat => $value:expr) => {
        |message| if let $pattern = message { Some($value) } else { None }
    };
}
pub(crate) use pick;

impl Peer {
    pub(crate) async fn connect(address: SocketAddr) -> Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.set_recv_buffer_size(RECEIVE_BUFFER_BYTES)?;
        socket.set_nodelay(true)?;
        let (url, stream) = (format!("ws://{address}/ws"), socket.connect(address).await?);
        let config = WebSocketConfig::default().read_buffer_size(4096);
        Ok(Self(client_async_with_config(url, stream, Some(config)).await?.0))
    }

    pub(crate) async fn greet(address: SocketAddr, token: Option<&str>) -> Result<(Self, Welcome)> {
        let mut peer = Self::connect(address).await?;
        let hello = json!({"type": "hello", "protocol": 1, "token": token});
        let welcome = peer.ask(hello, pick!(ServerMessage::Welcome(welcome) => welcome)).await?;
        Ok((peer, welcome))
    }

    pub(crate) async fn send(&mut self, message: &Value) -> Result {
        Ok(self.0.send(Message::text(message.to_string())).await?)
    }

    pub(crate) async fn next(&mut self) -> Result<ServerMessage> {
        loop {
            if let Message::Text(text) = self.0.next().await.ok_or("the server hung up")?? {
                return Ok(serde_json::from_str(&text)?);
            }
        }
    }

    /// Reads up to the wanted message. An `error` on the way is a failure.
    pub(crate) async fn until<T>(
        &mut self,
        wanted: impl Fn(ServerMessage) -> Option<T>,
    ) -> Result<T> {
        loop {
            match self.next().await? {
                ServerMessage::Error { refusal, .. } => return Err(refusal.into()),
                message => match wanted(message) {
                    Some(value) => return Ok(value),
                    None => continue,
                },
            }
        }
    }

    /// Sends a request, again for as long as the server is `busy`.
    pub(crate) async fn ask<T>(
        &mut self,
        request: Value,
        wanted: impl Fn(ServerMessage) -> Option<T>,
    ) -> Result<T> {
        loop {
            self.send(&request).await?;
            match self.until(&wanted).await {
                Err(error) if code_of(&*error) == Some(ErrorCode::Busy) => {}
                outcome => return outcome,
            }
            sleep(RETRY_BUSY).await;
        }
    }

    /// Waits for a quick match to be dealt, and gives its room and board.
    pub(crate) async fn quick_match(&mut self) -> Result<(RoomCode, Board)> {
        let queue = json!({"type": "queue", "size": "3x3"});
        self.ask(queue, pick!(ServerMessage::Queued { .. } => ())).await?;
        let mut code = None;
        loop {
            match self.until(Some).await? {
                ServerMessage::Room(view) => code = Some(view.code),
                ServerMessage::Deal { board, .. } => return Ok((code.ok_or("no room")?, board)),
                _ => {}
            }
        }
    }

    /// Gives the moves that the server has from this racer, with the rest of the answer.
    pub(crate) async fn rejoin(&mut self, code: RoomCode) -> Result<(Moves, Box<RoomView>)> {
        let answer = |message| {
            let ServerMessage::Room(view) = message else { return None };
            Some((view.seats.iter().find_map(|seat| seat.solution.clone())?, view))
        };
        self.ask(json!({"type": "join", "room": code}), answer).await
    }

    pub(crate) async fn play(&mut self, round: u64, seq: usize, moves: &[Move]) -> Result {
        let moves = Moves::from(moves);
        self.send(&json!({"type": "move", "round": round, "seq": seq, "moves": moves})).await
    }

    /// Keeps reading, which answers the server's pings, until something else is done.
    pub(crate) async fn idle<T>(&mut self, until: impl Future<Output = T>) -> Result<T> {
        tokio::select! {
            value = until => Ok(value),
            outcome = self.until(|_| None) => outcome,
        }
    }

    /// Never reads again, but stays audible and keeps asking for the whole room, until the server
    /// drops the socket.
    pub(crate) async fn nag(mut self, room: RoomCode) {
        while self.send(&json!({"type": "watch", "room": room})).await.is_ok() {
            sleep(NAG_EVERY).await;
        }
    }

    pub(crate) fn into_stream(self) -> TcpStream {
        self.0.into_inner()
    }

    /// Ends the connection with RST.
    pub(crate) fn reset(self) -> Result {
        Ok(self.into_stream().set_zero_linger()?)
    }
}

pub(crate) fn code_of(error: &(dyn std::error::Error + 'static)) -> Option<ErrorCode> {
    error.downcast_ref::<tilerace_core::wire::Refusal>().map(|refusal| refusal.code)
}
