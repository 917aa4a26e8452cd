use crate::support::*;

#[tokio::test]
async fn the_rival_hears_each_move_once_and_the_mover_nothing() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.racing().await;
    host.send(json!({"type": "move", "round": 1, "seq": 0, "moves": "LR", "at": [0, 0]})).await;
    assert_eq!(
        friend.next().await,
        json!({"type": "moved", "round": 1, "seat": 0, "seq": 0, "moves": "LR", "at": [0, 0]})
    );
    host.play(1, 0, "LR").await;
    host.play(1, 1, "RU").await;
    host.assert_quiet().await;
    assert_eq!(columns(&json!(friend.pending().await), &["seq", "moves"]), json!([[2, "U"]]));
}

#[tokio::test]
async fn a_refused_move_applies_nothing_and_a_room_follows() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.racing().await;
    host.play(1, 0, "L").await;
    friend.expect("moved").await;
    for (seq, moves, code) in
        [(1, "LL", "illegal_move"), (2, "R", "out_of_sync"), (0, "UL", "out_of_sync")]
    {
        let message = json!({"type": "move", "round": 1, "seq": seq, "moves": moves});
        assert_eq!(host.refused(message).await, code);
        let seat = &host.next().await["seats"][0];
        assert_eq!((&seat["board"], &seat["move_count"]), (&json!("1 2 3/5 0 6/4 7 8"), &json!(1)));
    }
    friend.assert_quiet().await;
}

#[tokio::test]
async fn moves_past_the_pace_bound_are_too_fast() {
    let server = Server::start().await;
    let (mut host, _friend, _) = server.racing().await;
    // The bound reaches 10,000 only after a minute.
    for batch in 0..10 {
        host.play(1, batch * 1000, &"LR".repeat(500)).await;
    }
    assert_eq!(host.next().await["code"], "too_fast");
    assert_eq!(host.next().await["type"], "room");
}

#[tokio::test]
async fn a_move_needs_a_seat_a_go_and_a_round_that_has_come() {
    let server = Server::start().await;
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    let in_round = |round: u64| json!({"type": "move", "round": round, "seq": 0, "moves": "U"});
    assert_eq!(host.refused(in_round(1)).await, "not_racing");
    friend.join(&host.create(json!({"board": BOARD, "inspection_ms": 15_000})).await["code"]).await;
    assert_eq!(host.refused(in_round(0)).await, "not_racing");
    assert_eq!(Peer::start(&mut [&mut host, &mut friend]).await["go_in_ms"], 15_000);
    assert_eq!(host.refused(in_round(1)).await, "not_racing");
    assert_eq!(host.refused(in_round(2)).await, "not_racing");
}

#[tokio::test]
async fn moves_after_the_solve_or_for_an_earlier_round_are_dropped_in_silence() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.racing().await;
    host.play(1, 0, "ULLLLL").await;
    host.play(1, 6, "D").await;
    assert_eq!(friend.expect("moved").await["moves"], SOLUTION);
    assert_eq!(host.expect("finished").await["move_count"], 3);
    friend.send(json!({"type": "resign"})).await;
    host.expect("result").await;
    Peer::start(&mut [&mut host, &mut friend]).await;
    host.play(1, 0, "U").await;
    host.assert_quiet().await;
    friend.assert_quiet().await;
}
