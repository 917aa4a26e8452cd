use super::*;

/// A cluster in which each node reaches Redis through a proxy of its own.
async fn lossy_cluster() -> (Server, Vec<LossyProxy>) {
    let (mut server, mut proxies) = (cluster().await, vec![]);
    for node in 0..3 {
        let proxy = LossyProxy::start(server.redis().address).await;
        server.replace_node(node, &["--redis-url", &format!("redis://{}", proxy.address)]).await;
        proxies.push(proxy);
    }
    (server, proxies)
}

#[tokio::test]
async fn moves_and_news_that_are_lost_with_a_connection_come_again_the_solving_move_included() {
    let (server, proxies) = lossy_cluster().await;
    let Race { racers: [mut first, mut second], .. } = Race::start(&server, [1, 2]).await;

    let on_the_way_to_the_rival = proxies[2].lose(r#"{"Outgoing":"#);
    first.play(1, 1, "L").await;
    on_the_way_to_the_rival.await;
    let moved = second.expect("moved").await;
    assert_eq!(json!([moved["seq"], moved["moves"]]), json!([1, "L"]));

    for (racer, seq, moves, proxy) in
        [(&mut first, 2, "L", &proxies[1]), (&mut second, 1, "LL", &proxies[0])]
    {
        let on_the_way_to_the_owner = proxy.lose(r#"{"Move":"#);
        racer.play(1, seq, moves).await;
        on_the_way_to_the_owner.await;
    }
    let result = first.skip_to("result").await;
    assert_eq!(second.skip_to("result").await, result);
    let replay = server.replay(&result).await;
    assert_eq!(columns(&replay["standings"], &["solution"]), json!([[SOLUTION], [SOLUTION]]));
    assert_eq!(replay["interrupted"], false);
}

#[tokio::test]
async fn spectators_who_miss_a_bulletin_get_a_fresh_room_whether_or_not_another_follows() {
    let (server, proxies) = lossy_cluster().await;
    let Race { racers: [mut first, mut second], mut spectator, .. } =
        Race::start(&server, [0, 1]).await;
    let counts = |room: Value| columns(&room["seats"], &["move_count"]);

    let lost = proxies[2].lose("moved");
    first.play(1, 1, "L").await;
    lost.await;
    assert_eq!(counts(spectator.next().await), json!([[2], [1]]));

    let lost = proxies[2].lose("moved");
    first.play(1, 2, "R").await;
    lost.await;
    second.play(1, 1, "L").await;
    second.pending().await;
    // No `moved` comes before it, since that would be one with a hole.
    assert_eq!(counts(spectator.next().await)[0], json!([3]));
}

#[tokio::test]
async fn a_match_whose_making_is_cut_short_is_made_once() {
    let (server, proxies) = lossy_cluster().await;
    let [mut first, mut second] = [server.guest_on(0).await, server.guest_on(0).await];
    first.queue("3x3").await;
    let lost = proxies[0].lose("\r\npair\r\n");
    second.queue("3x3").await;
    lost.await;
    assert_eq!(first.skip_to("deal").await, second.skip_to("deal").await);
    assert_eq!(server.count("rooms").await, 1);
}
