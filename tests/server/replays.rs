use crate::support::*;

on_both_databases!(
    a_replay_holds_every_move_and_not_the_rooms_code,
    a_ghost_races_replay_says_whose_ghost_it_was,
    a_players_races_are_paged_newest_first
);

async fn a_replay_holds_every_move_and_not_the_rooms_code(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut host, mut friend, code) = server.seated().await;
    host.enter(json!({"type": "configure", "picture": "fox"})).await;
    Peer::start(&mut [&mut host, &mut friend]).await;
    friend.play(1, 0, "D").await;
    let friends_at = host.expect("moved").await["at"].clone();
    host.play(1, 0, SOLUTION).await;
    let hosts_at = friend.expect("moved").await["at"].clone();
    friend.send(json!({"type": "resign"})).await;
    let result = host.skip_to("result").await;

    let replay = server.replay(&result).await;
    let mut standings = result["standings"].clone();
    for (index, (solution, at)) in [(SOLUTION, hosts_at), ("D", friends_at)].into_iter().enumerate()
    {
        (standings[index]["solution"], standings[index]["at"]) = (json!(solution), at);
    }
    assert_eq!(
        replay,
        json!({
            "id": result["race"], "size": "3x3", "board": BOARD, "picture": "fox", "inspection_ms": 0,
            "started_at": replay["started_at"].as_u64().unwrap(), "timed": false, "rated": false,
            "unrated": "private_room", "interrupted": false, "dealt": "given",
            "standings": standings,
        })
    );
    let page = server
        .get(&format!("/races/{}", result["race"].as_str().unwrap()))
        .await
        .text()
        .await
        .unwrap();
    assert!(page.contains("Replay a 3×3") && !page.contains(code.as_str().unwrap()));

    for path in [
        "/api/races/AAAAAAAAAAAAAA",
        "/api/races/%FF'",
        "/api/players/AAAAAAAAAAAAAA",
        "/api/players/x/races",
    ] {
        assert_eq!(
            server.call("GET", path, &Value::Null, Value::Null).await.1["code"],
            "not_found",
            "{path}"
        );
    }
}

async fn a_ghost_races_replay_says_whose_ghost_it_was(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let source = ada.meet_and_beat(&mut bob).await;
    assert_eq!(server.replay(&source).await["dealt"], "uniform");
    let (mut racer, seat) = (server.guest().await, &source["standings"][0]["seat"]);
    racer.enter(json!({"type": "race_ghost", "race": source["race"], "seat": seat})).await;
    Peer::start(&mut [&mut racer]).await;
    racer.send(json!({"type": "end_race"})).await;
    let result = racer.skip_to("result").await;

    let renamed = ada.ask(json!({"type": "rename", "name": "Ada"}), "welcome").await;
    let replay = server.replay(&result).await;
    assert_eq!(
        json!([replay["dealt"], replay["ghost"]]),
        json!(["given", {"race": source["race"], "seat": seat, "player": renamed["player"]}])
    );
    // The second deletion takes the source race with it.
    for peer in [ada, bob] {
        assert_eq!(server.call("DELETE", "/api/account", &peer.token(), json!({})).await.0, 204);
        assert_eq!(server.replay(&result).await["ghost"]["player"]["name"], "Deleted player");
    }

    racer.enter(json!({"type": "remove", "player": tilerace_core::Player::ghost().id})).await;
    racer.enter(json!({"type": "add_bot", "level": 1})).await;
    Peer::start(&mut [&mut racer]).await;
    racer.send(json!({"type": "end_race"})).await;
    assert_eq!(server.replay(&racer.skip_to("result").await).await.get("ghost"), None);
}

async fn a_players_races_are_paged_newest_first(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let ([mut host, mut friend], _) = server.party(json!({"size": "2x2"})).await;
    let mut ids = vec![];
    for _ in 0..3 {
        let deal = Peer::start(&mut [&mut host, &mut friend]).await;
        ids.push(host.beat(&mut friend, &deal).await["race"].clone());
    }
    let path = format!("/api/players/{}/races?limit=2", friend.id());
    let first = server.json(&path).await;
    assert_eq!(columns(&first["races"], &["id"]), json!([[ids[2]], [ids[1]]]));
    assert_eq!(
        columns(&first["races"][0]["standings"], &["player", "solution"]),
        json!([[host.player(), null], [friend.player(), null]])
    );
    let second = server.json(&format!("{path}&before={}", first["next_before"])).await;
    assert_eq!(
        json!([columns(&second["races"], &["id"]), second["next_before"]]),
        json!([[[ids[0]]], null])
    );

    let profile = server.json(&format!("/api/players/{}?versus={}", friend.id(), host.id())).await;
    assert_eq!(
        profile["versus"],
        json!({"player": host.player(), "wins": 0, "losses": 3, "draws": 0})
    );
    assert_eq!(
        profile["sizes"],
        json!({"2x2": {"races": 3, "solves": 0, "wins": 0, "ao5_ms": null, "ao12_ms": null, "best": {}}})
    );
}
