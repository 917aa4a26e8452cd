//! Starts each server on its own core, and reads what it uses.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use nix::time::clock_getcpuclockid;
use nix::unistd::Pid;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::net::{Net, Opening, Role, SECOND, TEXT, dial, post};
use crate::players::HELLO;
use crate::{Options, Outcome, relay};

const EASY_BOARD: &str = "1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12";
const START_LIMIT: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(crate) enum Peer {
    Tilerace,
    /// The build of Tilerace that --baseline names
    Baseline,
    SocketIo,
    Colyseus,
    Bun,
    Relay,
}

impl Peer {
    pub(crate) fn is_tilerace(self) -> bool {
        matches!(self, Self::Tilerace | Self::Baseline)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Tilerace => "Tilerace",
            Self::Baseline => "Baseline",
            Self::SocketIo => "Socket.IO",
            Self::Colyseus => "Colyseus",
            Self::Bun => "Bun",
            Self::Relay => "Raw relay",
        }
    }
}

pub(crate) struct Server {
    pub(crate) port: u16,
    /// From the command to the first answer.
    pub(crate) start_time: Duration,
    child: Child,
    _folder: TempDir,
}

fn tilerace(peer: Peer, options: &Options) -> Outcome<PathBuf> {
    if peer == Peer::Baseline {
        return Ok(options.baseline.clone().ok_or("--baseline must name its binary")?);
    }
    Ok(options.binary.clone().unwrap_or(env::current_exe()?.with_file_name("tilerace")))
}

/// A folder with the solver's tables. A server builds them once in its life, when it first checks a
/// short solve for fair play, and those seconds would pass for the cost of whatever was measured.
fn solver_tables(options: &Options) -> Outcome<PathBuf> {
    let folder = env::current_exe()?.with_file_name("bench-tables");
    fs::create_dir_all(&folder)?;
    let mut solve = Command::new(tilerace(Peer::Tilerace, options)?);
    solve.args(["solve", "--optimal", "--data-dir"]).arg(&folder);
    let mut solve = solve.stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
    solve.stdin.take().ok_or("no pipe")?.write_all(EASY_BOARD.as_bytes())?;
    solve.wait()?.success().then_some(folder).ok_or("the solver's tables cannot be built".into())
}

impl Server {
    pub(crate) fn start(peer: Peer, options: &Options) -> Outcome<Self> {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let folder = TempDir::new()?;
        if peer.is_tilerace() {
            for file in fs::read_dir(solver_tables(options)?)?.flatten() {
                symlink(file.path(), folder.path().join(file.file_name()))?;
            }
        }
        let rooms = Path::new(env!("CARGO_MANIFEST_DIR")).join("rooms");
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", &options.server_core.to_string()]);
        match peer {
            Peer::Tilerace | Peer::Baseline => command
                .arg(tilerace(peer, options)?)
                .args(["--listen", &format!("127.0.0.1:{port}"), "--data-dir"])
                .arg(folder.path()),
            Peer::SocketIo => command.arg("node").arg(rooms.join("socket-io.js")),
            Peer::Colyseus => command.arg("node").arg(rooms.join("colyseus.js")),
            Peer::Bun => command.arg(rooms.join("node_modules/.bin/bun")).arg(rooms.join("bun.js")),
            Peer::Relay => command.arg(env::current_exe()?).args(["--be-relay", &port.to_string()]),
        };
        let log = folder.path().join("log");
        command.env("PORT", port.to_string()).env("NODE_ENV", "production");
        command.stdout(Stdio::null()).stderr(fs::File::create(&log)?);

        let began = Instant::now();
        let child = command.spawn()?;
        let mut server = Self { port, start_time: Duration::ZERO, child, _folder: folder };
        while greet(peer, port).is_err() {
            if server.child.try_wait()?.is_some() || began.elapsed() > START_LIMIT {
                return Err(format!("it did not start: {}", fs::read_to_string(log)?).into());
            }
            thread::sleep(Duration::from_millis(1));
        }
        server.start_time = began.elapsed();
        Ok(server)
    }

    /// User and system time of all threads, those that have ended included.
    pub(crate) fn cpu(&self) -> Outcome<Duration> {
        let clock = clock_getcpuclockid(Pid::from_raw(self.child.id().try_into()?))?;
        Ok(clock.now()?.into())
    }

    pub(crate) fn resident_kib(&self) -> Outcome<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let size = status.split_once("VmRSS:").and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(size.ok_or("the server has ended")?.parse()?)
    }
}

/// The header line with a new guest's token.
pub(crate) fn authorization(port: u16) -> Outcome<String> {
    let (mut net, mut token) = (Net::new()?, None);
    net.open(port, Role::Racer, Opening::Upgrade("/ws"))?;
    while token.is_none() && net.now() < 10 * SECOND {
        net.poll(|net, socket, text| match text {
            [] => net.send(socket, TEXT, HELLO.as_bytes()),
            _ => {
                token = Some(serde_json::from_slice::<Value>(text)?["token"].take());
                Ok(())
            }
        })?;
    }
    let token = token.as_ref().and_then(Value::as_str).ok_or("no welcome came")?;
    Ok(format!("Authorization: Bearer {token}\r\n"))
}

/// Has Tilerace read the solver's tables, as any server that has seen a few hundred races has.
pub(crate) fn ask_for_hint(port: u16) -> Outcome {
    let hint = post(port, "/api/hint", &authorization(port)?, &json!({ "board": EASY_BOARD }))?;
    hint.get("solution").map(drop).ok_or_else(|| format!("no hint came: {hint}").into())
}

/// Succeeds once the server answers a request.
fn greet(peer: Peer, port: u16) -> Outcome {
    let mut stream = dial(port)?;
    match peer {
        Peer::Relay => stream.write_all(&relay::record(u16::MAX))?,
        Peer::Colyseus => stream.write_all(b"OPTIONS /matchmake/ HTTP/1.0\r\n\r\n")?,
        _ => stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?,
    }
    Ok(stream.read_exact(&mut [0])?)
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
