use crate::support::*;

#[tokio::test]
async fn a_spectator_gets_the_exact_state_then_every_move_and_the_rematch() {
    let server = Server::start().await;
    let (mut host, mut friend, code) = server.racing().await;
    host.play(1, 0, "U").await;
    friend.expect("moved").await;
    let mut spectator = server.guest().await;
    let room = spectator.watch(&code).await;
    assert_eq!(json!([room["you"], room["spectators"], room["phase"]]), json!([null, 1, "racing"]));
    assert_eq!(
        columns(&room["seats"], &["board", "move_count", "progress"]),
        json!([["1 2 3/4 5 6/0 7 8", 1, 333], [BOARD, 0, 0]])
    );
    host.assert_quiet().await;
    assert_eq!(
        spectator.refused(json!({"type": "move", "round": 1, "seq": 1, "moves": "L"})).await,
        "not_racing"
    );

    host.play(1, 1, "LL").await;
    assert_eq!(
        columns(&json!([spectator.next().await]), &["seat", "seq", "moves"]),
        json!([[0, 1, "LL"]])
    );
    spectator.expect("finished").await;
    friend.send(json!({"type": "resign"})).await;
    spectator.expect("result").await;
    let deal = Peer::start(&mut [&mut host, &mut friend]).await;
    spectator.expect("countdown").await;
    assert_eq!(spectator.expect("deal").await, deal);
}

#[tokio::test]
async fn a_seat_and_the_audience_can_be_swapped_both_ways() {
    let server = Server::start().await;
    let (mut host, mut friend, code) = server.seated().await;
    let room = friend.watch(&code).await;
    assert_eq!((room["seats"].as_array().unwrap().len(), &room["spectators"]), (1, &json!(1)));
    assert_eq!(host.expect("room").await["seats"].as_array().unwrap().len(), 1);
    let room = friend.join(&code).await;
    assert_eq!(json!([room["you"], room["spectators"]]), json!([1, 0]));
}

#[tokio::test]
async fn the_audience_hears_the_result_before_a_quick_match_closes() {
    let server = Server::start().await;
    let (mut first, mut second) = (server.guest().await, server.guest().await);
    first.queue("3x3").await;
    second.queue("3x3").await;
    let code = first.next().await["code"].clone();
    first.skip_to("deal").await;
    let mut spectator = server.guest().await;
    spectator.watch(&code).await;
    for peer in [&mut first, &mut second] {
        peer.send(json!({"type": "leave"})).await;
    }
    spectator.expect("result").await;
    assert_eq!(
        spectator.expect("dismissed").await,
        json!({"type": "dismissed", "reason": "closed"})
    );
}
