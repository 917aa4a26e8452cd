use crate::support::*;

#[tokio::test]
async fn the_host_chooses_a_picture_and_a_shuffle_for_everyone() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.seated().await;
    friend.ask(json!({"type": "ready"}), "room").await;
    host.send(
        json!({"type": "configure", "size": "6x9", "picture": "mooncake", "shuffle": "walk:4"}),
    )
    .await;
    let room = friend.expect("room").await;
    let chosen = columns(&json!([room["settings"]]), &["size", "picture", "shuffle"]);
    assert_eq!(chosen, json!([["6x9", "mooncake", "walk:4"]]));
    assert_eq!(room["seats"][1]["ready"], false);
    let deal = Peer::start(&mut [&mut host, &mut friend]).await;
    let board = deal["board"].as_str().unwrap();
    // A walk that ends solved is made again one move longer, so the top row is well beyond four moves.
    assert!(board.starts_with("1 2 3 4 5 ") && board.ends_with(" 0"), "{board}");
    assert_eq!(host.refused(json!({"type": "configure", "size": "3x3"})).await, "not_now");
}

#[tokio::test]
async fn settings_are_the_hosts_alone_and_change_whole_or_not_at_all() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.seated().await;
    assert_eq!(friend.refused(json!({"type": "configure", "size": "5x5"})).await, "not_host");
    assert_eq!(server.guest().await.refused(json!({"type": "configure"})).await, "not_host");
    for (field, value) in [("picture", "../cat"), ("shuffle", "walk:0"), ("shuffle", "walk:10001")]
    {
        assert_eq!(
            host.refused(json!({"type": "configure", "size": "5x5", field: value})).await,
            "bad_value"
        );
    }
    friend.assert_quiet().await;
}

#[tokio::test]
async fn every_picture_that_a_room_can_name_is_served() {
    let server = Server::start().await;
    let mut host = server.guest().await;
    let error = host.ask(json!({"type": "create", "picture": "?"}), "error").await;
    let (_, choices) = error["message"].as_str().unwrap().split_once("numbers, ").unwrap();
    for id in choices.trim_end_matches('.').split(", ") {
        let response = server.get(&format!("/assets/pictures/{id}.svg")).await;
        assert_eq!(response.headers()["content-type"], "image/svg+xml", "{id}");
    }
}

#[tokio::test]
async fn create_reads_a_board_as_people_write_it() {
    let server = Server::start().await;
    let (mut host, mut friend) = (server.guest().await, server.guest().await);
    friend
        .join(&host.create(json!({"board": "1, 2, 3\r\n_, 5, 6\r\n4, 7, 8\r\n"})).await["code"])
        .await;
    assert_eq!(Peer::start(&mut [&mut host, &mut friend]).await["board"], BOARD);
}

#[tokio::test]
async fn the_host_starts_without_the_unready_who_sit_the_race_out() {
    let server = Server::start().await;
    let ([mut host, mut first, mut second], _) =
        server.party(json!({"capacity": 3, "board": BOARD})).await;
    first.ask(json!({"type": "ready"}), "room").await;
    assert_eq!(host.refused(json!({"type": "start"})).await, "not_now");
    second.enter(json!({"type": "ready"})).await;
    assert_eq!(first.refused(json!({"type": "start"})).await, "not_host");
    host.ask(json!({"type": "start"}), "countdown").await;
    host.expect("deal").await;
    assert_eq!(columns(&host.next().await["seats"], &["board"]), json!([[null], [BOARD], [BOARD]]));
    assert_eq!(
        host.refused(json!({"type": "move", "round": 1, "seq": 0, "moves": "U"})).await,
        "not_racing"
    );
    first.play(1, 0, SOLUTION).await;
    second.send(json!({"type": "resign"})).await;
    assert_eq!(columns(&host.skip_to("result").await["standings"], &["seat"]), json!([[1], [2]]));
}

#[tokio::test]
async fn locked_seats_keep_newcomers_out_until_unlocked_or_the_room_empties() {
    let server = Server::start().await;
    let ([mut host], code) = server.party(json!({"capacity": 4})).await;
    let mut late = server.guest().await;
    assert_eq!(host.ask(json!({"type": "lock"}), "room").await["locked"], true);
    assert_eq!(late.refused(json!({"type": "join", "room": code})).await, "room_full");
    assert_eq!(host.join(&code).await["you"], 0);
    host.ask(json!({"type": "lock", "locked": false}), "room").await;
    assert_eq!(late.join(&code).await["you"], 1);

    host.enter(json!({"type": "lock"})).await;
    host.ask(json!({"type": "leave"}), "left").await;
    assert_eq!(late.until(|room| room["host"] == 1).await["locked"], true);
    late.ask(json!({"type": "leave"}), "left").await;
    assert_eq!(host.join(&code).await["locked"], false);
}

#[tokio::test]
async fn a_removed_racer_resigns_and_may_watch_but_never_sit_again() {
    let server = Server::start().await;
    let (mut host, mut pest, code) = server.racing().await;
    assert_eq!(
        host.refused(json!({"type": "remove", "player": host.player()["id"]})).await,
        "bad_value"
    );
    host.send(json!({"type": "remove", "player": pest.player()["id"]})).await;
    assert_eq!(pest.next().await, json!({"type": "dismissed", "reason": "removed"}));
    let result = host.ask(json!({"type": "resign"}), "result").await;
    assert_eq!(columns(&result["standings"], &["outcome"]), json!([["walkover"], ["resigned"]]));
    pest.assert_quiet().await;
    assert_eq!(pest.refused(json!({"type": "join", "room": code})).await, "room_full");
    assert_eq!(pest.watch(&code).await["you"], Value::Null);
}

#[tokio::test]
async fn settings_wait_for_the_end_of_a_series_or_a_reset() {
    let server = Server::start().await;
    let ([mut host, mut friend], _) = server.party(json!({"first_to": 2, "board": BOARD})).await;
    Peer::start(&mut [&mut host, &mut friend]).await;
    host.play(1, 0, SOLUTION).await;
    friend.send(json!({"type": "resign"})).await;
    host.skip_to("result").await;
    assert_eq!(host.refused(json!({"type": "configure", "size": "5x5"})).await, "not_now");
    assert_eq!(host.enter(json!({"type": "reset_score"})).await["seats"][0]["wins"], 0);
    let room = host.enter(json!({"type": "configure", "size": "5x5"})).await;
    assert_eq!(
        json!([room["size"], room["phase"], room["seats"][0]["board"]]),
        json!(["5x5", "waiting", null])
    );
}

#[tokio::test]
async fn room_full_names_its_cause_whichever_node_is_asked() {
    let server = Server::start().await;
    let (mut host, _friend, code) = server.seated().await;
    host.enter(json!({"type": "lock"})).await;
    for _ in 0..3 {
        let error = server.guest().await.ask(json!({"type": "join", "room": code}), "error").await;
        assert_eq!([&error["code"], &error["key"]], ["room_full", "locked"]);
    }
}
