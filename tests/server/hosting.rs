use crate::support::*;

#[tokio::test]
async fn the_host_chooses_a_picture_and_a_shuffle_for_everyone() {
    let server = Server::start().await;
    let (mut host, mut friend, _) = server.seated().await;
    friend.ask(json!({"type": "ready"}), "room").await;
    host.send(
        json!({"type": "configure", "size": "6x5", "picture": "mooncake", "shuffle": "walk:4"}),
    )
    .await;
    let room = friend.expect("room").await;
    let chosen = columns(&json!([room["settings"]]), &["size", "picture", "shuffle"]);
    assert_eq!(chosen, json!([["6x5", "mooncake", "walk:4"]]));
    assert_eq!(room["seats"][1]["ready"], false);
    let deal = Peer::start(&mut [&mut host, &mut friend]).await;
    assert!(deal["board"].as_str().unwrap().starts_with("1 2 3 4 5 6/7 8 9 10 "), "{deal}");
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
