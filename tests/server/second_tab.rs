use crate::support::*;

#[tokio::test]
async fn a_second_socket_takes_the_seat_and_the_first_is_nowhere() {
    let server = Server::start().await;
    let (mut first, mut friend, code) = server.racing().await;
    let mut second = server.again(&first).await;
    first.assert_quiet().await;
    assert_eq!(second.refused(json!({"type": "queue", "size": "4x4"})).await, "in_race");
    assert_eq!(second.join(&code).await["you"], 0);
    assert_eq!(first.next().await["code"], "replaced");

    assert_eq!(
        first.refused(json!({"type": "move", "round": 1, "seq": 0, "moves": "U"})).await,
        "not_racing"
    );
    first.ask(json!({"type": "leave"}), "left").await;
    friend.assert_quiet().await;
    friend.play(1, 0, "U").await;
    second.expect("moved").await;
    first.assert_quiet().await;
}

#[tokio::test]
async fn a_second_socket_takes_the_place_in_the_queue() {
    let server = Server::start().await;
    let mut first = server.guest().await;
    first.queue("4x4").await;
    let mut second = server.again(&first).await;
    second.queue("4x4").await;
    assert_eq!(first.next().await["code"], "replaced");
    second.assert_quiet().await;
    first.ask(json!({"type": "leave"}), "left").await;
    let mut rival = server.guest().await;
    rival.queue("4x4").await;
    second.expect("countdown").await;
    first.assert_quiet().await;
}

#[tokio::test]
async fn a_socket_can_ask_first_instead_of_taking_over() {
    let server = Server::start().await;
    let (mut first, _friend, code) = server.seated().await;
    let mut second = server.again(&first).await;
    for kind in ["queue", "create", "join"] {
        let message = json!({"type": kind, "size": "4x4", "room": code, "takeover": false});
        assert_eq!(second.refused(message).await, "elsewhere");
    }
    first.assert_quiet().await;
    assert_eq!(
        first.enter(json!({"type": "join", "room": code, "takeover": false})).await["you"],
        0
    );
}

#[tokio::test]
async fn a_second_socket_may_watch_without_touching_the_seat() {
    let server = Server::start().await;
    let (mut first, mut friend, code) = server.racing().await;
    let mut second = server.again(&first).await;
    assert_eq!(second.watch(&code).await["you"], Value::Null);
    second.ask(json!({"type": "leave"}), "left").await;
    drop(second);
    friend.assert_quiet().await;
    first.play(1, 0, SOLUTION).await;
    assert_eq!(first.expect("finished").await["seat"], 0);
}
