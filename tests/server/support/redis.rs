use std::net::SocketAddr;
use std::process::Stdio;

use redis::FromRedisValue;
use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio::process::{Child, Command};

use super::{eventually, own_address};

/// A Redis of one test's own that keeps nothing on disk. `REDIS_SERVER` names another program,
/// such as `valkey-server`.
pub(crate) struct Redis {
    pub(crate) address: SocketAddr,
    folder: TempDir,
    process: Option<Child>,
}

impl Redis {
    pub(crate) async fn create(flags: &[&str]) -> Self {
        let mut redis =
            Self { address: own_address(), folder: TempDir::new().unwrap(), process: None };
        redis.start(flags).await;
        redis
    }

    /// The flag `--tls-port` gets the port, in place of `--port`.
    pub(crate) async fn start(&mut self, flags: &[&str]) {
        let mut command =
            Command::new(std::env::var("REDIS_SERVER").unwrap_or("redis-server".into()));
        let (ip, port) = (self.address.ip().to_string(), self.address.port().to_string());
        let is_tls = flags.last() == Some(&"--tls-port");
        command.args(["--save", "", "--bind", &ip, "--port", if is_tls { "0" } else { &port }]);
        command.args(flags).args(is_tls.then_some(&port));
        let started =
            command.current_dir(&self.folder).stdout(Stdio::null()).kill_on_drop(true).spawn();
        self.process = Some(started.expect("Redis is installed; tests/run does that"));
        eventually("Redis", async || TcpStream::connect(self.address).await.ok()).await;
    }

    pub(crate) async fn stop(&mut self) {
        self.process.take().unwrap().kill().await.unwrap();
    }

    pub(crate) fn pid(&self) -> u32 {
        self.process.as_ref().unwrap().id().unwrap()
    }

    pub(crate) fn url(&self) -> String {
        format!("redis://{}", self.address)
    }

    pub(crate) async fn run<T: FromRedisValue>(&self, words: &[&str]) -> T {
        let config = redis::AsyncConnectionConfig::new()
            .set_response_timeout(None)
            .set_connection_timeout(None);
        let client = redis::Client::open(self.url()).unwrap();
        let mut connection =
            client.get_multiplexed_async_connection_with_config(&config).await.unwrap();
        redis::cmd(words[0]).arg(&words[1..]).query_async(&mut connection).await.unwrap()
    }
}
