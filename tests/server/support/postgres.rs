use std::net::SocketAddr;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use super::{eventually, own_address, signal};

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

/// A PostgreSQL cluster of one test's own, on a free port.
pub(crate) struct Postgres {
    folder: TempDir,
    pub(crate) address: SocketAddr,
    process: Option<Child>,
}

impl Postgres {
    pub(crate) async fn create() -> Self {
        let folder = TempDir::new().unwrap();
        if folder.path().metadata().unwrap().uid() == 0 {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let mut postgres = Self { folder, address: own_address(), process: None };
        postgres.initialise();
        postgres.start().await;
        postgres
    }

    /// Copying what the first test made takes a tenth of the time of `initdb`.
    fn initialise(&self) {
        static TEMPLATE: OnceLock<PathBuf> = OnceLock::new();
        let copy = |from: &Path, to: &Path| {
            assert!(Command::new("cp").arg("-Rp").args([from, to]).status().unwrap().success())
        };
        let data = self.folder.path().join("data");
        let template = TEMPLATE.get_or_init(|| {
            let flags = [
                "--no-sync",
                "-A",
                "trust",
                "-U",
                "tilerace",
                "-E",
                "UTF8",
                "--locale=C",
                "--wal-segsize=1",
            ];
            let made = self.program("initdb").args(flags).status();
            assert!(made.expect("PostgreSQL is installed; tests/run does that").success());
            let template = Path::new(env!("CARGO_TARGET_TMPDIR")).join("postgres");
            let _ = std::fs::remove_dir_all(&template);
            copy(&data, &template);
            template
        });
        if !data.exists() {
            copy(template, &data);
        }
    }

    /// SQL that makes the same database.
    pub(crate) fn dump(&self) -> String {
        let flags = ["--inserts", "--no-owner", "--no-privileges", &self.url()];
        let dump = Command::new(path_of("pg_dump")).args(flags).output().unwrap();
        assert!(dump.status.success(), "{}", String::from_utf8_lossy(&dump.stderr));
        // Lines that begin with a backslash are for psql.
        let is_sql = |line: &&str| !line.trim().is_empty() && !line.starts_with(['-', '\\']);
        String::from_utf8(dump.stdout).unwrap().split_inclusive('\n').filter(is_sql).collect()
    }

    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(path_of(name));
        let owner = self.folder.path().metadata().unwrap();
        command.uid(owner.uid()).gid(owner.gid()).current_dir(&self.folder).args(["-D", "data"]);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    pub(crate) fn url(&self) -> String {
        format!("postgres://tilerace@{}/postgres", self.address)
    }

    #[allow(dead_code, reason = "a benchmark uses it")]
    pub(crate) fn pid(&self) -> u32 {
        self.process.as_ref().unwrap().id()
    }

    pub(crate) async fn start(&mut self) {
        let (ip, port) = (self.address.ip().to_string(), self.address.port().to_string());
        // A test kills processes and never the machine, and a slow disk must not pass for an outage.
        let is_benchmark =
            !cfg!(debug_assertions) || std::env::var_os("TILERACE_UNDER_TEST").is_some();
        let fsync = if is_benchmark { "fsync=on" } else { "fsync=off" };
        let flags = ["-p", &port, "-h", &ip, "-k", "", "-c", fsync];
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

fn path_of(program: &str) -> PathBuf {
    let debians = || {
        let versions = std::fs::read_dir("/usr/lib/postgresql").ok()?.flatten();
        versions.map(|v| v.path().join("bin")).filter(|bin| bin.join("initdb").exists()).max()
    };
    let bin = std::env::var_os("POSTGRES_BIN").map(PathBuf::from).or_else(debians);
    bin.unwrap_or_default().join(program)
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}
