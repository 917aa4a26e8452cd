use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use super::{eventually, signal};

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

/// A PostgreSQL cluster of one test's own, on a free port.
pub(crate) struct Postgres {
    folder: TempDir,
    port: u16,
    process: Option<Child>,
}

impl Postgres {
    pub(crate) async fn create() -> Self {
        let folder = TempDir::new().unwrap();
        if folder.path().metadata().unwrap().uid() == 0 {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut postgres = Self { folder, port, process: None };
        let made = postgres
            .program("initdb")
            .args(["--no-sync", "-A", "trust", "-U", "tilerace", "-E", "UTF8", "--locale=C"])
            .status();
        assert!(made.expect("PostgreSQL is installed; tests/run does that").success());
        postgres.start().await;
        postgres
    }

    fn program(&self, name: &str) -> Command {
        let debians = || {
            std::fs::read_dir("/usr/lib/postgresql")
                .ok()?
                .flatten()
                .map(|v| v.path().join("bin"))
                .filter(|bin| bin.join("initdb").exists())
                .max()
        };
        let bin = std::env::var_os("POSTGRES_BIN").map(PathBuf::from).or_else(debians);
        let mut command = Command::new(bin.unwrap_or_default().join(name));
        let owner = self.folder.path().metadata().unwrap();
        command.uid(owner.uid()).gid(owner.gid()).current_dir(&self.folder).args(["-D", "data"]);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    pub(crate) fn url(&self) -> String {
        format!("postgres://tilerace@127.0.0.1:{}/postgres", self.port)
    }

    pub(crate) async fn start(&mut self) {
        let flags = ["-p", &self.port.to_string(), "-h", "127.0.0.1", "-k", ""];
        self.process = Some(self.program("postgres").args(flags).spawn().unwrap());
        let url = self.url();
        eventually("PostgreSQL", async || PgConnection::connect(&url).await.ok()).await;
    }

    /// Stops at once, as in a crash.
    pub(crate) fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            signal(process.id(), "QUIT");
            process.wait().unwrap();
        }
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}
