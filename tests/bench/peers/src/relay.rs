//! The floor: a raw TCP relay, which makes one read and one write for each move and checks nothing.
//! A connection's first record names its room, and is echoed.

use std::collections::HashMap;
use std::io::{self, Read, Write};

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};

/// About the size of a move in a WebSocket frame.
pub(crate) const RECORD_BYTES: usize = 40;
const LISTENER: Token = Token(usize::MAX);

pub(crate) fn record(number: u16) -> [u8; RECORD_BYTES] {
    let mut record = [0; RECORD_BYTES];
    record[..2].copy_from_slice(&number.to_be_bytes());
    record
}

pub(crate) fn serve(port: u16) -> io::Result<()> {
    let mut listener = TcpListener::bind(([127, 0, 0, 1], port).into())?;
    let mut poll = Poll::new()?;
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    let mut sockets: Vec<(TcpStream, Option<usize>)> = Vec::new();
    let mut alone = HashMap::new();
    let mut events = Events::with_capacity(1024);
    let mut buffer = [0; 100 * RECORD_BYTES];
    loop {
        poll.poll(&mut events, None)?;
        for event in &events {
            if event.token() == LISTENER {
                while let Ok((mut socket, _)) = listener.accept() {
                    socket.set_nodelay(true)?;
                    let token = Token(sockets.len());
                    poll.registry().register(&mut socket, token, Interest::READABLE)?;
                    sockets.push((socket, None));
                }
                continue;
            }
            let from = event.token().0;
            while let Ok(count @ 1..) = sockets[from].0.read(&mut buffer) {
                let to = sockets[from].1.unwrap_or_else(|| {
                    if let Some(rival) = alone.insert([buffer[0], buffer[1]], from) {
                        (sockets[from].1, sockets[rival].1) = (Some(rival), Some(from));
                    }
                    from
                });
                // The generator notices a record that does not arrive.
                let _ = sockets[to].0.write(&buffer[..count]);
                if count < buffer.len() {
                    break;
                }
            }
        }
    }
}
