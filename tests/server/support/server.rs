use std::process::{ExitStatus, Stdio};

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::{BOARD, Peer, Value, json, patiently};

pub(crate) fn tilerace() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilerace"));
    command.env_clear().env("RUST_LOG", "warn").kill_on_drop(true);
    command
}

/// A running binary, killed on drop.
pub(crate) struct Server {
    pub(crate) address: String,
    process: Child,
    _data: TempDir,
}

impl Server {
    pub(crate) async fn start() -> Self {
        Self::with(&[]).await
    }

    /// The countdown is short unless the flags say otherwise.
    pub(crate) async fn with(flags: &[&str]) -> Self {
        let data = TempDir::new().unwrap();
        let mut process = tilerace()
            .env("TILERACE_COUNTDOWN", "20ms")
            .env("TILERACE_DATA_DIR", data.path())
            .args(["serve", "--listen", "127.0.0.1:0"])
            .args(flags)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let line = patiently("the address", lines.next_line()).await.unwrap().expect("it starts");
        let address = line.strip_prefix("Tilerace is ready at http://").unwrap().into();
        Self { address, process, _data: data }
    }

    pub(crate) fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub(crate) async fn get(&self, path: &str) -> reqwest::Response {
        reqwest::get(self.url(path)).await.unwrap()
    }

    pub(crate) async fn json(&self, path: &str) -> Value {
        self.get(path).await.error_for_status().unwrap().json().await.unwrap()
    }

    /// Guests in a new room, the host first, and its code.
    pub(crate) async fn party<const N: usize>(&self, settings: Value) -> ([Peer; N], Value) {
        let mut peers = vec![self.guest().await];
        let code = peers[0].create(settings).await["code"].clone();
        for _ in 1..N {
            let mut peer = self.guest().await;
            peer.join(&code).await;
            peers.push(peer);
        }
        for peer in &mut peers {
            peer.pending().await;
        }
        (peers.try_into().ok().unwrap(), code)
    }

    pub(crate) async fn guest(&self) -> Peer {
        self.greet(json!({})).await
    }

    /// A socket that has said `hello` with these fields.
    pub(crate) async fn greet(&self, fields: Value) -> Peer {
        Peer::connect(&self.address).await.greet(fields).await
    }

    /// Another socket of the same player.
    pub(crate) async fn again(&self, peer: &Peer) -> Peer {
        self.greet(json!({"token": peer.welcome["token"]})).await
    }

    /// Two guests in a private room for [`BOARD`], and its code.
    pub(crate) async fn seated(&self) -> (Peer, Peer, Value) {
        let ([host, friend], code) = self.party(json!({"board": BOARD})).await;
        (host, friend, code)
    }

    /// The same, just dealt.
    pub(crate) async fn racing(&self) -> (Peer, Peer, Value) {
        let (mut host, mut friend, code) = self.seated().await;
        Peer::start(&mut [&mut host, &mut friend]).await;
        (host, friend, code)
    }

    pub(crate) async fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
    }

    pub(crate) async fn exit(&mut self) -> ExitStatus {
        patiently("the exit", self.process.wait()).await.unwrap()
    }
}
