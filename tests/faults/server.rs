//! The binary under test, with its default settings, and what can be seen of it from outside.

use std::net::SocketAddr;
use std::process::Stdio;
use std::{env, fs};

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::process::{Child, Command};

use crate::{Result, require};

const GAUGES: [&str; 4] = ["sockets", "queued_players", "rooms", "tasks"];

/// Five connections with two files each, their shared memory, and the lock.
const MAX_DATABASE_FILES: usize = 12;

/// Killed on drop.
pub(crate) struct Server {
    pub(crate) address: SocketAddr,
    metrics: SocketAddr,
    process: Child,
    data: TempDir,
}

/// What a server holds that a leak would add to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Holdings {
    pub(crate) sockets: u64,
    pub(crate) queued: u64,
    pub(crate) rooms: u64,
    pub(crate) tasks: u64,
    /// Less the database's own files, which its small pool of connections opens as it needs them.
    pub(crate) descriptors: u64,
}

impl Server {
    pub(crate) async fn start() -> Result<Self> {
        Self::launch(TempDir::new()?, "127.0.0.1:0".parse()?).await
    }

    /// `kill -9`, and a new process with the same data and address.
    pub(crate) async fn crash(mut self) -> Result<Self> {
        self.process.kill().await?;
        Self::launch(self.data, self.address).await
    }

    async fn launch(data: TempDir, address: SocketAddr) -> Result<Self> {
        let binary = env::var("TILERACE_BIN").or(Err("TILERACE_BIN must name the binary"))?;
        let mut process = Command::new(&binary)
            .env_clear()
            .env("TILERACE_DATA_DIR", data.path())
            .args(["serve", "--listen", &address.to_string()])
            .args(["--metrics-listen", "127.0.0.1:0", "--log-level", "warn"])
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .map_err(|error| format!("cannot start {binary}: {error}"))?;
        let mut banner = BufReader::new(process.stdout.take().ok_or("no output")?).lines();
        let mut next_address = async || -> Result<SocketAddr> {
            loop {
                let line = banner.next_line().await?.ok_or("the server did not start")?;
                if let Some((_, url)) = line.split_once("http://") {
                    return Ok(url.split('/').next().unwrap_or(url).parse()?);
                }
            }
        };
        Ok(Self { address: next_address().await?, metrics: next_address().await?, process, data })
    }

    /// The named metrics. One that has never been counted is 0.
    pub(crate) async fn metrics<const N: usize>(&self, names: [&str; N]) -> Result<[u64; N]> {
        let (mut stream, mut text) = (TcpStream::connect(self.metrics).await?, String::new());
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").await?;
        stream.read_to_string(&mut text).await?;
        let has = |gauge| text.contains(&format!("\ntilerace_{gauge} "));
        require(GAUGES.into_iter().all(has), || format!("a gauge is missing from {text:?}"))?;
        let samples =
            || text.lines().filter_map(|line| line.strip_prefix("tilerace_")?.split_once(' '));
        let value = |name| samples().find(|&(found, _)| found == name)?.1.parse().ok();
        Ok(names.map(|name| value(name).unwrap_or(0)))
    }

    pub(crate) async fn holdings(&self) -> Result<Holdings> {
        let [sockets, queued, rooms, tasks] = self.metrics(GAUGES).await?;
        let data = self.data.path().canonicalize()?;
        let targets =
            fs::read_dir(self.proc("fd")?)?.flatten().flat_map(|fd| fd.path().read_link());
        let (database, others): (Vec<_>, Vec<_>) = targets.partition(|to| to.starts_with(&data));
        require(database.len() <= MAX_DATABASE_FILES, || format!("too many of {database:?}"))?;
        let descriptors = others.len() as u64;
        Ok(Holdings { sockets, queued, rooms, tasks, descriptors })
    }

    /// Resident memory, less the pages of files.
    pub(crate) fn memory_kib(&self) -> Result<u64> {
        let status = fs::read_to_string(self.proc("status")?)?;
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"));
        Ok(line.ok_or("the server has died")?.trim_end_matches("kB").trim().parse()?)
    }

    fn proc(&self, file: &str) -> Result<String> {
        Ok(format!("/proc/{}/{file}", self.process.id().ok_or("the server has died")?))
    }
}
