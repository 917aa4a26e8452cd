//! Three nodes behind nginx, which hands each new socket or request to the next of them.

use std::net::SocketAddr;
use std::path::Path;

use futures_util::future::join_all;
use tokio::net::TcpStream;
use tokio::process::{Child, Command};

use super::{Peer, Process, Redis, Server, Value, eventually, json, own_address};

pub(super) struct Cluster {
    redis: Redis,
    nodes: [SocketAddr; 3],
    pub(super) address: SocketAddr,
    _nginx: Child,
}

impl Cluster {
    pub(super) async fn create(folder: &Path) -> Self {
        let (address, nodes) = (own_address(), [(); 3].map(|()| own_address()));
        let servers = nodes.map(|node| format!("server {node} max_fails=0;")).concat();
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path nginx-temp;"))
            .concat();
        // Sockets take turns apart from requests, so that three in a row are on three nodes.
        let config = format!(
            "daemon off; master_process off; pid nginx.pid; error_log /dev/null;
             events {{ worker_connections 4096; }}
             http {{
               {temporary} access_log off; client_max_body_size 0; client_body_buffer_size 4m;
               proxy_http_version 1.1; proxy_buffering off; proxy_set_header Host $http_host;
               proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;
               upstream sockets {{ {servers} }}
               upstream requests {{ {servers} }}
               server {{
                 listen {address} backlog=2048;
                 location ~ /ws$ {{ proxy_pass http://sockets; }}
                 location / {{ proxy_pass http://requests; }}
               }}
             }}"
        );
        std::fs::write(folder.join("nginx.conf"), config).unwrap();
        let mut nginx = Command::new("nginx");
        let nginx = nginx
            .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
            .arg(folder)
            .kill_on_drop(true)
            .spawn();
        let _nginx = nginx.expect("nginx is installed; tests/run does that");
        let redis = Redis::create(&[]).await;
        eventually("nginx", async || TcpStream::connect(address).await.ok()).await;
        Self { redis, nodes, address, _nginx }
    }
}

impl Server {
    pub(crate) fn redis(&mut self) -> &mut Redis {
        &mut self.cluster.as_mut().unwrap().redis
    }

    async fn node(&self, index: usize, mut command: Command, flags: &[&str]) -> Process {
        let cluster = self.cluster.as_ref().unwrap();
        command.env("TILERACE_REDIS_URL", cluster.redis.url());
        Process::start(command, &cluster.nodes[index].to_string(), flags).await
    }

    /// All at once, on an empty Redis. The command is for the first.
    pub(super) async fn launch_nodes(&mut self, first: Command, flags: &[&str]) {
        self.redis().run::<()>(&["FLUSHALL"]).await;
        let mut others = [self.command(), self.command()];
        for other in &mut others {
            other.envs(first.as_std().get_envs().filter_map(|(name, value)| Some((name, value?))));
        }
        let commands = [first].into_iter().chain(others).enumerate();
        let nodes =
            join_all(commands.map(|(index, command)| self.node(index, command, flags))).await;
        self.processes = nodes;
    }

    /// Starts one node again under its address, after `kill -9` if it still runs.
    pub(crate) async fn restart_node(&mut self, index: usize, flags: &[&str]) {
        self.processes[index].kill().await;
        self.processes[index] = self.node(index, self.command(), flags).await;
    }

    /// Stops a node in good order, and starts it again.
    pub(crate) async fn replace_node(&mut self, index: usize, flags: &[&str]) {
        super::signal(self.processes[index].pid(), "TERM");
        assert!(self.processes[index].exit().await.success());
        self.restart_node(index, flags).await;
    }

    pub(crate) async fn guest_on(&self, node: usize) -> Peer {
        self.greet_on(node, json!({})).await
    }

    pub(crate) async fn greet_on(&self, node: usize, fields: Value) -> Peer {
        Peer::connect(&self.processes[node].address).await.greet(fields).await
    }

    pub(crate) async fn readiness_of(&self, node: usize) -> (u16, String) {
        let response =
            reqwest::get(format!("http://{}/readyz", self.processes[node].address)).await.unwrap();
        (response.status().as_u16(), response.text().await.unwrap())
    }
}
