//! The generator's sockets. They are polled and never waited on, so no server pays to wake it.

use std::io::{ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use serde_json::Value;

use crate::Outcome;
use crate::relay::RECORD_BYTES;

/// Microseconds since the generator began.
pub(crate) type Micros = u64;
pub(crate) const SECOND: Micros = 1_000_000;

pub(crate) const TEXT: u8 = 1;
pub(crate) const BINARY: u8 = 2;
const CLOSE: u8 = 8;
const PING: u8 = 9;
const PONG: u8 = 10;

/// Racers are read between every few spectators, or the generator would add to their latency.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Racer,
    Spectator,
}

pub(crate) enum Opening<'a> {
    /// A WebSocket at this path. Its opening is handed on as an empty message.
    Upgrade(&'a str),
    /// Plain records, of which this is the first.
    Raw(&'a [u8]),
}

#[derive(PartialEq)]
enum Framing {
    Head,
    Frames,
    Records,
}

struct Socket {
    stream: TcpStream,
    framing: Framing,
    partial: Vec<u8>,
}

pub(crate) struct Net {
    epoch: Instant,
    /// One for each role.
    polls: Vec<(Poll, Events)>,
    sockets: Vec<Socket>,
    incoming: Vec<u8>,
    outgoing: Vec<u8>,
}

pub(crate) fn dial(port: u16) -> Outcome<std::net::TcpStream> {
    let stream = std::net::TcpStream::connect(("127.0.0.1", port))
        .map_err(|error| format!("cannot connect to port {port}: {error}"))?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(Duration::from_secs(10)))?;
    // A reset on close leaves no port waiting for the next run.
    socket2::SockRef::from(&stream).set_linger(Some(Duration::ZERO))?;
    Ok(stream)
}

/// `headers` are whole lines.
pub(crate) fn post(port: u16, path: &str, headers: &str, body: &Value) -> Outcome<Value> {
    let (mut stream, body, mut answer) = (dial(port)?, body.to_string(), String::new());
    let request = format!(
        "POST {path} HTTP/1.0\r\n{headers}Content-Type: application/json\r\n\
         Content-Length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(request.as_bytes())?;
    stream.read_to_string(&mut answer)?;
    Ok(serde_json::from_str(answer.split_once("\r\n\r\n").ok_or(answer.as_str())?.1)?)
}

impl Net {
    pub(crate) fn new() -> Outcome<Self> {
        Ok(Self {
            epoch: Instant::now(),
            polls: vec![(Poll::new()?, Events::with_capacity(64))],
            sockets: vec![],
            incoming: vec![0; 1 << 17],
            outgoing: vec![],
        })
    }

    pub(crate) fn now(&self) -> Micros {
        self.epoch.elapsed().as_micros() as Micros
    }

    /// Sockets are numbered from 0 in the order of opening.
    pub(crate) fn open(&mut self, port: u16, role: Role, opening: Opening) -> Outcome {
        let mut stream = dial(port)?;
        let framing = match opening {
            Opening::Raw(record) => stream.write_all(record).map(|()| Framing::Records)?,
            Opening::Upgrade(path) => {
                let request = format!(
                    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n\
                     Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n\
                     Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
                );
                stream.write_all(request.as_bytes()).map(|()| Framing::Head)?
            }
        };
        stream.set_nonblocking(true)?;
        let mut stream = TcpStream::from_std(stream);
        if self.polls.len() <= role as usize {
            self.polls.push((Poll::new()?, Events::with_capacity(8)));
        }
        let registry = self.polls[role as usize].0.registry();
        registry.register(&mut stream, Token(self.sockets.len()), Interest::READABLE)?;
        self.sockets.push(Socket { stream, framing, partial: vec![] });
        Ok(())
    }

    pub(crate) fn send_raw(&mut self, socket: usize, bytes: &[u8]) -> Outcome {
        Ok(self.sockets[socket].stream.write_all(bytes)?)
    }

    pub(crate) fn send(&mut self, socket: usize, opcode: u8, payload: &[u8]) -> Outcome {
        const MASK: [u8; 4] = [0x37, 0xfa, 0x21, 0x3d];
        let frame = &mut self.outgoing;
        frame.clear();
        frame.push(0x80 | opcode);
        match u16::try_from(payload.len())? {
            short @ ..126 => frame.push(0x80 | short as u8),
            long => frame.extend([0x80 | 126].into_iter().chain(long.to_be_bytes())),
        }
        frame.extend(MASK);
        frame.extend(payload.iter().enumerate().map(|(index, byte)| byte ^ MASK[index % 4]));
        Ok(self.sockets[socket].stream.write_all(frame)?)
    }

    /// Hands on the messages that have come, and answers pings. Returns whether anything had.
    pub(crate) fn poll(
        &mut self,
        mut receive: impl FnMut(&mut Self, usize, &[u8]) -> Outcome,
    ) -> Outcome<bool> {
        let mut polls = std::mem::take(&mut self.polls);
        let mut buffer = std::mem::take(&mut self.incoming);
        let mut any = false;
        for (poll, events) in &mut polls {
            poll.poll(events, Some(Duration::ZERO))?;
            for event in &*events {
                any = true;
                while self.read(event.token().0, &mut buffer, &mut receive)? {}
            }
        }
        (self.polls, self.incoming) = (polls, buffer);
        Ok(any)
    }

    /// Returns whether there may be more to read.
    fn read(
        &mut self,
        socket: usize,
        buffer: &mut [u8],
        receive: &mut impl FnMut(&mut Self, usize, &[u8]) -> Outcome,
    ) -> Outcome<bool> {
        let Socket { stream, partial, .. } = &mut self.sockets[socket];
        let filled = match stream.read(&mut buffer[partial.len()..]) {
            Ok(0) => return Err("the server closed a socket".into()),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
            count => partial.len() + count?,
        };
        buffer[..partial.len()].copy_from_slice(partial);
        let mut rest = &buffer[..filled];
        while let Some((opcode, payload)) = self.sockets[socket].framing.split(&mut rest)? {
            match opcode {
                PING => self.send(socket, PONG, payload)?,
                CLOSE => return Err("the server sent a close frame".into()),
                _ => receive(self, socket, payload)?,
            }
        }
        rest.clone_into(&mut self.sockets[socket].partial);
        Ok(filled == buffer.len())
    }
}

impl Framing {
    /// Takes one whole message off the front, and gives its opcode and payload.
    fn split<'a>(&mut self, bytes: &mut &'a [u8]) -> Outcome<Option<(u8, &'a [u8])>> {
        let (opcode, start, length) = match (&*self, *bytes) {
            (Self::Records, _) => (BINARY, 0, RECORD_BYTES),
            (Self::Head, head) => {
                let Some(end) = memchr::memmem::find(head, b"\r\n\r\n") else { return Ok(None) };
                if !head.starts_with(b"HTTP/1.1 101") {
                    return Err(format!("no upgrade: {}", String::from_utf8_lossy(head)).into());
                }
                *self = Self::Frames;
                (TEXT, end + 4, 0)
            }
            (Self::Frames, &[first, short @ ..=125, ..]) => (first & 15, 2, short.into()),
            (Self::Frames, &[first, 126, high, low, ..]) => {
                (first & 15, 4, u16::from_be_bytes([high, low]).into())
            }
            (Self::Frames, [_, 127..=255, ..]) => return Err("a frame is masked or huge".into()),
            (Self::Frames, _) => return Ok(None),
        };
        let Some(payload) = bytes.get(start..start + length) else { return Ok(None) };
        *bytes = &bytes[start + length..];
        Ok(Some((opcode, payload)))
    }
}
