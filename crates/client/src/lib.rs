//! A typed client for a Tilerace server's socket.
//!
//! ```no_run
//! use tilerace_client::Client;
//! use tilerace_core::wire::{ClientMessage, Hello, Queue, ServerMessage};
//!
//! # async fn race() -> Result<(), tilerace_client::Error> {
//! let mut client = Client::connect("ws://127.0.0.1:8080/ws").await?;
//! client.hello(Hello::bot()).await?;
//! client.send(&ClientMessage::Queue(Queue::new("4x4"))).await?;
//! loop {
//!     if let ServerMessage::Deal { board, .. } = client.receive().await? {
//!         break println!("{board}");
//!     }
//! }
//! # Ok(()) }
//! ```

use futures_util::{SinkExt, StreamExt};
use tilerace_core::wire::{ClientMessage, Hello, Refusal, ServerMessage, Welcome};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

const READ_BUFFER_BYTES: usize = 4096;
/// Far above the largest `room`, which holds a racer's 50,000 moves and their times.
const MAX_INCOMING_BYTES: usize = 4 << 20;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the connection failed: {0}")]
    Connection(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// Holds the close code, if the server sent one.
    #[error("the server closed the connection")]
    Closed(Option<u16>),
    #[error("the server sent a message that cannot be read: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("the server refused: {0}")]
    Refused(Refusal),
}

fn broken(error: tungstenite::Error) -> Error {
    Error::Connection(error.into())
}

/// One socket. It answers the server's ping frames while it is receiving, so keep receiving: the
/// latency credit comes from those answers, and a silent socket is closed.
pub struct Client {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
}

impl Client {
    pub async fn connect(url: &str) -> Result<Self, Error> {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(Some(MAX_INCOMING_BYTES));
        let no_delay = true;
        let (socket, _) =
            connect_async_with_config(url, Some(config), no_delay).await.map_err(broken)?;
        Ok(Self { socket })
    }

    /// Says `hello` and waits for the answer.
    pub async fn hello(&mut self, hello: Hello) -> Result<Welcome, Error> {
        self.send(&ClientMessage::Hello(hello)).await?;
        loop {
            match self.receive().await? {
                ServerMessage::Welcome(welcome) => return Ok(welcome),
                ServerMessage::Error { refusal, .. } => return Err(Error::Refused(refusal)),
                _ => {}
            }
        }
    }

    pub async fn send(&mut self, message: &ClientMessage) -> Result<(), Error> {
        self.send_text(&serde_json::to_string(message)?).await
    }

    /// Sends a text frame as it is.
    pub async fn send_text(&mut self, text: &str) -> Result<(), Error> {
        self.socket.send(Message::text(text)).await.map_err(broken)
    }

    /// The next message. Cancelling this loses none.
    pub async fn receive(&mut self) -> Result<ServerMessage, Error> {
        Ok(serde_json::from_str(&self.receive_text().await?)?)
    }

    /// The next text frame as it came.
    pub async fn receive_text(&mut self) -> Result<String, Error> {
        loop {
            match self.socket.next().await.ok_or(Error::Closed(None))?.map_err(broken)? {
                Message::Text(text) => return Ok(text.as_str().into()),
                Message::Close(frame) => return Err(Error::Closed(frame.map(|f| f.code.into()))),
                _ => {}
            }
        }
    }
}
