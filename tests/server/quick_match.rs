use std::collections::HashMap;

use futures_util::future::join_all;

use crate::support::*;

#[tokio::test]
async fn two_who_queue_get_one_board_and_a_winner() {
    let server = Server::start().await;
    let (mut first, mut second) = (server.guest().await, server.guest().await);
    first.queue("3x3").await;
    second.queue("3x3").await;
    let mut deals = vec![];
    for (seat, peer) in [&mut first, &mut second].into_iter().enumerate() {
        let room = peer.next().await;
        let seen = json!([room["you"], room["host"], room["settings"]["listed"], room["deal"]]);
        assert_eq!(seen, json!([seat, null, true, null]));
        assert_eq!(peer.next().await["type"], "countdown");
        deals.push(peer.expect("deal").await);
    }
    assert_eq!(deals[0], deals[1]);
    second.play(1, 0, &solve(&deals[0]["board"])).await;
    first.skip_to("finished").await;
    first.play(1, 0, &solve(&deals[0]["board"])).await;
    let result = first.skip_to("result").await;
    assert_eq!(
        columns(&result["standings"], &["seat", "outcome"]),
        json!([[1, "solved"], [0, "solved"]])
    );
    assert_eq!(Peer::start(&mut [&mut first, &mut second]).await["round"], 2);
}

#[tokio::test]
async fn nobody_is_paired_with_themselves_after_cancelling_across_sizes_or_with_a_bot() {
    let server = Server::start().await;
    let (mut twice, mut cancels) = (server.guest().await, server.guest().await);
    cancels.queue("4x4").await;
    cancels.ask(json!({"type": "leave"}), "left").await;
    let mut moves_on = server.guest().await;
    moves_on.queue("4x4").await;
    moves_on.queue("5x5").await;
    let mut makes_a_room = server.guest().await;
    makes_a_room.queue("4x4").await;
    makes_a_room.create(json!({})).await;
    let mut bot = server.greet(json!({"kind": "bot"})).await;
    bot.queue("4x4").await;
    twice.queue("4x4").await;
    twice.queue("4x4").await;
    for peer in [&mut twice, &mut cancels, &mut moves_on, &mut makes_a_room, &mut bot] {
        peer.assert_quiet().await;
    }
}

#[tokio::test]
async fn a_rival_lost_before_the_deal_puts_the_other_back_in_the_queue() {
    let server = Server::with(&["--countdown", "1m"]).await;
    let (mut stays, mut goes) = (server.guest().await, server.guest().await);
    stays.queue("4x4").await;
    goes.queue("4x4").await;
    let code = stays.next().await["code"].clone();
    stays.expect("countdown").await;
    drop(goes);
    assert_eq!(stays.next().await, json!({"type": "queued", "size": "4x4"}));

    let mut next = server.guest().await;
    next.queue("4x4").await;
    assert_eq!(stays.next().await["seats"][1]["player"], next.player());
    assert_eq!(next.skip_to("countdown").await["round"], 1);
    assert_eq!(next.refused(json!({"type": "watch", "room": code})).await, "no_such_room");
}

#[tokio::test]
async fn a_silent_socket_leaves_the_queue() {
    let server = Server::with(&["--ping-interval", "2s"]).await;
    let mut silent = server.guest().await;
    silent.queue("4x4").await;
    // Asking without taking over tells whether the place is still held.
    let mut probe = server.again(&silent).await;
    let ask = json!({"type": "create", "takeover": false});
    eventually("the silent socket to go", async || {
        probe.send(ask.clone()).await;
        (probe.next().await["code"] != "elsewhere").then_some(())
    })
    .await;
    let mut newcomer = server.guest().await;
    newcomer.queue("4x4").await;
    newcomer.assert_quiet().await;
}

#[tokio::test]
async fn two_hundred_players_from_one_address_are_each_paired_once() {
    let server = Server::start().await;
    let seated = join_all((0..200).map(|_| async {
        let mut peer = server.guest().await;
        peer.queue("4x4").await;
        let code = peer.next().await["code"].to_string();
        peer.skip_to("deal").await;
        (code, peer)
    }))
    .await;
    let mut rooms: HashMap<&str, usize> = HashMap::new();
    seated.iter().for_each(|(code, _)| *rooms.entry(code).or_default() += 1);
    assert_eq!(rooms.into_values().collect::<Vec<_>>(), [2; 100]);
}

#[tokio::test]
async fn a_doubled_queue_keeps_the_match_that_it_made() {
    let server = Server::with(&["--countdown", "1m"]).await;
    let (mut waiting, mut eager) = (server.guest().await, server.guest().await);
    waiting.queue("4x4").await;
    eager.queue("4x4").await;
    let code = waiting.next().await["code"].clone();
    waiting.expect("countdown").await;
    eager.skip_to("countdown").await;
    eager.queue("4x4").await;
    assert_eq!(eager.next().await["code"], code);
    waiting.assert_quiet().await;
}

#[tokio::test]
async fn a_player_who_is_renamed_in_the_queue_races_under_the_new_name() {
    let server = Server::start().await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    ada.queue("3x3").await;
    ada.ask(json!({"type": "rename", "name": "Ada"}), "welcome").await;
    ada.pending().await;
    bob.queue("3x3").await;
    let deal = bob.skip_to("deal").await;
    assert_eq!(ada.beat(&mut bob, &deal).await["standings"][0]["player"]["name"], "Ada");
}
