//! WebSocket frames, byte by byte.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::*;

const HELLO: &[u8] = br#"{"type":"hello","protocol":1}"#;
const LAST: u8 = 0x80;
const MORE: u8 = 0;
const TEXT: u8 = 1;
const CLOSE: u8 = 8;
const PING: u8 = 9;
const PONG: u8 = 10;

/// Its mask is zero, which leaves the payload as it is.
fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    let length = match payload.len() {
        short @ ..126 => vec![0x80 | short as u8],
        long => [[0x80 | 126].as_slice(), &(long as u16).to_be_bytes()].concat(),
    };
    [&[first], &length[..], &[0; 4], payload].concat()
}

/// Sends some frames in the same write as the handshake.
async fn open(server: &Server, frames: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).await.unwrap();
    let request = "GET /ws HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\n\
                   Connection: keep-alive, Upgrade\r\nSec-WebSocket-Version: 13\r\n\
                   Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    stream.write_all(&[request.as_bytes(), frames].concat()).await.unwrap();
    let mut head = vec![];
    while !head.ends_with(b"\r\n\r\n") {
        head.push(patiently("the handshake", stream.read_u8()).await.unwrap());
    }
    assert!(head.starts_with(b"HTTP/1.1 101"));
    stream
}

/// The payload of the next frame with this opcode.
async fn next(stream: &mut TcpStream, opcode: u8) -> Vec<u8> {
    loop {
        let first = patiently("a frame", stream.read_u8()).await.unwrap();
        let length = match stream.read_u8().await.unwrap() {
            126 => stream.read_u16().await.unwrap(),
            short => short.into(),
        };
        let mut payload = vec![0; length.into()];
        stream.read_exact(&mut payload).await.unwrap();
        if first == LAST | opcode {
            return payload;
        }
    }
}

async fn next_message(stream: &mut TcpStream) -> Value {
    serde_json::from_slice(&next(stream, TEXT).await).unwrap()
}

#[tokio::test]
async fn messages_are_read_however_they_are_cut_up_or_run_together() {
    let server = Server::start().await;
    let (start, end) = HELLO.split_at(9);
    let pieces = [frame(TEXT, start), frame(LAST | PING, b"between"), frame(LAST | MORE, end)];
    let mut stream = open(&server, &pieces.concat()).await;
    assert_eq!(next(&mut stream, PONG).await, b"between");
    assert_eq!(next_message(&mut stream).await["type"], "welcome");

    let ping = |id: usize| format!(r#"{{"type":"ping",{:1$}"id":{id}}}"#, "", id * id);
    let frames = (0..50).flat_map(|id| frame(LAST | TEXT, ping(id).as_bytes()));
    stream.write_all(&frames.collect::<Vec<_>>()).await.unwrap();
    for id in 0..50 {
        assert_eq!(next_message(&mut stream).await, json!({"type": "pong", "id": id}));
    }
}

#[tokio::test]
async fn each_way_of_closing_gets_its_code_and_then_the_end() {
    let server = Server::start().await;
    for (frame, code) in [
        (frame(LAST | CLOSE, &1001_u16.to_be_bytes()), 1001_u16),
        (frame(LAST | MORE, b"the rest of nothing"), 1002),
        (vec![LAST | TEXT, 2, b'{', b'}'], 1002),
        (frame(LAST | TEXT, b"\xff"), 1007),
        (frame(LAST | TEXT, &[b' '; 60_000])[..8].to_vec(), 1009),
    ] {
        let mut stream = open(&server, &frame).await;
        assert_eq!(next(&mut stream, CLOSE).await, code.to_be_bytes());
        assert_eq!(patiently("the end", stream.read(&mut [0])).await.unwrap(), 0);
    }
}

#[tokio::test]
async fn a_message_that_never_ends_does_not_keep_its_socket_open() {
    let server = Server::with(&["--hello-timeout", "200ms"]).await;
    let mut stream = open(&server, &frame(TEXT, b"{")).await;
    let nothing_more = frame(MORE, b"").repeat(10_000);
    patiently("the close", async { while stream.write_all(&nothing_more).await.is_ok() {} }).await;
    assert_eq!(server.get("/readyz").await.status(), 200);
}
