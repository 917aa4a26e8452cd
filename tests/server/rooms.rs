use crate::support::*;

#[tokio::test]
async fn create_seats_the_host_with_the_default_settings() {
    let server = Server::start().await;
    let mut host = server.guest().await;
    let room = host.create(json!({})).await;
    assert_eq!(
        room,
        json!({
            "type": "room", "code": room["code"], "kind": "hosted", "size": "4x4", "capacity": 2,
            "settings": {
                "size": "4x4", "capacity": 2, "first_to": 1, "inspection_ms": 0,
                "finish_window_ms": 120_000, "listed": false, "picture": "numbers", "shuffle": "uniform",
            },
            "host": 0, "locked": false, "rated": false, "unrated": "private_room", "spectators": 0, "you": 0, "phase": "waiting", "round": 0,
            "deal": null, "elapsed_ms": null, "ends_in_ms": null, "result": null, "series_winner": null,
            "seats": [{
                "seat": 0, "player": host.player(), "ready": false, "connected": true, "wins": 0,
                "board": null, "move_count": 0, "progress": 0, "outcome": null, "place": null,
                "time_ms": null, "solution": "", "at": [],
            }],
        })
    );
}

#[tokio::test]
async fn two_friends_race_on_a_given_board_and_then_again() {
    let server = Server::start().await;
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    let room = host.create(json!({"board": BOARD, "size": "5x5"})).await;
    assert_eq!(room["size"], "3x3");
    let lower_case = json!(room["code"].as_str().unwrap().to_lowercase());
    assert_eq!(friend.join(&lower_case).await["you"], 1);

    host.send(json!({"type": "ready"})).await;
    assert_eq!(
        columns(&friend.expect("room").await["seats"], &["ready"]),
        json!([[true], [false]])
    );
    friend.send(json!({"type": "ready", "round": 0})).await;
    for peer in [&mut host, &mut friend] {
        assert_eq!(
            peer.expect("countdown").await,
            json!({"type": "countdown", "round": 1, "ms": 20})
        );
        assert_eq!(
            peer.next().await,
            json!({"type": "deal", "round": 1, "board": BOARD, "go_in_ms": 0})
        );
    }

    friend.play(1, 0, SOLUTION).await;
    let finished = friend.expect("finished").await;
    let time = &finished["time_ms"];
    assert_eq!(
        finished,
        json!({"type": "finished", "round": 1, "seat": 1, "place": 1, "time_ms": time, "move_count": 3, "saved": true})
    );
    assert_eq!(host.expect("moved").await["moves"], SOLUTION);
    assert_eq!(host.expect("finished").await, finished);
    let result = host.ask(json!({"type": "resign"}), "result").await;
    assert_eq!(
        result,
        json!({
            "type": "result", "round": 1, "race": result["race"].as_str().unwrap(), "rated": false, "unrated": "private_room", "saved": true,
            "standings": [
                {
                    "seat": 1, "player": friend.player(), "place": 1, "outcome": "solved",
                    "time_ms": time, "move_count": 3, "progress": 1000, "held": false, "rating": null,
                },
                {
                    "seat": 0, "player": host.player(), "place": 2, "outcome": "resigned",
                    "time_ms": null, "move_count": 0, "progress": 0, "held": false, "rating": null,
                },
            ],
        })
    );
    assert_eq!(friend.expect("result").await, result);
    assert_eq!(
        columns(&host.expect("room").await["seats"], &["wins", "ready"]),
        json!([[0, false], [1, false]])
    );

    // A doubled request for the rematch makes one race.
    host.send(json!({"type": "ready", "round": 1})).await;
    host.send(json!({"type": "ready", "round": 1})).await;
    assert_eq!(Peer::start(&mut [&mut host, &mut friend]).await["round"], 2);
    host.assert_quiet().await;
}

#[tokio::test]
async fn ready_and_resign_out_of_turn_are_ignored() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.seated().await;
    host.send(json!({"type": "resign"})).await;
    host.send(json!({"type": "ready", "round": 3})).await;
    host.assert_quiet().await;
    for ready in [true, false] {
        let room = host.ask(json!({"type": "ready", "ready": ready}), "room").await;
        assert_eq!(room["seats"][0]["ready"], ready);
    }
    Peer::start(&mut [&mut host, &mut friend]).await;
    host.send(json!({"type": "ready"})).await;
    host.send(json!({"type": "resign", "round": 0})).await;
    host.assert_quiet().await;
}

#[tokio::test]
async fn a_room_is_full_without_a_free_seat_or_during_a_race() {
    let server = Server::start().await;
    let (mut host, mut friend, code) = server.seated().await;
    let mut third = server.guest().await;
    let own = third.create(json!({"capacity": 3})).await["code"].clone();
    assert_eq!(third.refused(json!({"type": "join", "room": code})).await, "room_full");
    assert_eq!(server.again(&third).await.welcome["room"], own, "a failed join changes nothing");

    host.join(&own).await;
    Peer::start(&mut [&mut host, &mut third]).await;
    assert_eq!(friend.refused(json!({"type": "join", "room": own})).await, "room_full");
}

#[tokio::test]
async fn a_racer_cannot_wander_off_but_may_leave_which_resigns() {
    let server = Server::start().await;
    let (mut host, mut friend, code) = server.racing().await;
    let other = server.guest().await.create(json!({})).await["code"].clone();
    for message in [
        json!({"type": "queue", "size": "3x3"}),
        json!({"type": "create"}),
        json!({"type": "join", "room": other}),
        json!({"type": "watch", "room": other}),
        json!({"type": "watch", "room": code}),
    ] {
        assert_eq!(host.refused(message.clone()).await, "in_race", "{message}");
    }
    friend.assert_quiet().await;

    assert_eq!(host.ask(json!({"type": "leave"}), "left").await, json!({"type": "left"}));
    let room = friend.until(|room| !room["seats"][0]["outcome"].is_null()).await;
    assert_eq!((&room["host"], &room["seats"][0]["outcome"]), (&json!(1), &json!("resigned")));
    let result = friend.ask(json!({"type": "resign"}), "result").await;
    assert_eq!(
        columns(&result["standings"], &["seat", "place", "outcome"]),
        json!([[1, 1, "walkover"], [0, 2, "resigned"]])
    );
    host.assert_quiet().await;
}

#[tokio::test]
async fn the_finish_window_ends_the_race_by_itself() {
    let server = Server::start().await;
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    friend
        .join(&host.create(json!({"board": BOARD, "finish_window_ms": 1000})).await["code"])
        .await;
    Peer::start(&mut [&mut host, &mut friend]).await;
    host.play(1, 0, SOLUTION).await;
    let result = friend.skip_to("result").await;
    assert_eq!(columns(&result["standings"], &["outcome"]), json!([["solved"], ["timeout"]]));
}
