use std::process::{ExitStatus, Stdio};

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::patiently;

/// One run of `tilerace serve`, killed on drop.
pub(crate) struct Process {
    /// With the base path, if there is one.
    pub(crate) address: String,
    pub(crate) banner: String,
    child: Child,
}

impl Process {
    /// The command ends in the binary's name. The countdown is short unless the flags say otherwise.
    pub(crate) async fn start(mut command: Command, listen: &str, flags: &[&str]) -> Self {
        // A test's idle client reads nothing, and so answers no ping.
        command.env("TILERACE_PING_INTERVAL", "1h");
        // Tests share the cores, and a starved server would count as overloaded, stalled or dead.
        command.env("TILERACE_MAX_LAG", "1h").env("TILERACE_LEASE", "30s");
        command.env("TILERACE_MAX_STALL", "1h");
        command
            .env("TILERACE_COUNTDOWN", "20ms")
            .env("TILERACE_LISTEN", listen)
            .arg("serve")
            .args(flags);
        let mut child = command.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let banner = patiently("the address", output.fill_buf()).await.unwrap();
        let banner = String::from_utf8(banner.into()).unwrap();
        let address = banner
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("Tilerace is ready at http://"));
        Self { address: address.expect("it starts").into(), banner, child }
    }

    pub(crate) fn pid(&self) -> u32 {
        self.child.id().unwrap()
    }

    pub(crate) async fn kill(&mut self) {
        let _ = self.child.kill().await;
    }

    pub(crate) async fn exit(&mut self) -> ExitStatus {
        patiently("the exit", self.child.wait()).await.unwrap()
    }
}
