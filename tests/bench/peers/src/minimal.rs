//! Clients of the minimal rooms. Sockets 2n and 2n + 1 share room n, and never finish.

use memchr::memmem;
use serde_json::{Value, json};

use crate::generator::{Crowd, Tally};
use crate::net::{BINARY, Micros, Net, Opening, Role, TEXT, post};
use crate::servers::Peer;
use crate::{Outcome, relay};

/// Stands beside the gap of `rooms/board.js`, so it can go to and fro for ever.
const TILE: u8 = 6;
const COLYSEUS_JOINED: u8 = 10;

#[derive(Default)]
struct Racer {
    greeted: bool,
    due: Vec<Micros>,
    received: usize,
}

pub(crate) struct Minimal {
    peer: Peer,
    port: u16,
    racers: Vec<Racer>,
    greeted: usize,
    colyseus_room: String,
}

impl Minimal {
    pub(crate) fn new(peer: Peer, port: u16) -> Self {
        Self { peer, port, racers: vec![], greeted: 0, colyseus_room: String::new() }
    }

    /// Reserves a seat over HTTP, and returns the path of its socket.
    fn reserve(&mut self, socket: usize) -> Outcome<String> {
        let route = match socket % 2 {
            0 => "create/race".into(),
            _ => format!("joinById/{}", self.colyseus_room),
        };
        let seat = post(self.port, &format!("/matchmake/{route}"), "", &json!({}))?;
        let field =
            |path| seat.pointer(path).and_then(Value::as_str).ok_or_else(|| seat.to_string());
        self.colyseus_room = field("/room/roomId")?.into();
        let (process, session) = (field("/room/processId")?, field("/sessionId")?);
        Ok(format!("/{process}/{}?sessionId={session}", self.colyseus_room))
    }

    /// The number of the move that a message relays.
    fn relayed(&self, message: &[u8]) -> Option<usize> {
        let after = |key: &[u8]| Some(&message[memmem::find(message, key)? + key.len()..]);
        match self.peer {
            Peer::SocketIo | Peer::Bun => {
                let digits = after(b"\"seq\":")?.iter().take_while(|byte| byte.is_ascii_digit());
                Some(digits.fold(0, |number, digit| number * 10 + usize::from(digit - b'0')))
            }
            // MessagePack writes a number in as few bytes as it fits.
            Peer::Colyseus => match *after(b"\xa3seq")? {
                [0xcd, high, low, ..] => Some(u16::from_be_bytes([high, low]).into()),
                [0xcc, small, ..] | [small, ..] => Some(small.into()),
                [] => None,
            },
            _ => Some(u16::from_be_bytes(*message.first_chunk()?).into()),
        }
    }
}

impl Crowd for Minimal {
    fn sockets_for(&self, lanes: usize) -> usize {
        lanes.next_multiple_of(2)
    }

    fn open(&mut self, net: &mut Net, socket: usize) -> Outcome {
        self.racers.push(Racer::default());
        let room = socket / 2;
        let path = match self.peer {
            Peer::SocketIo => format!("/socket.io/?EIO=4&transport=websocket&room={room}"),
            Peer::Bun => format!("/?room={room}"),
            Peer::Colyseus => self.reserve(socket)?,
            _ => {
                return net.open(self.port, Role::Racer, Opening::Raw(&relay::record(room as u16)));
            }
        };
        net.open(self.port, Role::Racer, Opening::Upgrade(&path))
    }

    fn greeted(&self) -> usize {
        self.greeted
    }

    fn play(&mut self, net: &mut Net, lane: usize, due: Micros) -> Outcome<bool> {
        let seq = u16::try_from(self.racers[lane].due.len())?;
        self.racers[lane].due.push(due);
        match self.peer {
            Peer::SocketIo => {
                let message = format!(r#"42["move",{{"seq":{seq},"tile":{TILE}}}]"#);
                net.send(lane, TEXT, message.as_bytes())?
            }
            Peer::Bun => {
                let message = format!(r#"{{"type":"move","seq":{seq},"tile":{TILE}}}"#);
                net.send(lane, TEXT, message.as_bytes())?
            }
            Peer::Colyseus => {
                let head = b"\x0d\xa4move\x82\xa3seq\xcd".as_slice();
                net.send(lane, BINARY, &[head, &seq.to_be_bytes(), b"\xa4tile", &[TILE]].concat())?
            }
            _ => net.send_raw(lane, &relay::record(seq))?,
        }
        Ok(true)
    }

    fn receive(&mut self, net: &mut Net, tally: &mut Tally, socket: usize, text: &[u8]) -> Outcome {
        let says = |word: &str| memmem::find(text, word.as_bytes()).is_some();
        match (self.peer, text) {
            (Peer::SocketIo, b"2") => net.send(socket, TEXT, b"3")?,
            (Peer::SocketIo, [b'0', ..]) => net.send(socket, TEXT, b"40")?,
            (Peer::Colyseus, [COLYSEUS_JOINED, ..]) => {
                net.send(socket, BINARY, &[COLYSEUS_JOINED])?
            }
            _ if self.racers[socket].greeted => {
                let seq = self.racers[socket].received;
                if self.relayed(text) != Some(seq) {
                    let text = String::from_utf8_lossy(text);
                    return Err(format!("move {seq} was due, and this came: {text}").into());
                }
                self.racers[socket].received += 1;
                tally.reached_rival(self.racers[socket ^ 1].due[seq], net.now());
            }
            _ if self.peer == Peer::Relay || says("welcome") => {
                self.racers[socket].greeted = true;
                self.greeted += 1;
            }
            _ => {}
        }
        Ok(())
    }
}
