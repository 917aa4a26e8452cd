//! Addresses for the servers that tests start, and waiting for those servers.

use std::time::Duration;

/// Fails a wait that will never end. No passing test comes near it.
pub(crate) async fn patiently<T>(what: &str, future: impl Future<Output = T>) -> T {
    let outcome = tokio::time::timeout(Duration::from_secs(40), future).await;
    outcome.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// Asks again and again until there is an answer.
pub(crate) async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    patiently(what, async {
        loop {
            match ask().await {
                Some(answer) => return answer,
                None => tokio::time::sleep(Duration::from_millis(60)).await,
            }
        }
    })
    .await
}

/// A free port on a loopback address that no other test has, so it stays free across a restart.
pub(crate) fn own_address() -> std::net::SocketAddr {
    let [a, b, c] = [(); 3].map(|()| rand::random_range(1..255));
    // A process that another test is starting holds a copy of this socket for a moment. So it must
    // not listen, or it would keep the real server off the port and answer in its place.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.set_reuseaddr(true).unwrap();
    socket.bind(([127, a, b, c], 0).into()).unwrap();
    socket.local_addr().unwrap()
}
