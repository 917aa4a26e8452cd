//! `tilerace healthcheck`, for an image that has no shell and no curl.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use super::Failure;
use crate::config::Listen;
use crate::http::reachable;

const TIMEOUT: Duration = Duration::from_secs(3);
const HEALTHY: &[u8; 12] = b"HTTP/1.1 200";

pub(super) fn run(listen: &Listen) -> Result<(), Failure> {
    let address = SocketAddr::new(reachable(listen.address.ip()), listen.address.port());
    match ask(address) {
        Ok(status) if status == *HEALTHY => Ok(()),
        Ok(_) => Err(format!("What answers at {address} is not a healthy server.").into()),
        Err(error) => Err(format!("No server answers at {address}: {error}.").into()),
    }
}

fn ask(address: SocketAddr) -> io::Result<[u8; 12]> {
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut status = [0; HEALTHY.len()];
    stream.read_exact(&mut status).map(|()| status)
}
