use crate::support::*;

#[tokio::test]
async fn a_lost_racer_gets_their_moves_back_and_goes_on() {
    let server = Server::start().await;
    let (mut host, mut friend, code) = server.racing().await;
    host.send(json!({"type": "move", "round": 1, "seq": 0, "moves": "U", "at": [0]})).await;
    friend.expect("moved").await;
    let token = host.welcome["token"].clone();
    drop(host);
    assert_eq!(friend.expect("room").await["seats"][0]["connected"], false);

    let mut host = server.greet(json!({"token": token})).await;
    assert_eq!(host.welcome["room"], code);
    friend.assert_quiet().await;
    let room = host.join(&code).await;
    assert_eq!((&room["phase"], &room["deal"]), (&json!("racing"), &json!(BOARD)));
    assert_eq!(
        columns(&room["seats"], &["board", "solution", "at"]),
        json!([["1 2 3/4 5 6/0 7 8", "U", [0]], [BOARD, null, null]])
    );
    let seen = friend.expect("room").await;
    assert_eq!(
        columns(&seen["seats"], &["connected", "solution"]),
        json!([[true, null], [true, null]])
    );
    host.play(1, 0, SOLUTION).await;
    assert_eq!(friend.expect("moved").await["seq"], 1);
    assert_eq!(friend.expect("finished").await["seat"], 0);
}

#[tokio::test]
async fn a_racer_who_stays_away_has_abandoned() {
    let server = Server::with(&["--reconnect-grace", "100ms"]).await;
    let (host, mut friend, _) = server.racing().await;
    drop(host);
    friend.until(|room| room["seats"][0]["outcome"] == "abandoned").await;
    friend.play(1, 0, SOLUTION).await;
    let result = friend.skip_to("result").await;
    assert_eq!(columns(&result["standings"], &["outcome"]), json!([["solved"], ["abandoned"]]));
}

#[tokio::test]
async fn the_old_sockets_close_after_a_reconnect_does_not_count() {
    let server = Server::with(&["--reconnect-grace", "0s"]).await;
    let (mut old, mut friend, code) = server.racing().await;
    let mut new = server.again(&old).await;
    new.join(&code).await;
    // The server closes the old socket for this, and has dealt with it before it says so.
    old.client.send_text(&" ".repeat(20_000)).await.unwrap();
    assert_eq!(old.close_code().await, Some(1009));
    friend.assert_quiet().await;
    new.play(1, 0, SOLUTION).await;
    assert_eq!(new.expect("finished").await["place"], 1);
}

#[tokio::test]
async fn a_host_who_is_lost_between_races_keeps_the_seat_unready() {
    let server = Server::with(&["--reconnect-grace", "0s"]).await;
    let (mut host, mut friend, code) = server.seated().await;
    host.ask(json!({"type": "ready"}), "room").await;
    let mut back = server.again(&host).await;
    drop(host);
    let room = friend.until(|room| room["seats"][0]["connected"] == false).await;
    assert_eq!((&room["host"], &room["seats"][0]["ready"]), (&json!(0), &json!(false)));
    assert_eq!(back.join(&code).await["you"], 0);
}
