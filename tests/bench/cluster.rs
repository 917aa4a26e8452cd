//! What a cluster costs beside one server on PostgreSQL. `tests/bench/cluster` runs it.

#[allow(dead_code, unused_imports, unused_macros)]
#[path = "../server/support/mod.rs"]
mod support;

use std::process::Stdio;
use std::time::{Duration, Instant};

use support::{BOARD, Backend, Peer, Server, json, tilerace};
use tokio::process::Child;
use tokio::time::sleep;

const SINGLE_MOVES: usize = 600;
/// The defaults, where the tests have others.
const FLAGS: [&str; 6] = ["--countdown", "3s", "--lease", "5s", "--ping-interval", "10s"];

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut alone = Server::on(Backend::Postgres, &FLAGS).await;
    let mut cluster = Server::on(Backend::Cluster, &FLAGS).await;
    single_moves(&alone, &cluster).await;
    under_load("One server", &mut alone, false, 1000).await;
    for racers in [1000, 4000] {
        under_load("Three nodes", &mut cluster, true, racers).await;
    }
    failover(&mut cluster).await;
}

/// Two who have been dealt, in a room on the first node.
async fn race(server: &Server, nodes: [usize; 2]) -> [Peer; 2] {
    let mut founder = server.guest_on(0).await;
    let code = founder.create(json!({"board": BOARD})).await["code"].clone();
    founder.ask(json!({"type": "leave"}), "left").await;
    let mut racers = [server.guest_on(nodes[0]).await, server.guest_on(nodes[1]).await];
    for racer in &mut racers {
        racer.join(&code).await;
    }
    Peer::start(&mut racers.each_mut()).await;
    racers
}

/// The placings take turns, move by move, so that they share whatever else the machine does.
async fn single_moves(alone: &Server, cluster: &Server) {
    let (a, b, c, d) = tokio::join!(
        race(alone, [0, 0]),
        race(cluster, [0, 0]),
        race(cluster, [1, 0]),
        race(cluster, [1, 2])
    );
    let labels = ["One server", "Both on the owner", "One hop", "Two hops"];
    let mut placings = [a, b, c, d].map(|racers| (racers, Vec::new()));
    for seq in 0..SINGLE_MOVES {
        let text = json!({"type": "move", "round": 1, "seq": seq, "moves": (["L", "R"][seq % 2])})
            .to_string();
        for ([mover, rival], times) in &mut placings {
            sleep(Duration::from_millis(2)).await;
            let sent = Instant::now();
            mover.client.send_text(&text).await.unwrap();
            assert!(rival.client.receive_text().await.unwrap().contains("moved"));
            times.push(sent.elapsed());
        }
    }
    println!("From mover to rival, with nothing else running");
    for (label, (_, mut times)) in labels.into_iter().zip(placings) {
        times.sort_unstable();
        println!(
            "  {label:20} p50 {:.2?}  p99 {:.2?}",
            times[SINGLE_MOVES / 2],
            times[SINGLE_MOVES * 99 / 100]
        );
    }
}

fn load(server: &Server, racers: u32, duration: &str) -> Child {
    let mut load = tilerace();
    load.args(["load", "--racers", &racers.to_string(), "--duration", duration]);
    for node in &server.processes {
        load.args(["--url", &format!("http://{}", node.address)]);
    }
    load.stdout(Stdio::piped()).spawn().unwrap()
}

async fn report_of(load: Child) -> String {
    String::from_utf8(load.wait_with_output().await.unwrap().stdout).unwrap()
}

fn first_number(text: &str, label: &str) -> f64 {
    let rest = text.lines().find_map(|line| line.strip_prefix(label)).expect(label);
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

/// Of a process with its children, past and present.
fn cpu_seconds(pid: u32) -> f64 {
    let read =
        |file: &str| std::fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap_or_default();
    let stat = read("stat");
    let ticks = stat.rsplit(')').next().unwrap().split_whitespace().skip(11).take(4);
    let children = read(&format!("task/{pid}/children"));
    ticks.map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum::<f64>()
        + children.split_whitespace().map(|child| cpu_seconds(child.parse().unwrap())).sum::<f64>()
}

/// Running totals, each with its name.
async fn totals(server: &mut Server, has_redis: bool) -> Vec<(&'static str, f64)> {
    let postgres = "SELECT pg_current_wal_lsn() - '0/0' AS wal, txid_current() AS writes";
    let postgres = format!("SELECT wal::float8, writes::float8 FROM ({postgres}) totals");
    let query = sqlx::query_as(sqlx::AssertSqlSafe(postgres));
    let (log_bytes, commits) = query.fetch_one(&mut server.database().await).await.unwrap();
    let mut totals = vec![
        (
            "Tilerace CPU, µs",
            1e6 * server.processes.iter().map(|node| cpu_seconds(node.pid())).sum::<f64>(),
        ),
        ("PostgreSQL CPU, µs", 1e6 * cpu_seconds(server.postgres.as_ref().unwrap().pid())),
        ("PostgreSQL commits", commits),
        ("PostgreSQL log, bytes", log_bytes),
    ];
    if has_redis {
        let info: String = server.redis().run(&["INFO", "everything"]).await;
        let info = info.replace(":calls=", ":").replace(',', " ");
        let read = |name: &str| first_number(&info, &format!("{name}:"));
        totals.extend([
            ("Redis CPU, µs", 1e6 * (read("used_cpu_sys") + read("used_cpu_user"))),
            ("Redis publishes", read("cmdstat_publish")),
            ("Redis scripts", read("cmdstat_evalsha")),
            (
                "Redis traffic, bytes",
                read("total_net_input_bytes") + read("total_net_output_bytes"),
            ),
        ]);
    }
    totals
}

async fn under_load(label: &str, server: &mut Server, has_redis: bool, racers: u32) {
    let memory = async |server: &mut Server| match has_redis {
        true => {
            first_number(&server.redis().run::<String>(&["INFO", "memory"]).await, "used_memory:")
        }
        false => 0.0,
    };
    let (before, memory_before) = (totals(server, has_redis).await, memory(server).await);
    let load = load(server, racers, "30s");
    sleep(Duration::from_secs(10)).await;
    let bytes_a_racer = (memory(server).await - memory_before) / f64::from(racers);
    let report = report_of(load).await;
    let (moves, races) = (first_number(&report, "Moves:"), first_number(&report, "Races:"));
    println!("\n{label}, {racers} racers\n{report}\n  {:24}{:>12}{:>12}", "", "a move", "a race");
    for ((name, after), (_, before)) in totals(server, has_redis).await.into_iter().zip(before) {
        println!("  {name:24}{:12.3}{:12.1}", (after - before) / moves, (after - before) / races);
    }
    if has_redis {
        println!("  Redis memory: {bytes_a_racer:.0} bytes a racer");
    }
}

async fn failover(cluster: &mut Server) {
    let load = load(cluster, 1000, "8s");
    let [_first, mut second] = race(cluster, [1, 2]).await;
    sleep(Duration::from_secs(3)).await;
    let killed = Instant::now();
    cluster.processes[0].kill().await;
    second.until(|room| room["seats"][0]["connected"] == true).await;
    println!(
        "\nAfter kill -9 of its owner under that load, a race goes on in {:.1?}",
        killed.elapsed()
    );
    cluster.restart_node(0, &FLAGS).await;
    println!("{}", report_of(load).await);
}
