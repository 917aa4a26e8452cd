use super::*;
use crate::accounts::{PASSWORD, registered, sign_in};

#[tokio::test]
async fn the_cluster_says_why_while_redis_is_away_and_heals_when_it_comes_back_empty() {
    let mut server = Server::on(Backend::Cluster, &["--lease", "4s"]).await;
    let mut race = Race::start(&server, [0, 1]).await;
    let (mut queued, mut idle) = (server.guest_on(1).await, server.guest_on(2).await);
    queued.queue("5x5").await;
    let mut host = server.guest_on(2).await;
    let waiting_room = host.create(json!({"size": "6x2"})).await["code"].clone();
    drop(host);

    server.redis().stop().await;
    let says_why = |error: Value| {
        assert!(
            error["code"] == "busy" && error["message"].as_str().unwrap().contains("Redis"),
            "{error}"
        );
    };
    let [first, second] = &mut race.racers;
    for peer in [first, second, &mut race.spectator, &mut queued] {
        says_why(peer.skip_to("error").await);
    }
    says_why(idle.ask(json!({"type": "queue", "size": "5x5"}), "error").await);
    for node in 0..3 {
        let (status, body) = server.readiness_of(node).await;
        assert_eq!(status, 503);
        says_why(serde_json::from_str(&body).unwrap());
    }
    assert_eq!(server.get("/healthz").await.status(), 200);

    server.redis().start(&[]).await;
    race.resume().await;
    for node in 0..3 {
        eventually("readiness", async || (server.readiness_of(node).await.0 == 200).then_some(()))
            .await;
    }
    race.finish(&server).await;
    assert_eq!(idle.watch(&waiting_room).await["size"], "6x2");
    idle.queue("5x5").await;
    assert_eq!(queued.skip_to("deal").await, idle.skip_to("deal").await);
}

#[tokio::test]
async fn a_race_outlives_a_redis_that_forgets_everything_without_going_away() {
    let mut server = cluster().await;
    let mut race = Race::start(&server, [1, 2]).await;
    server.redis().run::<()>(&["FLUSHALL"]).await;
    race.resume().await;
    for node in 0..3 {
        eventually("readiness", async || (server.readiness_of(node).await.0 == 200).then_some(()))
            .await;
    }
    race.finish(&server).await;
}

#[tokio::test]
async fn a_sign_out_reaches_the_other_nodes_without_redis() {
    let mut server = Server::on(Backend::Cluster, &["--lease", "4s"]).await;
    registered(&server, "Ada").await;
    let token = sign_in(&server, "Ada", PASSWORD).await.1["token"].clone();
    let mut sockets = vec![];
    for node in 0..3 {
        sockets.push(server.greet_on(node, json!({"token": token})).await);
    }
    server.redis().stop().await;
    assert_eq!(server.call("DELETE", "/api/sessions/current", &token, json!({})).await.0, 204);
    for socket in &mut sockets {
        assert_eq!(socket.skip_to("error").await["code"], "signed_out");
    }
}

#[tokio::test]
async fn a_racer_whose_node_alone_loses_redis_goes_on_by_way_of_another() {
    let mut server = cluster().await;
    let redis = server.redis();
    redis.run::<()>(&["ACL", "SETUSER", "first", "on", ">secret", "~*", "&*", "+@all"]).await;
    let url = format!("redis://first:secret@{}", redis.address);
    server.replace_node(0, &["--lease", "4s", "--redis-url", &url]).await;
    let mut race = Race::start(&server, [0, 1]).await;

    // This also closes the node's connections.
    server.redis().run::<()>(&["ACL", "DELUSER", "first"]).await;
    assert_eq!(race.racers[0].skip_to("error").await["code"], "busy");
    race.racers[0] = server.greet_on(1, json!({"token": race.racers[0].token()})).await;
    race.racers[0].send(json!({"type": "join", "room": race.code})).await;
    race.resume().await;
    assert_eq!(race.finish(&server).await["interrupted"], true);
    assert_eq!(epoch(&server).await, 1);
}
