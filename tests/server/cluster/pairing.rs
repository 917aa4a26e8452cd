use std::collections::HashMap;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};

use super::*;

#[tokio::test]
async fn a_thousand_who_queue_at_once_on_all_nodes_are_each_paired_once_in_rooms_on_all_nodes() {
    let mut server = Server::on(Backend::Cluster, &["--countdown", "1h"]).await;
    let mut players: Vec<Peer> =
        stream::iter(0..1000).map(|_| server.guest()).buffered(50).collect().await;
    let matches = join_all(players.iter_mut().map(async |player| {
        player.queue("4x4").await;
        let room = player.expect("room").await;
        player.expect("countdown").await;
        assert_eq!(
            room["seats"][room["you"].as_u64().unwrap() as usize]["player"],
            player.player()
        );
        room["code"].as_str().unwrap().to_owned()
    }))
    .await;
    join_all(players.iter_mut().map(Peer::assert_quiet)).await;

    let mut seats: HashMap<String, usize> = HashMap::new();
    matches
        .into_iter()
        .for_each(|code| *seats.entry(format!("tilerace:room:{code}")).or_default() += 1);
    assert_eq!(seats.values().collect::<Vec<_>>(), [&2; 500]);
    let redis = server.redis();
    assert_eq!(redis.run::<usize>(&["HLEN", "tilerace:queue"]).await, 0);
    assert_eq!(redis.run::<Vec<String>>(&["KEYS", "tilerace:room:*"]).await.len(), 500);
    let lookup: Vec<&str> = ["MGET"].into_iter().chain(seats.keys().map(String::as_str)).collect();
    let mut rooms: HashMap<String, usize> = HashMap::new();
    redis
        .run::<Vec<String>>(&lookup)
        .await
        .into_iter()
        .for_each(|node| *rooms.entry(node).or_default() += 1);
    assert!(rooms.len() == 3 && rooms.values().all(|&count| count >= 25), "{rooms:?}");
}

#[tokio::test]
async fn a_player_who_enters_from_three_nodes_at_once_holds_one_seat() {
    let server = cluster().await;
    let token = server.guest().await.token();
    for _ in 0..5 {
        let mut sockets =
            join_all((0..3).map(|node| server.greet_on(node, json!({"token": token})))).await;
        let codes = join_all(
            sockets.iter_mut().map(async |socket| socket.create(json!({})).await["code"].clone()),
        )
        .await;
        let (mut spectator, mut seats) = (server.guest().await, 0);
        for code in &codes {
            seats += spectator.watch(code).await["seats"].as_array().unwrap().len();
        }
        assert_eq!(seats, 1);
    }
}

#[tokio::test]
async fn the_latency_credit_covers_the_hop_to_the_owner() {
    let mut server = cluster().await;
    let far = delaying_proxy(&server.redis().address.to_string(), Duration::from_millis(40)).await;
    server.replace_node(1, &["--redis-url", &format!("redis://{far}")]).await;
    // A busy machine can only add to a round trip, so one undisturbed race is the proof.
    eventually("a nearer racer with less credit", async || {
        let Race { racers: [mut near, mut far], .. } = Race::start(&server, [0, 1]).await;
        near.play(1, 1, "LL").await;
        far.play(1, 1, "LL").await;
        let replay = server.replay(&near.skip_to("result").await).await;
        let credit = |seat: u64| {
            let run = replay["standings"]
                .as_array()
                .unwrap()
                .iter()
                .find(|run| run["seat"] == seat)
                .unwrap();
            run["at"][2].as_u64().unwrap() - run["time_ms"].as_u64().unwrap()
        };
        assert!(credit(1) >= 80, "{replay}");
        (credit(0) < credit(1)).then_some(())
    })
    .await;
}

#[tokio::test]
async fn spectators_who_lose_the_rush_for_the_last_seat_go_on_watching() {
    let server = cluster().await;
    let ([mut host], code) = server.party(json!({})).await;
    let mut crowd = join_all((0..9).map(|_| server.guest())).await;
    join_all(crowd.iter_mut().map(|spectator| spectator.watch(&code))).await;
    let answers = join_all(crowd.iter_mut().map(async |spectator| {
        spectator.send(json!({"type": "join", "room": code})).await;
        spectator.until(|answer| answer["you"] == 1 || answer["code"] == "room_full").await
    }))
    .await;
    assert_eq!(answers.iter().filter(|answer| answer["you"] == 1).count(), 1);
    host.send(json!({"type": "react", "reaction": "gl"})).await;
    join_all(crowd.iter_mut().map(|peer| peer.skip_to("reaction"))).await;
}

#[tokio::test]
async fn players_of_a_match_that_has_closed_can_queue_while_the_database_is_away() {
    let mut server = Server::on(Backend::Cluster, &["--reconnect-grace", "0s"]).await;
    let (mut first, mut second) = (server.guest().await, server.guest().await);
    first.meet_and_beat(&mut second).await;
    let mut back = [server.again(&first).await, server.again(&second).await];
    drop((first, second));
    eventually("the room to close", async || {
        server
            .redis()
            .run::<Vec<String>>(&["KEYS", "tilerace:room:*"])
            .await
            .is_empty()
            .then_some(())
    })
    .await;
    server.postgres.as_mut().unwrap().stop();
    join_all(back.iter_mut().map(|player| player.queue("3x3"))).await;
}

#[tokio::test]
async fn a_visitor_whose_row_came_before_their_token_is_known_on_another_node() {
    let server = cluster().await;
    let visitor = server.guest_on(0).await;
    let row = "INSERT INTO players (id, name, name_key, kind, created_at) VALUES ($1, 'Ada', 'ada', 'person', 0)";
    sqlx::query(row).bind(visitor.id()).execute(&mut server.database().await).await.unwrap();
    assert_eq!(server.greet_on(1, json!({"token": visitor.token()})).await.id(), visitor.id());
}

#[tokio::test]
async fn of_two_hosts_on_different_nodes_who_want_the_last_seat_the_loser_keeps_their_room() {
    let server = cluster().await;
    for _ in 0..10 {
        let mut owner = server.guest_on(2).await;
        let wanted = owner.create(json!({})).await["code"].clone();
        let answers = join_all((0..2).map(async |node| {
            let mut host = server.guest_on(node).await;
            host.create(json!({})).await;
            host
        }));
        let answers = join_all(answers.await.into_iter().map(async |mut host| {
            host.send(json!({"type": "join", "room": wanted})).await;
            (host.next().await["code"].clone(), host)
        }));
        let mut losers = answers.await;
        losers.retain(|(code, _)| *code != wanted);
        let [(code, loser)] = &mut losers[..] else { panic!("one of them gets the seat") };
        assert_eq!(code, "room_full");
        assert_eq!(loser.ask(json!({"type": "lock"}), "room").await["locked"], true);
    }
}
