use crate::support::*;

on_both_databases!(
    only_a_listed_tournament_shows_on_lists_profiles_and_leaderboards,
    a_deleted_account_leaves_no_trace_in_any_tournament,
    deleting_takes_an_unlisted_tournaments_races_with_it,
    one_that_never_started_is_cleared_away,
);

/// One round that P0 has won on a uniform deal, which could count for a best.
async fn raced(server: &Server, listed: bool) -> (Cup, [Peer; 2], Value) {
    let cup = Cup::create(
        server,
        json!({"rounds": 1, "listed": listed, "size": "3x3", "shuffle": "uniform"}),
    )
    .await;
    let [mut winner, mut loser] = cup.entrants(server).await;
    cup.start(server).await;
    let deal = winner.skip_to("deal").await;
    let result = winner.beat(&mut loser, &deal).await;
    cup.final_table(server).await;
    (cup, [winner, loser], result)
}

async fn only_a_listed_tournament_shows_on_lists_profiles_and_leaderboards(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    for listed in [false, true] {
        let coming = Cup::create(&server, json!({"listed": listed})).await;
        let (cup, [mut winner, _], result) = raced(&server, listed).await;
        let (lists, profile) =
            (server.json("/api/tournaments").await, server.profile(&winner).await);
        let shown = [
            lists["coming"][0]["code"] == coming.code,
            lists["past"][0]["code"] == cup.code,
            profile["podiums"][0]["place"] == 1,
            profile["sizes"]["3x3"].is_object(),
            profile["rivals"][0].is_object(),
            server.json(&format!("/api/players/{}/races", winner.id())).await["races"][0]
                .is_object(),
            server
                .json("/api/leaderboard?size=3x3&by=time")
                .await
                .to_string()
                .contains(&winner.id()),
            server.replay(&result).await["tournament"]["code"] == cup.code,
        ];
        assert_eq!(shown, [listed; 8]);

        // A race against its ghost is public, and must not lead back to it.
        winner.send(json!({"type": "race_ghost", "race": result["race"], "seat": result["standings"][0]["seat"]})).await;
        winner.until(|room| room["kind"] == "hosted").await;
        Peer::start(&mut [&mut winner]).await;
        winner.send(json!({"type": "resign"})).await;
        assert_eq!(
            server.replay(&winner.skip_to("result").await).await["ghost"].is_object(),
            listed
        );

        let own = async |path| server.call("GET", path, &winner.token(), json!({})).await.1;
        let export = own("/api/account/export").await;
        assert_eq!(
            columns(&export["tournaments"], &["code", "entered_as", "place"]),
            json!([[cup.code, "P0", 1]])
        );
        assert_eq!(
            (&export["races"][1]["id"], &own("/api/tournaments").await["own"]),
            (&result["race"], &export["tournaments"])
        );
    }
}

async fn a_deleted_account_leaves_no_trace_in_any_tournament(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    let (past, [mut player, _], result) = raced(&server, true).await;
    let running = Cup::create(&server, json!({"format": "arena"})).await;
    player.send(running.entry()).await;
    let _other = server.named("Other").await.ask(running.entry(), "tournament").await;
    running.until(&server, |view| view["entrants"] == 2 && view["present"] == 1).await;
    running.start(&server).await;
    for gone in [&player, &running.owner] {
        assert_eq!(server.call("DELETE", "/api/account", &gone.token(), json!({})).await.0, 204);
    }
    assert_eq!(past.final_table(&server).await, "1 Deleted player 2, 2 P1 0");
    running.until(&server, |view| view["standings"][0]["player"]["id"] == "").await;
    assert_eq!(server.replay(&result).await["standings"][0]["player"]["name"], "Deleted player");
    assert_eq!(server.count("entrants WHERE player IS NULL AND name IS NULL").await, 2);
    assert_eq!(server.count("tournaments WHERE owner IS NULL").await, 1);
}

async fn deleting_takes_an_unlisted_tournaments_races_with_it(backend: Backend) {
    let server = Server::on(backend, &[]).await;
    for listed in [false, true] {
        let (cup, ..) = raced(&server, listed).await;
        assert_eq!(
            server.call("DELETE", &cup.path(""), &cup.owner.token(), json!({})).await.0,
            204
        );
        assert_eq!(server.get(&cup.path("")).await.status(), 404);
        assert_eq!(
            [server.count("races").await, server.count("runs").await],
            [1, 2].map(|n| n * i64::from(listed))
        );
    }
    let cup = Cup::create(&server, json!({})).await;
    let [mut racer, _other] = cup.entrants(&server).await;
    cup.start(&server).await;
    racer.next_board().await;
    assert_eq!(server.call("DELETE", &cup.path(""), &cup.owner.token(), json!({})).await.0, 204);
    assert_eq!(racer.skip_to("dismissed").await["reason"], "closed");
    for table in ["tournaments", "entrants", "matches"] {
        assert_eq!(server.count(table).await, 0, "{table}");
    }
}

async fn one_that_never_started_is_cleared_away(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    let (over, cancelled) = (raced(&server, false).await.0, Cup::create(&server, json!({})).await);
    cancelled.entrants::<1>(&server).await;
    cancelled.post(&server, "/actions", json!({"action": "cancel"})).await;
    server.kill().await;
    server.execute("UPDATE tournaments SET ended_at = ended_at - 86400001").await;
    server.restart(&[]).await;
    server.wait_for_status(&cancelled.path(""), 404).await;
    assert_eq!(server.count("entrants").await, 2);

    // One that is over is given an owner again for a correction.
    let winner = server.json(&over.path("")).await["standings"][0]["player"]["id"].take();
    over.post(&server, "/actions", json!({"action": "disqualify", "player": winner})).await;
    assert_eq!(over.final_table(&server).await, "1 P1 0, 2 P0 0");
    assert_eq!(server.count("entrants WHERE place = 1 AND name = 'P1'").await, 1);
}
