use crate::support::*;

#[tokio::test]
async fn a_bot_gets_ready_races_and_leaves_with_the_last_person() {
    let server = Server::start().await;
    let ([mut host], code) = server.party(json!({"size": "3x3"})).await;
    let room = host.enter(json!({"type": "add_bot", "level": 5})).await;
    let bot = room["seats"][1]["player"].clone();
    assert_eq!(
        json!([bot["name"], bot["kind"], room["unrated"]]),
        json!(["Champion Bot", "bot", "private_room"])
    );
    for round in 1..=2 {
        assert_eq!(Peer::start(&mut [&mut host]).await["round"], round);
        host.send(json!({"type": "resign"})).await;
        let result = host.skip_to("result").await;
        let replay = server.replay(&result).await;
        assert_eq!(
            columns(&replay["standings"], &["player", "outcome", "held"])[0],
            json!([bot, "solved", false])
        );
    }
    assert_eq!(server.json("/api/leaderboard?size=3x3&by=time").await["entries"], json!([]));
    if host.watch(&code).await["seats"] != json!([]) {
        host.until(|room| room["seats"] == json!([])).await;
    }
}

#[tokio::test]
async fn only_a_host_adds_bots_and_only_while_there_are_seats_and_bots() {
    let server = Server::with(&["--max-bots", "2"]).await;
    let ([mut host, mut friend], _) = server.party(json!({"capacity": 5})).await;
    let add = |level: u64| json!({"type": "add_bot", "level": level});
    assert_eq!(
        [friend.refused(add(1)).await, host.refused(add(0)).await, host.refused(add(6)).await],
        ["not_host", "bad_value", "bad_value"]
    );
    host.send(add(1)).await;
    host.send(add(1)).await;
    let second =
        host.until(|room| room["seats"][3].is_object()).await["seats"][3]["player"].clone();
    assert_eq!(
        (&second["name"], host.refused(add(1)).await),
        (&json!("Beginner Bot 2"), "busy".into())
    );

    host.send(json!({"type": "remove", "player": second["id"]})).await;
    eventually("the bot's place", async || {
        host.send(add(1)).await;
        host.pending().await.iter().all(|message| message["type"] != "error").then_some(())
    })
    .await;
    friend.ask(json!({"type": "leave"}), "left").await;
    friend.create(json!({})).await;
    assert_eq!(
        host.enter(json!({"type": "configure", "capacity": 3})).await["seats"][2]["player"],
        second
    );
}

#[tokio::test]
async fn a_ghost_plays_a_stored_solve_at_its_pace_on_its_board_every_round() {
    let server = Server::start().await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let result = ada.meet_and_beat(&mut bob).await;
    let original = server.replay(&result).await;
    let ghost = |seat: u64| json!({"type": "race_ghost", "race": result["race"], "seat": seat});
    assert_eq!(bob.refused(ghost(1)).await, "bad_value", "that seat did not solve");
    bob.enter(ghost(0)).await;
    for _ in 0..2 {
        assert_eq!(Peer::start(&mut [&mut bob]).await["board"], original["board"]);
        bob.send(json!({"type": "resign"})).await;
        let again = server.replay(&bob.skip_to("result").await).await;
        let (run, recorded) = (&again["standings"][0], &original["standings"][0]);
        assert_eq!(
            json!([run["player"]["kind"], again["rated"], again["timed"]]),
            json!(["bot", false, false])
        );
        assert_eq!((&run["solution"], &run["at"][0]), (&recorded["solution"], &recorded["at"][0]));
        assert!(run["time_ms"].as_u64() >= recorded["time_ms"].as_u64());
    }
}

#[tokio::test]
async fn the_exhibition_races_only_for_an_audience() {
    let server = Server::with(&["--exhibition"]).await;
    // Another room's bot has been ready and been dealt by the end of this, so these could have.
    let ([mut host], _) = server.party(json!({})).await;
    host.enter(json!({"type": "add_bot", "level": 1})).await;
    Peer::start(&mut [&mut host]).await;
    let room = server.json("/api/rooms").await["rooms"][0].clone();
    assert_eq!(
        json!([room["round"], room["host"], room["seats"][1]["player"]["kind"]]),
        json!([0, null, "bot"])
    );
    let mut spectator = server.guest().await;
    spectator.watch(&room["code"]).await;
    spectator.skip_to("moved").await;
}

#[tokio::test]
async fn the_bot_command_races_in_the_queue_and_in_a_room() {
    let server = Server::start().await;
    let bot = async |path: &str| {
        server
            .run(&[
                "bot",
                "--url",
                &server.url(path),
                "--level",
                "5",
                "--size",
                "3x3",
                "--races",
                "1",
            ])
            .await
    };
    let (first, second) = tokio::join!(bot(""), bot("/"));
    assert!(
        first[..14] == second[..14] && format!("{first}{second}").contains(" place 1, "),
        "{first}\n{second}"
    );

    let ([mut host], code) = server.party(json!({"board": BOARD})).await;
    let link = format!("/r/{}", code.as_str().unwrap());
    let (line, ()) = tokio::join!(bot(&link), async {
        Peer::start(&mut [&mut host]).await;
        host.send(json!({"type": "resign"})).await;
    });
    assert!(line.contains(" place 1, "), "{line}");
    assert!(
        complaint(tilerace().args(["bot", "--url", &server.url("/r/NOWHERE")]))
            .await
            .contains("No room has that code")
    );
}

#[tokio::test]
async fn the_hosts_watching_socket_adds_no_bot() {
    let server = Server::start().await;
    let ([host], code) = server.party(json!({})).await;
    let mut second = server.again(&host).await;
    second.watch(&code).await;
    assert_eq!(second.refused(json!({"type": "add_bot", "level": 1})).await, "not_host");
}

#[tokio::test]
async fn a_restart_leaves_no_exhibition_behind() {
    let mut server = Server::with(&["--exhibition"]).await;
    let rooms = async |server: &Server, count| {
        eventually("the rooms", async || (server.count("rooms").await == count).then_some(())).await
    };
    rooms(&server, 1).await;
    server.restart(&[]).await;
    rooms(&server, 0).await;
}
