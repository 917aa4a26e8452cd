//! Two servers that are not nodes of one cluster never share a PostgreSQL database.

use futures_util::future::join_all;

use crate::support::*;

const START: [&str; 6] =
    ["--listen", "127.0.0.1:0", "--resume-window", "0s", "--reconnect-grace", "0s"];

#[tokio::test]
async fn a_second_server_is_refused_and_the_first_ones_race_is_untouched() {
    let cases = [(Backend::Postgres, false), (Backend::Postgres, true), (Backend::Cluster, false)];
    join_all(cases.map(async |(first, is_node)| {
        let (server, redis) = (Server::on(first, &[]).await, Redis::create(&[]).await);
        let (mut ada, mut bob) = (server.guest().await, server.guest().await);
        let deal = ada.meet(&mut bob).await;
        let mut second = server.command();
        second.args(START).envs(is_node.then(|| ("TILERACE_REDIS_URL", redis.url())));
        let text = complaint(&mut second).await;
        assert!(text.contains("another Tilerace server is using it"), "{text}");
        let replay = server.replay(&ada.beat(&mut bob, &deal).await).await;
        assert_eq!(
            json!([replay["rated"], replay["standings"][0]["outcome"]]),
            json!([true, "solved"])
        );
    }))
    .await;
}

#[tokio::test]
async fn a_server_that_starts_early_waits_for_the_last_one_to_stop() {
    let mut server = Server::on(Backend::Postgres, &[]).await;
    let (_party, code) = server.party::<1>(json!({"picture": "fox"})).await;
    let (log, mut command) = (server.data.path().join("log"), server.command());
    command.env("TILERACE_LOG_LEVEL", "warn").stderr(std::fs::File::create(&log).unwrap());
    let stop = async {
        eventually("the wait", async || {
            std::fs::read_to_string(&log).unwrap().contains("waiting for it to stop").then_some(())
        })
        .await;
        server.kill().await;
    };
    let (next, ()) = tokio::join!(Process::start(command, "127.0.0.1:0", &[]), stop);
    let mut guest = Peer::connect(&next.address).await.greet(json!({})).await;
    assert_eq!(guest.watch(&code).await["settings"]["picture"], "fox");
}

#[tokio::test]
async fn a_server_that_falls_silent_is_succeeded_and_stays_out_when_it_wakes() {
    let server = Server::on(Backend::Postgres, &[]).await;
    pause(server.pid()).await;
    let mut next = Process::start(server.command(), "127.0.0.1:0", &[]).await;
    signal(server.pid(), "CONT");
    server.guest().await.create(json!({})).await;
    assert_eq!(
        (server.get("/readyz").await.status().as_u16(), server.count("rooms").await),
        (503, 0)
    );
    next.kill().await;
    eventually("its write", async || (server.count("rooms").await == 1).then_some(())).await;
}
