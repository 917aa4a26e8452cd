use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf, ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

use super::patiently;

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

/// Relays one connection to `target`, and says that it comes from `client`. Returns the address to
/// dial.
pub(crate) async fn forwarding_proxy(target: &str, client: &str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let mut server = TcpStream::connect(target).await.unwrap();
    let header = format!("X-Forwarded-For: {client}\r\n");
    tokio::spawn(async move {
        let (mut client, mut first_line) =
            (BufReader::new(listener.accept().await?.0), String::new());
        client.read_line(&mut first_line).await?;
        server.write_all((first_line + &header).as_bytes()).await?;
        tokio::io::copy_bidirectional(&mut client, &mut server).await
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

/// Relays any number of connections, and on demand loses what passes and then cuts them.
pub(crate) struct LossyProxy {
    pub(crate) address: String,
    /// The text whose next passing, either way, is lost with its connection.
    trap: watch::Sender<Option<&'static str>>,
}

impl LossyProxy {
    pub(crate) async fn start(target: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, trap) =
            (listener.local_addr().unwrap().to_string(), watch::Sender::new(None));
        let proxy = Self { address, trap: trap.clone() };
        tokio::spawn(async move {
            loop {
                let (mut client, _) = listener.accept().await.unwrap();
                let (mut server, trap) = (TcpStream::connect(target).await.unwrap(), trap.clone());
                tokio::spawn(async move {
                    [&client, &server].iter().for_each(|stream| stream.set_nodelay(true).unwrap());
                    let [(from_client, to_client), (from_server, to_server)] =
                        [client.split(), server.split()];
                    tokio::select! {
                        () = relay_until_trapped(from_client, to_server, &trap) => {}
                        () = relay_until_trapped(from_server, to_client, &trap) => {}
                    }
                });
            }
        });
        proxy
    }

    /// Loses the next bytes that hold this text. The future ends when that has happened.
    pub(crate) fn lose(&self, text: &'static str) -> impl Future<Output = ()> + use<> {
        self.trap.send_replace(Some(text));
        let mut trap = self.trap.subscribe();
        patiently(text, async move { _ = trap.wait_for(Option::is_none).await })
    }
}

async fn relay_until_trapped(
    mut from: ReadHalf<'_>,
    mut to: WriteHalf<'_>,
    trap: &watch::Sender<Option<&'static str>>,
) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(count @ 1..) = from.read(&mut buffer).await {
        let passing = String::from_utf8_lossy(&buffer[..count]);
        let is_trapped =
            trap.send_if_modified(|trap| trap.take_if(|text| passing.contains(*text)).is_some());
        if is_trapped || to.write_all(&buffer[..count]).await.is_err() {
            return;
        }
    }
}

/// Relays any number of connections. After a failover those that were open stay so, in silence.
pub(crate) struct FailoverProxy {
    pub(crate) address: SocketAddr,
    failovers: watch::Sender<()>,
}

impl FailoverProxy {
    pub(crate) async fn start(target: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, failovers) = (listener.local_addr().unwrap(), watch::Sender::new(()));
        let proxy = Self { address, failovers: failovers.clone() };
        tokio::spawn(async move {
            loop {
                let (mut client, _) = listener.accept().await.unwrap();
                let mut server = TcpStream::connect(target).await.unwrap();
                let mut failover = failovers.subscribe();
                tokio::spawn(async move {
                    [&client, &server].iter().for_each(|stream| stream.set_nodelay(true).unwrap());
                    tokio::select! {
                        _ = tokio::io::copy_bidirectional(&mut client, &mut server) => {}
                        _ = failover.changed() => std::future::pending().await,
                    }
                });
            }
        });
        proxy
    }

    pub(crate) fn fail_over(&self) {
        self.failovers.send_replace(());
    }
}
