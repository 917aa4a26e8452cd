use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

/// Relays one connection to `target`, each way `delay` late. Returns the address to dial.
pub(crate) async fn delaying_proxy(target: &str, delay: Duration) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let server = TcpStream::connect(target).await.unwrap();
    tokio::spawn(async move {
        let (client, _) = listener.accept().await.unwrap();
        let [(from_client, to_client), (from_server, to_server)] = [client, server].map(|stream| {
            stream.set_nodelay(true).unwrap();
            stream.into_split()
        });
        tokio::join!(relay(from_client, to_server, delay), relay(from_server, to_client, delay));
    });
    address
}

async fn relay(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, delay: Duration) {
    let (sender, mut in_flight) = mpsc::channel(1024);
    let read = async move {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut buffer).await {
            sender.send((Instant::now() + delay, buffer[..count].to_vec())).await.unwrap();
        }
    };
    let write = async move {
        while let Some((due, bytes)) = in_flight.recv().await {
            sleep_until(due).await;
            let _ = to.write_all(&bytes).await;
        }
    };
    tokio::join!(read, write);
}
