use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::*;

#[tokio::test]
async fn a_full_server_says_so() {
    let server = Server::with(&["--max-sockets", "2", "--max-rooms", "1"]).await;
    let ([_host, mut friend], _) = server.party(json!({})).await;
    assert_eq!(friend.refused(json!({"type": "create"})).await, "busy");
    friend.queue("4x4").await;
    let mut third = Peer::connect(&server.address).await;
    assert_eq!(
        third.next().await,
        json!({"type": "error", "code": "busy", "key": "full", "message": "The server is full. Try again in a while."})
    );
    assert_eq!(third.close_code().await, Some(1013));
}

#[tokio::test]
async fn headers_and_hello_must_come_in_time() {
    let server = Server::with(&["--header-timeout", "1s", "--hello-timeout", "200ms"]).await;
    let mut slow = TcpStream::connect(&server.address).await.unwrap();
    slow.write_all(b"GET / HTTP/1.1\r\nHost:").await.unwrap();
    let mut mute = Peer::connect(&server.address).await;
    assert_eq!(mute.next().await["message"], "No hello came in time.");
    assert_eq!(mute.close_code().await, Some(1008));
    let mut answer = String::new();
    patiently("the close", slow.read_to_string(&mut answer)).await.unwrap();
    assert!(!answer.contains("200 OK"));
}

#[tokio::test]
async fn the_open_file_limit_is_raised_and_running_out_stops_no_race() {
    let mut server = Server::start().await;
    let (log, mut command) = (server.data.path().join("log"), tokio::process::Command::new("sh"));
    command.args([
        "-c",
        r#"ulimit -S -n 40; ulimit -H -n 96; exec "$0" "$@""#,
        env!("CARGO_BIN_EXE_tilerace"),
    ]);
    command
        .env("TILERACE_DATA_DIR", server.data.path())
        .stderr(std::fs::File::create(&log).unwrap());
    server.launch(command, &["--header-timeout", "1m", "--log-format", "json"]).await;
    let logged = async |text: &str| {
        eventually(text, async || {
            std::fs::read_to_string(&log).unwrap().contains(text).then_some(())
        })
        .await
    };
    logged(r#""max_sockets":84"#).await;

    let (mut host, mut friend, _) = server.racing().await;
    let mut idle = vec![];
    for _ in 0..120 {
        idle.push(TcpStream::connect(&server.address).await.unwrap());
    }
    logged("cannot accept connections").await;
    assert_eq!(host.beat(&mut friend, &json!({"round": 1, "board": BOARD})).await["saved"], true);
    drop(idle);
    server.wait_for_status("/readyz", 200).await;
}
