use std::process::ExitStatus;

use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;
use tokio::process::Command;

use super::cluster::Cluster;
use super::{BOARD, Peer, Postgres, Process, Value, eventually, json, patiently};

pub(crate) fn tilerace() -> Command {
    let other = std::env::var("TILERACE_UNDER_TEST");
    let mut command = Command::new(other.as_deref().unwrap_or(env!("CARGO_BIN_EXE_tilerace")));
    command.env_clear().env("TILERACE_LOG_LEVEL", "error").kill_on_drop(true);
    command
}

/// The one line that a failing command prints.
pub(crate) async fn complaint(command: &mut Command) -> String {
    let output = patiently("the complaint", command.output()).await.unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{text}");
    assert!(output.stdout.is_empty() && text.lines().count() == 1, "{text}");
    text
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Backend {
    Sqlite,
    Postgres,
    /// Three nodes on PostgreSQL and Redis. With `TEST_CLUSTER` set, every server is one.
    Cluster,
}

/// A running service, killed on drop.
pub(crate) struct Server {
    /// With the base path, if there is one.
    pub(crate) address: String,
    pub(crate) banner: String,
    /// The only one, or a cluster's nodes.
    pub(crate) processes: Vec<Process>,
    pub(super) cluster: Option<Cluster>,
    pub(crate) postgres: Option<Postgres>,
    pub(crate) data: TempDir,
}

impl Server {
    pub(crate) async fn start() -> Self {
        Self::with(&[]).await
    }

    pub(crate) async fn with(flags: &[&str]) -> Self {
        Self::on(Backend::Sqlite, flags).await
    }

    pub(crate) async fn on(backend: Backend, flags: &[&str]) -> Self {
        let backend =
            if std::env::var_os("TEST_CLUSTER").is_some() { Backend::Cluster } else { backend };
        let data = TempDir::new().unwrap();
        let postgres =
            if backend == Backend::Sqlite { None } else { Some(Postgres::create().await) };
        let cluster = if backend == Backend::Cluster {
            Some(Cluster::create(data.path()).await)
        } else {
            None
        };
        let mut server = Self {
            address: String::new(),
            banner: String::new(),
            processes: vec![],
            cluster,
            postgres,
            data,
        };
        server.restart(flags).await;
        server
    }

    /// The binary, pointed at this server's database.
    pub(crate) fn command(&self) -> Command {
        let mut command = tilerace();
        command.env("TILERACE_DATA_DIR", self.data.path());
        command
            .envs(self.postgres.as_ref().map(|postgres| ("TILERACE_DATABASE_URL", postgres.url())));
        command
    }

    /// Starts again on the same data, after `kill -9`.
    pub(crate) async fn restart(&mut self, flags: &[&str]) {
        self.launch(self.command(), flags).await;
    }

    /// The same, with a command that ends in the binary's name.
    pub(crate) async fn launch(&mut self, command: Command, flags: &[&str]) {
        self.kill().await;
        if self.cluster.is_some() {
            self.launch_nodes(command, flags).await;
        } else {
            self.processes = vec![Process::start(command, "127.0.0.1:0", flags).await];
        }
        let Process { address, banner, .. } = &self.processes[0];
        self.address =
            self.cluster.as_ref().map_or(address.clone(), |cluster| cluster.address.to_string());
        self.banner = banner.clone();
    }

    /// Restarts with the log going to a file, and returns a way to read it.
    pub(crate) async fn log_with(&mut self, flags: &[&str]) -> impl Fn() -> String + use<> {
        let (path, mut command) = (self.data.path().join("log"), self.command());
        command.env_remove("TILERACE_LOG_LEVEL").stderr(std::fs::File::create(&path).unwrap());
        self.launch(command, flags).await;
        move || std::fs::read_to_string(&path).unwrap()
    }

    /// What another command prints for this server's database. It must succeed.
    pub(crate) async fn run(&self, args: &[&str]) -> String {
        let output = patiently("the command", self.command().args(args).output()).await.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim_end().into()
    }

    pub(crate) async fn kill(&mut self) {
        futures_util::future::join_all(self.processes.iter_mut().map(Process::kill)).await;
    }

    pub(crate) fn pid(&self) -> u32 {
        self.processes[0].pid()
    }

    /// A connection to the server's own database.
    pub(crate) async fn database(&self) -> AnyConnection {
        sqlx::any::install_default_drivers();
        let sqlite = || format!("sqlite:{}/tilerace.db", self.data.path().display());
        AnyConnection::connect(&self.postgres.as_ref().map_or_else(sqlite, Postgres::url))
            .await
            .unwrap()
    }

    pub(crate) async fn execute(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.database().await).await.unwrap();
    }

    pub(crate) async fn count(&self, table: &str) -> i64 {
        let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM {table}")));
        query.fetch_one(&mut self.database().await).await.unwrap()
    }

    pub(crate) async fn wait_for_status(&self, path: &str, status: u16) {
        eventually(path, async || (self.get(path).await.status() == status).then_some(())).await;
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

    /// The method and the path of every route, which another test holds the description to.
    pub(crate) async fn described_routes(&self) -> Vec<(String, String)> {
        let (description, mut routes) = (self.json("/api/openapi.json").await, vec![]);
        for (path, methods) in description["paths"].as_object().unwrap() {
            let methods = methods.as_object().unwrap().keys();
            routes.extend(methods.map(|method| (method.to_uppercase(), path.clone())));
        }
        routes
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

    pub(crate) async fn exit(&mut self) -> ExitStatus {
        self.processes[0].exit().await
    }
}
